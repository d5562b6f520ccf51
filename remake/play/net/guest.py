"""The guest of a host."""

from engine import catalog
from formats import models
from formats.models import Document
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Hello, NetStart, Welcome
from remake.play.home import Home
from remake.play.net.network import Dialler
from remake.play.net.peer import Identity
from remake.play.net.proofs import Secret, new_nonce
from remake.play.net.remote import RemotePeer


class Guest(RemotePeer):
    """Proves the join code to a host, and has the host prove it too."""

    REFEREE = "host"

    def __init__(self, home: Home, own: Identity, dialler: Dialler, code: str) -> None:
        super().__init__(home, own, dialler)
        self._secret = Secret(code)
        self._nonces: tuple[str, str] | None = None
        self._host_name: str | None = None  # known once the host has proved the code on this link

    def _greet(self) -> None:
        self._nonces = self._host_name = None  # the host speaks first

    def _hear(self, message: Document) -> None:
        match message["type"]:
            case "hello" if not self._nonces:
                chessnet.check_protocol(message)
                self._join(models.validate(Hello, message))
            case "welcome" if self._nonces:
                welcome = models.validate(Welcome, message)
                if self._secret.accepts(welcome.proof, "host", *self._nonces):
                    self._host_name = welcome.name
                else:
                    self._give_up("That host does not know the join code.")
            case "start" if self._host_name is not None:
                protocol.read_start(message)  # for its words on a newer edition
                self._start(models.validate(NetStart, message), self._host_name)
            case "leave" if self._host_name is not None and self._game:
                self.other_left, self.rematch_offered = True, False
                self._hang_up(
                    "The host has left." + ("" if self._game.replay() else " Waiting for it to return...")
                )
            case _ if self._host_name is not None and self._game:
                self._hear_game(message, self._game)

    def _join(self, hello: Hello) -> None:
        self._nonces = hello.nonce, new_nonce()
        proof = self._secret.proof("guest", *self._nonces)
        had = {"game": self._game.start.game, "have": len(self._game.views)} if self._game else {}
        greeting = {
            "type": "join",
            "protocol": protocol.PROTOCOL,
            "challenge": self._nonces[1],
            "proof": proof,
            "name": self._own.name,
            "rules": catalog.newest_edition(),
            "draws": True,
        }
        self._send(greeting | ({"bot": self._own.bot} if self._own.bot else {}) | had)
