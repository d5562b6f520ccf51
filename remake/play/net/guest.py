"""The guest: it has only its views, and rejoins by itself when the link drops."""

from engine import catalog
from formats import models
from formats.errors import ReplayError, os_reason
from formats.files.replay import from_document
from formats.models import Document
from formats.text import printable
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Draw, Hello, NetStart, Refusal, Welcome
from remake.play.channel import Dropped, Refused
from remake.play.home import Home
from remake.play.net.guest_match import GuestMatch
from remake.play.net.network import Dialler
from remake.play.net.peer import Identity, Peer
from remake.play.net.proofs import Secret, new_nonce

_MESSAGES_A_POLL = 100  # keeps the window moving while catching up


class Guest(Peer):
    """Calls the host until it answers, and proves the join code."""

    def __init__(self, home: Home, own: Identity, dialler: Dialler, code: str) -> None:
        super().__init__()
        self._home, self._own, self._dialler = home, own, dialler
        self._secret = Secret(code)
        self.trouble = f"Calling {dialler.where}..."
        self._game: GuestMatch | None = None  # it becomes `match` once it has caught up
        self._nonces: tuple[str, str] | None = None
        self._host_name: str | None = None  # known once the host has proved the code on this link

    def poll(self) -> None:
        if self._channel is None and not self.failure and not (self.other_left and self.settled()):
            self._call()
        try:
            for _ in range(_MESSAGES_A_POLL):
                if not self._channel or not (message := self._channel.receive()):
                    break
                self._hear(message)
        except Dropped:
            self._hang_up("The link has dropped. Trying to rejoin...")
        except (Refused, ReplayError) as reason:
            self._give_up(f"The host broke the protocol: {reason}.")

    def _give_up(self, failure: str) -> None:
        self.failure = printable(failure)
        self._hang_up(self.failure)

    def _call(self) -> None:
        try:
            self._channel = self._dialler.call()
            self._nonces = self._host_name = None
        except OSError as error:
            if not self.match:
                self.trouble = f"No answer from {self._dialler.where}: {os_reason(error)}. Still trying..."

    def _hear(self, message: Document) -> None:
        match message["type"]:
            case "refusal" if message.get("final"):
                self._give_up(f"The host refused: {models.validate(Refusal, message).reason[:300]}.")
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

    def _start(self, start: NetStart, host_name: str) -> None:
        self.trouble, self.other_left = "", False
        game = self._game
        if game and game.start.game == start.game:
            terms = {"rules", "setup", "side", "seed"}
            if game.start.model_dump(include=terms) != start.model_dump(include=terms):
                raise ReplayError("it changed the rules, the setup, the sides or the seed")
            game.send_unanswered()
        elif game and not game.replay():
            self._give_up("The host has started another game without finishing this one.")
        else:
            self._game = GuestMatch(start, self._own.name, host_name, self._send_if_seated)
            self.rematch_wanted = self.rematch_offered = False

    def _send_if_seated(self, message: Document) -> None:
        if not self.trouble:
            self._send(message)

    def _hear_game(self, message: Document, game: GuestMatch) -> None:
        match message["type"]:
            case "view" if not game.replay():
                game.hear_view(protocol.read_view(message, game.variant))
                if len(game.views) > game.start.n:
                    self.match = game
            case "draw" if models.validate(Draw, message).kind == "offer":
                game.hear_offer()
            case "end":
                game.outcome = str(message.get("outcome"))
            case "replay":
                self._conclude(game, message.get("replay"))
            case "rematch" if game.replay():
                self.rematch_offered = True
            case "leave":
                self.other_left, self.rematch_offered = True, False
                self._hang_up(
                    "The host has left." + ("" if game.replay() else " Waiting for it to return...")
                )

    def _conclude(self, game: GuestMatch, document: object) -> None:
        try:
            if not game.replay():
                game.conclude(from_document(document if isinstance(document, dict) else {}), self._home)
        except ReplayError as error:
            self._give_up(f"The host lied, and its replay is not kept: {error}.")
            return
        self._send({"type": "received"})
        if self.rematch_wanted:
            self.want_rematch()

    def settled(self) -> bool:
        return bool(self.match and self.match.replay())

    def close(self) -> None:
        super().close()
        if self._game:
            self._game.retry_saving()
        self._dialler.close()
