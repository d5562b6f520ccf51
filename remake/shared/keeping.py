"""Keeping a replay that came from outside, as the user's own or as a friend's."""

from functools import partial

from formats.errors import ReplayError
from formats.files.replay import REPLAY_SUFFIX, SAVE, Replay, to_bytes
from formats.judging.ranking import entry_of
from remake.play.autosave import file_stem, reason_of
from remake.play.library.index import DEMOS, REMOVED_FRIENDS, REMOVED_REPLAYS
from remake.play.puzzles.collection import identify
from remake.play.storage.base import FRIENDS, REPLAYS
from remake.shell.events import Choices
from remake.shell.screen import AskingScreen, Shell

_TITLE = "Keep"
_QUESTION = (
    "Whose game is this? Your own counts in the hall of fame and the puzzle book. "
    "A friend's is only listed in the library, and earns you nothing."
)
_UNDATED = "This copy has no date, so it cannot add to a streak. Its file could."


class Keeping:
    """A viewer's offer to keep its game. It is made once the library has been read, and lacks the game."""

    def __init__(self, screen: AskingScreen, shell: Shell, replay: Replay) -> None:
        self._screen, self._home, self._replay = screen, shell.home, replay
        self._index, self._entry = shell.home.index, entry_of("", replay)
        self.is_offered = self.is_read = self._is_wanted = False
        self._is_in_play = replay.format == SAVE or bool(replay.duel)
        self._index.look_again()

    def tick(self) -> None:
        if not self.is_read:
            self._index.work()
            if self._index.is_complete:
                self.is_read = True
                self.is_offered = not (self._is_in_play or self._copy_in(REPLAYS, FRIENDS, DEMOS))
                if self._is_wanted:
                    self.offer()

    def release(self) -> None:
        self._index.look_again()  # closes a folder that is half listed

    def _copy_in(self, *folders: str) -> str | None:
        """A share code has no `created`, so only two times that differ tell two games apart."""
        own = self._entry
        for folder in folders:
            for name, summary in self._index.summaries(folder):
                other = summary.entry
                if (other.identity, other.ending, other.assisted) == (
                    own.identity,
                    own.ending,
                    own.assisted,
                ) and len({other.created, own.created} - {None}) <= 1:
                    return name
        return None

    def offer(self) -> None:
        self._is_wanted = not self.is_read  # then a later tick asks
        if self.is_offered:
            choices: Choices = {
                "Keep it as a ~friend's": partial(self._keep, FRIENDS, "a friend's"),
                "Keep it as ~mine": partial(self._keep, REPLAYS, "your own"),
            }
            puzzle = identify(self._replay.setup, self._replay.title)
            is_undated = puzzle and puzzle.day and not self._replay.created
            self._screen.pick(_TITLE, f"{_QUESTION} {_UNDATED}" if is_undated else _QUESTION, choices)
        elif self._is_in_play:
            self._screen.tell("This game belongs to its players until it has ended. Keep its replay then.")
        elif self.is_read:
            self._screen.tell("This game is in the library already.")

    def _keep(self, folder: str, whose: str) -> None:
        stem = f"{folder}/{file_stem(self._replay)}"
        try:
            if removed := self._copy_in(REMOVED_REPLAYS, REMOVED_FRIENDS):
                self._index.move(removed, stem + REPLAY_SUFFIX)
            else:
                self._home.storage.write_new(stem, REPLAY_SUFFIX, to_bytes(self._replay))
        except (OSError, ReplayError) as error:
            self._screen.tell(f"The game could not be kept: {reason_of(error)}.")
        else:
            self.is_offered = False
            self._screen.tell(f"The game is now in the disk's Replay Library, as {whose}.")
