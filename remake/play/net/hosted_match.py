"""A ChessNet game as its host has it."""

import json
from collections.abc import Callable

from engine.dungeon.geometry import SIDES
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import View, has_acted
from formats.errors import ReplayError
from formats.files.replay import Replay, to_bytes
from formats.models import Document
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Hosting
from remake.play.home import Home
from remake.play.match import SeatedMatch, seated_against
from remake.play.net import undelivered
from remake.play.net.peer import Identity
from remake.play.net.undelivered import Undelivered
from remake.play.players.seats import Seat
from remake.play.recorder import Recorder


class GuestSeat(Seat):
    """The guest's place at the table: its views, and the end, go down the channel."""

    def __init__(self, seed: int, send: Callable[[Document], None], on_end: Callable[[Replay], None]) -> None:
        super().__init__(seed)
        self.knows_draws = False  # until a guest has said so
        self.unsendable = ""  # why the replay cannot be sent, if it cannot
        self._send, self._on_end = send, on_end
        self._ending: list[Document] = []

    def show(self, view: View) -> None:
        self._send(protocol.view_message(view))

    def offered_draw(self) -> None:
        self._send(chessnet.draw_message(len(self.views) - 1, "offer"))

    def end(self, replay: Replay) -> None:
        try:
            final = {"type": "replay", "replay": json.loads(to_bytes(replay))}
        except ReplayError as error:
            self.unsendable = str(error)
            final = chessnet.refusal(f"the game is over, but its replay cannot be sent: {error}", final=True)
        else:
            self._on_end(replay)
        self._ending = [protocol.end_message(replay.result.outcome, replay.ending), final]
        for message in self._ending:
            self._send(message)

    def catch_up(self, game: str, have: int, host_bot: str | None) -> None:
        start = protocol.start_message(self.variant, self.side, self.seed)
        start |= {"game": game, "n": len(self.views) - 1, "draws": True, "over": bool(self._ending)}
        self._send(start | ({"bot": host_bot} if host_bot else {}))
        for n in range(have, len(self.views)):
            self.show(self.views[n])
        for message in self._ending:
            self._send(message)


class HostedMatch(SeatedMatch):
    """Its save also holds what the host needs to carry the game on."""

    def __init__(
        self,
        home: Home,
        recorder: Recorder[DungeonChess],
        hosting: Hosting,
        send: Callable[[Document], None],
        seed: int,
    ) -> None:
        self.game_id = hosting.game
        self.guest = GuestSeat(hosting.guest_seed, send, self._keep_for_guest)
        self.kept = False  # whether a restarted host could still hand the replay over
        self._home, self._hosting = home, hosting
        recorder.hosting = hosting
        super().__init__(*seated_against(recorder, self.guest, seed))

    def _keep_for_guest(self, replay: Replay) -> None:
        place = self.replay_place()
        self.kept = Undelivered(replay, self._hosting, SIDES[self.side], place.path if place else None).keep(
            self._home
        )

    def note_delivery(self) -> None:
        undelivered.forget(self._home, self._hosting)

    def enrol(self, side: int, who: Identity) -> None:
        """Name a player. A bot that takes over from somebody else is not credited with their actions."""
        views, seed = (self.views, self.seed) if side == self.side else (self.guest.views, self.guest.seed)
        if self.player(side).bot != who.bot and has_acted(views):
            who = Identity(who.name)
        self._recorder.set_player(side, who.as_player(seed))

    def autosave(self) -> None:
        """Keep even a game with no action, so that its join code outlasts the host."""
        self._recorder.autosave()

    @property
    def saved(self) -> bool:
        return not self._recorder.failure
