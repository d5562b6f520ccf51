"""Asking for the player's name."""

from collections.abc import Callable
from functools import partial

from formats.files.settings import Settings
from remake.play.home import Home
from remake.shell.screen import AskingScreen

TITLE = "Your Name"
_PROMPT = "Your name, as replays will give it:"


def known_name(home: Home) -> str:
    """Return the name to offer in a field: none, until the user has given one."""
    return "" if home.settings.name == Settings().name else home.settings.name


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
    """Ask once, if a game that enters the hall of fame is `signed` with the default name.

    The question follows the `result`, which its box would otherwise hide.
    """
    if (
        not (home.settings.name_asked or home.settings.original)
        and signed == home.settings.name == Settings().name
    ):
        home.remember_quietly(name_asked=True)
        screen.ask(
            "A Record",
            f"{result}\n\nIt is your first record. What name shall it bear?",
            "",
            partial(_adopt, home, sign),
        )
