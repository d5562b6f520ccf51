"""A built-in opponent or a program at one end of ChessNet, with no window."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing

from engine.dungeon.notation import resignation_text
from engine.game import ActionError
from formats.files.replay import Replay
from remake.play.match import Match
from remake.play.net.peer import Peer
from remake.play.players.seats import Forfeit, NeverStarted, Seat

_PAUSE = 0.003
_LINGER = 15.0  # seconds that a host waits for its guest to collect the replay


class NetFailure(Exception):
    """The game cannot go on. The message says why."""


def _act(match: Match, seat: Seat, report: Callable[[str], None]) -> bool:
    """Play the seat's answer, if it has one. A program that forfeits resigns."""
    try:
        if action := seat.answer(0):
            try:
                match.act(action)
            except ActionError as error:
                seat.refused(error)
        return bool(action)
    except NeverStarted as failure:
        raise NetFailure(f"The bot did not start: {failure}") from None
    except Forfeit as forfeit:
        report(f"The bot forfeits: {forfeit}")
        match.act(resignation_text(match.side))
        return True


def play_games(
    peer: Peer, new_seat: Callable[[int], Seat], games: int, patience: float, report: Callable[[str], None]
) -> Iterator[tuple[Match, Replay]]:
    """Yield each game as it ends. Give up when the link has been down for `patience` seconds.

    `new_seat` makes the player for each game, from its seed.
    """
    reported, last_up = "", time.monotonic()

    def wait() -> None:
        nonlocal reported, last_up
        time.sleep(_PAUSE)
        peer.poll()
        if peer.failure:
            raise NetFailure(peer.failure)
        if peer.trouble != reported:
            reported = peer.trouble
            report(peer.status())
        if not peer.trouble:
            last_up = time.monotonic()
        elif time.monotonic() - last_up > patience:
            raise NetFailure(f"Gave up after {patience:g} s. {peer.trouble}")

    match = None
    for number in range(games):
        if number:
            peer.want_rematch()
        # The guest's arrival settles the rules, and may give the host another match.
        while peer.match is None or peer.match is match or peer.trouble:
            wait()
            if number and peer.other_left:
                return
        match = peer.match
        with closing(new_seat(match.seed)) as seat:
            seat.start(match.variant, match.side, match.views)
            shown = len(match.views)
            while True:
                for view in match.views[shown:]:
                    seat.show(view)
                    shown += 1
                if replay := match.replay():
                    break
                if peer.trouble or not match.may_act() or not _act(match, seat, report):
                    wait()
            seat.end(replay)
        yield match, replay
        deadline = time.monotonic() + _LINGER
        while not peer.settled() and not peer.other_left and time.monotonic() < deadline:
            time.sleep(_PAUSE)
            peer.poll()
        if not peer.settled():
            report(peer.status())
