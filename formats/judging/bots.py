"""Confirming that the opponents named in a file really made their actions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.dungeon.geometry import SIDES
from engine.dungeon.notation import RESIGNATIONS
from engine.dungeon.view import views_of
from engine.game import UNFINISHED
from formats.errors import ReplayError
from formats.files.replay import Replay, variant_of
from formats.text import counted

Finding = tuple[int, str]
"""How far an opponent agrees with a side, and why no further. With a reason, the number is the place of
the action at fault; with "", it is how many actions agreed."""
Recall = Callable[[str, Callable[[], Finding]], Finding]
"""Given a question that names all its data, and a way to work it out, returns the finding."""


@dataclass(frozen=True)
class BotCheck:
    """What came of re-running one opponent that a file names."""

    side: int
    bot: str
    confirmed: bool  # only if every one of its actions in the game was
    note: str


def afresh(question: str, work_out: Callable[[], Finding]) -> Finding:
    return work_out()


def check_bots(
    replay: Replay, cap: int, progress: Callable[[int], object] = lambda done: None, recall: Recall = afresh
) -> list[BotCheck]:
    """Re-run each named opponent of a verified replay; raise ReplayError at an action that is not its own."""
    from engine.opponents.roster import EDITIONS

    checks = []
    for side, player in enumerate(replay.players or []):
        if player.bot is None or player.seed is None:
            continue
        if player.bot not in EDITIONS or not variant_of(replay).game.has_opponents:
            doubt = "not checked: this release does not have that edition"
        elif len(replay.actions) > cap:
            doubt = f"not checked: the game is longer than the cap of {counted(cap, 'action')}"
        else:
            try:
                EDITIONS[player.bot].check_plays(variant_of(replay))
            except ValueError as error:
                raise ReplayError(str(error), ("players", side, "bot")) from None
            place, fault = _find(replay, side, player.bot, player.seed, progress, recall)
            if fault:
                raise ReplayError(fault, ("actions", place))
            doubt = f"not checked up to action {replay.branched_at}, where the game branched"
            doubt = doubt if replay.branched_at else ""
        checks.append(BotCheck(side, player.bot, not doubt, doubt or "confirmed"))
    return checks


def stand_ins(
    replay: Replay, cap: int, progress: Callable[[int], object] = lambda done: None, recall: Recall = afresh
) -> dict[int, str]:
    """For each side that claims no opponent, name one that makes all its actions at a seed in the file."""
    from engine.opponents.roster import EDITIONS

    variant, players = variant_of(replay), replay.players or []
    if not variant.game.has_opponents or len(replay.actions) > cap:
        return {}
    # Every suspect would have to follow the game as far as its branch, for a row that has no rank.
    if replay.branched_at and replay.result.outcome == UNFINISHED:
        return {}
    seeds = sorted({player.seed for player in players if player.seed is not None})
    suspects = [label for label, bot in reversed(EDITIONS.items()) if bot.newest_rules >= variant.edition]

    def plays(side: int, bot: str, seed: int) -> bool:
        agreed, fault = _find(replay, side, bot, seed, progress, recall)
        return agreed > 0 and not fault

    found = {}
    for side, player in enumerate(players):
        matches = (bot for bot in suspects for seed in seeds if plays(side, bot, seed))
        if player.bot is None and (match := next(matches, None)):
            found[side] = match
    return found


def _find(
    replay: Replay, side: int, bot: str, seed: int, progress: Callable[[int], object], recall: Recall
) -> Finding:
    # The digest covers the game, the edition of its rules, the setup and the actions.
    game = f"{variant_of(replay).digest(replay.actions)} {replay.branched_at or 0} {replay.ending}"
    question = f"{game} {side} {bot} {seed}"
    return recall(question, partial(_rerun, replay, side, bot, seed, progress))


def _rerun(replay: Replay, side: int, bot: str, seed: int, progress: Callable[[int], object]) -> Finding:
    from engine.opponents.roster import EDITIONS

    variant, agreed = variant_of(replay), 0
    opponent = EDITIONS[bot].make(variant, side, seed)
    # A loss on time is written as a resignation, which the loser did not choose.
    chosen_actions = replay.actions[:-1] if replay.ending == "time" else replay.actions
    if (replay.branched_at or 0) >= len(chosen_actions):
        return 0, ""
    for view in views_of(variant, chosen_actions, side):
        # A view reports an own action already made, so it is judged before the opponent sees that view.
        if view.action and view.n > (replay.branched_at or 0):
            if view.action in RESIGNATIONS:
                return view.n - 1, f"{bot} never resigns"
            if (chosen := opponent.choose()) != view.action:
                cause = f"{bot} as {SIDES[side]} with seed {seed} plays {chosen} here, not {view.action}"
                return view.n - 1, cause
            agreed += 1
            progress(1)
        opponent.observe(view)
    return agreed, ""
