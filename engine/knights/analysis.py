"""What each action of a knight game cost, exactly."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.game import Variant
from engine.knights.rules import KnightExchange
from engine.knights.solver import Solver


@dataclass(frozen=True)
class ActionCost:
    """How an action compares with the best one."""

    action: str
    wasted: int  # how far it raised the lowest score still within reach
    best: str  # the action itself, if it wasted nothing
    reachable: int | None  # that lowest score, after it; None if the layout has no solution


def cost_of(solver: Solver, before: KnightExchange, action: str) -> ActionCost:
    if not solver.can_finish(before):
        return ActionCost(action, 0, action, None)
    after = before.copy()
    after.apply(action)
    reachable = after.score() + solver.actions_left(after)
    wasted = reachable - before.score() - solver.actions_left(before)
    return ActionCost(action, wasted, solver.best_action(before) if wasted else action, reachable)


def action_costs(
    solver: Solver, variant: Variant[KnightExchange], actions: Iterable[str]
) -> Iterator[ActionCost]:
    game = variant.start()
    for action in actions:
        yield cost_of(solver, game, action)
        game.apply(action)
