"""What a gallery may say while it withholds the games."""

import re

from formats.files import reading
from tools.checking.verdicts import Verdict

_CODE = re.compile(r"(?i)BW\d\W{0,3}[A-Z2-7]{6,}[\w-]*")
_DIGEST = re.compile(r"(?i)[0-9a-f]{8,}")  # the window's file names hold the start of one
_PLACE = r"(?:(?:line \d+, )?[\w.\[\]]+: )?"
_TERM = r"(?:the challenge is not met: )?(?:[a-z-]+(?:=\S+)?|a confirmed opponent) is required, but .*"


def missed_term(error: str) -> str | None:
    """Return the words of a refusal for a missed term or requirement, which never quote the game."""
    found = re.fullmatch(f"{_PLACE}({_TERM})", error)
    return found[1] if found else None


def name(text: str) -> str:
    return _CODE.sub("...", text)


def file(path: str) -> str:
    return "a share code" if reading.is_code(path) else _DIGEST.sub("...", name(path))


def reason(verdict: Verdict) -> str:
    """Only wording that is known to be harmless is passed on: any other may quote an action or a position."""
    if verdict.skipped:
        return "it is not a replay file, and holds no whole share code"
    if verdict.action:
        return "an action is illegal, or is not the one that the opponent makes"
    return missed_term(verdict.error) or "it cannot be read, is damaged, or claims something untrue"
