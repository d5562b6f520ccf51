"""Chooses and remembers the window's size, and scales the picture to fill it."""

import atexit
import ctypes
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyxel

from formats.files.settings import WindowSize
from remake.play.home import Home
from remake.shell.canvas import HEIGHT, WIDTH
from remake.shell.geometry import Rect
from remake.window import sdl

# Pyxel opens its window at the "x y width height" in the file that this names, and keeps the file up to date.
_STATE_FILE = "PYXEL_WATCH_STATE_FILE"
_LOOK_FRAMES = 10
_WORTH_FILLING = 1.1  # for less than this gain in size, even pixels are better
_TITLE_BAR, _EDGE = 40, 8  # generous, since a window's frame is not known until it is open
_MAC_MENU_BAR = 38
_SPI_GETWORKAREA = 0x30


def _work_area() -> Rect:
    """Return the main display without its task bar or menu bar. It is empty if the system does not say.

    Pyxel does not offer this, so each system is asked in its own way.
    """
    if sys.platform == "win32":
        corners = (ctypes.c_long * 4)()
        ctypes.windll.user32.SystemParametersInfoW(_SPI_GETWORKAREA, 0, corners, 0)
        left, top, right, bottom = corners
        return Rect(left, top, right - left, bottom - top)
    if sys.platform == "darwin":
        graphics = ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")
        main = graphics.CGMainDisplayID()
        width, height = graphics.CGDisplayPixelsWide(main), graphics.CGDisplayPixelsHigh(main)
        return Rect(0, _MAC_MENU_BAR, width, height - _MAC_MENU_BAR)
    return sdl.work_area() if sdl.REACHABLE else Rect(0, 0, 0, 0)


def _room_for_window() -> Rect:
    """Return where the inside of a window can be. On Linux, this needs the window to be open."""
    x, y, width, height = _work_area()
    return Rect(x + _EDGE, y + _TITLE_BAR, width - 2 * _EDGE, height - _TITLE_BAR - _EDGE)


def first_place(room: Rect, remembered: WindowSize | None) -> Rect:
    """Centre the remembered size, cut to the room, or else the largest whole scale that fits."""
    scale = min(room.width // WIDTH, room.height // HEIGHT)
    wanted = remembered or WindowSize(width=max(1, scale * WIDTH), height=max(1, scale * HEIGHT))
    width, height = max(WIDTH, min(wanted.width, room.width)), max(HEIGHT, min(wanted.height, room.height))
    left, top = max(0, room.width - width) // 2, max(0, room.height - height) // 2
    return Rect(room.x + left, room.y + top, width, height)


class Sizer:
    """Opens the window at the right size, and keeps track of it as the user resizes it."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._file: Path | None = None
        self._full_screen = False
        self._seen = self._settled = WIDTH, HEIGHT

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Call `pyxel.init` inside this context, and the window opens at the right size."""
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
        place = first_place(_room_for_window(), self._home.settings.window)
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
