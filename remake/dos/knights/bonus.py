"""What the knight screen adds for a puzzle of the book, or a daily one."""

from functools import partial

from engine.knights.descriptor import layout_variant
from engine.knights.rules import KnightExchange
from formats.files import share as codes
from formats.files.links import Link
from formats.files.replay import Replay, is_assisted
from formats.judging.ranking import entry_of
from formats.text import counted
from remake.play.puzzles import collection
from remake.play.puzzles.collection import Puzzle
from remake.play.puzzles.record import Record
from remake.play.recorder import Notes, Recorder
from remake.shared import sharing
from remake.shell.events import Callback, Choices
from remake.shell.screen import AskingScreen, Shell

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def result_words(puzzle: Puzzle, replay: Replay, site: str | None) -> str:
    """Tell a daily puzzle's score and where to try it, and give no move away."""
    score = len(replay.actions)
    against = f"{score - puzzle.par} over par" if score > puzzle.par else "exactly par"
    result = f"{score}, {against}{', with help' if is_assisted(replay) else ''}"
    if site:
        where = Link(puzzle.fragment).on(site)
    else:
        unplayed: Recorder[KnightExchange] = Recorder(layout_variant(puzzle.setup), Notes(title=puzzle.name))
        where = codes.encode(unplayed.save())
    return f"Knight Exchange, daily puzzle {puzzle.day}: I scored {result}. Try it: {where}"


class Bonus:
    """One sitting at a named puzzle: its lines in the panel, and what its ending offers."""

    def __init__(self, shell: Shell, puzzle: Puzzle) -> None:
        self._shell, self.puzzle = shell, puzzle
        self._record = Record(shell.home.index) if puzzle.day else None
        self._streak = ""

    def tick(self) -> None:
        if self._record and not self._record.is_read:
            self._record.work()
            self._count_streak()

    def _count_streak(self) -> None:
        if self._record and self._record.is_read:
            self._streak = f"Streak: {counted(self._record.streak(collection.today()), 'day')}"

    def solved(self, replay: Replay) -> str:
        """Count a game that has just ended. Return words to add to its verdict."""
        if self._record:
            self._record.add(entry_of("", replay), replay.created)
            self._count_streak()
        if self._streak:
            return f" {self._streak}."
        return " With help, it counts as solved only." if is_assisted(replay) else ""

    def lines(self) -> list[str]:
        puzzle = self.puzzle
        par = f"{_WEEKDAYS[puzzle.day.weekday()]}. Par {puzzle.par}" if puzzle.day else f"Par {puzzle.par}"
        return list(filter(None, [par, puzzle.grade, puzzle.credit or self._streak]))

    def onward(self) -> list[tuple[str, str, Callback]]:
        puzzle = collection.following(self.puzzle)
        return [("N", f"Next: {puzzle.name}", partial(self._shell.run_puzzle, puzzle))] if puzzle else []

    def share_result(self, screen: AskingScreen, replay: Replay) -> None:
        words = result_words(self.puzzle, replay, sharing.site_of(self._shell))
        stem = f"daily-{self.puzzle.day}"
        choices: Choices = {
            "~Copy this result": partial(sharing.copy, screen, self._shell, "result", words, stem),
            "Share the whole ~game, with its moves...": sharing.Sharing(screen, self._shell, replay).offer,
        }
        screen.pick(sharing.TITLE, f"{words}\n\nThis gives none of your moves away.", choices)
