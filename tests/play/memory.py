"""A network in memory, so that both ends of ChessNet can be tested with no socket."""

import json
from collections import deque

from remake.play.channel import Channel, Dropped
from remake.play.net.network import Dialler, Door, Network


class MemoryChannel(Channel):
    """One end. Messages pass through JSON, as they do on a wire."""

    def __init__(self):
        self.other, self.waiting, self.sent, self.closed = None, deque(), [], False

    def send(self, message):
        self.sent.append(message)
        if not self.closed:
            self.other.waiting.append(json.loads(json.dumps(message)))

    def receive(self):
        if self.waiting and not self.closed:
            return self.waiting.popleft()
        if self.closed or self.other.closed:
            raise Dropped
        return None

    def close(self):
        self.closed = True


def channel_pair():
    near, far = MemoryChannel(), MemoryChannel()
    near.other, far.other = far, near
    return near, far


class MemoryNetwork(Network, Door, Dialler):
    """It has one address, so it is its own door and its own dialler."""

    address, port, where = "127.0.0.1", 1991, "127.0.0.1:1991"

    def __init__(self):
        self._callers = deque()
        self.latest = None  # the caller's end of the latest call

    def listen(self, address, port):
        return self

    def dial(self, address, port):
        return self

    def call(self):
        self.latest, far = channel_pair()
        self._callers.append(far)
        return self.latest

    def accept(self):
        return (self._callers.popleft(), "127.0.0.1") if self._callers else None

    def close(self):
        pass
