"""The computer's seat in the browser, and the far end of it, which thinks in a worker."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import View
from engine.game import ActionError, Variant
from engine.opponents.roster import EDITIONS, BuiltIn
from formats.errors import ReplayError
from formats.models import Document
from formats.wire import protocol
from remake.play.players.bot import ProtocolBot
from remake.play.players.seats import BotSeat, Forfeit, Seat

_VIEWS_A_POLL = 2  # catching up on a long game must not hold up a frame
_PATIENCE = 60  # seconds; a browser that is short of memory ends a worker without a word


class Channel(Protocol):
    """One game's line to the worker, as page/opponent.js gives it."""

    def send(self, line: str) -> None: ...

    def receive(self) -> str | None: ...

    def failed(self) -> bool: ...

    def close(self) -> None: ...


class WorkerSeat(Seat):
    """Speaks the player protocol, as the desktop's seat does, and never waits for an answer."""

    def __init__(self, channel: Channel, built_in: BuiltIn, seed: int) -> None:
        super().__init__(seed)
        self._channel = channel
        self._stand_in = BotSeat(built_in, seed)
        self._failed = False
        self._views_sent = 0
        self._last_sent = 0.0

    def _send(self, message: Document) -> None:
        self._channel.send(json.dumps(message))
        self._last_sent = time.monotonic()

    def start(self, variant: Variant[DungeonChess], side: int, views: Sequence[View]) -> None:
        super().start(variant, side, views)
        self._send(protocol.start_message(variant, side, self.seed))

    def answer(self, wait: float) -> str | None:
        if not self._failed:
            try:
                self._send_views()
                return self._workers_answer()
            except (Forfeit, ReplayError, ActionError):
                # The same opponent plays on from here, less smoothly, so the game is not spoilt.
                self._failed = True
                self._channel.close()
                self._stand_in.start(self.variant, self.side, self.views)
        return self._stand_in.answer(wait)

    def _send_views(self) -> None:
        count = len(self.views)
        for n in range(self._views_sent, min(count, self._views_sent + _VIEWS_A_POLL)):
            view = self.views[n]
            self._send(protocol.view_message(view if n == count - 1 else replace(view, legal=())))
            self._views_sent = n + 1

    def _workers_answer(self) -> str | None:
        if not self.views[-1].legal:
            return None
        if line := self._channel.receive():
            answer = protocol.read_action(protocol.from_line(line.encode()))
            return protocol.checked_action(answer, self.views[-1], self.side)
        if self._channel.failed() or time.monotonic() > self._last_sent + _PATIENCE:
            raise Forfeit("the worker does not answer")
        return None

    def close(self) -> None:
        self._channel.close()


class Thinker:
    """The worker's end of one channel."""

    def __init__(self, label: str) -> None:
        self._bot = ProtocolBot(EDITIONS[label])

    def hear(self, line: str) -> str | None:
        answer = self._bot.hear(protocol.from_line(line.encode()))
        return json.dumps(answer) if answer else None
