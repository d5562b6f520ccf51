"""A sitting: somebody's stay at a dungeon table, from sitting down to leaving, with any rematches."""

from typing import Literal, NamedTuple

from formats.files.replay import Replay
from formats.wire.invitations import Invitation
from remake.play.match import Match


class Handover(NamedTuple):
    """What must be done before the other person can play, and who that is."""

    step: Literal["cover", "lift", "send"]
    side: int
    name: str
    is_last: bool = False  # whether the game has ended


class Sitting:
    """The plain one is a single game whose other player is on this machine. What a sitting cannot do, it
    leaves undone, so no screen need ask which kind it has."""

    LEAVING = ""  # the question before a game in play is left, if one should be asked
    is_shared = False  # whether both players use this device, so that neither is "you" at the end

    def __init__(self, match: Match | None = None) -> None:
        self.match = match  # None while there is no game to show
        self.invitation: Invitation | None = None  # for a guest
        self.table_link = ""  # for a friend, at a hub
        self.awaits_friend = False  # whether the other seat at that table is still free
        self.ended_game: Replay | None = None  # of others, which is all that there was to sit down to
        self.rematch_offered = False  # by the other player
        self.trouble = ""  # why play is held up
        self.failure = ""  # why it cannot go on at all

    def poll(self) -> None:
        """Hear from the other player, without waiting."""
        if self.match:
            self.match.poll()

    def status(self) -> str:
        """Say how things stand with the other player, if that needs saying."""
        return ""

    def is_linked(self) -> bool:
        """Tell whether somebody elsewhere depends on this sitting's being polled."""
        return False

    def is_empty(self) -> bool:
        """Tell whether there is no game, and none to wait for."""
        return not (self.match or self.status() or self.handover())

    def handover(self) -> Handover | None:
        return None

    def hand_over(self) -> None:
        """Cover the board, or lift the cover."""

    def message(self) -> Replay | None:
        """Return what there is to send."""
        return None

    def may_rematch(self) -> bool:
        return False

    def want_rematch(self) -> None:
        """Ask for another game, with the colours swapped. It arrives in `match`."""

    def unsaved(self) -> str:
        """Try again to save what could not be saved. Return why leaving would still lose it, or ""."""
        return self.match.retry_saving() if self.match and not self.match.untouched() else ""

    def close(self) -> None:
        if self.match:
            self.match.close()
