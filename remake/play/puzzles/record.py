"""Which puzzles the user has solved. It is worked out from verified replays, and never stored."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from engine.knights.rules import SOLVED
from formats.judging.ranking import Entry
from remake.play.library.index import Index
from remake.play.puzzles.collection import Puzzle, daily


class Record:
    """The user's solved puzzles. A game with a hint counts as solved, but gives no best score."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._best: dict[str, int] = {}
        self._begun: dict[str, list[str | None]] = {}  # the times of a setup's solved games
        self.is_read = False
        index.look_again()

    def work(self) -> None:
        """Call this once a frame."""
        if not self.is_read:
            self._index.work()
            if self._index.is_complete:
                self.is_read = True
                for summary in self._index.summaries():
                    if not any(summary.bots):
                        self.add(summary.entry, summary.created)

    def add(self, entry: Entry, created: str | None) -> None:
        if entry.outcome == SOLVED:
            setup = entry.variant.setup
            self._begun.setdefault(setup, []).append(created)
            if not entry.assisted:
                self._best[setup] = min(entry.turns, self._best.get(setup, entry.turns))

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.setup in self._begun

    def best(self, puzzle: Puzzle) -> int | None:
        return self._best.get(puzzle.setup)

    def is_at_par(self, puzzle: Puzzle) -> bool:
        return self.best(puzzle) == puzzle.par

    def streak(self, today: date) -> int:
        """Count the days in a row whose puzzle was begun that day and solved. Today's may be unsolved."""
        last = today if self._kept(today) else today - timedelta(1)
        days = 0
        while self._kept(last - timedelta(days)):
            days += 1
        return days

    def _kept(self, day: date) -> bool:
        return day in map(_local_day, self._begun.get(daily(day).setup, ()))


def _local_day(time: str | None) -> date | None:
    with suppress(ValueError, OverflowError, OSError):  # no time, a leap second or an outlandish year
        return date.fromtimestamp(datetime.fromisoformat((time or "").upper()).timestamp())
    return None
