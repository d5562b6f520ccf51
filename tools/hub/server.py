"""Puts a hub together, and runs it until it is told to stop."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from formats.judging import signatures
from formats.wire.hub import KEY_PATH, SOCKET_PATH
from tools.hub import folder
from tools.hub.door import Door
from tools.hub.house import House
from tools.hub.limits import Limits
from tools.hub.rooms import Rooms
from tools.hub.store import Store
from tools.hub.website import Website

_BACKLOG = 1024  # after a restart, every client calls at once
_KEEP_ALIVE = 30  # seconds


@dataclass(frozen=True)
class Settings:
    """How a hub is run."""

    data: Path
    site: Path | None
    builds_site: bool
    url: str | None  # at which others reach it
    behind_proxy: bool
    limits: Limits


def allow_many_sockets() -> None:
    """Most systems start a process with room for 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, hard):  # macOS refuses its own hard limit
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _is_our_fault(entry: logging.LogRecord) -> bool:
    """A malformed request is answered, and not logged: anybody could fill the log with them."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError | ConnectionError))


async def serve(listener: socket.socket, settings: Settings, announce: Callable[[str], None]) -> None:
    """`announce` is given the public key, once clients can connect."""
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
    with folder.claimed(settings.data):
        store = Store(settings.data / folder.DATABASE)
        try:
            house = House(store, settings.limits, folder.private_key(settings.data), settings.url)
            await _run(listener, settings, Rooms(house), announce)
        finally:
            await store.close()


async def _run(
    listener: socket.socket, settings: Settings, rooms: Rooms, announce: Callable[[str], None]
) -> None:
    door, website = Door(rooms, settings.behind_proxy), Website(settings.site)
    key = signatures.public_key(rooms.house.private_key)

    async def referee(request: web.Request) -> web.Response:
        return web.json_response({"key": key}, headers={"Cache-Control": "no-store"})

    app = web.Application(middlewares=[door.note_request])
    app.router.add_get(f"/{SOCKET_PATH}", door.chessnet, allow_head=False)
    app.router.add_get(f"/{KEY_PATH}", referee)
    app.router.add_get("/{name:.*}", website.serve)
    runner = web.AppRunner(app, access_log=None, keepalive_timeout=_KEEP_ALIVE, shutdown_timeout=1)
    await runner.setup()
    assert runner.server
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
    chores = [asyncio.create_task(door.watch_for_ever()), asyncio.create_task(rooms.sweep_for_ever())]
    if settings.builds_site:
        chores.append(asyncio.create_task(website.build_if_stale()))
    server = await loop.create_server(partial(door.admit, runner.server), sock=listener, backlog=_BACKLOG)
    # Every table waits for a collection, and a game makes next to no cyclic garbage.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        announce(key)
        await stop.wait()
    finally:
        server.close()
        for chore in chores:
            chore.cancel()
        door.cut_all()
        await runner.cleanup()
