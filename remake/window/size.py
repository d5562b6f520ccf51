"""The window's size: chosen, remembered, never less than the canvas, and filled by the picture."""

import atexit
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyxel

from formats.files.settings import WindowSize
from remake.play.home import Home
from remake.shell.canvas import HEIGHT, WIDTH
from remake.shell.geometry import Rect
from remake.window import display, sdl

# Pyxel opens its window at the "x y width height" in the file that this names, and keeps the file true.
_STATE_FILE = "PYXEL_WATCH_STATE_FILE"
_LOOK_FRAMES = 10
_WORTH_FILLING = 1.1  # for less than this gain in size, even pixels are better


def first_place(room: Rect, remembered: WindowSize | None) -> Rect:
    """Centre the remembered size, cut to the room, or else the largest whole scale that fits."""
    scale = min(room.width // WIDTH, room.height // HEIGHT)
    wanted = remembered or WindowSize(width=max(1, scale * WIDTH), height=max(1, scale * HEIGHT))
    width, height = max(WIDTH, min(wanted.width, room.width)), max(HEIGHT, min(wanted.height, room.height))
    left, top = max(0, room.width - width) // 2, max(0, room.height - height) // 2
    return Rect(room.x + left, room.y + top, width, height)


class Sizer:
    """Opens the window at the right size, and follows what the user makes of it."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._file: Path | None = None
        self._full_screen = False
        self._seen = self._settled = WIDTH, HEIGHT

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Goes round `pyxel.init`."""
        state = "" if sdl.REACHABLE else " ".join(map(str, self._first_place()))
        with suppress(OSError):  # with no temporary file, the size is not followed
            handle, name = tempfile.mkstemp(prefix="brainware-window-")
            atexit.register(Path(name).unlink, missing_ok=True)
            with open(handle, "w", encoding="ascii") as stream:
                stream.write(state + "\n")
            self._file, os.environ[_STATE_FILE] = Path(name), name
        try:
            yield
        finally:
            os.environ.pop(_STATE_FILE, None)
        if sdl.REACHABLE:
            sdl.place_window(self._first_place(), least=(WIDTH, HEIGHT))
        self._choose_scaling()

    def _first_place(self) -> Rect:
        place = first_place(display.room(), self._home.settings.window)
        self._seen = self._settled = place.width, place.height
        return place

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        pyxel.fullscreen(self._full_screen)
        self._choose_scaling()

    def _choose_scaling(self) -> None:
        exact = min(self._seen[0] / WIDTH, self._seen[1] / HEIGHT)
        pyxel.integer_scale(not self._full_screen and int(exact) < exact < int(exact) * _WORTH_FILLING)

    def _size(self) -> tuple[int, int]:
        with suppress(OSError, ValueError):
            _, _, width, height = map(int, self._file.read_bytes().split() if self._file else ())
            return width, height
        return self._seen

    def follow(self) -> bool:
        """Call this each frame. It returns whether Pyxel's screen was wiped."""
        if self._full_screen or pyxel.frame_count % _LOOK_FRAMES:
            return False
        width, height = size = self._size()
        if size != self._seen:  # it may still be changing
            self._seen = size
            self._choose_scaling()
        elif width < WIDTH or height < HEIGHT:  # Pyxel would crop
            pyxel.resize(WIDTH, HEIGHT)
            return True
        elif size != self._settled:
            self._settled = size
            self._home.remember_quietly(window=WindowSize(width=width, height=height))
        return False
