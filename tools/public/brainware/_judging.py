"""Confirming opponents, and ranking."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from formats.api import Replay
from formats.files.replay import MAX_ACTIONS, variant_of
from formats.judging import ranking
from formats.judging.bots import check_bots, stand_ins

from . import _arguments


@dataclass(frozen=True)
class Confirmation:
    """What came of re-running one built-in opponent that a replay names."""

    side: str
    bot: str
    confirmed: bool
    note: str


@dataclass(frozen=True)
class Row:
    """A line of a leaderboard. The fields are those of `brainware score --json`."""

    path: str
    game: str
    setup: str
    rules: int
    section: str
    rank: int | None
    outcome: str
    score: int | dict[str, int]
    player: str
    opponent: str | None
    seed: int | None
    turns: int
    conditions: dict[str, str] | None
    assisted: bool
    confirmed: bool
    copies: list[str]
    same_game_as: list[str]
    played_like: str | None
    ending: str | None = None


def confirm(replay: Replay) -> list[Confirmation]:
    """Verify a replay, and re-run its opponents. Raise ReplayError at an action not theirs."""
    sides = variant_of(replay := _arguments.sound(replay)).game.sides
    return [
        Confirmation(sides[check.side] if sides else "", check.bot, check.confirmed, check.note)
        for check in check_bots(replay, MAX_ACTIONS)
    ]


def rank(replays: Mapping[str, Replay] | Iterable[Replay], *, bots: bool = False) -> list[Row]:
    """Verify and rank replays, given by name or in a list, where each is named by its place from "0".

    With `bots`, their opponents are confirmed too.
    """
    if isinstance(replays, str | Replay) or not isinstance(replays, Iterable):
        raise TypeError(f"replays must be a list or a dict of Replays, not {type(replays).__name__}")
    _arguments.flag("bots", bots)
    entries = []
    for name, given in replays.items() if isinstance(replays, Mapping) else enumerate(replays):
        replay = _arguments.sound(given)
        checks = check_bots(replay, MAX_ACTIONS) if bots else []
        played_like = stand_ins(replay, MAX_ACTIONS) if bots else {}
        entries.append(ranking.entry_of(str(name), replay, checks, played_like))
    return [Row(**ranking.as_document(entry)) for board in ranking.rank(entries) for entry in board.entries]
