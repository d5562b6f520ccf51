"""A hub with 1,000 busy tables on loopback, beside a bare relay on the same library."""

import asyncio
import gc
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import aiohttp

from engine.dungeon.descriptor import POPULATED
from tests.benchmarks.measure import Figure, percentile
from tests.hub.running import RunningHub
from tools.hub import folder as hub_folder
from tools.hub import records, server, store

TABLES, PERIOD, TURNS = 1000, 2.0, 12
_FLAGS = "--max-tables-per-address", 10_000, "--max-connections-per-address", 10_000
_CLOCK = {"seconds": 3600, "increment": 2}
# It passes each frame, unread, to both clients of a table: as many frames as a hub takes and sends.
_RELAY = """
import collections, socket
from aiohttp import web
from tools.hub.server import allow_many_sockets
tables = collections.defaultdict(list)
async def relay(request):
    client = web.WebSocketResponse(compress=False)
    await client.prepare(request)
    (table := tables[request.query["table"]]).append(client)
    async for frame in client:
        for each in table:
            await each.send_str(frame.data)
    return client
allow_many_sockets()
app, listener = web.Application(), socket.create_server(("127.0.0.1", 0))
app.router.add_get("/", relay)
print(listener.getsockname()[1], flush=True)
web.run_app(app, sock=listener, print=None, access_log=None)
"""


def _script(seed, length):
    """Random actions, each with the side that makes it. The load then needs no engine while it is timed."""
    rng, game, script = random.Random(seed), POPULATED.start(), []
    while len(script) < length:
        script.append((game.mover, rng.choice(game.legal())))
        game.apply(script[-1][1])
    return script


def _processor_seconds(pid):
    return (
        sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir())
        / 1e9
    )


def _peak_megabytes(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


async def _until(client, kind):
    while (message := json.loads(await client.receive_str()))["type"] != kind:
        assert message["type"] != "refusal", message
    return message


async def _hub_table(session, url, number):
    white, black = [await session.ws_connect(url) for _ in range(2)]
    who = {"protocol": 1, "name": "Load", "rules": 2}
    terms = {"setup": "populated", "side": "white", "clock": _CLOCK}
    await white.send_json({"type": "open", "secret": records.new_id() * 2, **who, **terms})
    table = (await _until(white, "table"))["table"]
    await black.send_json({"type": "sit", "secret": records.new_id() * 2, "table": table, **who})
    for client in (white, black):
        await _until(client, "view")
    return white, black


async def _relay_table(session, url, number):
    return [await session.ws_connect(f"{url}?table={number}") for _ in range(2)]


async def _load(url, pid, lay, answer, tables=TABLES, period=PERIOD, turns=TURNS):
    """Return the server's processor seconds for each action, and each action's wait for both answers."""
    waits, scripts = [], [_script(number, turns) for number in range(tables)]

    async def play(clients, script, first):
        for n, (side, action) in enumerate(script):
            await asyncio.sleep(first + n * period - time.perf_counter())
            sent = time.perf_counter()
            await clients[side].send_json({"type": "action", "n": n, "action": action})
            for client in clients:
                await _until(client, answer)
            waits.append(time.perf_counter() - sent)

    async def keep_alive(clients):
        """aiohttp's client answers a WebSocket ping only while it reads."""
        for client in clients:
            await client.pong()

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        laid = []
        for first in range(0, tables, 50):
            laid += await asyncio.gather(
                *(lay(session, url, n) for n in range(first, min(tables, first + 50)))
            )
        await asyncio.gather(*map(keep_alive, laid))
        gc.freeze()  # or this process's own pauses would count as the server's
        rng, began, before = random.Random(1), time.perf_counter() + 0.2, _processor_seconds(pid)
        await asyncio.gather(
            *(play(*table, began + rng.random() * period) for table in zip(laid, scripts, strict=True))
        )
        return (_processor_seconds(pid) - before) / len(waits), waits


def _relay_cost():
    with subprocess.Popen([sys.executable, "-c", _RELAY], stdout=subprocess.PIPE) as relay:
        try:
            url = f"ws://127.0.0.1:{int(relay.stdout.readline())}/"
            return asyncio.run(_load(url, relay.pid, _relay_table, "action"))
        finally:
            relay.kill()


async def _fill(data, games):
    """Store games of 100 actions, of which one in ten is unfinished."""
    data.mkdir()
    database, now = store.Store(data / hub_folder.DATABASE), time.time()
    steps = [records.Step(action, now, 0, 0, 0) for _, action in _script(0, 100)]
    who = records.Occupant(secret_hash="0" * 64, name="Stored", bot=None, seed=1)
    terms = {
        "address": "",
        "since": now,
        "setup": "populated",
        "rules": 1,
        "clock": None,
        "seats": (who, who),
    }
    writes = []
    for number in range(games):
        table, stage = records.new_id(), "ended" if number % 10 else "playing"
        writes.append(store.put_record(records.Record(id=table, opener=table, stage=stage, **terms)))
        writes += [store.put_step(table, n, step) for n, step in enumerate(steps)]
    await database.write(writes)
    await database.close()


def _with_stored(data, games):
    """Return the seconds of a start, and of an action at a lone table."""
    asyncio.run(_fill(data, games))
    with RunningHub(data) as hub:
        starts = []
        for _ in range(3):
            hub.kill()
            began = time.perf_counter()
            hub.start()
            starts.append(time.perf_counter() - began)
        _, waits = asyncio.run(_load(hub.socket_url, hub.process.pid, _hub_table, "view", 1, 0.01, 100))
    return min(starts), statistics.median(waits)


def figures(folder):
    server.allow_many_sockets()
    relay_cost, relay_waits = _relay_cost()
    with RunningHub(folder / "busy", *_FLAGS) as hub:
        cost, waits = asyncio.run(_load(hub.socket_url, hub.process.pid, _hub_table, "view"))
        memory = _peak_megabytes(hub.process.pid)
    beside = f"{cost * 1e6:.0f} µs; a bare relay: {relay_cost * 1e6:.0f} µs"
    yield Figure("Processor time for an action, at 1,000 tables", cost / relay_cost, "×", 5, beside=beside)
    yield Figure("Peak memory", memory, "MB", 200)
    median, relayed = statistics.median(waits) * 1000, percentile(relay_waits, 0.99) * 1000
    beside = f"median {median:.0f} ms; the relay's 99th percentile: {relayed:.0f} ms"
    yield Figure("Both views, 99th percentile", percentile(waits, 0.99) * 1000, "ms", 100, beside=beside)
    few, many = _with_stored(folder / "few", 1000), _with_stored(folder / "many", 10_000)
    for what, small, large in zip(("A start", "An action"), few, many, strict=True):
        beside = f"{small * 1000:.3g} ms, {large * 1000:.3g} ms"
        yield Figure(
            f"{what}, with ten times the stored games, from 1,000", large / small, "×", 2, beside=beside
        )
