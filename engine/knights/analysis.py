"""What each action of a knight game cost, exactly."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.knights.rules import KnightExchange
from engine.knights.solver import Solver


@dataclass(frozen=True)
class Verdict:
    action: str
    wasted: int  # how far it raised the lowest score still within reach
    best: str  # the action itself, if it wasted nothing
    reachable: int  # that lowest score, after it


def judge(solver: Solver, before: KnightExchange, action: str) -> Verdict:
    after = before.copy()
    after.apply(action)
    reachable = after.score() + solver.actions_left(after)
    wasted = reachable - before.score() - solver.actions_left(before)
    return Verdict(action, wasted, solver.best_action(before) if wasted else action, reachable)


def verdicts(solver: Solver, setup: str, actions: Iterable[str]) -> Iterator[Verdict]:
    game = KnightExchange(setup)
    for action in actions:
        yield judge(solver, game, action)
        game.apply(action)
