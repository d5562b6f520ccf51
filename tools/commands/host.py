"""Host a game of Dungeon Chess, and print the address and join code to pass on.
Your machine knows the whole position, and the link is not encrypted.

examples:
  brainware host --lan --setup empty --side black
  brainware host --port 1991 --code PLUM-JAM --bot hard -o game.replay.json
  brainware host --resume
"""

from argparse import ArgumentParser, Namespace

from engine import catalog
from engine.dungeon.descriptor import DUNGEON
from engine.dungeon.geometry import SIDES
from formats.errors import os_reason
from formats.wire import codes
from formats.wire.chessnet import Hosting, hosting_of
from formats.wire.invitations import Invitation
from remake.play.home import SAVES, Home, Loaded
from remake.play.net import undelivered
from remake.play.net.host import Host
from remake.play.net.sockets import Sockets
from remake.play.net.undelivered import Undelivered
from tools.cli import console, options
from tools.cli.console import WRONG_USAGE, Failure
from tools.commands import chessnet


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=options.number(0, 65535),
        metavar="N",
        help=f"default: {codes.DEFAULT_PORT}; 0 picks a free one",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--lan", action="store_true", help="listen on the local network, not just this machine"
    )
    where.add_argument("--address", default=codes.LOOPBACK, help="listen on this address")
    parser.add_argument(
        "--setup", choices=catalog.setups(DUNGEON), default="populated", help="default: populated"
    )
    parser.add_argument("--side", choices=SIDES, default="white", help="the host's colour (default: white)")
    parser.add_argument(
        "--resume",
        action="store_true",
        help="carry on the latest game hosted here that is unfinished, or whose guest lacks the replay",
    )
    chessnet.configure(
        parser, code="the join code; a game with this code is resumed, as by --resume", hosts=True
    )


def _earlier(given: Namespace, home: Home) -> tuple[Loaded | Undelivered, Hosting] | None:
    """Return the latest game that is asked for, and is unfinished or has yet to reach its guest."""
    if not (given.code or given.resume):
        return None

    def wanted(hosting: Hosting) -> bool:
        return codes.bare_code(given.code or hosting.code) == codes.bare_code(hosting.code)

    ended = next((game for game in undelivered.games(home) if wanted(game.hosting)), None)
    stamps = dict(home.storage.listing(SAVES))
    for saved in home.autosaves():
        if ended and ended.stamp >= stamps.get(f"{SAVES}/{saved.file_name}", 0):
            break
        if (hosting := hosting_of(saved.replay)) and wanted(hosting):
            return saved, hosting
    if ended:
        return ended, ended.hosting
    if given.resume:
        for notice in home.take_notices():
            console.tell(notice)
        raise Failure("there is no unfinished hosted game to resume", WRONG_USAGE)
    return None


def _resume(host: Host, game: Loaded | Undelivered, hosting: Hosting, address: str) -> None:
    if isinstance(game, Undelivered):
        host.redeliver(game)
        console.tell(
            "The game with this code has ended. Hosting it again, so that your guest gets the replay."
        )
    else:
        host.resume(game, hosting)
        console.tell(f"Resuming the saved game with this code, at action {host.match.views[-1].n}.")
    if hosting.address != address:
        # A file never decides where this machine listens.
        console.tell(f"It was hosted on {hosting.address}: give --lan or --address for that.")


def run(given: Namespace) -> None:
    def listen(home: Home) -> Host:
        earlier = _earlier(given, home)
        code, port = (earlier[1].code, earlier[1].port) if earlier else (given.code, codes.DEFAULT_PORT)
        port = port if given.port is None else given.port
        address = codes.EVERY_ADDRESS if given.lan else given.address
        try:
            host = Host(
                home,
                chessnet.identity(given, home),
                Sockets().listen(address, port),
                code or codes.new_code(),
            )
        except OSError as error:
            raise Failure(
                f"cannot listen on {codes.address_text(address, port)}: {os_reason(error)}"
            ) from None
        if earlier:
            _resume(host, *earlier, address)
        else:
            host.begin(given.setup, SIDES.index(given.side))
        console.show(f"Address: {host.door.where}")
        console.show(f"Join code: {host.code}")
        console.flush()
        console.tell(f"Invitation: {Invitation(host.door.where, host.code).word()}")
        return host

    chessnet.play(given, listen)
