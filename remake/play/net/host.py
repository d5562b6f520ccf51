"""The host: it referees, and sends the guest nothing but the guest's views until the end."""

from pathlib import PurePath
from typing import get_args

from engine import catalog
from engine.dungeon.descriptor import DUNGEON
from engine.dungeon.rules import DungeonChess
from engine.game import ActionError
from formats import models
from formats.errors import ReplayError
from formats.files.replay import Side
from formats.models import Document
from formats.wire import chessnet, protocol
from formats.wire.chessnet import Draw, Hosting, Join
from formats.wire.invitations import Invitation
from remake.play.autosave import Autosaver
from remake.play.branching import in_order, new_seed, own_side
from remake.play.channel import Channel, Dropped, Refused
from remake.play.home import REPLAYS, Home, Loaded
from remake.play.net.hosted_match import HostedMatch
from remake.play.net.listener import FloodGauge, Listener
from remake.play.net.network import Door
from remake.play.net.peer import Identity, Peer
from remake.play.net.proofs import new_nonce
from remake.play.net.undelivered import Undelivered
from remake.play.recorder import Notes, Recorder

_UNNAMED_GUEST = Identity("Guest")


class Host(Peer):
    """Listens for the guest, passes its actions to the table, and starts rematches."""

    match: HostedMatch

    def __init__(self, home: Home, own: Identity, door: Door, code: str) -> None:
        """Call `begin`, `resume` or `redeliver` next."""
        super().__init__()
        self.code = code
        self._home, self._own, self.door = home, own, door
        self._listener = Listener(door, code, own.name)
        self._flood = FloodGauge()
        self._guest = _UNNAMED_GUEST
        self._guest_rules: int | None = None  # the newest edition that it knows, once it has joined
        self._rules_settled = self._guest_knows_draws = False
        self.invitation = Invitation(door.where, code)
        self.trouble = f"Waiting for a guest at {door.where}, join code {code}"

    def begin(self, setup: str, side: int) -> None:
        seed, guest_seed = new_seed(), new_seed()
        players = in_order(side, self._own.as_player(seed), self._guest.as_player(guest_seed))
        variant = catalog.newest(DUNGEON, setup, self._guest_rules)
        recorder = Recorder(variant, Notes(players, get_args(Side)[side]), Autosaver(self._home))
        self._start_match(recorder, new_nonce(), seed, guest_seed)

    def resume(self, saved: Loaded, hosting: Hosting) -> None:
        recorder: Recorder[DungeonChess] = Recorder.resume(saved.replay, Autosaver(self._home, saved))
        seed = recorder.player(own_side(saved.replay)).seed
        self._start_match(recorder, hosting.game, new_seed() if seed is None else seed, hosting.guest_seed)
        self._rules_settled = True
        self.match.enrol(self.match.side, self._own)
        self.match.autosave()  # the port may have changed

    def redeliver(self, ended: Undelivered) -> None:
        """Host a game that has ended, for a guest that lacks its replay."""
        replay = ended.replay.model_copy(update={"side": ended.side})
        recorder: Recorder[DungeonChess] = Recorder.resume(replay, Autosaver(self._home))
        if ended.location:  # so that no second copy is written
            recorder.replay_place = self._home.storage.place(f"{REPLAYS}/{PurePath(ended.location).name}")
        self._start_match(recorder, ended.hosting.game, new_seed(), ended.hosting.guest_seed)
        self._rules_settled = True
        self.match.stop()

    def _start_match(self, recorder: Recorder[DungeonChess], game: str, seed: int, guest_seed: int) -> None:
        self.rematch_wanted = self.rematch_offered = self._delivered = False
        hosting = Hosting(
            game=game, code=self.code, address=self.door.address, port=self.door.port, guest_seed=guest_seed
        )
        self.match = HostedMatch(self._home, recorder, hosting, self._send, seed)
        self.match.guest.knows_draws = self._guest_knows_draws

    def poll(self) -> None:
        if admitted := self._listener.admit():
            self._welcome(*admitted)
        try:
            # One action in each poll, so that a guest cannot hold up the window.
            count = len(self.match.views)
            while self._channel and len(self.match.views) == count and (message := self._channel.receive()):
                self._hear(message)
        except Dropped:
            self._hang_up("The link has dropped, and your guest can rejoin.")
        except Refused as reason:
            self._eject(str(reason))
        if self.rematch_wanted and self.rematch_offered and self.settled():
            self.match.close()
            self.begin(self.match.variant.setup, self.match.guest.side)
            self.match.guest.catch_up(self.match.game_id, 0, self._own.bot)
            self.match.autosave()

    def _eject(self, reason: str) -> None:
        if self._channel:
            self._listener.turn_away(self._channel, reason)
        self._channel, self.trouble = None, f"Your guest was turned away: {reason}."

    def _welcome(self, channel: Channel, join: Join) -> None:
        match = self.match
        have = join.have if join.game == match.game_id else 0
        if have > len(match.views):
            self._listener.turn_away(channel, "the host has resumed from an earlier point than you have seen")
            return
        too_old = join.rules < match.variant.edition
        if too_old and (self._rules_settled or len(match.views) > 1):
            edition = match.variant.edition
            self._listener.turn_away(
                channel, f"this game is under rules edition {edition}: upgrade Brainware"
            )
            return
        # The old link may be dead without our knowing it, so the newer holder of the code wins.
        self._eject("the seat was taken by a later connection with the join code")
        self._channel, self.trouble, self.other_left, self._flood = channel, "", False, FloodGauge()
        self._guest, self._guest_rules, self._rules_settled = Identity(join.name, join.bot), join.rules, True
        if too_old:
            self.begin(match.variant.setup, match.side)
            match = self.match
        if not match.replay():
            match.enrol(match.guest.side, self._guest)
            match.autosave()
        self._guest_knows_draws = match.guest.knows_draws = join.draws
        match.guest.catch_up(match.game_id, have, self._own.bot)
        if match.table.draw_offer == match.guest.side:
            match.table.set_draw_offer(None)  # a guest that still means it offers it again
        elif "accept" in match.table.draws(match.guest.side):
            match.guest.offered_draw()
        if self.rematch_wanted:
            self.want_rematch()

    def _hear(self, message: Document) -> None:
        count = len(self.match.views)
        match message["type"]:
            case "action" | "draw":
                try:
                    if message["type"] == "action":
                        self._play(protocol.read_action(message))
                    else:
                        self._draw(models.validate(Draw, message))
                except (ReplayError, ActionError) as reason:
                    self._send(chessnet.refusal(str(reason), final=False))
            case "received" if self.match.replay():
                self._delivered = True
                self.match.note_delivery()
            case "rematch" if self.match.replay():
                self.rematch_offered = True
            case "leave":
                self.other_left, self.rematch_offered = True, False
                self._hang_up("Your guest has left.")
        if len(self.match.views) == count:
            self._flood.count()

    def _play(self, answer: protocol.Answer) -> None:
        """An action that was played already, and is sent again after a dropped link, is passed over."""
        guest = self.match.guest
        if answer.n is None:
            raise ActionError("an action must repeat its view's n")
        if not (answer.n + 1 < len(guest.views) and guest.views[answer.n + 1].action == answer.action):
            self.match.table.act(guest.side, protocol.action_in(answer, guest.views[-1].n))

    def _draw(self, draw: Draw) -> None:
        guest = self.match.guest
        if draw.kind == "offer" and draw.n != guest.views[-1].n:
            raise ActionError("the game has moved on since that offer")
        self.match.table.draw(guest.side, draw.kind)

    def status(self) -> str:
        if self.match.guest.unsendable:
            return f"The replay cannot be sent: {self.match.guest.unsendable}."
        if self.match.replay() and not self._delivered and not self._channel:
            if self.match.kept:
                return "Your guest lacks the replay. It can rejoin now, or when you host again."
            return "Your guest lacks the replay. Stay until it rejoins, or send the file."
        if self.trouble and self._rules_settled and not self.match.replay():
            kept = "is saved" if self.match.saved else "could not be saved"
            return f"{self.trouble} The game {kept}."
        return super().status()

    def settled(self) -> bool:
        return self._delivered

    def close(self) -> None:
        super().close()
        self._listener.close()
