"""ChessNet in a real window that does not show."""

from contextlib import closing

from formats.wire import codes
from remake.play.net import sockets
from remake.play.net.guest import Guest
from remake.play.net.peer import Identity
from tests.homes import Home
from tests.play.network import pump
from tests.samples import need
from tests.system.xwindow import display, window
from tests.waiting import wait_for


def test_an_unmapped_host_is_joined_keeps_its_link_and_plays(tmp_path):
    with window("host", "--port", "0", "--side", "black", home=tmp_path / "host") as host:
        address, code = (host.process.stdout.readline().split()[-1] for _ in range(2))
        host.hide()
        home = Home(tmp_path / "guest")
        with closing(
            Guest(home, Identity("Gus"), sockets.Sockets().dial(*codes.parse_address(address)), code)
        ) as guest:
            pump(guest, until=lambda: guest.match)
            first = guest._channel
            heard = first._heard
            pump(guest, until=lambda: first._heard > heard + sockets.HEARTBEAT / 2)  # the host's ping
            guest.match.act("e2e3")
            pump(guest, until=lambda: len(guest.match.views) == 2)
            guest.match.act("resign:white")
            pump(guest, until=guest.settled)
            assert (guest._channel, guest.match.replay().actions) == (first, ["e2e3", "resign:white"])
        assert not host.shows()
        host.show()
        wait_for("the picture to come back", lambda: len(host.picture().getcolors()) > 1)


def test_an_invitation_is_copied_in_a_host_that_then_hides_and_pasted_in_another_window(tmp_path):
    def names():
        return [player.name for saved in hosts.autosaves() for player in saved.replay.players]

    need("xclip")
    hosts = Home(tmp_path / "host")
    Home(tmp_path / "guest").remember(name="Gus")
    with display() as shared, window("host", "--port", "0", home=tmp_path / "host", on=shared) as host:
        host.press("F10", "e", "c", "i", "c")
        wait_for("the invitation on the clipboard", lambda: "chessnet://" in host.clipboard())
        host.hide()
        with window("dungeon", home=tmp_path / "guest", on=shared) as guest:
            guest.press("ctrl+v", "Return")
            wait_for("the guest to be named in the host's save", lambda: "Gus" in names())
