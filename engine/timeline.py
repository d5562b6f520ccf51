"""Random access to the positions of a recorded game."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from engine.game import Game

G = TypeVar("G", bound=Game)

# A seek replays fewer actions than this, and the longest file keeps about 3,000 copies.
CHECKPOINT_GAP = 64


class Timeline(Generic[G]):
    def __init__(self, start: G, actions: Sequence[str]) -> None:
        self.actions = actions
        game = start.copy()
        self._checkpoints = [game.copy()]
        for count, action in enumerate(actions, 1):
            game.apply(action)
            if count % CHECKPOINT_GAP == 0:
                self._checkpoints.append(game.copy())

    def after(self, count: int) -> G:
        """Return the game after its first `count` actions."""
        checkpoint = count // CHECKPOINT_GAP
        game = self._checkpoints[checkpoint].copy()
        for action in self.actions[checkpoint * CHECKPOINT_GAP : count]:
            game.apply(action)
        return game
