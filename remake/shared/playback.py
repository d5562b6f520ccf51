"""What both games' replay viewers share: the moving place in the game, and the keys that move it."""

from abc import abstractmethod
from functools import cached_property
from typing import Generic

from engine.game import G
from engine.timeline import Timeline
from formats.files import share
from formats.files.links import Link
from formats.files.replay import Replay, variant_of
from formats.text import whole_number
from remake.play.branching import branch_for_viewpoint
from remake.play.home import Loaded
from remake.play.names import names_in_words
from remake.shared.guide import Guide
from remake.shared.keeping import Keeping
from remake.shared.sharing import Sharing
from remake.shell.canvas import FRAMES_A_SECOND
from remake.shell.events import Key
from remake.shell.screen import AskingScreen, Shell

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
PACE_MS = 700  # an action, at normal speed
LONGEST_PAUSE_MS = 10_000  # nobody wants to watch a recorded tea break
LEAP = 10


class Playback(Generic[G]):
    """A place in a replay, which moves by keys or by itself."""

    def __init__(self, replay: Replay) -> None:
        start: G = variant_of(replay).start()
        self.replay = replay
        self.length = len(replay.actions)
        self.n = 0
        self.game = start
        self.playing = False
        self.speed: float = 1
        self.recorded_timing = False
        self._timeline = Timeline(start, replay.actions)
        self._waited_ms = 0.0

    @cached_property
    def code(self) -> str:
        return share.encode(self.replay)

    def phase(self) -> object:
        return self.n, self.playing

    def after(self, count: int) -> G:
        return self._timeline.after(count)

    def _go(self, count: int) -> None:
        self.n = max(0, min(self.length, count))
        self.game = self.after(self.n)
        self._waited_ms = 0

    def seek(self, count: int) -> None:
        self._go(count)
        self.playing = False

    def toggle(self) -> None:
        if self.n == self.length:
            self._go(0)
        self.playing = not self.playing and self.length > 0

    def change_speed(self, step: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + step))]

    def toggle_timing(self) -> None:
        self.recorded_timing = not self.recorded_timing and self.replay.times_ms is not None

    def tick(self) -> None:
        if not self.playing:
            return
        times = self.replay.times_ms if self.recorded_timing else None
        self._waited_ms += self.speed * 1000 / FRAMES_A_SECOND
        if self._waited_ms >= (min(times[self.n], LONGEST_PAUSE_MS) if times else PACE_MS):
            self._go(self.n + 1)
            self.playing = self.n < self.length

    def handle(self, key: Key) -> None:
        steps = {"left": -1, "right": 1, "up": -1, "down": 1, "pageup": -LEAP, "pagedown": LEAP}
        steps |= {"home": -self.length, "end": self.length}
        if key.name in steps:
            self.seek(self.n + steps[key.name])
        elif key.name == " ":
            self.toggle()
        elif key.name in ("+", "=", "-"):
            self.change_speed(-1 if key.name == "-" else 1)
        elif key.name.lower() == "t":
            self.toggle_timing()

    def seek_typed(self, text: str) -> str:
        """Jump to a typed action number, or return why not."""
        if (n := whole_number(text.strip(), 0, self.length)) is None:
            return f"Type a number from 0 to {self.length}."
        self.seek(n)
        return ""

    def page(self, size: int) -> range:
        """Return the action numbers on the page of the move list that holds the present one."""
        first = max(self.n - 1, 0) // size * size + 1
        return range(first, min(first + size, self.length + 1))


class Viewer(AskingScreen, Generic[G]):
    """With no shell, a viewer is only a picture, and leaves its controls out."""

    VIEWPOINTS: tuple[str, ...] = ("all",)
    playback: Playback[G]
    shell: Shell | None
    viewpoint = "all"

    @abstractmethod
    def guide(self) -> Guide:
        """Return what explains this game to a newcomer."""

    def play_on(self) -> None:
        playback = self.playback
        if playback.game.is_over():
            self.tell("The game is over here. Step back, and then play on.")
        elif self.shell:
            save = branch_for_viewpoint(playback.replay, playback.n, self.viewpoint, self.shell.home.settings)
            self.shell.resume(Loaded(save))

    def share(self) -> None:
        playback = self.playback
        playback.playing = False
        if self.shell:
            Sharing(self, self.shell, playback.replay, playback.n, self.viewpoint).offer()

    @cached_property
    def keeping(self) -> Keeping | None:
        return Keeping(self, self.shell, self.playback.replay) if self.shell else None

    def may_keep(self) -> bool:
        return bool(self.keeping and self.keeping.is_offered)

    def keep(self) -> None:
        self.playback.playing = False
        if self.keeping:
            self.keeping.offer()

    def advance(self) -> None:
        """Let one frame pass for the playback, and for the search of the library."""
        self.playback.tick()
        if self.keeping:
            self.keeping.tick()

    def release(self) -> None:
        super().release()
        if self.keeping:
            self.keeping.release()

    def address(self) -> str:
        return Link(self.playback.code, self.playback.n, self.viewpoint).fragment()

    def heading(self) -> str:
        replay = self.playback.replay
        names = " against ".join(filter(None, names_in_words(replay)))
        claim = "signature only claimed" if replay.referee else ""
        return ", ".join(
            filter(None, [f"Replay of {variant_of(replay).game.title}", replay.title, names, claim])
        )

    def leave(self) -> None:
        if self.shell:
            self.shell.close(self)
