"""What ChessNet needs of a network. The desktop's is made of sockets, and the tests have one in memory."""

from abc import ABC, abstractmethod

from remake.play.channel import Channel


class Door(ABC):
    """Where callers arrive at a host."""

    address: str  # that it listens on
    port: int
    where: str  # as a guest would type it

    @abstractmethod
    def accept(self) -> tuple[Channel, str] | None:
        """Return a new caller's channel and address, if one is waiting."""

    @abstractmethod
    def close(self) -> None: ...


class Dialler(ABC):
    """Calls one host, as often as it is asked to."""

    where: str

    @abstractmethod
    def call(self) -> Channel | None:
        """Return a channel, or None while the call is under way. Raise OSError if it has failed."""

    @abstractmethod
    def close(self) -> None: ...


class Network(ABC):
    """Makes both."""

    @abstractmethod
    def listen(self, address: str, port: int) -> Door:
        """Raise OSError if that is not possible."""

    @abstractmethod
    def dial(self, address: str, port: int) -> Dialler: ...
