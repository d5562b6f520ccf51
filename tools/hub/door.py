"""Connections: who they come from, how many there may be, and how long each may stay silent."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from formats.wire import chessnet
from tools.hub.caller import Caller
from tools.hub.link import Link
from tools.hub.rooms import Rooms

_TICK = 0.5  # seconds, as are the next two
_DOWNLOAD_TIME = 600
_PARTING_TIME = 5

Connection = web.RequestHandler


def address_of(request: web.BaseRequest, behind_proxy: bool) -> str:
    """Whom the limits count a request against. A home has a whole /64 of IPv6 addresses."""
    named = request.remote or ""
    if behind_proxy and (forwarded := request.headers.getall("X-Forwarded-For", None)):
        named = forwarded[-1].rpartition(",")[2].strip()  # only the last is the proxy's own
    try:
        address = ip_address(named)
    except ValueError:
        return request.remote or ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def _cut(connection: Connection) -> None:
    if connection.transport:
        connection.transport.abort()


class _Socket(web.WebSocketResponse):
    """aiohttp closes a socket by itself at a message that is too long. This one first says why."""

    too_long: str

    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        if code == WSCloseCode.MESSAGE_TOO_BIG and not self.closed:
            with suppress(ConnectionError):
                await self.send_json(chessnet.refusal(self.too_long, final=True))
        return await super().close(code=code, message=message, drain=drain)


class Door:
    """Every connection has a time at which it is cut, unless it is a client's at a table."""

    def __init__(self, rooms: Rooms, behind_proxy: bool) -> None:
        self._rooms, self._limits, self._behind_proxy = rooms, rooms.house.limits, behind_proxy
        self._cut_at: dict[Connection, float] = {}
        self._links: set[Link] = set()
        self._from_address: Counter[str] = Counter()

    def admit(self, new_connection: Callable[[], Connection]) -> Connection:
        connection = new_connection()
        self._allow(connection, self._limits.greeting_time)
        return connection

    def _allow(self, connection: Connection, seconds: float) -> None:
        self._cut_at[connection] = time.monotonic() + seconds

    @web.middleware
    async def note_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._allow(request.protocol, _DOWNLOAD_TIME)
        return await handler(request)

    async def watch_for_ever(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            now = time.monotonic()
            for connection, cut_at in list(self._cut_at.items()):
                has_gone = not connection.transport and cut_at - now > self._limits.greeting_time
                if has_gone or now > cut_at:
                    del self._cut_at[connection]
                    _cut(connection)
            for link in self._links:
                link.tick(_TICK)

    def cut_all(self) -> None:
        """The hub is stopping. Clients take this as any dropped link, and call again."""
        for link in self._links:
            link.cut()

    async def chessnet(self, request: web.Request) -> web.StreamResponse:
        limits, connection = self._limits, request.protocol
        socket = _Socket(
            heartbeat=limits.silence_time,
            max_msg_size=limits.max_message + 1,
            compress=False,
            timeout=_PARTING_TIME,
        )
        socket.too_long = f"a message may have at most {limits.max_message:,} bytes"
        await socket.prepare(request)
        self._cut_at.pop(connection, None)
        link = Link(address_of(request, self._behind_proxy), limits.max_unread, partial(_cut, connection))
        if self._from_address[link.address] >= limits.max_connections_per_address:
            link.refuse("your address has too many connections to it", final=True)
        elif len(self._links) >= limits.max_connections:
            link.refuse("it has too many connections: try again later", final=True)
        self._links.add(link)
        self._from_address[link.address] += 1
        caller = Caller(self._rooms, link)
        listening = asyncio.create_task(self._listen(caller, link, socket, connection))
        try:
            await link.deliver(partial(socket.send_frame, opcode=WSMsgType.TEXT))
            link.close()
            if not caller.is_busy:  # a change that is on its way to the disk is seen through
                listening.cancel()
            with suppress(asyncio.CancelledError):
                await listening
        finally:
            self._links.remove(link)
            self._from_address[link.address] -= 1
            if not self._from_address[link.address]:
                del self._from_address[link.address]
        # Only with no other reader does this wait for the client's answer, so that no last message is lost.
        await socket.close()
        return socket

    async def _listen(self, caller: Caller, link: Link, socket: _Socket, connection: Connection) -> None:
        seconds = self._limits.greeting_time

        def late() -> None:
            if not caller.has_asked:
                link.refuse(f"no table was asked for within {seconds:g} s", final=True)

        greeting = asyncio.get_running_loop().call_later(seconds, late)
        try:
            while not link.is_closing:
                frame = await socket.receive()
                if frame.type is WSMsgType.BINARY:
                    link.refuse("each message is a JSON object in a text frame", final=True)
                if frame.type is not WSMsgType.TEXT or link.is_closing:
                    return
                await caller.hear(frame.data.encode())
        finally:
            greeting.cancel()
            caller.leave()
            link.close()
            self._allow(connection, _PARTING_TIME)
