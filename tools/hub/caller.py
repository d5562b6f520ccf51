"""One client's messages: reading each, and taking it to the client's table."""

import asyncio
import sqlite3
import time
from contextlib import suppress

from engine.catalog import UnknownVariant
from engine.game import ActionError
from formats import models
from formats.errors import ReplayError
from formats.models import Document
from formats.text import printable
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Draw
from formats.wire.hub import Open, Sit
from tools.hub.house import Unwritten
from tools.hub.limits import Refused
from tools.hub.link import Link
from tools.hub.room import Room
from tools.hub.rooms import Rooms


class Caller:
    """A client, from its connecting to its going. It sits at one table at a time."""

    def __init__(self, rooms: Rooms, link: Link) -> None:
        self._rooms, self._link = rooms, link
        self.room: Room | None = None
        self.is_busy = False  # with a message
        self.has_asked = False  # for a table
        self._rate = rooms.house.limits.max_rate
        self._second_began, self._heard = time.monotonic(), 0

    async def hear(self, text: bytes) -> None:
        if not await self._is_within_rate():
            return
        self.is_busy = True
        try:
            await self._obey(protocol.from_line(text))
        except Refused as refusal:
            # A client with no seat has nothing to send again.
            self._link.refuse(str(refusal), final=refusal.final or not self.room)
        except ActionError as error:
            self._link.refuse(printable(str(error)), final=False)
        except (ReplayError, UnknownVariant) as error:
            self._link.refuse(printable(str(error)), final=True)
        finally:
            self.is_busy = False

    async def _is_within_rate(self) -> bool:
        if (elapsed := time.monotonic() - self._second_began) >= 1:
            self._second_began, self._heard = time.monotonic(), 0
        self._heard += 1
        if self._heard <= self._rate:
            return True
        self._link.refuse(
            f"more than {self._rate:,} messages came in a second, so one was dropped", final=False
        )
        await asyncio.sleep(1 - elapsed)
        return False

    async def _obey(self, message: Document) -> None:
        self.has_asked |= message["type"] in ("open", "sit")
        match message["type"]:
            case "open":
                chessnet.check_protocol(message)
                asked = models.validate(Open, message)
                self.leave()
                await self._sit(await self._rooms.house.open_table(asked, self._link.address), asked, 0)
            case "sit":
                chessnet.check_protocol(message)
                sit = models.validate(Sit, message)
                await self._sit(sit.table, sit, sit.have)
            case "leave":
                self.leave()
                self._link.close()
            case "action" | "draw" | "rematch":
                if not self.room:
                    raise Refused("open a table or sit at one first")
                async with self.room.lock:
                    await self.room.tend()
                    await self._play(self.room, message)

    async def _play(self, room: Room, message: Document) -> None:
        if message["type"] == "draw":
            await room.draw(self._link, models.validate(Draw, message))
        elif message["type"] == "rematch":
            await room.rematch(self._link)
        elif await room.act(self._link, protocol.read_action(message)):
            self._heard -= 1

    async def _sit(self, table: str, who: Open | Sit, have: int) -> None:
        self.leave()
        try:
            room = self._rooms.hold(table)
        except sqlite3.Error as error:
            raise Refused(f"it cannot read that table ({error})") from None
        try:
            async with room.lock:
                with suppress(Unwritten):  # a full disk keeps nobody from their seat
                    await room.tend()
                await room.sit(self._link, who, have)
        except BaseException:
            room.leave(self._link)
            self._rooms.release(room)
            raise
        self.room = room

    def leave(self) -> None:
        if room := self.room:
            self.room = None
            room.leave(self._link)
            self._rooms.release(room)
