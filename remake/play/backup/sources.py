"""The files that there are to restore, from a zip, a folder or a single file. None is trusted."""

import os
import re
import stat
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from formats import jsontext
from formats.errors import ReplayError, os_reason
from formats.files import reading

LARGEST_ZIP = 64 * 1024 * 1024
_MOST_UNPACKED = 1024 * 1024 * 1024
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)
# What macOS and Windows add when they zip a folder.
_CLUTTER = re.compile(r"(?i)(^|/)(__MACOSX/|\._[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")
_ESCAPING = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")


class Member(NamedTuple):
    """One file. `read` may raise ReplayError."""

    label: str  # names it in a report
    path: str  # with forward slashes; its end says where the file belongs
    read: Callable[[], bytes]
    written_ms: int | None = None
    is_stray: bool = False  # it lay in a folder among other things, so it need not be ours


Source = Callable[[ExitStack], Iterator[Member]]
"""Lists the members of one thing that the user gave. They can be read until the stack is closed."""


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def check_size(data: bytes) -> None:
    """A zip may be larger than any other file."""
    if is_zip(data):
        _check_zip_size(len(data))
    else:
        jsontext.check_size(data)


def _check_zip_size(size: int) -> None:
    if size > LARGEST_ZIP:
        raise ReplayError("larger than the limit of 64 MiB for a zip: unpack it, and restore the folder")


def _refused(label: str, reason: object) -> Member:
    def read() -> bytes:
        raise ReplayError(str(reason))

    return Member(label, "", read)


def from_file(name: str, read: Callable[[], bytes]) -> Source:
    """A file that has no path: one that a browser was given, or a code."""

    def members(stack: ExitStack) -> Iterator[Member]:
        try:
            data = read()
        except ReplayError as error:
            yield _refused(name, error)
        else:
            yield from (
                _in_zip(name, BytesIO(data), stack) if is_zip(data) else [Member(name, name, lambda: data)]
            )

    return members


def is_bundle(path: Path) -> bool:
    """Tell a folder or a zip from a single file. A pipe is not looked into, since that would empty it."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return is_zip(stream.read(4))
    return os.path.isdir(path)


def from_path(path: Path) -> Source:
    def members(stack: ExitStack) -> Iterator[Member]:
        if os.path.isdir(path):
            yield from _in_folder(path, stack)
        elif is_bundle(path):
            yield from _in_zip(str(path), path, stack)
        else:
            yield Member(str(path), Path(os.path.abspath(path)).as_posix(), partial(reading.read_bytes, path))

    return members


def _read_regular(path: str) -> bytes:
    try:
        return reading.read_regular(path)
    except OSError as error:
        raise ReplayError(f"cannot be read: {os_reason(error)}") from None


def _in_folder(folder: Path, stack: ExitStack) -> Iterator[Member]:
    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders.sort()
        whole = Path(os.path.abspath(parent)).as_posix()
        for name in sorted(names):
            path, written_ms = os.path.join(parent, name), None
            if _CLUTTER.search(f"{whole}/{name}"):
                continue
            if name.lower().endswith(".zip"):
                yield from _in_zip(path, Path(path), stack) if os.path.isfile(path) else ()
                continue
            with suppress(OSError):
                written_ms = os.stat(path).st_mtime_ns // 1_000_000
            yield Member(path, f"{whole}/{name}", partial(_read_regular, path), written_ms, is_stray=True)
    for error in unreadable:
        yield _refused(error.filename, f"cannot be read: {os_reason(error)}")


def _in_zip(label: str, file: Path | BytesIO, stack: ExitStack) -> Iterator[Member]:
    try:
        if isinstance(file, Path):
            _check_zip_size(file.stat().st_size)
        archive = stack.enter_context(ZipFile(file))
    except ReplayError as error:
        yield _refused(label, error)
        return
    except _ZIP_FAULTS:
        yield _refused(label, "this zip is damaged or cut off: copy it again")
        return
    unpacked = 0
    for info in archive.infolist():
        path = info.filename.replace("\\", "/")
        if path.endswith("/") or _CLUTTER.search(path):
            continue
        name = f"{info.filename} in {label}"
        if reason := _why_refused(info, path, unpacked):
            yield _refused(name, reason)
        else:
            unpacked += info.file_size
            written_ms = int(time.mktime((*info.date_time, 0, 0, -1))) * 1000
            yield Member(name, f"{label}/{path}", partial(_unpack, archive, info), written_ms)


def _why_refused(info: ZipInfo, path: str, unpacked: int) -> str:
    if _ESCAPING.search(path):
        return "its path leads out of the backup"
    if stat.S_ISLNK(info.external_attr >> 16):
        return "it is a link, and not a file"
    if info.file_size > jsontext.MAX_BYTES:
        return "larger than the limit of 16 MiB"
    if unpacked + info.file_size > _MOST_UNPACKED:
        return "the zip unpacks to more than the limit of 1 GiB"
    if info.flag_bits & 1:
        return "it needs a password: unpack the zip, and restore the folder"
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be stopped at a size
        return "it is compressed in an unusual way: unpack the zip, and restore the folder"
    return ""


def _unpack(archive: ZipFile, info: ZipInfo) -> bytes:
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size + 1)  # and no more, whatever it really unpacks to
    except _ZIP_FAULTS:
        raise ReplayError("it is damaged within the zip") from None
