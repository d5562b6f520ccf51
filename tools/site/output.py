"""Writes a build to its folder, touching nothing there but the files of an earlier build."""

from contextlib import suppress
from pathlib import Path

from tools.cli.console import Failure
from tools.site import Files

INVENTORY = "brainware-site.txt"
_ENTRY_POINTS = ("index.html", "manifest.json", "service-worker.js")


def earlier_build(folder: Path) -> set[str]:
    """The files that a build left in the folder. Any other folder must be new or empty."""
    if folder.exists() and not folder.is_dir():
        raise Failure(f"{folder} is not a folder")
    if (folder / INVENTORY).is_file():
        listed = (folder / INVENTORY).read_text("utf-8", "replace").splitlines()
        return {name for name in listed if folder.resolve() in (folder / name).resolve().parents}
    # Hidden files do not count, so that the folder may be a fresh checkout of a branch for publishing.
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise Failure(f"{folder} is neither empty nor an earlier build, so it was left as it is")
    return set()


def write(folder: Path, site: Files) -> None:
    earlier = earlier_build(folder)
    if taken := sorted(name for name in site.keys() - earlier if (folder / name).exists()):
        raise Failure(f"{folder / taken[0]} is not from an earlier build, so nothing was written")
    folder.mkdir(parents=True, exist_ok=True)
    # Listing first lets the next build clear up after an interrupted one.
    _list(folder, earlier | site.keys())
    # The files with fixed addresses go last, so that a server never offers half a build.
    for name in sorted(site, key=lambda name: name in _ENTRY_POINTS):
        _put(folder / name, site[name])
    for name in earlier - site.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # it stops at the first folder that still holds something
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    _list(folder, set(site))


def _list(folder: Path, names: set[str]) -> None:
    _put(folder / INVENTORY, "".join(f"{name}\n" for name in sorted(names)).encode())


def _put(path: Path, data: bytes) -> None:
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(data)
    draft.replace(path)
