"""Turns the paste key into the clipboard's text, while the frames go on."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from remake.shell.events import Event, Pasted
from remake.window import clipboard
from remake.window.keys import PASTE

_LONGEST_HOLD = 2  # seconds


class Paster:
    """Input that follows a paste waits a little for it, so that Enter cannot overtake the text."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self._waiting: deque[Event] = deque()
        self._reading: clipboard.Reading | None = None
        self._hold_until = 0.0

    def events(self, new: Iterable[Event]) -> Iterator[Event]:
        """Call this each frame, with that frame's input."""
        self._waiting += new
        yield from self._arrived()
        while self._waiting and not (self._reading and time.monotonic() < self._hold_until):
            if (event := self._waiting.popleft()) != PASTE:
                yield event
            elif not self._reading:
                self._reading, self._hold_until = clipboard.paste(), time.monotonic() + _LONGEST_HOLD

    def _arrived(self) -> Iterator[Pasted]:
        try:
            if self._reading:
                next(self._reading)
        except StopIteration as end:
            self._reading = None
            if end.value is None:
                self._complain(clipboard.NO_CLIPBOARD)
            else:
                yield Pasted(end.value)

    def close(self) -> None:
        """Leave no process waiting for the clipboard."""
        if self._reading:
            self._reading.close()
