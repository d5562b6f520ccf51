"""The actions of a recorded game that cost each side most, judged on that side's views alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.coach.adviser import HARD, Adviser
from engine.coach.wording import action_in_words, reason, wins_the_game
from engine.dungeon.geometry import CIRC, MOVES, SIDES
from engine.dungeon.notation import MORPHS, RESIGNATIONS
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import View, views_of
from engine.game import Variant
from engine.opponents.v1.tactics import with_sleepers
from engine.opponents.v2.judging import Plan

_MISTAKES_A_SIDE = 3
_CIRC = 500
_NOISE = _CIRC // 2  # a smaller cost may come from the luck of the guesses
_ROUGH_GUESSES, _CLOSE_GUESSES = 6, 64
_MISSED_WIN = 1_000_000
NO_MISTAKE = "made no clear mistake"


@dataclass(frozen=True)
class Mistake:
    """Action `n`, and what `hard` prefers to it."""

    n: int
    side: int
    action: str
    better: str
    cost: int  # a circ is worth about 500
    words: str

    @property
    def price(self) -> str:
        """The cost, in words."""
        if self.cost == _MISSED_WIN:
            return "a win missed"
        circs = (self.cost + _CIRC // 2) // _CIRC
        return f"about {circs} circs" if circs > 1 else "about a circ"


class Review:
    """One game's mistakes, which are complete once `steps` has run out."""

    def __init__(self, variant: Variant[DungeonChess], actions: Sequence[str], *, enemy_radar: bool) -> None:
        self._variant, self._actions, self._enemy_radar = variant, actions, enemy_radar
        self.total = len(SIDES) * len(actions)
        self.mistakes: list[Mistake] = []  # white's and then black's, the costliest first

    def steps(self) -> Iterator[int]:
        """Work in short steps, yielding how much of `total` is done."""
        for side in range(len(SIDES)):
            adviser = Adviser(self._variant, side, enemy_radar=self._enemy_radar)
            found: list[Mistake] = []
            for view, after in pairwise(views_of(self._variant, self._actions, side)):
                done = side * len(self._actions) + after.n
                adviser.observe(view)
                yield done
                # A morph uses no turn, so it gives up no other action.
                if after.action and after.action not in MORPHS and after.action not in RESIGNATIONS:
                    kept = _costliest(found)
                    bar = kept[-1].cost if len(kept) == _MISTAKES_A_SIDE else _NOISE
                    for mistake in _judge(adviser, view, side, after.action, bar):
                        found += [mistake] if mistake else []
                        yield done
            self.mistakes += _costliest(found)


def _costliest(mistakes: list[Mistake]) -> list[Mistake]:
    """A chance that is missed turn after turn is one lesson, and takes one place."""
    kept: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.cost):
        if all(mistake.better != other.better for other in kept):
            kept.append(mistake)
    return kept[:_MISTAKES_A_SIDE]


def _waking(view: View, side: int, action: str) -> Plan:
    """Make the one kind of plan that `hard` never considers."""
    origin, target = MOVES[action][:2]
    army = with_sleepers(view.armies[side], side) | {target: CIRC}
    del army[origin]
    return Plan(action, army, view.reserve[side], target)


def _cost(view: View, side: int, played: Plan, better: Plan) -> int:
    if wins_the_game(view, side, better):
        return _MISSED_WIN
    # A bonus holds noise and impatience, which are no part of a cost.
    return better.value - better.bonus - (played.value - played.bonus)


def _judge(adviser: Adviser, view: View, side: int, action: str, bar: int) -> Iterator[Mistake | None]:
    """Yield None after each step, and last of all the mistake, if the action was one.

    A rough look comes first, and spares the close one where the cost is far below `bar`.
    """
    plans, judge = adviser.glance()
    played = next((plan for plan in plans if plan.action == action), None)
    if played is None:
        judge.glance(played := _waking(view, side, action))
    if wins_the_game(view, side, played):
        return
    for finalists_guesses, guesses, least in (
        (_ROUGH_GUESSES, _ROUGH_GUESSES, 3 * bar // 4),
        (HARD.deep_guesses, _CLOSE_GUESSES, _NOISE),
    ):
        ranked = plans.copy()  # each look starts from the order of the glance
        yield from judge.study_finalists(ranked, HARD.finalists, finalists_guesses)
        better = next((plan for plan in ranked if plan.action), played)
        if better is played:
            return
        for plan in (played, better):
            yield None
            judge.study(plan, guesses)
        if (cost := _cost(view, side, played, better)) <= least:
            return
    chosen, preferred = (action_in_words(view, side, plan.action) for plan in (played, better))
    words = f"{SIDES[side].title()} chose to {chosen}. Better: {preferred}, which "
    yield Mistake(
        view.n + 1, side, action, better.action, cost, f"{words}{reason(view, side, played, better)}."
    )
