"""A hub's referee with no sockets and no disk, for the fuzzers."""

import sqlite3
from concurrent.futures import Executor, Future

from tools.hub import store
from tools.hub.caller import Caller
from tools.hub.house import House
from tools.hub.limits import Limits
from tools.hub.link import Link
from tools.hub.rooms import Rooms

_WHO = {"protocol": 1, "name": "Zoë", "rules": 2}
_CLOCK = {"seconds": 600, "increment": 2}
# Two clients speak in turn. "TABLE" stands for the id of the table that was opened.
CONVERSATION = [
    {"type": "open", **_WHO, "secret": "a" * 32, "setup": "populated", "side": "white", "clock": _CLOCK},
    {"type": "sit", **_WHO, "secret": "b" * 32, "table": "TABLE", "have": 0, "bot": None},
    {"type": "action", "n": 0, "action": "e2e3"},
    {"type": "action", "n": 1, "action": "e7e6"},
    {"type": "draw", "n": 2, "kind": "offer"},
    {"type": "draw", "n": 2, "kind": "accept"},
    {"type": "rematch"},
    {"type": "rematch"},
    {"type": "leave"},
]


class _AtOnce(Executor):
    def submit(self, work, *arguments):
        (done := Future()).set_result(work(*arguments))
        return done


class _MemoryStore(store.Store):
    def __init__(self):
        self._reader = self._writer = sqlite3.connect(":memory:")
        self._writer.executescript(store._SCHEMA)
        self._thread, self._waiting, self._committing = _AtOnce(), [], None


async def converse(lines):
    """Return what each of the two clients was sent, as lists of frames."""
    rooms = Rooms(House(_MemoryStore(), Limits(max_rate=10**9), bytes(32), None))
    links = [Link("127.0.0.1", 10**9, cut=None) for _ in range(2)]
    callers, table = [Caller(rooms, link) for link in links], "0"
    for number, line in enumerate(lines):
        if not links[number % 2].is_closing:
            await callers[number % 2].hear(line.replace(b"TABLE", table.encode()))
        table = next(iter(rooms.in_memory), table)
    sent = [[], []]
    for caller, link, frames in zip(callers, links, sent, strict=True):
        caller.leave()
        link.close()

        async def keep(frame, frames=frames):
            frames.append(frame)

        await link.deliver(keep)
    assert not rooms.in_memory, "a table with nobody at it stayed in memory"
    await rooms.house.store.close()
    return sent
