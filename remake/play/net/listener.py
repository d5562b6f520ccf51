"""Letting in whoever proves the join code, and turning away every other caller."""

import time
from collections import deque
from dataclasses import dataclass, field

from formats import models
from formats.errors import ReplayError
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Join
from remake.play.channel import Channel, Dropped, Refused
from remake.play.net.network import Door
from remake.play.net.proofs import Secret, new_nonce

GREETING_TIME = 10.0
FIRST_DELAY, LONGEST_DELAY = 1.0, 8.0  # between guesses from one address; it doubles with each wrong one
_LINGER = 1.0
_MOST_CALLERS = 32
_FLOOD = 50  # messages in a second that do not advance the game


class FloodGauge:
    """Refuses an end that sends too much that is no action."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_FLOOD)

    def count(self) -> None:
        self._times.append(time.monotonic())
        if len(self._times) == _FLOOD and self._times[-1] - self._times[0] < 1:
            raise Refused("too many messages")


@dataclass(eq=False)
class _Caller:
    """A connection that has yet to prove the code."""

    channel: Channel
    address: str
    nonce: str = field(default_factory=new_nonce)
    arrived: float = field(default_factory=time.monotonic)
    chatter: FloodGauge = field(default_factory=FloodGauge)
    join: Join | None = None


class Listener:
    """Greets callers, and judges their proofs slowly enough that guessing does not pay."""

    def __init__(self, door: Door, code: str, name: str) -> None:
        self._door = door
        self._secret = Secret(code)
        self._name = name
        self._callers: list[_Caller] = []
        self._leaving: list[tuple[Channel, float]] = []
        self._penalties: dict[str, tuple[float, float]] = {}  # by address: the delay, and when it ends

    def admit(self) -> tuple[Channel, Join] | None:
        """Attend to every caller, and return one that has proved the code."""
        self._accept()
        self._see_off()
        for caller in list(self._callers):
            try:
                self._listen_to(caller)
                if caller.join and self._lets_in(caller, caller.join):
                    self._callers.remove(caller)
                    return caller.channel, caller.join
            except (Refused, ReplayError) as reason:
                self._callers.remove(caller)
                self.turn_away(caller.channel, str(reason))
            except Dropped:
                self._callers.remove(caller)
                caller.channel.close()
        return None

    def _accept(self) -> None:
        for _ in range(_MOST_CALLERS // 4):
            if not (arrival := self._door.accept()):
                return
            caller = _Caller(*arrival)
            caller.channel.send({"type": "hello", "protocol": protocol.PROTOCOL, "challenge": caller.nonce})
            self._callers.append(caller)
            if len(self._callers) > _MOST_CALLERS:
                # The busiest address loses a caller, a silent one first, so a crowd keeps nobody out.
                addresses = [other.address for other in self._callers]
                crowding = max(
                    self._callers, key=lambda other: (addresses.count(other.address), not other.join)
                )
                self._callers.remove(crowding)
                self.turn_away(crowding.channel, "too many connections are waiting")

    def _listen_to(self, caller: _Caller) -> None:
        while message := caller.channel.receive():
            if message["type"] == "join" and not caller.join:
                chessnet.check_protocol(message)
                caller.join = models.validate(Join, message)
            elif message["type"] == "action":
                raise Refused("join with the code before you play")
            else:
                caller.chatter.count()
        if not caller.join and time.monotonic() - caller.arrived > GREETING_TIME:
            raise Refused(f"no join message came within {GREETING_TIME:g} seconds")

    def _lets_in(self, caller: _Caller, join: Join) -> bool:
        """A guess waits its turn unjudged, so that many connections guess no faster than one."""
        delay, until = self._penalties.get(caller.address, (FIRST_DELAY / 2, 0.0))
        if time.monotonic() < until:
            return False
        if not self._secret.accepts(join.proof, "guest", caller.nonce, join.nonce):
            delay = min(delay * 2, LONGEST_DELAY)
            self._penalties[caller.address] = delay, time.monotonic() + delay
            raise Refused("the join code is wrong")
        proof = self._secret.proof("host", caller.nonce, join.nonce)
        caller.channel.send({"type": "welcome", "proof": proof, "name": self._name})
        return True

    def turn_away(self, channel: Channel, reason: str) -> None:
        channel.send(chessnet.refusal(reason, final=True))
        self._leaving.append((channel, time.monotonic() + _LINGER))

    def _see_off(self) -> None:
        staying: list[tuple[Channel, float]] = []
        for channel, deadline in reversed(self._leaving):
            if len(staying) < _MOST_CALLERS and time.monotonic() < deadline and channel.drain():
                staying.append((channel, deadline))
            else:
                channel.close()
        self._leaving = staying[::-1]

    def close(self) -> None:
        self._door.close()
        for channel in [caller.channel for caller in self._callers] + [
            channel for channel, _ in self._leaving
        ]:
            channel.close()
