"""What the two ends of a ChessNet connection have in common."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from formats.files.replay import Player
from formats.models import Document
from remake.play.channel import Channel
from remake.play.sitting import Sitting


class Identity(NamedTuple):
    """Who plays at one end: a person, or a built-in opponent."""

    name: str
    bot: str | None = None

    def as_player(self, seed: int) -> Player:
        return Player(name=self.name, bot=self.bot, seed=seed if self.bot else None)


class Peer(Sitting, ABC):
    """A host or a guest: its match, the state of its link, and rematches."""

    LEAVING = "Leave this ChessNet game? While the host keeps it, it can go on with the same join code."

    def __init__(self) -> None:
        super().__init__()
        self.rematch_wanted = False
        self.other_left = False
        self._channel: Channel | None = None

    @abstractmethod
    def poll(self) -> None:
        """Do whatever the network allows now, without waiting."""

    @abstractmethod
    def settled(self) -> bool:
        """Tell whether both ends have the game's replay."""

    def status(self) -> str:
        if self.trouble:
            return self.trouble
        if self.rematch_wanted:
            return "You have offered a rematch."
        return "A rematch is offered: Extras, ChessNet, Rematch." if self.rematch_offered else "Connected."

    def is_linked(self) -> bool:
        return not self.failure

    def may_rematch(self) -> bool:
        return bool(self.match and self.match.replay() and not self.rematch_wanted and not self.failure)

    def want_rematch(self) -> None:
        self.rematch_wanted = True
        self._send({"type": "rematch"})

    def _send(self, message: Document) -> None:
        if self._channel:
            self._channel.send(message)

    def _hang_up(self, trouble: str) -> None:
        if self._channel:
            self._channel.close()
        self._channel, self.trouble = None, trouble

    def close(self) -> None:
        self._send({"type": "leave"})
        self._hang_up("You have left the game.")
        super().close()
