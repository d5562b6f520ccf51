"""What all of a hub's tables share, and the laying of new ones."""

import asyncio
import secrets
import sqlite3
import time

from engine import catalog
from engine.dungeon.descriptor import DUNGEON
from engine.dungeon.geometry import SIDES
from formats.wire.hub import Open
from remake.play.library import days
from tools.cli import console
from tools.hub import store
from tools.hub.limits import Limits, Refused
from tools.hub.records import Occupant, Record, hash_of, new_id, new_seed
from tools.hub.store import Store, Write


class Unwritten(Refused):
    """The disk would not take a change, so it was not made."""


class House:
    """What all rooms share: the database, the limits, the key and the time."""

    def __init__(self, database: Store, limits: Limits, private_key: bytes, url: str | None) -> None:
        self.store, self.limits, self.private_key, self.url = database, limits, private_key, url
        self.started = time.time()
        self._origin = self.started - time.monotonic()
        self._laying = asyncio.Lock()
        self._can_write = True

    def now(self) -> float:
        """Unix time, which setting the system's clock does not move while the hub runs."""
        return self._origin + time.monotonic()

    async def write(self, writes: list[Write]) -> None:
        try:
            await self.store.write(writes)
        except sqlite3.Error as error:
            if self._can_write:
                console.tell(f"The database cannot be written ({error}). Actions are refused until it can.")
            self._can_write = False
            raise Unwritten(f"it cannot write to its disk ({error}). Nothing is lost, so try again") from None
        if not self._can_write:
            console.tell("The database can be written again.")
        self._can_write = True

    async def open_table(self, asked: Open, address: str) -> str:
        """Return the id of the table that a secret opened, laying it if need be."""
        variant = catalog.newest(DUNGEON, asked.setup, asked.rules)
        opener, who = hash_of(asked.secret), Occupant.of(asked)
        side = secrets.randbelow(2) if asked.side == "random" else SIDES.index(asked.side)
        async with self._laying:
            if table := self.store.opened_by(opener):
                return table
            record = Record(
                id=new_id(),
                address=address,
                opener=opener,
                stage="unjoined",
                since=self.now(),
                setup=variant.setup,
                rules=variant.edition,
                clock=asked.clock,
                seats=(None, who) if side else (who, None),
            )
            await self._lay(record)
        return record.id

    async def lay_rematch(self, ended: Record, address: str) -> Record:
        """Return the ended table's record, which now names the new table."""
        white, black = (who and who.model_copy(update={"seed": new_seed()}) for who in ended.seats)
        record = Record(
            **{name: getattr(ended, name) for name in ("setup", "rules", "clock")},
            id=new_id(),
            address=address,
            opener=None,
            stage="playing",
            since=self.now(),
            seats=(black, white),
            created=days.now(),
        )
        ended = ended.but(rematch=record.id)
        async with self._laying:
            await self._lay(record, store.put_record(ended))
        return ended

    async def _lay(self, record: Record, *more: Write) -> None:
        in_all, own = self.store.open_tables(record.address)
        if own >= self.limits.max_tables_per_address:
            raise Refused(f"your address has reached the limit of unfinished tables, {own:,}")
        if in_all >= self.limits.max_tables:
            raise Refused(f"it has reached its limit of unfinished tables, {in_all:,}")
        await self.write([store.put_record(record), *more])
