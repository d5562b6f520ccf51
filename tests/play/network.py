"""Loopback helpers for the ChessNet tests."""

import json
import socket
from contextlib import suppress
from select import select

from formats.wire.codes import LOOPBACK
from remake.play.net.proofs import Secret
from tests.waiting import wait_for

CODE = "PLUM-JAM"


def pump(*parties, until):
    def poll():
        for party in parties:
            party.poll()

    return wait_for(
        f"the condition at line {until.__code__.co_firstlineno} of {until.__code__.co_filename}",
        until,
        poll,
        pause=0.0005,
    )


def port_of(host):
    return host.door.port


class Caller:
    """A bare connection to a host, which can say anything."""

    def __init__(self, host):
        self.host, self.data, self.closed = host, b"", False
        self.socket = socket.create_connection((LOOPBACK, port_of(host)))
        self.socket.setblocking(False)

    def poll(self):
        try:
            self.data += (data := self.socket.recv(65536))
            self.closed = not data
        except BlockingIOError:
            pass
        except ConnectionError:
            self.closed = True

    def send(self, message):
        self.socket.sendall(message if isinstance(message, bytes) else json.dumps(message).encode() + b"\n")

    def heard(self, kind):
        return [message for message in messages_in(self.data) if message["type"] == kind]

    def wait_for(self, kind):
        return pump(self.host, self, until=lambda: self.heard(kind))[-1]

    def join(self, code=CODE, **changes):
        proof = Secret(code).proof("guest", self.wait_for("hello")["challenge"], "ab")
        self.send(
            {"type": "join", "protocol": 1, "name": "Caller", "challenge": "ab", "proof": proof} | changes
        )
        return self


def messages_in(data):
    return [json.loads(line) for line in data.split(b"\n")[:-1]]


class Proxy:
    """Passes bytes on in pieces of any size, keeps a recording, and cuts each of its first connections."""

    def __init__(self, port, rng, cuts=0):
        self._port, self._rng, self.cuts_left = port, rng, cuts
        self._listener = socket.create_server((LOOPBACK, 0))
        self._listener.setblocking(False)
        self.port = self._listener.getsockname()[1]
        self.to_guest, self.to_host = bytearray(), bytearray()
        self._ends = ()

    def poll(self):
        with suppress(BlockingIOError):
            guest = self._listener.accept()[0]
            self.cut()
            self._ends = guest, socket.create_connection((LOOPBACK, self._port))
            for end in self._ends:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # The bytes that each way may carry before the cut.
            self._budgets = [self._rng.randrange(1, 600), self._rng.randrange(1, 4000)]
        for way, recording in enumerate((self.to_host, self.to_guest)):
            if self._ends:
                self._forward(way, recording)

    def _forward(self, way, recording):
        size = self._rng.choice([1, 7, 60, 900])
        if not select([self._ends[way]], [], [], 0)[0]:
            return
        try:
            data = self._ends[way].recv(min(size, self._budgets[way]) if self.cuts_left else size)
            self._ends[1 - way].sendall(data)
        except ConnectionError:
            data = b""
        recording += data
        self._budgets[way] -= len(data)
        if not data or (self.cuts_left and not self._budgets[way]):
            self.cuts_left -= bool(data)
            self.cut()

    def cut(self):
        for end in self._ends:
            end.close()
        self._ends = ()

    def close(self):
        self.cut()
        self._listener.close()
