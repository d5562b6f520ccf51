"""ChessNet at a hub: the boxes that open a table, pass its link on, and sit down at one."""

from contextlib import closing
from functools import partial

from engine import catalog
from engine.dungeon.descriptor import DUNGEON
from formats.errors import os_reason
from formats.files import links
from formats.files.replay import Clock
from formats.text import sentence
from formats.wire.hub import Terms
from remake.os2.dungeon.game.controls import Controls
from remake.os2.dungeon.game.two_players import TwoPlayers
from remake.os2.pm.dialogs import Dialog
from remake.os2.pm.fonts import REGULAR
from remake.os2.pm.qr_code import qr_code
from remake.os2.screen import DesktopScreen
from remake.play.net import kept_seats
from remake.play.net.hub_dialler import HubDialler
from remake.play.net.hub_guest import HubGuest
from remake.play.net.peer import Identity
from remake.play.sitting import Sitting
from remake.shared import naming, sharing
from remake.shell.events import Choices
from remake.shell.job import Job, Steps
from remake.shell.screen import Shell

TITLE = "ChessNet"
_QR_SIZE = 200
_CLOCKS = {
    "None": None,
    "5 min": Clock(seconds=300, increment=3),
    "15 min": Clock(seconds=900, increment=10),
}
_NO_HUB = (
    "ChessNet in a browser needs a hub: a small server that referees, which the command brainware serve "
    "starts. No hub answers at this site. You can still play a friend:"
)


class HubTables:
    """Seats the player at a hub. In a browser that is the page's own site, and the desktop asks which."""

    def __init__(
        self, screen: DesktopScreen, shell: Shell, controls: Controls, two_players: TwoPlayers
    ) -> None:
        self._screen, self._shell, self._home = screen, shell, shell.home
        self._controls, self._two_players = controls, two_players
        self._link_shown = ""  # unasked, which happens once for a table
        self._link_box: Dialog | None = None

    def _dialler(self, hub: str) -> HubDialler:
        assert self._shell.platform.open_socket
        return HubDialler(self._shell.platform.open_socket, hub)

    def ask_open(self) -> None:
        platform = self._shell.platform
        if platform.site and not platform.network:
            self._look_for(platform.site)
            return

        def answer(address: str) -> str | None:
            try:
                self._look_for(links.hub_from(address))
            except ValueError as error:
                return sentence(str(error))
            return None

        prompt = "A hub is a server that referees. Its address, as brainware serve printed it:"
        self._screen.ask(TITLE, prompt, self._home.settings.hub, answer)

    def _look_for(self, hub: str) -> None:
        faults: list[str] = []

        def call() -> Steps:
            with closing(self._dialler(hub)) as dialler:
                try:
                    while not (channel := dialler.call()):
                        yield Job.WAIT
                    channel.close()
                except OSError as error:
                    faults.append(os_reason(error))

        def go_on() -> None:
            if not faults:
                self._ask_terms(hub)
            elif self._shell.platform.network:
                self._explain(f"No hub answers at {hub} ({faults[0]}). You can still play a friend:")
            else:
                self._explain(_NO_HUB)

        self._screen.work("Calling the hub", Job(call(), go_on))

    def _explain(self, text: str) -> None:
        choices: Choices = {
            "At this ~device...": self._two_players.ask_at_device,
            "By ~message...": self._two_players.ask_by_message,
        }
        self._screen.pick(TITLE, text, choices)

    def _ask_terms(self, hub: str) -> None:
        dialog = Dialog(f"{TITLE} - Open a Table", 420)
        name = dialog.entry("Your name:", naming.known_name(self._home))
        setup = dialog.radio(
            "Dungeon:",
            ("Populated", "Empty"),
            catalog.setups(DUNGEON).index(self._home.settings.dungeon_setup),
        )
        side = dialog.radio("You play:", ("White", "Black", "Either"))
        clock = dialog.radio("Clock:", list(_CLOCKS))
        dialog.text("A clock adds 3 or 10 seconds for each turn. With none, a game may take weeks.", REGULAR)

        def open_table() -> None:
            terms = Terms(
                setup=catalog.setups(DUNGEON)[setup.picked],
                side=("white", "black", "random")[side.picked],
                clock=list(_CLOCKS.values())[clock.picked],
            )
            if self._shell.platform.network:
                self._home.remember_quietly(hub=hub)
            self._sit(hub, terms, name.text)

        self._screen.desktop.show(
            dialog.buttons(("~Open", dialog.then_close(open_table)), ("Cancel", dialog.close))
        )

    def _sit(self, hub: str, at: Terms | str, name: str = "") -> None:
        if name := name.strip():
            self._home.remember(name=name, name_asked=True)
        self._controls.sit(
            HubGuest(self._home, Identity(self._home.settings.name), self._dialler(hub), hub, at)
        )

    def sit_at(self, hub: str, table: str) -> None:
        """Rejoin a seat that is kept here. Any other is taken only when the user says so."""
        if kept_seats.seat_at(self._home, hub, table):
            self._sit(hub, table)
            return
        dialog = Dialog(f"{TITLE} - Join", 380)
        dialog.text("You are invited to a game of Dungeon Chess.")
        dialog.text(f"The hub at {hub} referees it.", REGULAR)
        name = dialog.entry("Your name:", naming.known_name(self._home))
        play = "~Play", dialog.then_close(lambda: self._sit(hub, table, name.text))
        self._screen.desktop.show(dialog.buttons(play, ("Cancel", dialog.close)))

    def show_link(self) -> Dialog:
        link = self._controls.sitting.table_link
        dialog = Dialog(TITLE, 380)
        dialog.text("Send your friend this link, or let a phone's camera read it.")
        dialog.picture(qr_code(link, _QR_SIZE))
        dialog.text(link, REGULAR)
        copy = partial(sharing.copy, self._screen, self._shell, "link", link, "table")
        self._screen.desktop.show(
            dialog.buttons(("~Copy the link", dialog.then_close(copy)), ("Close", dialog.close))
        )
        return dialog

    def tick(self) -> None:
        """Show the link while the other seat is free, and the replay to somebody who came after the end."""
        sitting = self._controls.sitting
        if sitting.awaits_friend and self._link_shown != sitting.table_link:
            self._link_shown = sitting.table_link
            self._shell.announce(sitting.table_link)
            self._link_box = self.show_link()
        elif sitting.match and self._link_box:
            self._link_box.close()
            self._link_box = None
        if replay := sitting.ended_game:
            self._controls.sit(Sitting())
            self._shell.watch(replay)
