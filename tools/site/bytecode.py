"""Compiles Python ahead of time, which halves the browser's start. Only Pyodide's own Python can do that."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tools.cli import console
from tools.site import Files, archives, cache, pins, programs

_SCRIPT = Path(__file__).with_name("compile.mjs")


def compiled(files: Files, pyodide: Files, *, stripped: bool = False) -> Files:
    """The same files, with each .py replaced by a .pyc. Only what has changed is compiled again.

    Stripped code has no docstrings and no assertions, as under `python -OO`.
    """
    level = "2" if stripped else "0"
    entries = {
        name: f"bytecode/{pins.PYODIDE.sha256[:16]}-O{level}/{archives.fingerprint({name: source})}"
        for name, source in files.items()
        if name.endswith(".py")
    }
    modules = {name: code for name, entry in entries.items() if (code := cache.read(entry))}
    if sources := {name: files[name] for name in entries if name not in modules}:
        for name, code in _compile(sources, pyodide, level).items():
            cache.keep(entries[name], code)
            modules[name] = code
    others = {name: data for name, data in files.items() if name not in entries}
    return others | {f"{name}c": code for name, code in modules.items()}


def _compile(sources: Files, pyodide: Files, level: str) -> Files:
    node = programs.node()
    console.tell(f"Compiling {len(sources)} {'module' if len(sources) == 1 else 'modules'}...")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, data in (pyodide | {"sources.zip": archives.zipped(sources)}).items():
            (folder / name).write_bytes(data)
        programs.run([*node, str(_SCRIPT), scratch, level], "node could not compile the Python modules")
        return archives.unzipped((folder / "compiled.zip").read_bytes())
