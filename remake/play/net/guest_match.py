"""A game as a guest has it: its views, and what it has sent."""

import math
from collections.abc import Callable

from engine.dungeon.geometry import SIDES
from engine.dungeon.notation import RESIGNATIONS, resignation_text
from engine.dungeon.view import View
from engine.game import IllegalAction
from formats.errors import ReplayError
from formats.files.replay import Replay
from formats.models import Document
from formats.wire import chessnet, protocol
from formats.wire.chessnet import DrawKind, NetStart
from remake.play.autosave import Autosaver
from remake.play.draws import ENDINGS, REFUSALS, open_draws
from remake.play.home import Home
from remake.play.match import Match
from remake.play.net.audit import audit
from remake.play.net.clock import ShownClock
from remake.play.storage.base import Place


class GuestMatch(Match):
    """A game that is refereed at the other end. It remembers what it sent, for the audit."""

    views: list[View]

    def __init__(
        self, start: NetStart, own_name: str, other_name: str, send: Callable[[Document], None]
    ) -> None:
        self.variant, self.side, self.seed = start.variant(), SIDES.index(start.side), start.seed
        self.views = []
        self.start = start
        self.clock: ShownClock | None = None
        self.outcome: str | None = None
        self._saw_it_go_on = not start.over  # a guest that joins an ended game cannot vouch for its end
        self._names = {self.side: own_name, 1 - self.side: other_name}
        self._send = send
        self._sent: dict[int, str] = {}
        self._resigned = False
        self._draw_taken: DrawKind | None = None  # the player's own step towards a draw, while it holds
        self._is_offered_draw = False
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
        self.send_actions()

    def draws(self) -> set[DrawKind]:
        if self._replay or not self.start.draws or self._draw_taken in ENDINGS:
            return set()
        offered_by = 1 - self.side if self._is_offered_draw else self.side if self._draw_taken else None
        return open_draws(self.views, self.side, offered_by, may_agree=not self.start.bot)

    def draw(self, kind: DrawKind) -> None:
        if kind not in self.draws():
            raise IllegalAction(REFUSALS[kind])
        self._draw_taken = kind
        self._send(chessnet.draw_message(self.views[-1].n, kind))

    def has_offered_draw(self) -> bool:
        return self._draw_taken == "offer"

    def hear_offer(self) -> None:
        self._is_offered_draw = True

    def hear_view(self, view: View) -> None:
        """An offer lapses when the side that got it acts. An answer may cross the other side's action."""
        protocol.check_possible(view, self.side)
        if view.n != len(self.views):
            raise ReplayError(f"view {view.n} came where view {len(self.views)} was due")
        self.views.append(view)
        if view.action:
            self._is_offered_draw = False
        if bool(view.action) != self.has_offered_draw():
            self._draw_taken = None

    def send_unanswered(self) -> None:
        """Send again what may have been lost with the link. The other end repeats an offer of its own."""
        self._is_offered_draw = False
        if self._draw_taken and not self._replay:
            self._send(chessnet.draw_message(len(self.views) - 1, self._draw_taken))
        self.send_actions()

    def send_actions(self) -> None:
        """Send what no view has confirmed yet. The other end ignores a repeat."""
        n = len(self.views) - 1
        if n in self._sent:
            self._send(protocol.action_message(n, self._sent[n]))
        if self._resigned and self.outcome is None:
            self._send(protocol.action_message(n, resignation_text(self.side)))

    def may_act(self) -> bool:
        return super().may_act() and self.views[-1].n not in self._sent and not self._resigned

    def conclude(self, replay: Replay, home: Home) -> None:
        may_have_resigned = self._resigned or bool(self.clock and replay.ending == "time")
        audit(replay, self.variant, self.side, self.views, self._sent, may_have_resigned, self.start.n)
        if replay.result.outcome != self.outcome:
            raise ReplayError("the outcome that was announced is not the replay's")
        if replay.ending == "agreed" and self._saw_it_go_on and self._draw_taken not in ("offer", "accept"):
            raise ReplayError("the replay has a draw, to which this player never agreed")
        self._replay, self._autosaver = replay, Autosaver(home)
        self.retry_saving()

    def retry_saving(self) -> str:
        if self._replay and self._autosaver and not self._place:
            self._place = self._autosaver.finish(self._replay)
        return self._autosaver.failure if self._autosaver else ""

    def seconds_left(self, side: int) -> int | None:
        return math.ceil(self.clock.milliseconds(side) / 1000) if self.clock else None

    def name(self, side: int) -> str:
        return self._names[side]

    def replay(self) -> Replay | None:
        return self._replay

    def replay_place(self) -> Place | None:
        return self._place
