"""The replay viewer for Knight Exchange."""

from functools import partial

from engine.knights import narration
from engine.knights.analysis import ActionCost, cost_of
from engine.knights.rules import BACK, KnightExchange
from formats.files.replay import Replay, player_names
from formats.text import counted
from remake.dos.knights import board
from remake.dos.knights.board import CHOSEN, HINTED, PANEL, PANEL_WIDTH
from remake.dos.knights.guide import KnightGuide
from remake.dos.knights.thinking import Thinking
from remake.dos.text.screen import Popup, TextScreen
from remake.dos.text.textmode import BLACK, BLUE, GREY, LIGHT_CYAN, LIGHT_GREEN, LIGHT_RED, WHITE, shortened
from remake.play.puzzles.collection import identify
from remake.play.puzzles.solvers import solver_for
from remake.shared.playback import Playback, Viewer
from remake.shell.events import Key
from remake.shell.geometry import Rect
from remake.shell.screen import Shell

_LIST_TOP, _LIST_ROWS, _ENTRY_WIDTH = 8, 8, 14


class KnightViewer(TextScreen, Viewer[KnightExchange]):
    """The board beside a list of actions, each with what it cost."""

    def __init__(self, replay: Replay, shell: Shell | None) -> None:
        super().__init__()
        self.shell = shell
        self.playback = Playback(replay)
        puzzle = identify(replay.setup, replay.title)
        self._name = puzzle.name if puzzle else ""
        if not shell:
            solver_for(self.playback.game.variant)  # a picture gets no ticks, so it cannot wait for a search
        self._thinking = Thinking(self.playback.game.variant)
        self._thinking.tick()

    def compose(self) -> None:
        text, playback, replay = self.text, self.playback, self.playback.replay
        action = replay.actions[playback.n - 1] if playback.n else BACK
        board.draw_board(
            text, playback.game, {} if action == BACK else {action[0]: CHOSEN, action[1]: HINTED}
        )
        board.draw_panel(text, replay.setup, playback.game.score(), self._name)
        text.write(PANEL, 5, shortened(player_names(replay)[0], PANEL_WIDTH), LIGHT_CYAN)
        text.write(PANEL, 6, narration.state_of(playback.game), WHITE)
        board.draw_rule(text, _LIST_TOP - 1)
        self._compose_list()
        board.draw_rule(text, _LIST_TOP + _LIST_ROWS)
        place = f"{playback.n} of {playback.length}"
        if not self.shell:
            self.key_bar(("", shortened(replay.title or "A Brainware replay", 58)), remark=place)
            return
        board.draw_rule(text, 19)
        self.key_hint(self.key_hint(PANEL, 20, "-", "Slower") + 1, 20, "+", f"Faster (x{playback.speed:g})")
        if replay.times_ms:
            self.key_hint(PANEL, 21, "T", f"Recorded timing is {'on' if playback.recorded_timing else 'off'}")
        self.key_hint(PANEL, 22, "P", "Play on from here")
        play = ("SPACE", "Pause" if playback.playing else "Play ")
        steps, keep = [("←", "Back"), ("→", "Step"), ("G", "Go to")], [("K", "Keep")] * self.may_keep()
        self.key_bar(play, *steps, ("S", "Share"), *keep, ("ESC", "Leave"), remark=place)

    def _compose_list(self) -> None:
        """List a page of actions, each with the points that it wasted, and judge the present one."""
        text, playback = self.text, self.playback
        page = playback.page(2 * _LIST_ROWS)
        game = playback.after(page.start - 1)
        for index, n in enumerate(page):
            action, solver = playback.replay.actions[n - 1], self._thinking.solver
            cost = cost_of(solver, game, action) if solver else ActionCost(action, 0, action, None)
            game.apply(cost.action)
            x, y = PANEL - 1 + index // _LIST_ROWS * (_ENTRY_WIDTH + 1), _LIST_TOP + index % _LIST_ROWS
            entry = f"{n:4} {cost.action:5}{f'+{cost.wasted}' if cost.wasted else ''}".ljust(_ENTRY_WIDTH)
            colours = (BLACK, GREY) if n == playback.n else (LIGHT_RED if cost.wasted else GREY, BLUE)
            text.write(x, y, entry, *colours)
            self.hot(x, y, _ENTRY_WIDTH, 1, partial(playback.seek, n))
            if n == playback.n and cost.reachable is None:
                text.write(PANEL, 17, self._thinking.par_words())
            elif n == playback.n:
                wasted = f"Wasted {counted(cost.wasted, 'point')}; best: {cost.best}"
                text.write(
                    PANEL,
                    17,
                    *((wasted, LIGHT_RED) if cost.wasted else ("This move wasted nothing", LIGHT_GREEN)),
                )
                text.write(PANEL, 18, f"Lowest score in reach: {cost.reachable}")

    def on_key(self, key: Key) -> None:
        name = key.name.lower()
        if name == "escape":
            self.leave()
        elif name == "p":
            self.play_on()
        elif name == "s":
            self.share()
        elif name == "k":
            self.keep()
        elif name == "g":
            self.playback.playing = False
            self.popups.append(Popup("Go to", "Which action?", on_line=self.playback.seek_typed))
        else:
            self.playback.handle(key)

    def tick(self) -> None:
        super().tick()
        self._thinking.tick()
        self.advance()

    def phase(self) -> object:
        return super().phase(), self.playback.phase(), self._thinking.solver, self.may_keep()

    def guide(self) -> KnightGuide:
        return KnightGuide(self.playback)

    def parts(self) -> list[Rect]:
        return board.PARTS

    def describe(self) -> list[str]:
        return [self.marked(), *narration.describe(self.playback.game)]

    def marked(self) -> str:
        n, actions = self.playback.n, self.playback.replay.actions
        return f"{n} of {len(actions)}. {narration.action_words(actions[n - 1]) if n else 'The start.'}"
