"""A client's picture of the clock, which only the hub keeps."""

import time

from formats.wire.hub import TimeLeft


class ShownClock:
    """Counts down from the hub's latest word."""

    def __init__(self) -> None:
        self._left = (0, 0)
        self._running: int | None = None
        self._since = 0.0

    def set(self, left: TimeLeft, running: int | None) -> None:
        self._left, self._running, self._since = (left.white, left.black), running, time.monotonic()

    def stop(self) -> None:
        self.set(TimeLeft(white=self.milliseconds(0), black=self.milliseconds(1)), None)

    def milliseconds(self, side: int) -> int:
        spent = int((time.monotonic() - self._since) * 1000) if side == self._running else 0
        return max(0, self._left[side] - spent)
