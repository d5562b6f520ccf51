"""Finding share codes and links in any text: a message, a note, a pasted thread.

Nothing marks the end of a wrapped code but its checksum, so a code ends at the first gap where that holds.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from engine import catalog
from formats.errors import ReplayError
from formats.files import links, share
from formats.files.links import Link

MAX_CODES = 10_000

# Direction marks, joiners, soft hyphens and variation selectors.
_INVISIBLE = "[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]+"
# What word processors, HTML's tags, Markdown and JSON make of a link's characters.
_DISGUISES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (_INVISIBLE, ""),
        (r"[\u2010-\u2015\u2212]|\\-", "-"),
        (r"\\u0026|\\&", "&"),
        (r"<w?br ?/?>|\\[nr]", " "),
    ]
]
_WRAPPINGS = 3  # each mail service that redirects a link encodes it once more
_PIECES = re.compile(r"(?s).{1,1000000}\S{0,1000}")  # decoding a huge text at once would fill the memory
_LINE_END = "\ue000"  # stands in for the text's own, so that an encoded one does not change the line numbers
_FLAGS = re.IGNORECASE | re.ASCII
_GAP = r"[\s>]{0,12}+"
_BREAK = rf"(?:\n{_GAP})?"
_PLAIN_START = re.compile(r"\bBW([1-9][0-9]{0,3})-(?=[A-Z0-9]{15})", _FLAGS)
_START = re.compile(rf"BW{_GAP}([12]){_GAP}-|{_PLAIN_START.pattern}", _FLAGS)
# No code holds a 1, so the first version's start cannot occur inside one. The second's can, by chance, where
# a line is broken with a hyphen. A code may run over a few of those: with no limit, each of many codes in a
# text would be read to the text's end.
_SECOND = rf"BW{_GAP}2{_GAP}-"
_FALSE_STARTS = 4
_STRETCH = rf"(?:[^0189B]++|(?!{_SECOND})B)*+"
_RUN = re.compile(rf"{_STRETCH}(?:{_SECOND}{_STRETCH}){{0,{_FALSE_STARTS}}}+", _FLAGS)
_WORD = re.compile(rf"[A-Z0-9](?:[AC-Z0-9]++|(?!{_SECOND})B)*+", _FLAGS)  # the next code may touch this one
_KEYS = re.compile(rf"(?:{_BREAK}&{_BREAK}[\w=.%+-]{{1,200}}+){{0,20}}", _FLAGS)
_BREAKS = re.compile(r"[\s>]+")
_SITE = re.compile(r"(?=(https?://.*))", _FLAGS | re.DOTALL)
_LONGEST_SITE = 300
_SHORTENED = re.compile(r"[A-Z2-7]*+(?:\.\.\.|\u2026)", _FLAGS)


class Find(NamedTuple):
    """Something in a text that starts like a share code."""

    link: Link  # its target is the code, spelt plainly
    line: int
    fault: ReplayError | None = None
    is_sure: bool = True  # False if no checksum holds, when it may only be talk of a code


def _decoded(piece: str) -> str:
    for _ in range(_WRAPPINGS):
        piece = html.unescape(unquote(piece))
    return piece


def _plain(text: str) -> str:
    text = re.sub("\r+\n?", "\n", text)
    if "%" in text or "&" in text:
        pieces = _PIECES.finditer(text.replace("\n", _LINE_END))
        text = "".join(_decoded(piece[0]) for piece in pieces).replace("\n", " ").replace(_LINE_END, "\n")
    for disguise, plain in _DISGUISES:
        text = disguise.sub(plain, text)
    return text


def _broken(word: str) -> str:
    """Return a pattern for a word that a line's end may break anywhere."""
    return _BREAK.join(word)


@cache
def _named() -> re.Pattern[str]:
    names = "|".join(map(_broken, [*(game.short_name for game in catalog.games().values()), links.ORIGINAL]))
    day = rf"{_BREAK}=(?:(?:{_BREAK}[0-9-]){{10}}(?![0-9])|[\w-]{{0,40}})"
    table_id = rf"(?:{_BREAK}[0-9a-f]){{{links.ID_DIGITS}}}(?![0-9a-f])|[0-9a-f]{{1,64}}"
    table = rf"{_broken(links.TABLE)}{_BREAK}=(?:{table_id})"
    return re.compile(rf"#{_BREAK}({names}|{table}|{_broken(links.DAILY)}(?:{day})?)(?![\w=])", _FLAGS)


def named_link_in(text: str) -> Link | None:
    """Return the first link such as SITE#knight or #daily, which names a game and holds none."""
    text = _plain(text).strip()
    start = 0 if text.startswith("#") else text.find("://")
    found = _named().search(text, start) if start >= 0 else None
    if not found:
        return None
    sites = _SITE.findall(text[max(0, found.start() - _LONGEST_SITE) : found.start()])
    site = _BREAKS.sub("", sites[-1]) if sites else None  # the last, since a redirect's own comes first
    return replace(_link(_BREAKS.sub("", found[1]), text, found.end()), site=site)


def _link(target: str, text: str, end: int) -> Link:
    """Add the keys that follow a target. A sentence's full stop is no part of the last."""
    return links.parse(target + _BREAKS.sub("", _matched(_KEYS, text, end)).rstrip("._-"))


def finds_in(text: str) -> list[Find]:
    """Return each code in order, sound or not. One that is repeated, as in a quoted reply, counts once."""
    finds: dict[str, Find] = {}
    shortened = set()
    for find, is_shortened in _scan(_plain(text)):
        first = finds.setdefault(find.link.target, find)
        if first.link == Link(find.link.target) and not find.fault:
            finds[find.link.target] = first._replace(link=find.link)
        if is_shortened:
            shortened.add(find.link.target)
    # A chat program labels a long link with its start and three dots.
    return [find for code, find in finds.items() if code not in shortened] or list(finds.values())


def _scan(text: str) -> Iterator[tuple[Find, bool]]:
    line, counted_to, position = 1, 0, 0
    for _ in range(MAX_CODES):
        start = _START.search(text, position)
        if not start:
            return
        line += text.count("\n", counted_to, start.start())
        counted_to = start.start()
        find, position = _read(text, start, line)
        if start[1] == "2" and not find.is_sure and not _PLAIN_START.match(text, start.start()):
            continue  # a word such as BW2-style, or a break in a damaged code
        yield find, not find.is_sure and bool(_SHORTENED.match(text, start.end()))
    if _START.search(text, position):
        fault = ReplayError(f"holds more than the limit of {MAX_CODES:,} share codes: split it up")
        yield Find(Link(""), line, fault), False


def _read(text: str, start: re.Match[str], line: int) -> tuple[Find, int]:
    """Return the find at a start, and where to look for the next."""
    head = f"BW{start[1] or start[2]}-"
    words = _words(text, start.end()) if start[1] else []
    count = share.words_in_code([word[0].upper() for word in words])
    if not count:
        word = _WORD.match(text, start.end())
        code = head + (word[0].upper() if word else "")
        return Find(Link(code), line, _refusal(code), is_sure=False), start.end()
    code = head + "".join(word[0] for word in words[:count]).upper()
    end = words[count - 1].end()
    try:
        return Find(_link(code, text, end), line), end
    except ReplayError as error:
        return Find(Link(code), line, error), end


def _matched(pattern: re.Pattern[str], text: str, position: int) -> str:
    found = pattern.match(text, position)
    return found[0] if found else ""


def _words(text: str, position: int) -> list[re.Match[str]]:
    """Return the runs of letters that could belong to a code. They stop before the next code's 1."""
    end = position + len(_matched(_RUN, text, position))
    if text[end - 2 : end + 2].upper() == "BW1-":
        end -= 2
    elif text[end : end + 1].isdigit():  # the word that holds this digit is no part of a code
        while end > position and _WORD.match(text[end - 1]):
            end -= 1
    words, letters = [], 0
    for word in _WORD.finditer(text, position, end):
        letters += len(word[0])
        if letters > share.MAX_CHARACTERS:
            break
        words.append(word)
    return words


def _refusal(code: str) -> ReplayError:
    try:
        share.checked_body(code)
    except ReplayError as error:
        return error.with_traceback(None)
    return ReplayError("this share code is mistyped or cut off")
