"""A game to step through and search."""

from collections.abc import Sequence
from typing import Self

from engine import game as engine
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import actor, view_of
from formats.api import Replay
from formats.files.replay import variant_of

from . import _arguments
from ._replays import record
from ._view import View, public


class Game:
    """A game in progress, from its start or from a position text. A refused action leaves it as it was."""

    def __init__(
        self, game: str, setup: str | None = None, *, rules: int | None = None, position: str | None = None
    ) -> None:
        """By default it has the game's first setup, and that setup's newest edition of the rules."""
        variant = _arguments.variant(game, setup, rules)
        _arguments.check("position", position, (str, type(None)), "a position text")
        self._game: engine.GameState = variant.start() if position is None else variant.at(position)
        self._from_start = position is None
        self._actions: list[str] = []

    @classmethod
    def from_replay(cls, replay: Replay, at: int | None = None) -> Self:
        """Verify a replay, and return its game after `at` actions, or at its end."""
        variant = variant_of(replay := _arguments.sound(replay))
        game = cls(variant.game.name, variant.setup, rules=variant.edition)
        for action in replay.actions[: _arguments.moment(replay, at)]:
            game.apply(action)
        return game

    def __repr__(self) -> str:
        return f"<Game: {self._game.variant.title}: {self.position}>"

    def legal(self) -> list[str]:
        """List the legal actions in ASCII order, without the resignations."""
        return self._game.legal()

    def apply(self, action: str) -> None:
        """Play an action in any letter case, or raise ActionError."""
        _arguments.check("action", action, str, 'a text, such as "e2e3"')
        known = self._game.variant.game
        spelt = action if action in known.spellings else known.spell(action)
        self._game.apply(spelt)
        self._actions.append(spelt)

    def copy(self) -> Self:
        """Return a game that goes on apart from this one."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {"_game": self._game.copy(), "_actions": self._actions.copy()}
        return twin

    __copy__ = copy

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(self._actions)

    @property
    def position(self) -> str:
        return self._game.position()

    @property
    def outcome(self) -> str:
        """One of "unfinished", "solved", "white" and "black"."""
        return self._game.outcome()

    @property
    def is_over(self) -> bool:
        return self._game.is_over()

    @property
    def score(self) -> int | dict[str, int]:
        return self._game.score()

    @property
    def turn(self) -> str | None:
        """The side to move. The knights have one player, and so none."""
        sides = self._game.variant.game.sides
        return sides[self._game.side_to_move()] if sides else None

    def view(self, side: str) -> View:
        game = self._game
        if not isinstance(game, DungeonChess):
            raise ValueError(f"{game.variant.game.title} hides nothing, so it has no views: use position")
        number, last = _arguments.side(side), self._actions[-1] if self._actions else None
        own = last if last and actor(game, last) == number else None
        return public(view_of(game, number, len(self._actions), own))

    def replay(self, *, players: Sequence[str] | None = None, title: str | None = None) -> Replay:
        if not self._from_start:
            raise ValueError("a replay begins at a setup's start, and this game began at a position")
        variant = self._game.variant
        return record(
            variant.game.name,
            variant.setup,
            self._actions,
            players=players,
            title=title,
            rules=variant.edition,
        )
