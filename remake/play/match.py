"""A dungeon game as one player has it. Through it, the computer and a remote person look alike."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from engine.dungeon.geometry import SIDES, Army
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import View
from engine.game import IllegalAction, Variant
from engine.timeline import Timeline
from formats.files.replay import Lighting, Player, Radar, Replay
from formats.judging.challenge import Challenge
from formats.wire.chessnet import DrawKind
from remake.play.draws import REFUSALS
from remake.play.names import name_in_words
from remake.play.players.seats import Seat
from remake.play.recorder import Recorder
from remake.play.storage.base import Place
from remake.play.table import Table


class Match(ABC):
    """Until the game is over, this gives out views and nothing else. What a kind of match cannot do, it
    leaves undone."""

    variant: Variant[DungeonChess]
    side: int
    seed: int
    views: Sequence[View]
    challenge: Challenge | None = None  # that this game is a try at
    may_save = may_stop = False  # a guest has no position to save, and no say in stopping
    may_hint = False
    sets_records = False  # whether a win is the user's own, for the hall of fame

    @abstractmethod
    def act(self, action: str) -> None:
        """Play an action or resign, or raise ActionError with a reason that only the view gives."""

    def may_act(self) -> bool:
        return bool(self.views[-1].legal) and not self.replay()

    @abstractmethod
    def name(self, side: int) -> str: ...

    @abstractmethod
    def replay(self) -> Replay | None:
        """Return the whole game, once it is over."""

    @abstractmethod
    def replay_place(self) -> Place | None:
        """Say where the replay was written, if it was."""

    @abstractmethod
    def retry_saving(self) -> str:
        """Write again what could not be written. Return why the game is still not on disk, or ""."""

    def record(self) -> Replay | None:
        """Return what Save would write."""
        return self.replay()

    def final_armies(self) -> tuple[Army, Army] | None:
        """Return every weapon in the dungeon, once the game is over."""
        replay = self.replay()
        return Timeline(self.variant.start(), replay.actions).game.armies if replay else None

    def draws(self) -> set[DrawKind]:
        """Return the steps towards a draw that the player may take now."""
        return set()

    def draw(self, kind: DrawKind) -> None:
        """Take one of them, or raise ActionError."""
        raise IllegalAction(REFUSALS[kind])

    def has_offered_draw(self) -> bool:
        return False

    def views_seen(self) -> int:
        """Count the views that the player knew of before sitting down. The rest are news."""
        return len(self.views)

    def seconds_left(self, side: int) -> int | None:
        """Return what a side's clock shows, in a game that has one."""
        return None

    def level(self) -> str | None:
        """Return the name of the built-in opponent that plays the other side here, if one does."""
        return None

    def awaits_computer(self) -> bool:
        return False

    def poll(self, wait: float = 0) -> None:  # noqa: B027
        """Play the other side's action, if it has one."""

    def stop(self) -> None:  # noqa: B027
        """End the game unfinished."""

    def note_conditions(self, lighting: Lighting, radar: Radar) -> None:  # noqa: B027
        """Record the settings that the game is played under."""

    def is_assisted(self) -> bool:
        return False

    def mark_assisted(self) -> None:  # noqa: B027
        """Record that the player had help."""

    def rename(self, name: str) -> bool:
        """Change the player's name, and return whether that was possible."""
        return False

    def untouched(self) -> bool:
        """Tell whether this is a new game against the computer, with no action or hint of the player's."""
        return False

    def close(self) -> None:  # noqa: B027
        """Let go of the other side."""


def seated_against(recorder: Recorder[DungeonChess], other: Seat, seed: int = 0) -> tuple[Table, int]:
    """Lay a table for the side that a save belongs to, and return it with that side."""
    side, own = SIDES.index(recorder.notes.side or ""), Seat(seed)
    return Table(recorder, [other, own] if side else [own, other]), side


class SeatedMatch(Match):
    """A person's side of a table on this machine."""

    may_save = may_stop = True

    def __init__(self, table: Table, side: int) -> None:
        self.table, self.side = table, side
        self.variant, self.seed, self.views = (
            table.recorder.variant,
            table.seats[side].seed,
            table.seats[side].views,
        )
        self._recorder = table.recorder
        self._replay: Replay | None = None

    def act(self, action: str) -> None:
        self.table.act(self.side, action)

    def draws(self) -> set[DrawKind]:
        return self.table.draws(self.side)

    def draw(self, kind: DrawKind) -> None:
        self.table.draw(self.side, kind)

    def is_assisted(self) -> bool:
        return bool(self._recorder.notes.assisted) or self._recorder.notes.branched_at is not None

    def has_offered_draw(self) -> bool:
        return self.table.draw_offer == self.side

    def poll(self, wait: float = 0) -> None:
        self.table.poll(wait)

    def player(self, side: int) -> Player:
        return self._recorder.player(side)

    def name(self, side: int) -> str:
        return name_in_words(self.player(side))

    def replay(self) -> Replay | None:
        if self._recorder.closed and not self._replay:
            self._replay = self._recorder.replay()
        return self._replay

    def final_armies(self) -> tuple[Army, Army] | None:
        return self._recorder.game.armies if self._recorder.closed else None

    def replay_place(self) -> Place | None:
        return self._recorder.replay_place

    def retry_saving(self) -> str:
        return self._recorder.retry()

    def record(self) -> Replay:
        return self.replay() or self._recorder.save()

    def stop(self) -> None:
        self.table.stop()

    def close(self) -> None:
        self.table.close()
