"""Archives in memory. The same files always give the same bytes, so an unchanged build keeps its name."""

import tarfile
import zipfile
import zlib
from hashlib import sha256
from io import BytesIO

from tools.site import Files


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def untarred(data: bytes) -> Files:
    with tarfile.open(fileobj=BytesIO(data)) as archive:
        return {entry.name: file.read() for entry in archive if (file := archive.extractfile(entry))}


def zipped(files: Files) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def packed(files: Files) -> bytes:
    """A zip compressed as a whole. That is smaller than file by file, and a browser can undo it by itself."""
    return zlib.compress(zipped(files), 9)


def fingerprint(files: Files) -> str:
    listing = [(name, sha256(files[name]).hexdigest()) for name in sorted(files)]
    return sha256(ascii(listing).encode()).hexdigest()[:16]
