"""The way out to one client. Sending never waits, so a client that does not read holds nobody up."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from pydantic_core import to_json

from formats.models import Document
from formats.wire import chessnet

PING_AFTER = 4.0  # seconds of quiet. A page's script cannot see WebSocket pings


class Link:
    """A queue of messages, which `deliver` empties into a socket."""

    def __init__(self, address: str, max_unread: int, cut: Callable[[], None]) -> None:
        self.address, self._max_unread, self.cut = address, max_unread, cut
        self.is_closing = False
        self._queue: deque[Iterable[Document]] = deque()
        self._has_work = asyncio.Event()
        self._quiet_for = 0.0

    def send(self, *messages: Document) -> None:
        self.send_lazily(messages)

    def send_lazily(self, messages: Iterable[Document]) -> None:
        if self.is_closing:
            return
        if len(self._queue) >= self._max_unread:
            self._queue.clear()
            self.close()
            self.cut()  # a refusal would never be read
            return
        self._queue.append(messages)
        self._quiet_for = 0
        self._has_work.set()

    def refuse(self, reason: str, *, final: bool) -> None:
        self.send(chessnet.refusal(reason, final=final))
        if final:
            self.close()

    def close(self) -> None:
        """What is in the queue is still sent."""
        self.is_closing = True
        self._has_work.set()

    def tick(self, seconds: float) -> None:
        self._quiet_for += seconds
        if self._quiet_for >= PING_AFTER:
            self.send({"type": "ping"})

    async def deliver(self, send_text: Callable[[bytes], Awaitable[None]]) -> None:
        """Return once the link is closed, or has dropped."""
        with suppress(ConnectionError):
            while self._queue or not self.is_closing:
                if not self._queue:
                    self._has_work.clear()
                    await self._has_work.wait()
                    continue
                for count, message in enumerate(self._queue.popleft(), 1):
                    await send_text(to_json(message))
                    if count % 8 == 0:
                        await asyncio.sleep(0)  # other tables play on during a long catching up
