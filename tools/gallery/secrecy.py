"""What a gallery may say while it withholds the games."""

import re

from formats.errors import ReplayError, UnmetRequirement
from formats.files import reading
from tools.checking.verdicts import Verdict

_CODE = re.compile(r"(?i)BW\d\W{0,3}[A-Z2-7]{6,}[\w-]*")
_DIGEST = re.compile(r"(?i)[0-9a-f]{8,}")  # the window's file names hold the start of one


def without_codes(text: str) -> str:
    return _CODE.sub("...", text)


def file_label(path: str) -> str:
    return "a share code" if reading.is_code(path) else _DIGEST.sub("...", without_codes(path))


def public_fault(verdict: Verdict) -> ReplayError:
    """Pass on an unmet requirement, and replace any other fault, since it may quote the game."""
    if isinstance(verdict.fault, UnmetRequirement):
        return verdict.fault
    if verdict.skipped:
        return ReplayError("it is not a replay file, and holds no whole share code")
    if verdict.action:
        return ReplayError("an action is illegal, or is not the one that the opponent makes")
    return ReplayError("it cannot be read, is damaged, or claims something untrue")
