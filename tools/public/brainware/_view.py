"""What one side of a dungeon game knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from engine.dungeon import view as engine
from engine.dungeon.descriptor import POPULATED
from engine.dungeon.geometry import SIDES
from engine.dungeon.rules import DungeonChess
from engine.game import Variant
from formats.wire import protocol

from . import _arguments


@dataclass(frozen=True)
class View:
    """What one side of a dungeon game knows. The counts are of circs, arcs, trigs, rects and stars.

    Two views are equal if they show the same, however the game came to them.
    """

    sight: str
    turn: str
    points: dict[str, int] = field(hash=False)
    active: dict[str, tuple[int, ...]] = field(hash=False)
    reserve: dict[str, tuple[int, ...]] = field(hash=False)
    legal: tuple[str, ...]  # empty when the other side is to move
    n: int = field(default=0, compare=False)  # actions so far
    action: str | None = field(default=None, compare=False)  # the side's own, if it has just made one

    @classmethod
    def from_message(cls, message: Mapping[str, Any]) -> Self:
        """Read the protocol's `view` message, or raise ValueError."""
        _arguments.check("message", message, Mapping, "a dict")
        return cls(*_fields(protocol.read_view(dict(message), POPULATED)))  # any variant reads alike

    def to_message(self) -> dict[str, Any]:
        return protocol.view_message(inner(self, POPULATED))


def _fields(view: engine.View) -> tuple[Any, ...]:
    by_side = (dict(zip(SIDES, pair, strict=True)) for pair in (view.points, view.active, view.reserve))
    return view.sight, SIDES[view.turn], *by_side, view.legal, view.n, view.action


def public(view: engine.View) -> View:
    return View(*_fields(view))


def inner(view: View, variant: Variant[DungeonChess]) -> engine.View:
    _arguments.check("view", view, View, "a View")
    white, black = SIDES
    return engine.View(
        variant=variant,
        n=view.n,
        action=view.action,
        sight=view.sight,
        turn=SIDES.index(view.turn),
        points=(view.points[white], view.points[black]),
        active=(view.active[white], view.active[black]),
        reserve=(view.reserve[white], view.reserve[black]),
        legal=view.legal,
    )
