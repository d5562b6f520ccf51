"""The tables that are in memory: only those with a client, or with something to be done."""

import asyncio
import sqlite3
from contextlib import suppress

from tools.hub.house import House
from tools.hub.limits import Refused
from tools.hub.room import NO_TABLE, Room

_SWEEP = 60.0  # seconds


class Rooms:
    """Loads a table for its first user, and drops it after its last."""

    def __init__(self, house: House) -> None:
        self.house = house
        self.in_memory: dict[str, Room] = {}
        self._tending: set[asyncio.Task[None]] = set()

    def hold(self, table: str) -> Room:
        if not (room := self.in_memory.get(table)):
            if not (record := self.house.store.record(table)):
                raise Refused(NO_TABLE, final=True)
            room = self.in_memory[table] = Room(self.house, record, self._tend_soon)
        room.users += 1
        return room

    def release(self, room: Room) -> None:
        room.users -= 1
        if not room.users:
            room.stop_alarm()
            del self.in_memory[room.record.id]

    def _tend_soon(self, table: str) -> None:
        self._tending.add(task := asyncio.create_task(self._tend(table)))
        task.add_done_callback(self._tending.discard)

    async def _tend(self, table: str) -> None:
        with suppress(Refused):
            room = self.hold(table)
            try:
                async with room.lock:
                    await room.tend()
            finally:
                self.release(room)

    async def sweep_for_ever(self) -> None:
        """See to the tables at which nobody sits."""
        limits = self.house.limits
        while True:
            await asyncio.sleep(min(_SWEEP, limits.keep_unjoined, limits.keep_idle, limits.keep_ended))
            with suppress(sqlite3.Error):  # the next sweep tries again
                for table in await self.house.store.due(self.house.now(), limits):
                    await self._tend(table)
                    await asyncio.sleep(0)
