"""Draws at a table, and over ChessNet."""

import pytest

from engine.dungeon.descriptor import POPULATED
from engine.game import ActionError
from formats.files.replay import Player
from formats.files.verifying import verify
from formats.wire import chessnet
from remake.play.net.guest import Guest
from remake.play.net.host import Host
from remake.play.net.peer import Identity
from remake.play.players.seats import Seat
from remake.play.recorder import Notes, Recorder
from remake.play.table import Table
from tests.homes import Home
from tests.play.memory import MemoryChannel, MemoryNetwork
from tests.play.network import CODE, pump

DODGING = ["b1c3", "b8c6", "c3b1", "c6b8"] * 25


def table_after(actions, black=None):
    players = [Player(name="Ada"), black or Player(name="Bo")]
    table = Table(Recorder(POPULATED, Notes(players)), [Seat(), Seat()])
    for action in actions:
        table.act(table.recorder.game.mover, action)
    return table


def test_an_offer_outlasts_its_makers_action_and_lapses_with_the_others():
    table = table_after([])
    table.draw(0, "offer")
    with pytest.raises(ActionError, match="no offer"):
        table.draw(0, "accept")
    table.act(0, "e2e3")
    assert (table.draws(0), table.draws(1)) == (set(), {"accept"})
    table.act(1, "e7e6")
    with pytest.raises(ActionError, match="no offer"):
        table.draw(1, "accept")


def test_only_a_person_claims_and_only_after_a_hundred_quiet_actions():
    computer = Player(name="Computer", bot="easy/2", seed=1)
    assert table_after(DODGING[:-1], computer).draws(0) == set()
    table = table_after(DODGING, computer)
    assert (table.draws(0), table.draws(1)) == ({"claim"}, set())
    table.draw(0, "claim")
    verify(replay := table.recorder.replay())
    assert (replay.version, replay.ending) == (2, "stalled")


class Ends:
    def __init__(self, folder, host_bot=None):
        self.network, self.folder = MemoryNetwork(), folder
        self.host = Host(Home(folder / "host"), Identity("Hal", host_bot), self.network, CODE)
        self.host.begin("populated", 0)
        self.join()

    def join(self):
        self.guest = Guest(Home(self.folder / "guest"), Identity("Gus"), self.network, CODE)
        self.until(lambda: self.guest.match)

    def until(self, happened):
        return pump(self.host, self.guest, until=happened)

    def ending(self):
        self.until(lambda: self.host.settled() or self.guest.failure)
        assert self.guest.match.replay() == self.host.match.replay()
        return self.guest.match.replay().ending


@pytest.fixture
def ends(tmp_path):
    return Ends(tmp_path)


@pytest.mark.parametrize("cut", [False, True])
@pytest.mark.parametrize("maker", ["host", "guest"])
def test_either_end_offers_and_the_other_accepts(ends, maker, cut):
    first, second = (ends.host, ends.guest) if maker == "host" else (ends.guest, ends.host)
    if cut:
        ends.network.latest.close()
    first.match.draw("offer")
    ends.until(lambda: "accept" in second.match.draws())
    second.match.draw("accept")
    assert ends.ending() == "agreed"


def test_an_acceptance_may_cross_the_hosts_action(ends):
    ends.host.match.draw("offer")
    ends.until(lambda: "accept" in ends.guest.match.draws())
    ends.guest.match.draw("accept")
    ends.host.match.act("e2e3")
    assert ends.ending() == "agreed"


def test_an_offer_that_crosses_the_hosts_action_lapses_at_both_ends(ends):
    ends.guest.match.draw("offer")
    ends.host.match.act("e2e3")
    ends.until(lambda: any(message["type"] == "refusal" for message in ends.network.latest.other.sent))
    assert ends.host.match.draws() == ends.guest.match.draws() == {"offer"}


def test_a_guest_that_offered_and_left_collects_the_drawn_game(ends):
    ends.guest.match.draw("offer")
    ends.until(lambda: "accept" in ends.host.match.draws())
    ends.guest.close()
    ends.host.match.draw("accept")
    ends.join()
    assert ends.ending() == "agreed"


def test_the_guest_claims_against_a_bot_which_takes_no_offer(tmp_path):
    ends = Ends(tmp_path, "easy/2")
    for action in DODGING:
        ends.host.match.table.act(ends.host.match.views[-1].turn, action)
    ends.join()
    assert ends.guest.match.draws() == {"claim"}
    ends.guest.match.draw("claim")
    assert ends.ending() == "stalled"


def test_a_host_that_makes_up_an_agreement_is_caught(ends):
    ends.host.match.table.draw(1, "offer")
    ends.host.match.draw("accept")
    assert "never agreed" in ends.until(lambda: ends.guest.failure)


def test_an_early_claim_is_refused_and_the_game_goes_on(ends):
    ends.network.latest.send(chessnet.draw_message(0, "claim"))
    ends.host.poll()
    assert (ends.network.latest.receive()["final"], ends.host.match.replay()) == (False, None)


@pytest.mark.parametrize("message", ["join", "start"])
def test_there_is_no_draw_with_an_end_that_does_not_know_of_them(tmp_path, monkeypatch, message):
    def send_as_released(channel, sent):
        send(
            channel, {key: value for key, value in sent.items() if (sent["type"], key) != (message, "draws")}
        )

    send = MemoryChannel.send
    monkeypatch.setattr(MemoryChannel, "send", send_as_released)
    ends = Ends(tmp_path)
    assert (ends.host if message == "join" else ends.guest).match.draws() == set()
