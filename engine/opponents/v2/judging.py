"""Weighing the positions that a turn's actions lead to, over all the guesses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter, mul
from typing import NamedTuple

from engine.dungeon.geometry import BIT, Army, mask_of
from engine.dungeon.view import Counts, View
from engine.opponents.v1.tactics import SLEEPER, with_sleepers
from engine.opponents.v2 import features
from engine.opponents.v2.exchange import best_exchange
from engine.opponents.v2.hunting import freedom
from engine.opponents.v2.lanes import lanes_for

QUICK_NAMES = features.NAMES
DEEP_NAMES = [*QUICK_NAMES, "lost_in_exchanges", "won_in_exchanges"]
FULL_PHASE = 24
_LAST_WEAPONS = 8
_TURNED = (BIT, tuple(BIT[room ^ 56] for room in range(64)))  # so that either side moves up the board

Table = Mapping[str, tuple[int, int]]
"""Each feature's worth at the start, and with eight weapons or fewer left in all."""


class Weights(NamedTuple):
    """One table for a first look at every action, and one for those whose exchanges were played out."""

    quick: Table
    deep: Table


@dataclass
class Plan:
    """An action, what it leaves, and how that is judged. Standing still has no action."""

    action: str
    army: Army
    reserve: Counts
    target: int | None = None
    bonus: int = 0  # what the features do not see
    counts: list[int] = field(default_factory=list)
    value: int = 0


def phase_of(view: View) -> int:
    return max(0, view.weapons_left(0) + view.weapons_left(1) - _LAST_WEAPONS)


def _blend(table: Table, names: Sequence[str], phase: int) -> list[int]:
    return [early * phase + late * (FULL_PHASE - phase) for early, late in map(table.__getitem__, names)]


class Judge:
    """Values the plans of one turn."""

    def __init__(self, view: View, side: int, guesses: Sequence[Army], weights: Weights, blind: int) -> None:
        """`blind` holds the rooms in which the enemy's weapons are overlooked."""
        self._view, self._side, self._lanes = view, side, lanes_for(len(guesses))
        self._guesses = [with_sleepers(guess, 1 - side) for guess in guesses]
        self._enemy = [
            self._lanes.pack([board & ~blind for board in boards])
            for boards in zip(*map(self._boards, self._guesses), strict=True)
        ]
        self._quick = _blend(weights.quick, QUICK_NAMES, phase_of(view))
        self._deep = _blend(weights.deep, DEEP_NAMES, phase_of(view))

    @property
    def guesses(self) -> Sequence[Army]:
        return self._guesses

    def _boards(self, army: Army) -> list[int]:
        boards, turned = [0] * SLEEPER, _TURNED[self._side]
        for room, kind in army.items():
            boards[features.ASLEEP if kind == SLEEPER else kind] |= turned[room]
        return boards

    def _weigh(self, plan: Plan, weights: list[int]) -> None:
        plan.value = plan.bonus + sum(map(mul, weights, plan.counts)) // (FULL_PHASE * self._lanes.count)

    def _after(self, plan: Plan) -> tuple[list[int], list[int]]:
        """Return our boards and the enemy's, in every lane."""
        lanes, enemy = self._lanes, self._enemy
        if plan.target in self._view.armies[1 - self._side]:
            spared = lanes.all ^ _TURNED[self._side][plan.target] * lanes.each
            enemy = [board & spared for board in enemy]
        return [board * lanes.each for board in self._boards(plan.army)], enemy

    def enemy_freedom(self, plan: Plan) -> int:
        return freedom(self._lanes, *self._after(plan)) // self._lanes.count

    def glance(self, plan: Plan) -> None:
        view = self._view
        reserves = plan.reserve, view.reserve[1 - self._side]
        found = features.features(
            self._lanes, self._after(plan), reserves, view.variant.state_class.DROPS_DESTROY
        )
        plan.counts = features.count(found)
        self._weigh(plan, self._quick)

    def study_finalists(self, plans: list[Plan], finalists: int, guesses: int) -> Iterator[None]:
        """Study the first plans and standing still, one to a step. Then put those first ones in order."""
        for place, plan in enumerate(plans if finalists else ()):
            if place < finalists or not plan.action:
                yield
                self.study(plan, guesses)
        plans[:finalists] = sorted(plans[:finalists], key=attrgetter("value"), reverse=True)

    def study(self, plan: Plan, guesses: int) -> None:
        """After `glance`, play out the enemy's captures, and ours in the guesses where it has none."""
        own, own_mask, lost, won = plan.army.copy(), mask_of(plan.army), 0, 0
        for guess in self._guesses[:guesses]:
            enemy = {room: kind for room, kind in guess.items() if room != plan.target}
            enemy_mask = mask_of(enemy)
            loss = best_exchange(enemy, own, enemy_mask, own_mask, 1 - self._side)
            lost += loss
            won += 0 if loss else best_exchange(own, enemy, own_mask, enemy_mask, self._side)
        # In hundreds, summed over the lanes as the other counts are.
        plan.counts[len(QUICK_NAMES) :] = [
            sum_ * self._lanes.count // (100 * guesses) for sum_ in (lost, won)
        ]
        self._weigh(plan, self._deep)
