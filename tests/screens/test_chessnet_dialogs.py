import pytest

from engine.dungeon.descriptor import DUNGEON
from formats.wire import codes
from remake.play.net import undelivered
from remake.shell.events import Pasted
from tests.driver import Driver
from tests.waiting import wait_for


def until(what, happened, *drivers):
    wait_for(what, happened, lambda: [driver.tick() for driver in drivers], pause=0.001)


@pytest.fixture
def guest(tmp_path):
    guest = Driver(tmp_path / "guest")
    guest.app.run_game(DUNGEON)
    guest.tick()
    yield guest
    guest.app.shut_down()


def invite(host):
    host.menu("Extras", "ChessNet", "Host...")
    host.press("tab", "tab", "tab", *"0000000", "enter")
    host.button("Copy as an invitation")
    host.press("enter")
    return host.app.platform.clipboard.text


@pytest.mark.parametrize("in_dialog", [True, False])
def test_a_copied_invitation_is_pasted_among_words(os2, guest, monkeypatch, in_dialog):
    monkeypatch.setattr(codes, "new_code", lambda: "BW23-ABW2-BW1-X")  # which looks like a share code
    invitation = invite(os2)
    if in_dialog:
        guest.menu("Extras", "ChessNet", "Join...")
    guest.send(Pasted(f"Hello!\n{invitation}. See you."))
    assert not guest.controls.sitting.is_linked()
    guest.press("enter")
    until("the guest's seat", lambda: guest.controls.match, os2, guest)
    os2.menu("Extras", "ChessNet", "Invitation...")
    assert "BW23-ABW2-BW1-X" in os2.dialog_text()


def test_a_cut_invitation_and_a_long_port_are_explained(guest):
    guest.send(Pasted("chessnet://K7PM-2X"))
    assert "cut off" in guest.dialog_text()
    guest.press("enter")
    guest.menu("Extras", "ChessNet", "Host...")
    guest.press("tab", "tab", "tab", *"199100", "enter")
    assert "a port is a number" in guest.dialog_text()


@pytest.fixture
def missed(os2, guest):
    """End a game while the guest's window stands still, and restart the host."""
    guest.send(Pasted(invite(os2)))
    guest.press("enter")
    until("the guest's seat", lambda: guest.controls.match, os2, guest)
    guest.controls.sitting._channel.close()
    until("the dropped link", lambda: os2.controls.sitting.trouble, os2)
    os2.controls.resign()
    replay = os2.controls.match.replay()
    os2.app.shut_down()
    os2.app.run_game(DUNGEON)
    return replay


def test_a_restarted_window_hands_over_the_replay(os2, guest, missed):
    os2.button("Host it again")
    os2.press("enter")
    until("the replay's delivery", lambda: os2.controls.sitting.settled(), os2, guest)
    assert guest.controls.match.replay() == missed


def test_an_undelivered_replay_is_offered_until_it_is_forgotten(os2, missed):
    os2.button("Later")
    os2.menu("Extras", "ChessNet", "Host...")
    os2.button("Forget it")
    assert (list(undelivered.games(os2.home)), len(os2.home.storage.listing("replays"))) == ([], 1)
