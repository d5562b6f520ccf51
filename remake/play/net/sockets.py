"""The real network: TCP connections that carry lines of JSON, and never block."""

import socket
import time
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread

from formats import jsontext
from formats.errors import ReplayError
from formats.models import Document
from formats.wire import codes, protocol
from remake.play.channel import Channel, Dropped, Refused
from remake.play.net.network import Dialler, Door, Network

RETRY = 1.0
HEARTBEAT = 4.0
SILENCE = 20.0  # seconds without a byte, after which a link counts as dropped
_CONNECT_TIME = 5.0
_READ_SIZE = 64 * 1024


class _SocketChannel(Channel):
    """Buffers both ways, and pings when it has been quiet."""

    def __init__(self, connection: socket.socket, max_line: int) -> None:
        connection.setblocking(False)
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = connection
        self._max_line = max_line
        self._incoming = bytearray()
        self._searched = 0  # so that a long line is not searched again for each piece of it
        self._outgoing = bytearray()
        self._heard = self._spoke = time.monotonic()

    def send(self, message: Document) -> None:
        self._outgoing += protocol.to_line(message)
        self._spoke = time.monotonic()
        self._flush()

    def _flush(self) -> None:
        if self._outgoing:
            with suppress(OSError):  # a dead link shows when reading, after any last words
                del self._outgoing[: self._socket.send(self._outgoing)]

    def _read(self) -> bytes:
        try:
            data = self._socket.recv(_READ_SIZE)
        except BlockingIOError:
            if time.monotonic() - self._heard > SILENCE:
                raise Dropped from None
            return b""
        except OSError:
            raise Dropped from None
        if not data:
            raise Dropped
        self._heard = time.monotonic()
        return data

    def receive(self) -> Document | None:
        if time.monotonic() - self._spoke > HEARTBEAT:
            self.send({"type": "ping"})
        self._flush()
        while (end := self._incoming.find(b"\n", self._searched)) < 0 and len(
            self._incoming
        ) <= self._max_line:
            self._searched = len(self._incoming)
            if not (data := self._read()):
                return None
            self._incoming += data
        if not 0 <= end <= self._max_line:
            raise Refused(f"a line is longer than the limit of {self._max_line:,} bytes")
        line = bytes(self._incoming[:end])
        del self._incoming[: end + 1]
        self._searched = 0
        try:
            return protocol.from_line(line)
        except ReplayError as error:
            raise Refused(f"that is not a ChessNet message: {error}") from None

    def drain(self) -> bool:
        """Closing with unread input resets the connection, which can wipe out our last message."""
        self._flush()
        try:
            if not self._outgoing:
                self._socket.shutdown(socket.SHUT_WR)
            self._read()
        except (OSError, Dropped):
            return False
        return True

    def close(self) -> None:
        self.drain()
        self._socket.close()


def lan_address() -> str:
    """Return this machine's address on its network, or failing that its name."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # connecting a datagram socket picks a route, and sends nothing
        return str(probe.getsockname()[0])
    return socket.gethostname()


class _SocketDoor(Door):
    """A listening socket."""

    def __init__(self, address: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        try:
            self._socket = socket.create_server((address, port), family=family)
        except (TypeError, UnicodeError):
            raise OSError("That is not an address") from None
        self._socket.setblocking(False)
        self.address, self.port = address, self._socket.getsockname()[1]
        shown = lan_address() if address == codes.EVERY_ADDRESS else address
        self.where = codes.address_text(shown, self.port)

    def accept(self) -> tuple[Channel, str] | None:
        try:
            connection, peer = self._socket.accept()
        except OSError:
            return None
        return _SocketChannel(connection, protocol.MAX_LINE), peer[0]

    def close(self) -> None:
        self._socket.close()


def _connect(address: tuple[str, int]) -> Future[socket.socket]:
    """Connect on a thread, because looking up a name cannot be done without waiting."""
    attempt: Future[socket.socket] = Future()

    def run() -> None:
        try:
            attempt.set_result(socket.create_connection(address, _CONNECT_TIME))
        except (OSError, ValueError) as error:
            attempt.set_exception(
                error if isinstance(error, OSError) else OSError("That is not a host's name")
            )

    Thread(target=run, daemon=True).start()
    return attempt


def _discard(attempt: Future[socket.socket]) -> None:
    if not attempt.exception():
        attempt.result().close()


class _SocketDialler(Dialler):
    """Makes one attempt at a time, with a pause after each."""

    def __init__(self, address: str, port: int) -> None:
        self.where = codes.address_text(address, port)
        self._address = address, port
        self._attempt: Future[socket.socket] | None = None
        self._next_attempt = 0.0

    def call(self) -> Channel | None:
        if self._attempt is None:
            if time.monotonic() >= self._next_attempt:
                self._attempt = _connect(self._address)
        elif self._attempt.done():
            attempt, self._attempt, self._next_attempt = self._attempt, None, time.monotonic() + RETRY
            return _SocketChannel(attempt.result(), jsontext.MAX_BYTES)
        return None

    def close(self) -> None:
        if self._attempt:
            self._attempt.add_done_callback(_discard)


class Sockets(Network):
    """The desktop's network."""

    def listen(self, address: str, port: int) -> Door:
        return _SocketDoor(address, port)

    def dial(self, address: str, port: int) -> Dialler:
        return _SocketDialler(address, port)
