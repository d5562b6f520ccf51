"""Asking for the player's name."""

from collections.abc import Callable
from functools import partial

from formats.files.settings import Settings
from remake.play.home import Home
from remake.shell.screen import AskingScreen

TITLE = "Your Name"


def adopt(home: Home, sign: Callable[[str], object], name: str) -> None:
    """Keep a typed name and sign the game with it, unless it is blank."""
    if name := name.strip():
        home.remember(name=name)
        sign(name)


def ask_at_first_record(screen: AskingScreen, home: Home, signed: str, sign: Callable[[str], object]) -> None:
    """Ask once, if a game that enters the hall of fame is `signed` with the default name."""
    if not home.settings.name_asked and signed == home.settings.name == Settings().name:
        home.remember_quietly(name_asked=True)
        screen.ask(TITLE, "Your first record! What name shall it bear?", "", partial(adopt, home, sign))
