"""The picture of one moment of a recorded dungeon game, from either side or with the fog lifted."""

from engine.coach.review import Mistake
from engine.dungeon import narration
from engine.dungeon.analysis import analyse
from engine.dungeon.geometry import BIT, MOVES, SIDES
from engine.dungeon.notation import DROPS, MORPHS
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import actors, view_of
from formats.files.endings import ending_words, is_drawn
from formats.files.replay import had_full_radar
from formats.text import sentence
from remake.os2.dungeon.board import art, panels
from remake.os2.dungeon.board.grid import DARK, GRID, LIT, Board
from remake.os2.dungeon.viewer.coaching import Coach
from remake.os2.dungeon.viewer.graph import Graph
from remake.os2.dungeon.viewer.turns import TurnList
from remake.os2.dungeon.viewer.witness import deeds
from remake.os2.pm.fonts import LINE, REGULAR
from remake.os2.pm.painter import BLACK, GREY, MAROON, NAVY, RED, WHITE, Fill, Painter
from remake.os2.pm.widgets import Widget
from remake.play.names import names_in_words
from remake.shared.playback import Viewer
from remake.shell.events import Mouse
from remake.shell.geometry import Rect

_PANEL = panels.SIDE_PANEL
_LIST_ROWS, _CONTROLS_HEIGHT = 8, 48
# By who sees the room: nobody, white alone, black alone, both.
FOG: tuple[Fill, ...] = (DARK, GREY, (MAROON, GREY), LIT)
_LEGEND = {1: "White sees", 2: "Black sees", 3: "Both see", 0: "Neither"}
CONTROLS = Rect(_PANEL.x, panels.STATUS_LINE.y - _CONTROLS_HEIGHT, _PANEL.width, _CONTROLS_HEIGHT)
LESSON = Rect(_PANEL.x, _PANEL.y + 40, _PANEL.width, CONTROLS.y - _PANEL.y - 43)  # over the list and graphs
_REMARK_WIDTH = panels.STATUS_LINE.width - 135


def lesson_lines(lesson: Mistake) -> list[str]:
    """Wrap the coach's words, with a blank line between the two actions."""
    played, better = (REGULAR.wrap(words, LESSON.width - 10) for words in lesson.paragraphs)
    return [*played, "", *better]


def _ends(action: str) -> tuple[int | None, int | None]:
    """Return the rooms in which an action begins and ends, if it has them."""
    placed = DROPS.get(action) or MORPHS.get(action)
    return MOVES[action][:2] if action in MOVES else (None, placed[1] if placed else None)


class Scene(Widget):
    """The viewer's client area: the dungeon, the list of actions and the graphs."""

    def __init__(self, viewer: Viewer[DungeonChess]) -> None:
        super().__init__(panels.CLIENT)
        self._viewer, self._playback = viewer, viewer.playback
        replay = viewer.playback.replay
        analysis = analyse(viewer.playback.game.variant, replay.actions)
        self.changes = {point.n: point for point in analysis.turning_points}  # every capture and morph
        self.turning_points = {point.n for point in analysis.swings()}
        self.coach = Coach(viewer)
        self._actors = list(actors(replay.actions))
        self._remarked: tuple[object, str] = None, ""  # a moment and a viewpoint, and their remark
        self._names = names_in_words(replay)
        # A picture has no controls, and gives their room to the move list.
        rows = _LIST_ROWS + (0 if viewer.shell else _CONTROLS_HEIGHT // LINE)
        area = Rect(_PANEL.x, _PANEL.y + 40, _PANEL.width, rows * LINE + 4)
        self._list = TurnList(area, viewer.playback, self.turning_points)
        graph = Rect(_PANEL.x, area.bottom + 4, _PANEL.width, 56)
        self._graphs = (
            Graph(graph, "Material", analysis.material),
            Graph(graph.moved(0, 60), "Points", analysis.points),
        )

    def draw(self, painter: Painter, focused: bool) -> None:
        playback, game = self._playback, self._playback.game
        self._draw_dungeon(painter, game)
        panels.draw_score_board(painter, "<< WHITE == ScoreBoard == BLACK >>", *game.points)
        for side, name in enumerate(self._names):
            panels.draw_player(painter, _PANEL.x + 2, _PANEL.y + 19 * side, side, name, _PANEL.width)
        if lesson := self.coach.lesson():
            self._draw_lesson(painter, lesson)
        else:
            self._list.draw(painter, self._viewer.viewpoint)
            for graph in self._graphs:
                graph.draw(painter, playback.n)
            self._draw_legend(painter, self._graphs[-1].area.bottom + 4)
        panels.draw_status(painter, f"{playback.n} of {playback.length}", self._remark())

    def _event(self) -> str:
        """Say what the last action did, as far as the viewpoint could see."""
        n, viewpoint = self._playback.n, self._viewer.viewpoint
        if n in self.changes and viewpoint not in SIDES:
            return sentence(self.changes[n].describe())
        return deeds(self._playback, n, viewpoint) if n else ""

    def _is_at_draw(self) -> bool:
        return self._playback.n == self._playback.length and is_drawn(self._playback.replay)

    def _prospect(self) -> str:
        playback, game = self._playback, self._playback.game
        if game.is_over() and playback.replay.ending:  # the last action has told of the clock
            return f"{game.outcome().title()} wins."
        if game.is_over():
            return f"{game.outcome().title()} wins: {ending_words(playback.replay, game)}."
        if self._is_at_draw():
            return sentence(ending_words(playback.replay, game))
        turn = f"{SIDES[game.mover].title()} to move."
        return f"{turn} The game stops here." if playback.n == playback.length else turn

    def _remark(self) -> str:
        """Return as much as the status line holds."""
        playback = self._playback
        if self._remarked[0] != (moment := (playback.n, self._viewer.viewpoint)):
            event, prospect = self._event(), self._prospect()
            remark = f"{event} {prospect}".strip()
            if REGULAR.width(remark) > _REMARK_WIDTH:
                remark = prospect if playback.game.is_over() or self._is_at_draw() else event
            self._remarked = moment, remark
        return self._remarked[1]

    def graphs_area(self) -> Rect:
        first, last = self._graphs[0].area, self._graphs[-1].area
        return first._replace(height=last.bottom - first.y)

    def happening(self) -> str:
        playback = self._playback
        lesson = self.coach.lesson()
        told = [self._event() or "The start.", self._prospect(), lesson.words if lesson else ""]
        return f"{playback.n} of {playback.length}. {' '.join(told)}".strip()

    def words(self) -> list[str]:
        game, viewpoint = self._playback.game, self._viewer.viewpoint
        armies = view_of(game, SIDES.index(viewpoint)).armies if viewpoint in SIDES else game.armies
        seen = [f"As {viewpoint} saw it:"] if viewpoint in SIDES else []
        lists = [f"{SIDES[side].title()}: {narration.list_army(armies[side], side)}." for side in range(2)]
        return [self.happening(), *seen, *lists, f"Points: white {game.points[0]}, black {game.points[1]}."]

    def _draw_dungeon(self, painter: Painter, game: DungeonChess) -> None:
        playback = self._playback
        viewer = SIDES.index(self._viewer.viewpoint) if self._viewer.viewpoint in SIDES else None
        board = Board(viewer or 0)
        if viewer is None:
            white, black = game.lit(0), game.lit(1)
            board.draw(painter, game.armies, lambda room: FOG[(white >> room & 1) + 2 * (black >> room & 1)])
        else:
            view = view_of(game, viewer)
            board.draw(painter, view.armies, lambda room: LIT if view.lit & BIT[room] else DARK)
        for side in range(2):
            if viewer in (None, side) or had_full_radar(playback.replay):
                self._draw_reserves(painter, game, side, at_bottom=side == board.side)
        if lesson := self.coach.lesson():
            board.ribbons(painter, *_ends(lesson.better))
            for room in _ends(lesson.action):
                if room is not None:
                    painter.outline(board.area_of(room).inset(4), RED, thickness=2)
        elif playback.n:
            if viewer in (None, self._actors[playback.n - 1]):
                board.ribbons(painter, *_ends(playback.replay.actions[playback.n - 1]))
            elif (point := self.changes.get(playback.n)) and point.victim:
                painter.outline(board.area_of(point.room), RED, thickness=2)

    def _draw_lesson(self, painter: Painter, lesson: Mistake) -> None:
        painter.panel(LESSON, WHITE, sunken=True)
        painter.text(LESSON.x + 5, LESSON.y + 3, f"Coach: action {lesson.n}", NAVY)
        for row, line in enumerate(lesson_lines(lesson), 1):
            painter.text(LESSON.x + 5, LESSON.y + 3 + row * LINE, line, BLACK, REGULAR)

    def _draw_reserves(self, painter: Painter, game: DungeonChess, side: int, at_bottom: bool) -> None:
        for kind, count in enumerate(game.reserves[side]):
            if count:
                y = GRID.bottom - 28 * (6 - kind) if at_bottom else GRID.y + 28 * (kind - 1)
                painter.sprite(art.weapon(side, kind, art.MINIATURE), Rect(4, y, 26, 26))
                painter.text(32, y + 6, str(count))

    def _draw_legend(self, painter: Painter, y: int) -> None:
        viewpoint = self._viewer.viewpoint
        legend = _LEGEND if viewpoint not in SIDES else {3: f"{viewpoint.title()} sees", 0: "Dark"}
        for index, (who, words) in enumerate(legend.items()):
            swatch = Rect(_PANEL.x + 2 + index % 2 * 104, y + index // 2 * 18 + 1, 14, 14)
            painter.fill(swatch, FOG[who])
            painter.outline(swatch, BLACK)
            painter.text(swatch.right + 5, swatch.y, words, BLACK, REGULAR)

    def on_mouse(self, event: Mouse) -> None:
        playback = self._playback
        if event.wheel:
            playback.seek(playback.n + event.wheel)
        elif event.kind != "up" and not self.coach.lesson():
            for graph in self._graphs:
                if graph.area.holds(event.x, event.y):
                    playback.seek(graph.moment_at(event.x))
            if n := self._list.action_at(event.x, event.y):
                playback.seek(n)
