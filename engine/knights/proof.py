"""The exhaustive search that answers the authors' question."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from engine.game import Variant
from engine.knights.board import BLACK, JUMPS, WHITE
from engine.knights.rules import KnightExchange


@dataclass(frozen=True)
class Proof:
    """What the search found."""

    minimum: int
    shortest_games: int
    positions: int  # how many were reached on the way


@cache
def _moves_of(knights: int) -> list[tuple[int, int]]:
    """List one colour's moves, ignoring the other colour: each target, and the knights afterwards."""
    return [
        (target, knights ^ origin ^ target)
        for origin, target in JUMPS.values()
        if knights & origin and not knights & target
    ]


def packed(white: int, black: int) -> int:
    return white | black << 16


def successors(position: int, turn: int | None, walls: int) -> list[int]:
    white, black, found = position & 0xFFFF, position >> 16, []
    if turn != BLACK:
        found += [moved | black << 16 for to, moved in _moves_of(white) if not to & (black | walls)]
    if turn != WHITE:
        found += [white | moved << 16 for to, moved in _moves_of(black) if not to & (white | walls)]
    return found


def swapped(position: int) -> int:
    """Swap the colours. A way from the start, swapped and run backwards, is a way to the goal."""
    return position >> 16 | (position & 0xFFFF) << 16


def layers(variant: Variant[KnightExchange]) -> Iterator[dict[int, int]]:
    """Yield the positions first reached after 0, 1, 2... moves, with the number of games that reach each.

    A position is white's mask, with black's above it. Every move changes the colour of one knight's
    square, so the position itself fixes whose turn it is, and can lie only in every other layer.
    """
    start = variant.start()
    turn, walls = start.stand.turn, start.layout.walls
    layer = {packed(*start.stand.knights): 1}
    seen = set(layer)
    while layer:
        yield layer
        following: dict[int, int] = {}
        for position, games in layer.items():
            for successor in successors(position, turn, walls):
                if successor not in seen:
                    following[successor] = following.get(successor, 0) + games
        seen.update(following)
        layer = following
        turn = None if turn is None else 1 - turn


def prove(
    variant: Variant[KnightExchange], progress: Callable[[int], object] = lambda positions: None
) -> Proof | None:
    """Return None if there is no solution."""
    goal, positions = packed(*variant.start().layout.goal), 0
    for moves, layer in enumerate(layers(variant)):
        positions += len(layer)
        progress(len(layer))
        if goal in layer:
            return Proof(moves, layer[goal], positions)
    return None


@lru_cache(maxsize=4096)
def par_of(variant: Variant[KnightExchange]) -> int | None:
    """Return the lowest score. A best game's middle is as far from the goal as from the start."""
    middles = (n for n, layer in enumerate(layers(variant)) if any(swapped(at) in layer for at in layer))
    return next((2 * moves for moves in middles), None)
