"""The puzzles that tools/authoring/puzzles chose. Their pars are stored, so nothing here searches."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from engine.knights.layout import EXAMPLE, is_layout, orientations
from formats.files.links import DAILY
from formats.models import shown
from remake.assets import ASSETS

_DAILY_TITLE = "Daily "  # stored games and share codes hold a daily puzzle's date only in this title
_ORIENTATIONS = 8
_GRADES = (
    (0.45, "First steps"),
    (0.65, "Easy"),
    (0.85, "Medium"),
    (1, "Hard"),
)  # up to this share of the original puzzle's difficulty


@dataclass(frozen=True)
class Puzzle:
    """A layout with a name. It has a `number` in the book, or else a `day`."""

    setup: str
    par: int
    games: int  # that reach par
    difficulty: float
    name: str
    number: int | None = None
    day: date | None = None

    @property
    def grade(self) -> str:
        share = self.difficulty / _stored("original")[0]["difficulty"]
        return next((words for most, words in _GRADES if share <= most), "Harder than the original")

    @property
    def credit(self) -> str:
        return "By Paolo Guarini, 1512" if self.setup == EXAMPLE else ""

    @property
    def fragment(self) -> str:
        """What follows the "#" in a link to a daily puzzle."""
        return f"{DAILY}={self.day}"


@cache
def _stored(name: str) -> list[dict[str, Any]]:
    return list(json.loads((ASSETS / "knights" / f"{name}.json").read_bytes()))


@cache
def book() -> tuple[Puzzle, ...]:
    return tuple(
        Puzzle(row["setup"], row["par"], row["games"], row["difficulty"], f"{number}. {row['title']}", number)
        for number, row in enumerate(_stored("book"), 1)
    )


def today() -> date:
    return date.today()


def parse_day(text: str) -> date:
    """Raise ValueError for anything but a real date written YYYY-MM-DD."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise ValueError(f"a date is a real day written YYYY-MM-DD, such as 2027-01-31, found {shown(text)}")


def daily(day: date) -> Puzzle:
    """Return a day's puzzle. Each pass through the pool gives the layouts another orientation.

    The pool is in whole weeks that start on Monday, as `date.toordinal` does.
    """
    rounds, place = divmod(day.toordinal() - 1, len(_stored("daily")))
    row = _stored("daily")[place]
    setup = orientations(row["setup"])[rounds % _ORIENTATIONS]
    return Puzzle(setup, row["par"], row["games"], row["difficulty"], f"{_DAILY_TITLE}{day}", day=day)


@cache
def _places_in_pool() -> dict[str, int]:
    return {row["setup"]: place for place, row in enumerate(_stored("daily"))}


def _daily_near(setup: str, near: date) -> Puzzle | None:
    places, size = _places_in_pool(), len(_stored("daily"))
    place = next((places[turned] for turned in orientations(setup) if turned in places), None)
    if place is None:
        return None
    first = near.toordinal() + (place + 1 - near.toordinal()) % size
    days = (first + rounds * size for rounds in range(-_ORIENTATIONS, _ORIENTATIONS))
    nearest = sorted(days, key=lambda day: abs(day - near.toordinal()))
    puzzles = (daily(date.fromordinal(day)) for day in nearest if 1 <= day <= date.max.toordinal())
    return next((puzzle for puzzle in puzzles if puzzle.setup == setup), None)


def identify(setup: str, title: str | None = None) -> Puzzle | None:
    """Find a game's puzzle. A daily one recurs, so its date is the title's, or else the nearest."""
    if not is_layout(setup):
        return None
    near = today()
    with suppress(ValueError):
        near = parse_day((title or "").removeprefix(_DAILY_TITLE))
    return next((puzzle for puzzle in book() if puzzle.setup == setup), None) or _daily_near(setup, near)


def following(puzzle: Puzzle) -> Puzzle | None:
    """Return the next page of the book, or the next day's puzzle if that day has come."""
    if puzzle.day:
        return daily(date.fromordinal(puzzle.day.toordinal() + 1)) if puzzle.day < today() else None
    return next((page for page in book() if page.number == (puzzle.number or 0) + 1), None)
