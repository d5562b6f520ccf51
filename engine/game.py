"""The interface that every game implements."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

RULES_EDITION = 1
UNFINISHED = "unfinished"

Score = int | dict[str, int]


class ActionError(ValueError):
    """An action was refused. The message says why, in a player's words."""


class MalformedAction(ActionError):
    """The text is not an action of this game."""


class IllegalAction(ActionError):
    """The rules forbid the action here."""


def quoted(text: str) -> str:
    """Quote somebody's text for a one-line message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


class Game(ABC):
    """A game in progress. A refused action leaves it as it was."""

    __slots__ = ()

    NAME: ClassVar[str]
    TITLE: ClassVar[str]
    SETUPS: ClassVar[tuple[str, ...]]
    OUTCOMES: ClassVar[tuple[str, ...]]
    PLAYERS: ClassVar[int]
    SPELLINGS: ClassVar[frozenset[str]]
    """Standard action texts that a reader need not pass through `spell`."""

    @abstractmethod
    def __init__(self, setup: str) -> None:
        """Start a game."""

    @staticmethod
    @abstractmethod
    def spell(text: str) -> str:
        """Return the standard spelling of an action in any letter case, or raise MalformedAction."""

    @abstractmethod
    def apply(self, action: str) -> None:
        """Play an action in its standard spelling, or raise ActionError."""

    @abstractmethod
    def legal(self) -> list[str]:
        """List the legal actions in ASCII order, resignations left out."""

    @abstractmethod
    def outcome(self) -> str:
        """Return one of OUTCOMES."""

    @abstractmethod
    def score(self) -> Score:
        """Return the score as a replay states it."""

    @abstractmethod
    def position(self) -> str:
        """Return the position text."""

    @abstractmethod
    def copy(self) -> Self:
        """Return a game that goes on apart from this one."""

    def ending(self) -> str:
        """Say why the game is over, or return "" while it goes on."""
        return self.outcome() if self.is_over() else ""

    def is_over(self) -> bool:
        return self.outcome() != UNFINISHED
