"""Offering the tutorial to a newcomer, once."""

from contextlib import suppress

from engine.dungeon.descriptor import DUNGEON
from formats.errors import ReplayError
from remake.os2.pm import dialogs
from remake.os2.pm.desktop import Desktop
from remake.os2.screen import TITLE
from remake.play.home import REPLAYS, Home
from remake.shell.events import Callback

_OFFER = (
    "New to the dungeon? The tutorial teaches the game in a few short lessons. "
    "You can also find it later, under Help."
)


def offer_once(desktop: Desktop, home: Home, start: Callback) -> None:
    if home.settings.tutorial_offered:
        return
    home.remember_quietly(tutorial_offered=True)
    if not _has_played(home):
        desktop.show(dialogs.message(TITLE, _OFFER, ("~Tutorial", start), cancel="~Just play", sign="query"))


def _has_played(home: Home) -> bool:
    """Look only for the game's name: verifying a large library would hold up the window."""
    for name, _ in home.storage.scan(REPLAYS):
        with suppress(OSError, ReplayError):
            if f'"{DUNGEON.name}"'.encode() in home.storage.read(name):
                return True
    return False
