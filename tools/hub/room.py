"""A table that is in memory, with the clients at it. Every change is on disk before anybody hears of it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from engine import catalog
from engine.dungeon import notation
from engine.dungeon.descriptor import DUNGEON
from engine.dungeon.geometry import SIDES
from formats.models import Document
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Draw
from formats.wire.hub import Arriving
from remake.play.draws import ENDINGS
from remake.play.library import days
from tools.hub import store
from tools.hub.game import Game
from tools.hub.house import House, Unwritten
from tools.hub.limits import Refused
from tools.hub.link import Link
from tools.hub.records import Occupant, Record, Step

NO_TABLE = "there is no such table here: the link is wrong, or the table has expired"
_RETRY = 4.0  # seconds in which a client sends a refused action again


class Room:
    """Whoever calls a coroutine holds `lock`. Any of them may raise Refused or ActionError."""

    def __init__(self, house: House, record: Record, on_deadline: Callable[[str], None]) -> None:
        self.record, self.lock = record, asyncio.Lock()
        self.users = 0  # it leaves memory when it has none
        self._house, self._on_deadline = house, on_deadline
        self._links: list[Link | None] = [None, None]
        self._game = None if record.stage == "unjoined" else self._built(house.store.steps(record.id))
        self._alarm: asyncio.TimerHandle | None = None
        self._has_expired = False

    def _built(self, steps: list[Step]) -> Game:
        return Game(self.record, steps, self._house.started, self._house.now())

    def _tell(self, side: int, *messages: Document) -> None:
        if link := self._links[side]:
            link.send(*messages)

    async def _keep(self, record: Record) -> None:
        await self._house.write([store.put_record(record)])
        self.record = record

    async def tend(self) -> None:
        """Do what time has brought: remove the table, or end its game on the clock."""
        game, limits, now = self._game, self._house.limits, self._house.now()
        if not game:
            expiry = self.record.since + limits.keep_unjoined
        elif game.is_over:
            expiry = self.record.since + limits.keep_ended
        else:
            expiry = (game.steps[-1].at if game.steps else self.record.since) + limits.keep_idle
        if now > expiry or self._has_expired:
            await self._expire()
        elif game and (deadline := game.deadline()) is not None:
            if now >= deadline:
                await self._play(game, game.mover, notation.resignation_text(game.mover), on_time=True)
            else:
                self._set_alarm(deadline - now)

    async def _expire(self) -> None:
        if not self._has_expired:
            await self._house.write(store.removal(self.record.id))
        self._has_expired = True
        for link in filter(None, self._links):
            link.refuse(NO_TABLE, final=True)
        raise Refused(NO_TABLE, final=True)

    def _set_alarm(self, seconds: float) -> None:
        """One that rings too soon is only set again, so an earlier one is left."""
        loop = asyncio.get_running_loop()
        if not self._alarm or self._alarm.when() > loop.time() + seconds:
            self.stop_alarm()
            self._alarm = loop.call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        self._on_deadline(self.record.id)

    def stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    async def sit(self, link: Link, who: Arriving, have: int) -> None:
        side, game = self.record.side_of(who.secret), self._game
        if side is None and game:
            if not game.is_over:
                raise Refused("both seats at this table are taken", final=True)
            link.send(game.replay_message(self.record, self._house.private_key))
            link.close()
            return
        if game and who.rules < self.record.rules:
            raise Refused(f"this game has rules edition {self.record.rules}: upgrade Brainware", final=True)
        if have > (len(game.steps) + 1 if game else 0):
            raise Refused("you hold more views than this table has, so it cannot go on", final=True)
        is_new = side is None
        if side is None:
            side = self.record.seats.index(None)
            await self._begin(who)
        elif game and self.record.draw_offer == side:
            with suppress(Unwritten):  # a full disk keeps nobody from their seat
                await self._keep(self.record.but(draw_offer=None))
                game.table.draw_offer = None
        earlier, self._links[side] = self._links[side], link
        if earlier and earlier is not link:
            earlier.refuse("you have sat down at this table somewhere else", final=True)
        seated = {"type": "table", "table": self.record.id, "side": SIDES[side], "waiting": not self._game}
        link.send(seated | ({"url": self._house.url} if self._house.url else {}))
        self._tell_of_other(side)
        self._catch_up(side, have)
        if not earlier:
            self._tell_of_other(1 - side)
        if is_new:
            self._catch_up(1 - side, 0)

    async def _begin(self, who: Arriving) -> None:
        seats = [seat or Occupant.of(who) for seat in self.record.seats]
        rules = catalog.newest(DUNGEON, self.record.setup, min(self.record.rules, who.rules)).edition
        now = self._house.now()
        await self._keep(
            self.record.but(stage="playing", since=now, seats=tuple(seats), rules=rules, created=days.now())
        )
        self._game = self._built([])

    def _tell_of_other(self, side: int) -> None:
        if who := self.record.seats[1 - side]:
            other = {"type": "other", "name": who.name, "present": self._links[1 - side] is not None}
            self._tell(side, other | ({"bot": who.bot} if who.bot else {}))

    def _catch_up(self, side: int, have: int) -> None:
        game, link, record, now = self._game, self._links[side], self.record, self._house.now()
        if not (game and link):
            return
        link.send(game.start_message(record, side, now))
        link.send_lazily(game.catching_up(side, have, now))
        if record.draw_offer == 1 - side:
            link.send(chessnet.draw_message(len(game.steps), "offer"))
        if game.is_over:
            link.send(*self._last_words(game))
        if record.rematch:
            link.send({"type": "rematch", "table": record.rematch})
        elif 1 - side in record.wants_rematch:
            link.send({"type": "rematch"})

    def _last_words(self, game: Game) -> list[Document]:
        return [game.end_message(self.record), game.replay_message(self.record, self._house.private_key)]

    def leave(self, link: Link) -> None:
        if link in self._links:
            side = self._links.index(link)
            self._links[side] = None
            self._tell_of_other(1 - side)

    def _place_of(self, link: Link) -> tuple[Game, int]:
        if link not in self._links:
            raise Refused("you have no seat at this table", final=True)
        if not self._game:
            raise Refused("the game starts when both seats are taken")
        return self._game, self._links.index(link)

    async def act(self, link: Link, answer: protocol.Answer) -> bool:
        """Tell whether the game has moved on."""
        game, side = self._place_of(link)
        if answer.n is None:
            raise Refused("an action must have its n")
        if game.has_played(side, answer.n, notation.spell(answer.action)):
            return False
        if game.is_over:
            raise Refused("the game is over")
        action = protocol.action_in(answer, len(game.steps))
        if len(game.steps) >= self._house.limits.max_actions and action not in notation.RESIGNATIONS:
            raise Refused(
                f"a game here holds at most {self._house.limits.max_actions:,} actions: resign, or draw"
            )
        await self._play(game, side, action)
        return True

    async def _play(self, game: Game, side: int, action: str, *, on_time: bool = False) -> None:
        n, waiting_since, record = len(game.steps), game.waiting_since, self.record
        writes = [store.put_step(record.id, n, game.act(side, action, self._house.now()))]
        if game.is_over:
            record = self._ended(ending="time" if on_time else None)
        elif game.table.draw_offer != record.draw_offer:
            record = record.but(draw_offer=game.table.draw_offer)
        try:
            await self._house.write(writes if record is self.record else [*writes, store.put_record(record)])
        except Unwritten:
            self._game = game = self._built(game.steps[:n])
            # Nobody loses on time because the disk would not take their move.
            is_excused = side == game.mover and not on_time
            game.waiting_since = self._house.now() + _RETRY if is_excused else waiting_since
            self._set_alarm(_RETRY)
            raise
        self.record, game.waiting_since = record, self._house.now()
        for seat, link in enumerate(self._links):
            if link:
                link.send(game.view_message(seat, n + 1))
        if game.is_over:
            self._tell_end(game)
        elif (deadline := game.deadline()) is not None:
            self._set_alarm(deadline - game.waiting_since)

    def _ended(self, ending: str | None) -> Record:
        return self.record.but(
            stage="ended", since=self._house.now(), ending=ending, draw_offer=None, address=""
        )

    def _tell_end(self, game: Game) -> None:
        self.stop_alarm()
        words = self._last_words(game)
        for link in filter(None, self._links):
            link.send(*words)

    async def draw(self, link: Link, asked: Draw) -> None:
        game, side = self._place_of(link)
        n, ending = len(game.steps), ENDINGS.get(asked.kind)
        if ending and ending == self.record.ending:
            return  # sent again, or by both at once
        if asked.kind == "offer" and asked.n != n:
            raise Refused("the game has moved on since that offer of a draw")
        game.table.draw(side, asked.kind)
        try:
            await self._keep(self._ended(ending) if ending else self.record.but(draw_offer=side))
        except Unwritten:
            self._game = self._built(game.steps)
            self._game.waiting_since = game.waiting_since
            raise
        if ending:
            self._tell_end(game)
        else:
            self._tell(1 - side, chessnet.draw_message(n, "offer"))

    async def rematch(self, link: Link) -> None:
        game, side = self._place_of(link)
        if not game.is_over:
            raise Refused("a rematch must wait for the end of this game")
        if self.record.rematch:
            link.send({"type": "rematch", "table": self.record.rematch})
        elif 1 - side in self.record.wants_rematch:
            self.record = await self._house.lay_rematch(self.record, link.address)
            for each in filter(None, self._links):
                each.send({"type": "rematch", "table": self.record.rematch})
        elif side not in self.record.wants_rematch:
            await self._keep(self.record.but(wants_rematch=(side,)))
            self._tell(1 - side, {"type": "rematch"})
