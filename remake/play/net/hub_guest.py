"""A player at a hub's table."""

import secrets
import time
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from engine import catalog
from engine.dungeon.view import View
from formats import models
from formats.errors import ReplayError, os_reason
from formats.files import links
from formats.files.replay import display_name, from_document
from formats.files.verifying import verify
from formats.models import Document
from formats.text import printable, sentence
from formats.wire import protocol
from formats.wire.chessnet import Refusal
from formats.wire.hub import HubStart, KeptSeat, Other, Rematch, Seated, Terms, Timed, TimeLeft
from remake.play.home import Home
from remake.play.net import kept_seats
from remake.play.net.clock import ShownClock
from remake.play.net.guest_match import GuestMatch
from remake.play.net.network import Dialler
from remake.play.net.peer import Identity
from remake.play.net.remote import RemotePeer

_RETRY = 3.0  # seconds before an action that was refused, as by a full disk, is sent again


def _is_loopback(hub: str) -> bool:
    host = urlsplit(hub).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class HubGuest(RemotePeer):
    """Opens a table or sits at one. Its seat is kept on this device, so that it can always sit down again."""

    REFEREE = "hub"
    LEAVING = "Leave this table? Your seat is kept, under Extras, Games, Open. Any clock runs on."

    def __init__(self, home: Home, own: Identity, dialler: Dialler, hub: str, at: Terms | str) -> None:
        """`at` is the terms of a new table, or the id of one."""
        super().__init__(home, own, dialler)
        self._hub, self._at = hub, at
        kept = kept_seats.seat_at(home, hub, at, own.bot) if isinstance(at, str) else None
        if kept:
            self._own, self._at = Identity(kept.name, kept.bot), kept.table
        self._first_table = kept.first_table if kept else None
        self._secret = kept.secret if kept else secrets.token_hex(16)
        self._shown_before = (kept.views, kept.digest) if kept else (0, "")
        self._digest = sha256()
        self._other: Other | None = None
        self._other_name = kept.other if kept else ""
        self._is_seated = self._has_told_of_storage = False
        self._refusal, self._retry_at = "", 0.0
        self._left: TimeLeft | None = None
        self._turns = 0

    def _greet(self) -> None:
        own = {
            "protocol": protocol.PROTOCOL,
            "secret": self._secret,
            "name": self._own.name,
            "rules": catalog.newest_edition(),
        }
        own |= {"bot": self._own.bot} if self._own.bot else {}
        if isinstance(self._at, Terms):
            self._send({"type": "open", **own, **self._at.model_dump(exclude_none=True)})
            return
        self._keep_seat()  # first, or a reload could lose a seat that the hub has given
        game = self._game
        have = len(game.views) if game and game.start.game == self._at else 0
        self._send({"type": "sit", **own, "table": self._at, "have": have})

    def poll(self) -> None:
        super().poll()
        if self._refusal and self._game and not self.trouble and time.monotonic() > self._retry_at:
            self._refusal = ""
            self._game.send_actions()

    def _hang_up(self, trouble: str) -> None:
        super()._hang_up(trouble)
        if self.failure and not (self._is_seated or self._shown_before[0]) and isinstance(self._at, str):
            kept_seats.forget(self._home, self._at, self._secret)  # the seat was never given

    def _hear(self, message: Document) -> None:
        game = self._game
        match message["type"]:
            case "table":
                self._take_seat(models.validate(Seated, message))
            case "other":
                self._other = models.validate(Other, message)
                self._other_name = display_name(self._other.name, self._other.bot)
                self._keep_seat()
            case "start":
                protocol.read_start(message)  # for its words on a newer edition
                self._begin(models.validate(HubStart, message))
            case "refusal":
                self._refusal = printable(models.validate(Refusal, message).reason[:200])
                self._retry_at = time.monotonic() + _RETRY
            case "rematch" if table := models.validate(Rematch, message).table:
                self._move_to(table)
            case "replay" if not self._is_seated:
                self._hear_as_visitor(message.get("replay"))
            case "view" if game and not game.replay():
                self._hear_game(message, game)
                self._note_view(game, game.views[-1], models.validate(Timed, message).clock)
            case _ if game:
                self._hear_game(message, game)
                if game.clock and game.outcome:
                    game.clock.stop()
                if game.replay_place():
                    kept_seats.forget(self._home, game.start.game, self._secret)

    def _take_seat(self, seated: Seated) -> None:
        self._at, self._is_seated = seated.table, True
        self._keep_seat()
        # A friend cannot reach this machine by the name that it has for itself.
        self.table_link = links.table_link(
            seated.url if seated.url and _is_loopback(self._hub) else self._hub, seated.table
        )
        self.awaits_friend = seated.waiting
        self.trouble = "Waiting for a friend to open the link." if seated.waiting else "Sitting down..."

    def _begin(self, start: HubStart) -> None:
        before, self.awaits_friend = self._game, False
        self._start(start, self._other_name)
        if not (game := self._game):
            return
        if game is not before:
            self._digest, self._turns = sha256(), 0
            game.clock = ShownClock() if start.clock else None
        self._left = start.left
        self._set_clock(game)

    def _note_view(self, game: GuestMatch, view: View, left: TimeLeft | None) -> None:
        self._digest.update(protocol.to_line(protocol.view_message(view)))
        count, digest = self._shown_before
        if count == view.n + 1 and digest != self._digest.hexdigest():
            raise ReplayError("the views that it sends are not those that it showed before")
        self._turns += view.n > 0 and view.turn != game.views[-2].turn
        self._left, self._refusal = left or self._left, ""
        self._set_clock(game)
        if game is self.match and view.n >= count:
            self._shown_before = view.n + 1, self._digest.hexdigest()
            self._keep_seat()

    def _set_clock(self, game: GuestMatch) -> None:
        """The clocks start once each side has had a turn."""
        if game.clock and self._left:
            is_running = self._turns >= 2 and not game.outcome
            game.clock.set(self._left, game.views[-1].turn if is_running else None)

    def _keep_seat(self) -> None:
        game = self._game
        if isinstance(self._at, Terms) or (game and game.start.game == self._at and game.replay_place()):
            return
        (views, digest), (name, bot) = self._shown_before, self._own
        seat = KeptSeat(
            hub=self._hub,
            table=self._at,
            secret=self._secret,
            name=name,
            bot=bot,
            other=self._other_name[:200],
            first_table=self._first_table,
            views=views,
            digest=digest,
        )
        try:
            kept_seats.keep(self._home, seat)
        except OSError as error:
            if not self._has_told_of_storage:
                self._has_told_of_storage = True
                self._home.notices.append(
                    f"Your seat could not be saved: {os_reason(error)}. If you leave, you cannot rejoin."
                )

    def _move_to(self, table: str) -> None:
        if self._game and self._game.replay() and table != self._at:
            self._first_table = self._first_table or self._game.start.game
            self._at, self._shown_before = table, (0, "")
            self._greet()

    def _hear_as_visitor(self, document: object) -> None:
        verify(replay := from_document(document if isinstance(document, dict) else {}))
        self.ended_game = replay
        self._give_up("The game at that table has ended.")

    def status(self) -> str:
        if self._refusal and not self.trouble:
            return sentence(f"The hub refused: {self._refusal}")
        if self.trouble or self.rematch_wanted or self.rematch_offered or not self._other:
            return super().status()
        return f"{self._other_name[:40]} is {'here' if self._other.present else 'away'}."

    def close(self) -> None:
        super().close()
        if self._game and self._game.replay_place():
            kept_seats.forget(self._home, self._game.start.game, self._secret)
