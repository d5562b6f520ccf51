"""Drawing the dungeon. It draws what it is given, and is never given what the fog hides from a player."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.dungeon.geometry import Army, is_hibernating
from remake.os2.dungeon.board import art
from remake.os2.pm.fonts import REGULAR
from remake.os2.pm.painter import BLACK, CYAN, DARK_GREY, GREEN, GREY, NAVY, TEAL, YELLOW, Fill, Painter
from remake.shell.geometry import Rect

ROOM = 42
GRID = Rect(62, 30, 8 * ROOM + 1, 8 * ROOM + 1)
_MARGINS = Rect(GRID.x - 15, GRID.y, 12, GRID.height), Rect(GRID.x, GRID.bottom + 2, GRID.width, 16)
LIT: Fill = (CYAN, TEAL)
DARK: Fill = NAVY


@dataclass(frozen=True)
class Board:
    """The 64 rooms on the screen, seen from one side."""

    side: int  # whose home row is at the bottom
    labelled: bool = True  # with its rows' numbers and its columns' letters

    def area_of(self, room: int) -> Rect:
        row, column = divmod(63 - room if self.side else room, 8)
        return Rect(GRID.x + 1 + column * ROOM, GRID.y + 1 + (7 - row) * ROOM, ROOM - 1, ROOM - 1)

    def room_in(self, column: int, line: int) -> int:
        """Return the room at a place on the screen, counted from the upper left."""
        room = (7 - line) * 8 + column
        return 63 - room if self.side else room

    def draw(self, painter: Painter, armies: tuple[Army, Army], floor: Callable[[int], Fill] | None) -> None:
        self.draw_rooms(painter, floor)
        self.draw_weapons(painter, armies)

    def draw_rooms(self, painter: Painter, floor: Callable[[int], Fill] | None) -> None:
        """`floor` colours a room. With none it is night, and all is black."""
        for margin in _MARGINS if self.labelled else ():
            painter.kept(margin, _draw_labels, self)
        painter.bevel(GRID.inset(-2), sunken=True, thickness=2)
        painter.kept(GRID, _draw_floor, self, tuple(map(floor, range(64))) if floor else ())

    def draw_weapons(self, painter: Painter, armies: tuple[Army, Army]) -> None:
        for side, army in enumerate(armies):
            for room, kind in army.items():
                hibernating = is_hibernating(side, kind, room)
                painter.sprite(art.weapon(side, kind, art.FULL, hibernating), self.area_of(room))

    def ribbons(self, painter: Painter, origin: int | None, target: int | None) -> None:
        for room, colour in ((origin, YELLOW), (target, GREEN)):
            if room is not None:
                painter.outline(self.area_of(room).inset(-1), colour, thickness=4)
                painter.outline(self.area_of(room).inset(3), BLACK)


def _draw_floor(painter: Painter, board: Board, fills: tuple[Fill, ...]) -> None:
    for room, fill in enumerate(fills):
        painter.fill(board.area_of(room), fill)


def _draw_labels(painter: Painter, board: Board) -> None:
    painter.fill(GRID.inset(-20), GREY)
    for index in range(8):
        area = board.area_of(index * 9)
        painter.centred(Rect(GRID.x - 15, area.y, 12, ROOM), str(index + 1), DARK_GREY, REGULAR)
        painter.centred(Rect(area.x, GRID.bottom + 1, ROOM, 16), "abcdefgh"[index], DARK_GREY, REGULAR)
