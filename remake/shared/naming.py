"""Asking for the player's name."""

import random
import re
from collections.abc import Callable
from functools import partial

from formats.files.settings import Settings
from remake.play.home import Home
from remake.shell.screen import AskingScreen

TITLE = "Your Name"
_PROMPT = "Your name, as replays will give it:"


def _is_chosen(name: str) -> bool:
    return name != Settings().name and not re.fullmatch(r"Guest \d{6}", name)


def known_name(home: Home) -> str:
    """Return the name to offer in a field: none, until the user has given one."""
    return home.settings.name if _is_chosen(home.settings.name) else ""


def distinct_name(home: Home) -> str:
    """Return the user's name. The default is everybody's, so a guest's name replaces it for good."""
    if home.settings.name == Settings().name:
        home.remember_quietly(name=f"Guest {random.randrange(100_000, 1_000_000)}")
    return home.settings.name


def _adopt(home: Home, sign: Callable[[str], object], name: str) -> None:
    """Keep a typed name and sign the game with it, unless it is blank."""
    if name := name.strip():
        home.remember(name=name, name_asked=True)
        sign(name)


def ask(
    screen: AskingScreen, home: Home, sign: Callable[[str], object], prompt: str = _PROMPT, title: str = TITLE
) -> None:
    """Ask until a name is given, or the box is cancelled. It starts from the name that is known."""

    def answer(name: str) -> str | None:
        _adopt(home, sign, name)
        return None if name.strip() else "Type a name:"

    screen.ask(title, prompt, known_name(home), answer)


def ask_at_first_record(
    screen: AskingScreen, home: Home, result: str, signed: str, sign: Callable[[str], object]
) -> None:
    """Ask once, if a game that enters the hall of fame is `signed` with no chosen name.

    The question follows the `result`, which its box would otherwise hide.
    """
    if (
        not (home.settings.name_asked or home.settings.original)
        and signed == home.settings.name
        and not _is_chosen(signed)
    ):
        home.remember_quietly(name_asked=True)
        screen.ask(
            "A Record",
            f"{result}\n\nIt is your first record. What name shall it bear?",
            "",
            partial(_adopt, home, sign),
        )
