"""Calling a hub, over whatever WebSocket the desktop or the browser has."""

import json
import re
import time
from collections.abc import Callable
from typing import Literal, Protocol

from formats.errors import ReplayError
from formats.models import Document
from formats.wire import protocol
from formats.wire.hub import SOCKET_PATH
from remake.play.channel import Channel, Dropped, Refused
from remake.play.net.network import Dialler

RETRY = 1.0
SILENCE = 20.0  # seconds without a message, after which a link counts as dropped: a hub pings far more often

SocketState = Literal["calling", "open", "closed"]


class Socket(Protocol):
    """A WebSocket that never waits. page/sockets.js makes the browser's."""

    def state(self) -> SocketState: ...
    def fault(self) -> str: ...  # why it closed, if that is known
    def send(self, text: str) -> None: ...
    def receive(self) -> str | None: ...
    def close(self) -> None: ...


OpenSocket = Callable[[str], Socket]
"""Starts to connect to a ws: or wss: address."""


class _HubChannel(Channel):
    """One JSON object in each text frame."""

    def __init__(self, socket: Socket) -> None:
        self._socket = socket
        self._heard = time.monotonic()

    def send(self, message: Document) -> None:
        self._socket.send(json.dumps(message))

    def receive(self) -> Document | None:
        is_closed = self._socket.state() == "closed"  # asked first, so that no last message is missed
        if (text := self._socket.receive()) is None:
            if is_closed or time.monotonic() - self._heard > SILENCE:
                raise Dropped
            return None
        self._heard = time.monotonic()
        try:
            return protocol.from_line(text.encode(errors="replace"))
        except ReplayError as error:
            raise Refused(f"that is not a ChessNet message: {error}") from None

    def close(self) -> None:
        self._socket.close()


class HubDialler(Dialler):
    """Makes one attempt at a time, with a pause after each."""

    def __init__(self, open_socket: OpenSocket, hub: str) -> None:
        self.where = hub
        self._open, self._url = open_socket, re.sub("(?i)^http", "ws", hub) + SOCKET_PATH
        self._attempt: Socket | None = None
        self._next_attempt = 0.0

    def call(self) -> Channel | None:
        if self._attempt is None and time.monotonic() >= self._next_attempt:
            self._attempt = self._open(self._url)
        if self._attempt is None or (state := self._attempt.state()) == "calling":
            return None
        attempt, self._attempt, self._next_attempt = self._attempt, None, time.monotonic() + RETRY
        if state == "closed":
            attempt.close()
            raise OSError(attempt.fault() or "No hub answers there")
        return _HubChannel(attempt)

    def close(self) -> None:
        if self._attempt:
            self._attempt.close()
