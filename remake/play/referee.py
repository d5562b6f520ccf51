"""The one holder of a dungeon game's true position."""

from collections.abc import Sequence

from engine.dungeon.notation import resignation_text
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import view_of, views_of
from remake.play.journal import Journal
from remake.play.seats import Forfeit, Seat


class Referee:
    def __init__(self, journal: Journal[DungeonChess], seats: Sequence[Seat]) -> None:
        """`seats` are white's and black's."""
        self.journal = journal
        self.forfeit = ""  # why the game was forfeited, if it was
        self._seats = seats
        for side, seat in enumerate(seats):
            seat.start(journal.setup, side, list(views_of(journal.setup, journal.actions, side)))

    def poll(self, wait: float = 0) -> None:
        """Play an answer if a seat has one. The side not to move may still resign."""
        for side, seat in enumerate(self._seats):
            if self.journal.closed:
                return
            try:
                action = seat.answer(wait)
            except Forfeit as reason:
                self.forfeit, action = str(reason), resignation_text(side)
            if action:
                self.submit(side, action)
                return

    def submit(self, side: int, action: str) -> None:
        """Play an action that `side` may make. It is on disk before any seat hears of it."""
        self.journal.apply(action)
        for viewer, seat in enumerate(self._seats):
            own = action if viewer == side else None
            seat.show(view_of(self.journal.game, viewer, len(self.journal.actions), own))
        if self.journal.closed:
            self._tell_end()

    def stop(self) -> None:
        self.journal.close()
        self._tell_end()

    def _tell_end(self) -> None:
        replay = self.journal.replay()
        for seat in self._seats:
            seat.end(replay)

    def close(self) -> None:
        for seat in self._seats:
            seat.close()
