"""`hard` at a player's elbow. It is given one side's views, and thinks in short steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.coach.census import Census
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import View
from engine.game import Variant
from engine.opponents.v2.judging import Judge, Plan
from engine.opponents.v2.levels import LEVELS
from engine.opponents.v2.planner import Planner

HARD = LEVELS["hard"]
SEED = 0  # fixed, so that the same views always get the same advice


class Adviser:
    """Chooses as `hard` would. Without `enemy_radar`, it does not read the enemy's counts."""

    def __init__(self, variant: Variant[DungeonChess], side: int, *, enemy_radar: bool) -> None:
        # The finalists are studied later, in steps.
        self._planner = Planner(variant, side, SEED, replace(HARD, finalists=0))
        self._census = None if enemy_radar else Census(variant, side)
        self._observed = 0

    def observe(self, view: View) -> None:
        self._planner.observe(self._census.reckon(view) if self._census else view)
        self._observed += 1

    def catch_up(self, views: Sequence[View]) -> Iterator[int]:
        """Observe the views that are new, yielding how many have been observed."""
        while self._observed < len(views):
            self.observe(views[self._observed])
            yield self._observed

    def glance(self) -> tuple[list[Plan], Judge]:
        """Return the latest view's plans, best first at a glance, and what judged them."""
        return self._planner.ranked()

    def choose(self) -> Iterator[str | None]:
        """Yield None after each step, and last of all the action."""
        plans, judge = self.glance()
        yield from judge.study_finalists(plans, HARD.finalists, HARD.deep_guesses)
        yield self._planner.choose_among(plans)
