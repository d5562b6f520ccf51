"""A game at a hub: the window's `Table`, with a clock. It has no I/O, and is told the time."""

import json
from collections.abc import Iterator

from engine import catalog
from engine.dungeon.descriptor import DUNGEON
from engine.dungeon.geometry import SIDES
from engine.dungeon.notation import MORPHS, RESIGNATIONS
from engine.dungeon.rules import DungeonChess
from formats.files.replay import build, to_bytes
from formats.judging import signatures
from formats.models import MAX_INTEGER, Document
from formats.wire import protocol
from remake.play.players.seats import Seat
from remake.play.recorder import Notes, Recorder
from remake.play.table import Table
from tools.hub.records import Record, Step

_VIEWS_KEPT = 1  # a side. A client asks for older ones only when it rejoins
_UNTIMED_TURNS = 2


class Game:
    """Built from what is on disk, so that a change which cannot be written is undone by building it again."""

    def __init__(self, record: Record, steps: list[Step], hub_started: float, now: float) -> None:
        self.steps, self._clock = steps, record.clock
        self._players = [who.as_player() for who in record.seats if who]
        variant = catalog.resolve(DUNGEON.name, record.rules, record.setup)
        self._recorder: Recorder[DungeonChess] = Recorder(variant, Notes(players=self._players))
        self._recorder.catch_up([step.action for step in steps])
        self._recorder.closed = record.stage == "ended"
        self.table = Table(self._recorder, [Seat(who.seed) for who in record.seats if who], _VIEWS_KEPT)
        self.table.draw_offer = record.draw_offer
        self._turns = sum(step.action not in MORPHS for step in steps)
        self.waiting_since = steps[-1].at if steps else record.since
        charged = len(steps)
        if not (self.is_over or hub_started <= self.waiting_since <= now):
            # The hub stopped during this turn, so all of the turn is given back.
            self.waiting_since = hub_started
            while charged and steps[charged - 1].action in MORPHS:
                charged -= 1
        self._left = self._left_after(charged)

    @property
    def is_over(self) -> bool:
        return self._recorder.closed

    @property
    def mover(self) -> int:
        return self._recorder.game.mover

    def _left_after(self, count: int) -> list[int]:
        if count:
            return [self.steps[count - 1].white_ms, self.steps[count - 1].black_ms]
        return [min(self._clock.seconds * 1000, MAX_INTEGER) if self._clock else 0] * 2

    def deadline(self) -> float | None:
        """When the mover's time runs out, if a clock is running."""
        if self._clock and self._turns >= _UNTIMED_TURNS and not self.is_over:
            return self.waiting_since + self._left[self.mover] / 1000
        return None

    def _waited_ms(self, now: float) -> int:
        return max(0, int((now - self.waiting_since) * 1000))

    def left(self, now: float) -> list[int]:
        """Each side's milliseconds."""
        left = self._left.copy()
        if self.deadline() is not None:
            left[self.mover] = max(0, left[self.mover] - self._waited_ms(now))
        return left

    def has_played(self, side: int, n: int, action: str) -> bool:
        """Only the side's own views are asked, or it could test guesses at the other's actions."""
        views = self.table.seats[side].views
        if action in RESIGNATIONS:
            return views[-1].action == action
        return n + 1 < len(views) and views[n + 1].action == action

    def act(self, side: int, action: str, now: float) -> Step:
        """Play an action, or raise ActionError."""
        left, was_timed = self.left(now), self.deadline() is not None
        self.table.act(side, action)
        if action not in MORPHS and action not in RESIGNATIONS:
            self._turns += 1
            if self._clock and was_timed:
                left[side] = min(left[side] + self._clock.increment * 1000, MAX_INTEGER)
        self.steps.append(step := Step(action, now, self._waited_ms(now), *left))
        self._left, self.waiting_since = left, now
        return step

    def start_message(self, record: Record, side: int, now: float) -> Document:
        start = protocol.start_message(self._recorder.variant, side, self.table.seats[side].seed)
        start |= {"game": record.id, "n": len(self.steps), "draws": True, "over": self.is_over}
        if bot := self._players[1 - side].bot:
            start["bot"] = bot
        if self._clock:
            start |= {
                "clock": self._clock.model_dump(),
                "left": dict(zip(SIDES, self.left(now), strict=True)),
            }
        return start

    def view_message(self, side: int, n: int, left: list[int] | None = None) -> Document:
        message = protocol.view_message(self.table.seats[side].views[n])
        if self._clock:
            message["clock"] = dict(zip(SIDES, left or self._left_after(n), strict=True))
        return message

    def catching_up(self, side: int, have: int, now: float) -> Iterator[Document]:
        """The views so far, each worked out as it is sent. The last has the clocks as they stand."""
        last, left = len(self.steps), self.left(now)
        return (self.view_message(side, n, left if n == last else None) for n in range(have, last + 1))

    def end_message(self, record: Record) -> Document:
        return protocol.end_message(self._recorder.game.outcome(), record.ending)

    def replay_message(self, record: Record, private_key: bytes) -> Document:
        replay = build(
            self._recorder.game,
            self._recorder.actions,
            ending=record.ending,
            players=self._players,
            times_ms=[step.taken_ms for step in self.steps],
            created=record.created,
            clock=record.clock,
        )
        signed = signatures.signed(replay, private_key, record.id)
        return {"type": "replay", "replay": json.loads(to_bytes(signed))}
