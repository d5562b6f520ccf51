"""The part of the site that changes only with the pins: Pyodide, the standard library and pydantic."""

import json
from fnmatch import fnmatchcase

from tools.site import Files, archives, bytecode

_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
UNUSED_STANDARD = """
    __phello__/* _pydatetime.py _pyio.py _pyrepl/* argparse.py asyncio/proactor_events.py asyncio/tools.py
    asyncio/windows_* bdb.py cProfile.py cmd.py compileall.py concurrent/futures/process.py
    concurrent/interpreters/* configparser.py ctypes/* doctest.py email/[a-z]* email/_[a-z]* fileinput.py
    ftplib.py http/* imaplib.py logging/config.py logging/handlers.py mailbox.py modulefinder.py
    multiprocessing/* optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pyclbr.py
    pydoc.py pyodide/console.py shelve.py smtplib.py socketserver.py sqlite3/* statistics.py symtable.py
    tabnanny.py tarfile.py timeit.py tomllib/* trace.py unittest/* urllib/request.py urllib/robotparser.py
    wave.py wsgiref/* xml/* xmlrpc/* zipapp.py
    encodings/cp[0-35-9]* encodings/euc_* encodings/iso* encodings/koi8_* encodings/mac_*
"""
_UNUSED_OF_WHEELS = "pydantic/v1/* pydantic/mypy.py *.pyi *.dist-info/*"


def without(files: Files, patterns: str) -> Files:
    unwanted = patterns.split()
    return {name: data for name, data in files.items() if not any(fnmatchcase(name, p) for p in unwanted)}


def unpack_pyodide(package: bytes) -> Files:
    files = archives.untarred(package)
    return {name: files[f"package/{name}"] for name in _PYODIDE}


def build(pyodide: Files, wheels: Files) -> Files:
    standard = without(archives.unzipped(pyodide["python_stdlib.zip"]), UNUSED_STANDARD)
    libraries = bytecode.compiled(without(wheels, _UNUSED_OF_WHEELS), pyodide)
    # With no packages listed, Pyodide has nothing that it could ask another server for.
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    # Some servers have no type for .mjs, and a browser then refuses the module.
    return {name.replace(".mjs", ".js"): data for name, data in pyodide.items()} | {
        "pyodide-lock.json": json.dumps(lock, separators=(",", ":")).encode(),
        "python_stdlib.zip": archives.zipped(bytecode.compiled(standard, pyodide)),
        "libraries.zip": archives.zipped(libraries),
    }
