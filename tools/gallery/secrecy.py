"""What a gallery may say while it withholds the games."""

import re
from base64 import b32decode

from engine import catalog
from formats.files import reading
from formats.files.replay import MAX_ACTIONS
from tools.checking.contents import file_of

_CODE = re.compile(r"BW\d\W{0,3}([A-Z2-7]{8})[\w-]*", re.IGNORECASE | re.ASCII)
_DIGEST = re.compile(r"(?i)[0-9a-f]{8,}")  # the window's file names hold the start of one


def _unless_a_code(found: re.Match[str]) -> str:
    """A cut code still tells the first actions, so a code is known by its header, not its checksum."""
    _setup, edition, *length = b32decode(found[1], casefold=True)
    is_code = 1 <= edition <= catalog.newest_edition() and int.from_bytes(length) <= MAX_ACTIONS
    return "..." if is_code else found[0]


def without_codes(text: str) -> str:
    return _CODE.sub(_unless_a_code, text)


def file_label(path: str) -> str:
    return "a share code" if reading.is_code(file_of(path)) else _DIGEST.sub("...", without_codes(path))
