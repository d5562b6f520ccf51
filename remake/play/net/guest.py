"""The guest: it has only its views, and rejoins by itself when the link drops."""

import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread

from engine import catalog
from engine.dungeon.geometry import SIDES
from engine.dungeon.notation import RESIGNATIONS, resignation_text
from engine.dungeon.view import View
from engine.game import IllegalAction
from formats import jsontext, models
from formats.errors import ReplayError, os_reason
from formats.files.replay import Replay, from_document
from formats.models import Document
from formats.text import printable
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Hello, NetStart, Refusal, Welcome
from remake.play.autosave import Autosaver
from remake.play.home import Home
from remake.play.match import Match
from remake.play.net import codes
from remake.play.net.audit import audit
from remake.play.net.link import Dropped, Link, Refused
from remake.play.net.peer import Identity, Peer
from remake.play.net.proofs import Secret, new_challenge

RETRY = 1.0
_CONNECT_TIME = 5.0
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
        self._location: str | None = None

    def _submit(self, action: str) -> None:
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
        if self._replay and self._autosaver and not self._location:
            self._location = self._autosaver.finish(self._replay)
        return self._autosaver.failure if self._autosaver else ""

    def name(self, side: int) -> str:
        return self._names[side]

    def replay(self) -> Replay | None:
        return self._replay

    def replay_location(self) -> str | None:
        return self._location


def _connect(address: tuple[str, int]) -> Future[socket.socket]:
    """Connect on a thread, because looking up a name cannot be done without waiting."""
    attempt: Future[socket.socket] = Future()

    def run() -> None:
        try:
            attempt.set_result(socket.create_connection(address, _CONNECT_TIME))
        except (OSError, ValueError) as error:
            attempt.set_exception(
                error if isinstance(error, OSError) else OSError("That is not a host's name")
            )

    Thread(target=run, daemon=True).start()
    return attempt


def _discard(attempt: Future[socket.socket]) -> None:
    if not attempt.exception():
        attempt.result().close()


class Guest(Peer):
    """Calls the host until it answers, and proves the join code."""

    def __init__(self, home: Home, own: Identity, address: tuple[str, int], code: str) -> None:
        super().__init__()
        self._home, self._own, self._address = home, own, address
        self._secret = Secret(code)
        self._where = codes.address_text(*address)
        self.trouble = f"Calling {self._where}..."
        self._attempt: Future[socket.socket] | None = None
        self._next_attempt = 0.0
        self._game: GuestMatch | None = None  # it becomes `match` once it has caught up
        self._challenges: tuple[str, str] | None = None
        self._host_name: str | None = None  # known once the host has proved the code on this link

    def poll(self) -> None:
        if self._link is None and not self.failure and not (self.other_left and self.settled()):
            self._call()
        try:
            for _ in range(_MESSAGES_A_POLL):
                if not self._link or not (message := self._link.receive()):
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
        if self._attempt is None:
            if time.monotonic() >= self._next_attempt:
                self._attempt = _connect(self._address)
        elif self._attempt.done():
            attempt, self._attempt, self._next_attempt = self._attempt, None, time.monotonic() + RETRY
            try:
                self._link = Link(attempt.result(), jsontext.MAX_BYTES)
                self._challenges = self._host_name = None
            except OSError as error:
                if not self.match:
                    self.trouble = f"No answer from {self._where}: {os_reason(error)}. Still trying..."

    def _hear(self, message: Document) -> None:
        match message["type"]:
            case "refusal" if message.get("final"):
                self._give_up(f"The host refused: {models.validate(Refusal, message).reason[:300]}.")
            case "hello" if not self._challenges:
                chessnet.check_protocol(message)
                self._join(models.validate(Hello, message))
            case "welcome" if self._challenges:
                welcome = models.validate(Welcome, message)
                if self._secret.accepts(welcome.proof, "host", *self._challenges):
                    self._host_name = welcome.name
                else:
                    self._give_up("That host does not know the join code.")
            case "start" if self._host_name is not None:
                protocol.read_start(message)  # for its words on a newer edition
                self._start(models.validate(NetStart, message), self._host_name)
            case _ if self._host_name is not None and self._game:
                self._hear_game(message, self._game)

    def _join(self, hello: Hello) -> None:
        self._challenges = hello.challenge, new_challenge()
        proof = self._secret.proof("guest", *self._challenges)
        had = {"game": self._game.start.game, "have": len(self._game.views)} if self._game else {}
        greeting = {
            "type": "join",
            "protocol": protocol.PROTOCOL,
            "challenge": self._challenges[1],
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
        if self._attempt:
            self._attempt.add_done_callback(_discard)
