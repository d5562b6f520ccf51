"""The guest: it has only its views, and rejoins by itself when the link drops."""

from collections.abc import Callable

from engine import catalog
from engine.dungeon.geometry import SIDES
from engine.dungeon.notation import RESIGNATIONS, resignation_text
from engine.dungeon.view import View
from engine.game import IllegalAction
from formats import models
from formats.errors import ReplayError, os_reason
from formats.files.replay import Replay, from_document
from formats.models import Document
from formats.text import printable
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Hello, NetStart, Refusal, Welcome
from remake.play.autosave import Autosaver
from remake.play.channel import Dropped, Refused
from remake.play.home import Home
from remake.play.match import Match
from remake.play.net.audit import audit
from remake.play.net.network import Dialler
from remake.play.net.peer import Identity, Peer
from remake.play.net.proofs import Secret, new_nonce
from remake.play.storage.base import Place

_MESSAGES_A_POLL = 100  # keeps the window moving while catching up


class GuestMatch(Match):
    """A game that is refereed at the other end. It remembers what it sent, for the audit."""

    views: list[View]

    def __init__(
        self, start: NetStart, own_name: str, host_name: str, send: Callable[[Document], None]
    ) -> None:
        self.variant, self.side, self.seed = start.variant(), SIDES.index(start.side), start.seed
        self.views = []
        self.start = start
        self.outcome: str | None = None
        self._names = {self.side: own_name, 1 - self.side: host_name}
        self._send = send
        self._sent: dict[int, str] = {}
        self._resigned = False
        self._replay: Replay | None = None
        self._autosaver: Autosaver | None = None
        self._place: Place | None = None

    def act(self, action: str) -> None:
        """The table is far away, so the view is asked first, and the player need not wait for a refusal."""
        if self._replay:
            raise IllegalAction("the game is over")
        self.views[-1].check(self.side, action)
        if action in RESIGNATIONS:
            self._resigned = True
        elif self.views[-1].n in self._sent:
            raise IllegalAction("your last action is still on its way")
        else:
            self._sent[self.views[-1].n] = action
        self.send_unanswered()

    def send_unanswered(self) -> None:
        """Send what no view has confirmed yet. The host ignores a repeat."""
        n = len(self.views) - 1
        if n in self._sent:
            self._send(protocol.action_message(n, self._sent[n]))
        if self._resigned and self.outcome is None:
            self._send(protocol.action_message(n, resignation_text(self.side)))

    def may_act(self) -> bool:
        return super().may_act() and self.views[-1].n not in self._sent and not self._resigned

    def conclude(self, replay: Replay, home: Home) -> None:
        audit(replay, self.variant, self.side, self.views, self._sent, self._resigned, self.start.n)
        if replay.result.outcome != self.outcome:
            raise ReplayError("the outcome that was announced is not the replay's")
        self._replay, self._autosaver = replay, Autosaver(home)
        self.retry_saving()

    def retry_saving(self) -> str:
        if self._replay and self._autosaver and not self._place:
            self._place = self._autosaver.finish(self._replay)
        return self._autosaver.failure if self._autosaver else ""

    def name(self, side: int) -> str:
        return self._names[side]

    def replay(self) -> Replay | None:
        return self._replay

    def replay_place(self) -> Place | None:
        return self._place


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
        }
        self._send(greeting | ({"bot": self._own.bot} if self._own.bot else {}) | had)

    def _start(self, start: NetStart, host_name: str) -> None:
        self.trouble, self.other_left = "", False
        game = self._game
        if game and game.start.game == start.game:
            if game.start.model_copy(update={"n": start.n}) != start:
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
                view = protocol.read_view(message, game.variant)
                protocol.check_possible(view, game.side)
                if view.n != len(game.views):
                    raise ReplayError(f"view {view.n} came where view {len(game.views)} was due")
                game.views.append(view)
                if view.n >= game.start.n:
                    self.match = game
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
