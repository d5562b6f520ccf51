"""Extras > ChessNet: the dialogs for hosting and joining."""

from functools import partial

from engine import catalog
from engine.dungeon.descriptor import DUNGEON
from engine.dungeon.geometry import SIDES
from formats.errors import ReplayError, os_reason
from formats.files.finding import named_link_in
from formats.text import sentence
from formats.wire import codes
from formats.wire.chessnet import Hosting
from formats.wire.invitations import invitation_in
from remake.os2.dungeon.game.controls import Controls
from remake.os2.pm import dialogs, pictures
from remake.os2.pm.dialogs import Dialog
from remake.os2.pm.fonts import REGULAR
from remake.os2.screen import DesktopScreen
from remake.play.home import Loaded
from remake.play.net import undelivered
from remake.play.net.guest import Guest
from remake.play.net.host import Host
from remake.play.net.peer import Identity
from remake.play.net.undelivered import Undelivered
from remake.shared import sharing
from remake.shell.events import Callback
from remake.shell.screen import Shell

TITLE = "ChessNet"
_NO_NETWORK = "That needs the desktop program. In a browser, ChessNet plays at a hub's table."


def offer_undelivered(
    screen: DesktopScreen, shell: Shell, controls: Controls, *others: tuple[str, Callback]
) -> bool:
    """Offer to host again the latest game whose guest lacks the replay. Return whether there is one."""
    if not (shell.platform.network and (ended := next(undelivered.games(shell.home), None))):
        return False
    again = "~Host it again", partial(_ask_terms, screen, shell, controls, (ended, ended.hosting))
    forget = "~Forget it", partial(undelivered.forget, shell.home, ended.hosting)
    text = "Your guest was away when a game ended, and lacks its replay. Host it again, and your guest can "
    text += "rejoin with the same code to get it. Your own copy stays either way."
    screen.desktop.show(dialogs.message(TITLE, text, again, *others, forget, cancel="~Later", sign="query"))
    return True


def ask_host(
    screen: DesktopScreen, shell: Shell, controls: Controls, resumed: tuple[Loaded, Hosting] | None = None
) -> None:
    ask = partial(_ask_terms, screen, shell, controls, resumed)
    if resumed or not offer_undelivered(screen, shell, controls, ("~New game", ask)):
        ask()


def _ask_terms(
    screen: DesktopScreen,
    shell: Shell,
    controls: Controls,
    resumed: tuple[Loaded | Undelivered, Hosting] | None,
) -> None:
    """A resumed game asks too, because a file must never decide where this machine listens."""
    desktop = screen.desktop
    if not (network := shell.platform.network):
        desktop.show(dialogs.message(TITLE, _NO_NETWORK))
        return
    settings = shell.home.settings
    dialog = Dialog(f"{TITLE} - Host", 440)
    if resumed:
        dialog.text("This game was hosted. Your guest can rejoin with the same code.", REGULAR)
    else:
        setup = dialog.radio(
            "Dungeon:", ("Populated", "Empty"), catalog.setups(DUNGEON).index(settings.dungeon_setup)
        )
        side = dialog.radio("You play:", ("White", "Black"), SIDES.index(settings.side))
    reach = dialog.radio("Open to:", ("This machine", "Local network"))
    port = dialog.entry("Port:", str(resumed[1].port if resumed else codes.DEFAULT_PORT))
    dialog.text("The host's machine knows the whole position, and the link is not encrypted.", REGULAR)

    def listen() -> None:
        address = (codes.LOOPBACK, codes.EVERY_ADDRESS)[reach.picked]
        code = resumed[1].code if resumed else codes.new_code()
        try:
            host = Host(
                shell.home,
                Identity(settings.name),
                network.listen(address, codes.parse_port(port.text, 0)),
                code,
            )
        except (OSError, ValueError) as error:
            reason = os_reason(error) if isinstance(error, OSError) else error
            desktop.show(dialogs.error(TITLE, f"Cannot listen there: {reason}."))
            return
        if not resumed:
            host.begin(catalog.setups(DUNGEON)[setup.picked], side.picked)
        elif isinstance(resumed[0], Undelivered):
            host.redeliver(resumed[0])
        else:
            host.resume(resumed[0], resumed[1])
        controls.sit(host)
        dialog.close()
        shell.announce(host.trouble)
        show_invitation(screen, shell, controls)

    desktop.show(dialog.buttons(("~Host", listen), ("Cancel", dialog.close)))


def show_invitation(screen: DesktopScreen, shell: Shell, controls: Controls) -> None:
    if not (invitation := controls.sitting.invitation):
        return
    dialog = Dialog(TITLE, 440)
    text = f"Pass these on to your guest.\n\nAddress:  {invitation.address}\nJoin code:  {invitation.code}"
    dialog.text(text, picture=pictures.sign("information"))
    copy = partial(sharing.copy, screen, shell, "invitation", invitation.message(), "invitation")
    screen.desktop.show(
        dialog.buttons(("~OK", dialog.close), ("~Copy as an invitation", dialog.then_close(copy)))
    )


class _JoinDialog(Dialog):
    """Asks where the host is, and for its code."""

    def __init__(self, address: str) -> None:
        super().__init__(f"{TITLE} - Join")
        self.text("Paste an invitation or a link, or type what the host was shown.", REGULAR)
        self.address = self.entry("Address:", address)
        self.code = self.entry("Join code:")

    def take_invitation(self, text: str) -> bool:
        """Fill both fields if a text holds an invitation. Raise ValueError for a damaged one."""
        if invitation := invitation_in(text):
            self.address.set_text(invitation.address)
            self.code.set_text(invitation.code)
        return bool(invitation)


def take_paste(screen: DesktopScreen, shell: Shell, controls: Controls, text: str) -> bool:
    """Put a pasted invitation into the Join dialog, which opens if it can. Only the user makes the call."""
    desktop = screen.desktop
    in_game = desktop.active is screen.window and not desktop.menu and not controls.sitting.is_linked()
    try:
        if in_game and invitation_in(text):
            if not shell.platform.network:
                screen.tell(_NO_NETWORK)
                return True
            ask_join(screen, shell, controls)
        return isinstance(desktop.active, _JoinDialog) and desktop.active.take_invitation(text)
    except ValueError as error:
        desktop.show(dialogs.error(TITLE, sentence(str(error))))
        return True


def _follow_table_link(shell: Shell, text: str) -> bool:
    try:
        link = named_link_in(text)
        if link and link.table:
            shell.sit_at(link)
    except ReplayError:
        return False
    return bool(link and link.table)


def ask_join(screen: DesktopScreen, shell: Shell, controls: Controls) -> None:
    desktop = screen.desktop
    if not (network := shell.platform.network):
        prompt = "Paste the link to a table, which your friend was shown:"
        screen.ask(
            TITLE,
            prompt,
            "",
            lambda text: None if _follow_table_link(shell, text) else "That is no table's link.",
        )
        return
    dialog = _JoinDialog(controls.last_address or codes.address_text(codes.LOOPBACK, codes.DEFAULT_PORT))

    def call() -> None:
        own = Identity(shell.home.settings.name)
        if _follow_table_link(shell, dialog.address.text):
            dialog.close()
            return
        try:
            dialog.take_invitation(f"{dialog.address.text} {dialog.code.text}")  # one may have been typed
            address, code = codes.parse_address(dialog.address.text), codes.parse_code(dialog.code.text)
            guest = Guest(shell.home, own, network.dial(*address), code)
        except ValueError as error:
            desktop.show(dialogs.error(TITLE, sentence(str(error))))
        else:
            controls.sit(guest)
            controls.last_address = dialog.address.text
            dialog.close()

    desktop.show(dialog.buttons(("~Join", call), ("Cancel", dialog.close)))
