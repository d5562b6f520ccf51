"""The exact solver: the finish with the lowest score, take-backs included.

It reads every position's distance from the goal. For the original board that is a table made beforehand,
since the search takes many seconds. A layout is small enough to search when it is wanted.
"""

from collections.abc import Callable, Generator
from functools import cache
from itertools import combinations
from math import comb
from typing import Self

from engine.game import Variant
from engine.knights.proof import layers, packed, successors, swapped
from engine.knights.rules import BACK, KnightExchange, Stand

_KNIGHTS = 6
_BLACK_PLACINGS = comb(16 - _KNIGHTS, _KNIGHTS)
POSITIONS = comb(16, _KNIGHTS) * _BLACK_PLACINGS
_DEAD_END = 255  # a table's entry for a position from which the goal cannot be reached
_NEVER = 1_000_000
_POSITIONS_A_STEP = 250


@cache
def _ranks(squares: int) -> dict[int, int]:
    placings = combinations([1 << square for square in range(squares)], _KNIGHTS)
    return {sum(placing): rank for rank, placing in enumerate(placings)}


def _index(white: int, black: int) -> int:
    """Number a position: white's placing on the board, then black's on the squares that are left."""
    rank = _ranks(16)[white]
    while white:
        square = white.bit_length() - 1
        white ^= 1 << square
        black = black >> square + 1 << square | black & (1 << square) - 1
    return rank * _BLACK_PLACINGS + _ranks(16 - _KNIGHTS)[black]


def tabulate(variant: Variant[KnightExchange]) -> bytes:
    """Search the whole game, and return each position's distance from the goal in moves."""
    table = bytearray([_DEAD_END]) * POSITIONS
    for distance, layer in enumerate(layers(variant)):
        for position in layer:
            table[_index(position >> 16, position & 0xFFFF)] = distance  # swapped
    return bytes(table)


class Solver:
    """Finds the best finish from any position of one setup."""

    def __init__(self, distance: Callable[[int, int], int]) -> None:
        """`distance` is given white's knights and black's."""
        self._distance_of = distance

    @classmethod
    def from_table(cls, table: bytes) -> Self:
        return cls(lambda white, black: table[_index(white, black)])

    def _distance(self, stand: Stand) -> int:
        return self._distance_of(*stand.knights)

    def can_finish(self, game: KnightExchange) -> bool:
        """Any move can be taken back, so this is false only in a layout with no solution."""
        return self._distance_of(*game.layout.knights) < _NEVER

    def _plan(self, stand: Stand) -> tuple[int, int]:
        """Return the fewest actions that finish, and how many of them are take-backs. Ties go to fewer."""
        best = self._distance(stand), 0
        taken_back = 0
        while stand.before and taken_back < best[0]:
            stand, taken_back = stand.before, taken_back + 1
            best = min(best, (taken_back + self._distance(stand), taken_back))
        return best

    def actions_left(self, game: KnightExchange) -> int:
        return self._plan(game.stand)[0]

    def best_action(self, game: KnightExchange) -> str:
        """Return the first action of a best finish of an unsolved game."""
        left, taken_back = self._plan(game.stand)
        if taken_back:
            return BACK
        return next(move for move in game.moves() if self._distance(game.after_move(move)) < left)

    def finish(self, game: KnightExchange) -> list[str]:
        game, actions = game.copy(), []
        while not game.is_over():
            actions.append(self.best_action(game))
            game.apply(actions[-1])
        return actions


def search(variant: Variant[KnightExchange]) -> Generator[None, None, Solver]:
    """Make the solver of a layout, yielding after each short step."""
    layout = variant.start().layout
    start = packed(*layout.knights)
    moves, queue = {start: 0}, [start]
    for number, position in enumerate(queue, 1):
        so_far = moves[position]
        for successor in successors(position, so_far % 2, layout.walls):
            if successor not in moves:
                moves[successor] = so_far + 1
                queue.append(successor)
        if number % _POSITIONS_A_STEP == 0:
            yield
    return Solver(lambda white, black: moves.get(swapped(packed(white, black)), _NEVER))
