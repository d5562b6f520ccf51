"""Confirming that the opponents named in a file really made their actions."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.catalog import DUNGEON
from engine.dungeon.geometry import SIDES
from engine.dungeon.notation import RESIGNATIONS
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import actor, view_of
from formats.errors import ReplayError
from formats.replay import Replay
from formats.text import counted


@dataclass(frozen=True)
class BotCheck:
    side: int
    bot: str
    confirmed: bool  # only if every one of its actions in the game was
    note: str


def check_bots(
    replay: Replay, cap: int, progress: Callable[[int], object] = lambda done: None
) -> list[BotCheck]:
    """Re-run each named opponent of a verified replay; raise ReplayError at an action that is not its own."""
    from engine.opponents.roster import EDITIONS

    checks = []
    for side, player in enumerate(replay.players or []):
        if player.bot is None or player.seed is None:
            continue
        if player.bot not in EDITIONS or replay.game != DUNGEON:
            doubt = "not checked: this release does not have that edition"
        elif len(replay.actions) > cap:
            doubt = f"not checked: the game is longer than the cap of {counted(cap, 'action')}"
        else:
            _rerun(replay, side, player.bot, player.seed, progress)
            doubt = f"not checked up to action {replay.branched_at}, where the game branched"
            doubt = doubt if replay.branched_at else ""
        checks.append(BotCheck(side, player.bot, not doubt, doubt or "confirmed"))
    return checks


def _rerun(replay: Replay, side: int, bot: str, seed: int, progress: Callable[[int], object]) -> None:
    from engine.opponents.roster import EDITIONS

    opponent = EDITIONS[bot](replay.setup, side, seed)
    game = DungeonChess(replay.setup)
    opponent.observe(view_of(game, side))
    for index, action in enumerate(replay.actions):
        own = actor(game, action) == side
        if own and index >= (replay.branched_at or 0):
            if action in RESIGNATIONS:
                raise ReplayError(f"{bot} never resigns", ("actions", index))
            if (chosen := opponent.choose()) != action:
                cause = f"{bot} as {SIDES[side]} with seed {seed} plays {chosen} here, not {action}"
                raise ReplayError(cause, ("actions", index))
            progress(1)
        game.apply(action)
        opponent.observe(view_of(game, side, index + 1, action if own else None))
