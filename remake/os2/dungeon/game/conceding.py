"""Ending a game before it is won."""

from remake.os2.dungeon.game.controls import Controls
from remake.os2.pm import dialogs
from remake.os2.pm.desktop import Desktop
from remake.os2.screen import TITLE


def ask_resign(desktop: Desktop, controls: Controls) -> None:
    choice = ("Re~sign", controls.resign)
    desktop.show(dialogs.warning(TITLE, "Give this game up as lost?", choice, cancel="~Play on"))


def may_stop(controls: Controls) -> bool:
    return bool(controls.match and controls.match.may_stop and controls.in_play())


def ask_stop(desktop: Desktop, controls: Controls) -> None:
    if match := controls.match:
        text = "Stop this game unfinished, and keep its replay?"
        desktop.show(dialogs.warning(TITLE, text, ("~Stop", match.stop), cancel="~Play on"))
