"""The hub's data folder: its key, and the lock that keeps a second hub out."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from formats.files.writing import PRIVATE, write_atomic
from formats.judging import signatures
from tools.cli import console
from tools.cli.console import Failure

DATABASE, KEY, LOCK, SITE = "hub.sqlite", "referee.key", "hub.lock", "site"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process, however that ends."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / LOCK, timeout=1)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Failure(f"another hub is using {folder}: stop it, or give another --data") from None
        yield


def private_key(folder: Path) -> bytes:
    """Read the key, or make it on a first start."""
    path = folder / KEY
    if not path.exists():
        write_atomic(path, signatures.new_private_key().hex().encode() + b"\n", replace=False, mode=PRIVATE)
        console.tell(f"Made a new key, {path}. Keep it private, and back it up.")
    if path.stat().st_mode & 0o077:  # as a copy from a backup may be
        path.chmod(PRIVATE)
    try:
        key = bytes.fromhex(path.read_text("utf-8-sig"))
        signatures.public_key(key)
    except ValueError:
        raise Failure(
            f"{path} is not a key of 64 hex digits: restore it, or move it away for a new one"
        ) from None
    return key
