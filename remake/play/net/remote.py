"""An end of ChessNet that has only its views, because a host or a hub referees."""

from abc import abstractmethod

from formats import models
from formats.errors import ReplayError, os_reason
from formats.files.replay import from_document
from formats.models import Document
from formats.text import printable
from formats.wire import protocol
from formats.wire.chessnet import Draw, NetStart, Refusal
from remake.play.channel import Dropped, Refused
from remake.play.home import Home
from remake.play.net.guest_match import GuestMatch
from remake.play.net.network import Dialler
from remake.play.net.peer import Identity, Peer

_MESSAGES_A_POLL = 100  # keeps the window moving while catching up


class RemotePeer(Peer):
    """Calls until it is answered, rejoins by itself when the link drops, and checks the replay at the end."""

    REFEREE: str  # what the other end is called

    def __init__(self, home: Home, own: Identity, dialler: Dialler) -> None:
        super().__init__()
        self._home, self._own, self._dialler = home, own, dialler
        self.trouble = f"Calling {dialler.where}..."
        self._game: GuestMatch | None = None  # it becomes `match` once it has caught up

    @abstractmethod
    def _greet(self) -> None:
        """A call has been answered."""

    @abstractmethod
    def _hear(self, message: Document) -> None: ...

    def poll(self) -> None:
        if self._channel is None and not self.failure and not (self.other_left and self.settled()):
            self._call()
        try:
            for _ in range(_MESSAGES_A_POLL):
                if not self._channel or not (message := self._channel.receive()):
                    break
                if message["type"] == "refusal" and message.get("final"):
                    self._give_up(
                        f"The {self.REFEREE} refused: {models.validate(Refusal, message).reason[:300]}."
                    )
                else:
                    self._hear(message)
        except Dropped:
            self._hang_up("The link has dropped. Trying to rejoin...")
        except (Refused, ReplayError) as reason:
            self._give_up(f"The {self.REFEREE} broke the protocol: {reason}.")

    def _give_up(self, failure: str) -> None:
        self.failure = printable(failure)
        self._hang_up(self.failure)

    def _call(self) -> None:
        try:
            self._channel = self._dialler.call()
        except OSError as error:
            if not self.match:
                self.trouble = f"No answer from {self._dialler.where}: {os_reason(error)}."
        if self._channel:
            self._greet()

    def _start(self, start: NetStart, other_name: str) -> None:
        self.trouble, self.other_left = "", False
        game = self._game
        if game and game.start.game == start.game:
            terms = {"rules", "setup", "side", "seed"}
            if game.start.model_dump(include=terms) != start.model_dump(include=terms):
                raise ReplayError("it changed the rules, the setup, the sides or the seed")
            game.send_unanswered()
        elif game and not game.replay():
            self._give_up(f"The {self.REFEREE} has started another game without finishing this one.")
        else:
            self._game = GuestMatch(start, self._own.name, other_name, self._send_if_seated)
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

    def _conclude(self, game: GuestMatch, document: object) -> None:
        try:
            if not game.replay():
                game.conclude(from_document(document if isinstance(document, dict) else {}), self._home)
        except ReplayError as error:
            self._give_up(f"The {self.REFEREE} lied, and its replay is not kept: {error}.")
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
