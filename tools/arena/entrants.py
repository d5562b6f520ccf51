"""Players as a command line names them. No other text is ever turned into a program to run."""

import re
from argparse import ArgumentParser

from engine import catalog
from engine.opponents import roster
from formats.models import MAX_TEXT
from remake.play.players.command_line import command_in
from tools.arena.games import SEER, Entrant
from tools.cli import options

_PROGRAM = re.compile(r"(?:(?P<name>[^=]*)=)??cmd:(?P<line>.*)", re.DOTALL)
_FORMS = "cmd:PROGRAM or NAME=cmd:PROGRAM"


def program(text: str) -> Entrant:
    if not (parts := _PROGRAM.fullmatch(text)):
        raise ValueError(f"{text!r} is not an outside program: use {_FORMS}")
    name = text if parts["name"] is None else parts["name"].strip()
    if parts["name"] is not None:
        if not (0 < len(name) <= MAX_TEXT and name.isprintable()):
            raise ValueError(f"a program's name has 1 to {MAX_TEXT} printable characters, found {name!r}")
        if name.partition("/")[0].lower() in (*roster.NAMES, SEER):
            raise ValueError(f"{name!r} would pass for a built-in player: give the program another name")
    try:
        return Entrant(name, command_in(parts["line"]))
    except ValueError as error:
        raise ValueError(f"{text!r} {error}") from None


def entrant(text: str) -> Entrant:
    if _PROGRAM.fullmatch(text):
        return program(text)
    if opponent := roster.find(text):
        return Entrant(opponent.label)
    if text == SEER:
        return Entrant(SEER)
    raise ValueError(f"{text!r} is not a player: use {', '.join(roster.NAMES)}, {SEER}, {_FORMS}")


def add_terms(parser: ArgumentParser, timeout: int) -> None:
    """Add the flags that say how an outside program is treated."""
    parser.add_argument(
        "--timeout",
        type=options.number(1, 86_400),
        default=timeout,
        metavar="SECONDS",
        help=f"an outside program forfeits after this long on one action (default: {timeout})",
    )
    parser.add_argument(
        "--rules",
        type=options.number(1, catalog.newest_edition()),
        metavar="N",
        help="the newest rules edition to play (default: the newest that both players know, "
        "where an outside program is taken to know only 1)",
    )
