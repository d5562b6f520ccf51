"""The menus of the game's window."""

from dataclasses import replace
from functools import partial

from engine.dungeon.geometry import KIND_NAMES
from engine.dungeon.rules import MORPH_KINDS
from engine.opponents import roster
from remake.os2.dungeon.game import chessnet, conceding, file_menu
from remake.os2.dungeon.game.controls import Controls
from remake.os2.dungeon.game.ending import Endings
from remake.os2.dungeon.game.hint import Hinter
from remake.os2.dungeon.game.starting import LATER, Starter
from remake.os2.dungeon.help import manual
from remake.os2.pm.fonts import with_mnemonics
from remake.os2.pm.help import HelpWindow
from remake.os2.pm.window import MenuItem
from remake.os2.screen import DesktopScreen
from remake.play.home import Home
from remake.shared import naming
from remake.shell.events import Callback
from remake.shell.screen import Shell


def menu_bar(
    screen: DesktopScreen,
    shell: Shell,
    controls: Controls,
    starter: Starter,
    endings: Endings,
    help_window: HelpWindow,
) -> list[MenuItem]:
    tutorial = MenuItem("~Tutorial", shell.open_tutorial)
    about = MenuItem("~About", lambda: screen.desktop.show(manual.about_box()))
    return [
        MenuItem("~General", children=_general_menu(screen, shell, controls, starter, endings)),
        *move_menus(controls),
        MenuItem("~Help", children=[tutorial, *help_topics(help_window), MenuItem(), about]),
    ]


def move_menus(controls: Controls) -> list[MenuItem]:
    morphs = [
        MenuItem(f"~{KIND_NAMES[kind].title()}", partial(controls.morph, kind), enabled=controls.may_morph)
        for kind in MORPH_KINDS
    ]
    return [
        MenuItem("~Morph", children=morphs, enabled=controls.may_morph),
        MenuItem("~Official", controls.official, enabled=lambda: controls.target is not None),
        MenuItem("~UnMove", controls.unmove, enabled=lambda: controls.weapon is not None or controls.reserve),
    ]


def help_topics(window: HelpWindow) -> list[MenuItem]:
    titles = ("Index", "Extended Help", "Using Help", "Keys")
    rules = MenuItem("~Rules", partial(window.go, "Rules of Dungeon Chess"))
    return [rules, *(MenuItem(f"~{title}", partial(window.go, title)) for title in titles)]


def _rename(controls: Controls, name: str) -> None:
    if not (controls.match and controls.in_play() and controls.match.rename(name)):
        controls.say(LATER)


def _general_menu(
    screen: DesktopScreen, shell: Shell, controls: Controls, starter: Starter, endings: Endings
) -> list[MenuItem]:
    def is_free() -> bool:
        return not controls.sitting.is_linked()

    home, desktop, with_controls = shell.home, screen.desktop, (screen, shell, controls)
    hinter = Hinter(screen, controls)
    labels = dict(zip(roster.LEVELS, with_mnemonics([name.title() for name in roster.LEVELS]), strict=True))
    levels = _choice(home, "O~pponent", "opponent", starter.new_terms, **labels)
    two_players = [
        MenuItem("At This ~Device...", partial(starter.leave_for, starter.two_players.ask_at_device)),
        MenuItem("By ~Message...", partial(starter.leave_for, starter.two_players.ask_by_message)),
    ]
    network = [
        MenuItem("~Host...", partial(chessnet.ask_host, *with_controls), enabled=is_free),
        MenuItem("~Join...", partial(chessnet.ask_join, *with_controls), enabled=is_free),
        MenuItem(
            "~Invitation...",
            partial(chessnet.show_invitation, *with_controls),
            enabled=lambda: controls.sitting.invitation,
        ),
        MenuItem(
            "~Rematch",
            lambda: controls.sitting.want_rematch(),
            enabled=lambda: controls.sitting.may_rematch(),
        ),
        MenuItem("~Leave", starter.ask_new_game, enabled=lambda: controls.sitting.status()),
    ]
    return [
        _choice(
            home, "~New Game", "dungeon_setup", starter.ask_new_game, empty="~Empty", populated="~Populated"
        ),
        _choice(
            home, "~Dungeon", "dungeon", starter.new_conditions, master="~Master", grandmaster="~GrandMaster"
        ),
        _choice(home, "~RADAR", "radar", starter.new_conditions, off="~off", home="~HOME", full="~Full"),
        MenuItem(),
        replace(levels, enabled=lambda: not shell.platform.program),
        _choice(home, "Play ~As", "side", starter.new_terms, white="~White", black="~Black"),
        MenuItem("~Your Name...", partial(naming.ask, screen, home, partial(_rename, controls))),
        MenuItem(
            "A~ids", lambda: home.remember(aids=not home.settings.aids), ticked=lambda: home.settings.aids
        ),
        MenuItem("So~und", home.toggle_sound, ticked=lambda: home.settings.sound),
        MenuItem(),
        MenuItem("~Open...", partial(file_menu.ask_open, screen.desktop, shell)),
        MenuItem(
            "~Save...",
            partial(file_menu.ask_save, screen.desktop, shell, controls),
            enabled=lambda: controls.match and (controls.match.may_save or controls.match.replay()),
        ),
        MenuItem("~Watch Last Replay", endings.watch, enabled=endings.last_replay),
        MenuItem("S~hare Last Replay...", endings.share, enabled=endings.last_replay),
        MenuItem("Hin~t", hinter.give, enabled=hinter.may_hint),
        MenuItem(
            "O~ffer or Claim a Draw...",
            partial(conceding.ask_draw, desktop, controls),
            enabled=controls.in_play,
        ),
        MenuItem("Resi~gn...", partial(conceding.ask_resign, desktop, controls), enabled=controls.in_play),
        MenuItem(
            "Stop and ~Keep Replay...",
            partial(conceding.ask_stop, desktop, controls),
            enabled=partial(conceding.may_stop, controls),
        ),
        MenuItem(),
        MenuItem("Two P~layers", children=two_players),
        MenuItem("~ChessNet", children=network),
        MenuItem(),
        MenuItem("Show the D~esktop", screen.desktop.uncover),
        MenuItem("E~xit to the Disk", lambda: screen.window.close(), shortcut="F3"),
    ]


def _choice(home: Home, label: str, setting: str, then: Callback, /, **choices: str) -> MenuItem:
    def choose(value: str) -> None:
        home.remember(**{setting: value})
        then()

    def is_chosen(value: str) -> bool:
        return bool(getattr(home.settings, setting) == value)

    items = [
        MenuItem(text, partial(choose, key), ticked=partial(is_chosen, key)) for key, text in choices.items()
    ]
    return MenuItem(label, children=items)
