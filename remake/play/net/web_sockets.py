"""The desktop's way to a hub. A thread has the WebSocket, since connecting and closing both wait."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING

from formats import jsontext
from formats.errors import os_reason
from formats.text import printable
from remake.play.net.hub_dialler import Socket, SocketState

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection

_CONNECT_TIME = 10.0
_LAST_WORDS = 0.2  # seconds that closing waits for them to go out, in case the program is ending


class _ThreadedSocket:
    """One attempt at a connection, and the connection if it is made."""

    def __init__(self, url: str) -> None:
        self._state: SocketState = "calling"
        self._fault = ""
        self._incoming: SimpleQueue[str] = SimpleQueue()
        self._outgoing: SimpleQueue[str | None] = SimpleQueue()
        self._writer = Thread(target=self._run, args=[url], daemon=True)
        self._writer.start()

    def _run(self, url: str) -> None:
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        try:
            with connect(
                url, open_timeout=_CONNECT_TIME, max_size=jsontext.MAX_BYTES, ping_interval=None
            ) as connection:
                self._state = "open"
                Thread(target=self._read, args=[connection], daemon=True).start()
                while (text := self._outgoing.get()) is not None:
                    connection.send(text)
        except (OSError, ValueError, WebSocketException) as error:
            self._fault = printable(os_reason(error) if isinstance(error, OSError) else str(error))[:200]
        self._state = "closed"

    def _read(self, connection: "ClientConnection") -> None:
        from websockets.exceptions import WebSocketException

        with suppress(OSError, WebSocketException):
            for message in connection:
                self._incoming.put(message if isinstance(message, str) else "")
        self._state = "closed"

    def state(self) -> SocketState:
        return self._state

    def fault(self) -> str:
        return self._fault

    def send(self, text: str) -> None:
        self._outgoing.put(text)

    def receive(self) -> str | None:
        with suppress(Empty):
            return self._incoming.get_nowait()
        return None

    def close(self) -> None:
        self._outgoing.put(None)
        if self._state == "open":
            self._writer.join(_LAST_WORDS)


def open_socket(url: str) -> Socket:
    return _ThreadedSocket(url)
