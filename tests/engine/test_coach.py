from dataclasses import replace
from pathlib import Path

import pytest

from engine.coach.adviser import Adviser
from engine.coach.census import Census
from engine.coach.review import Review
from engine.coach.wording import reason
from engine.dungeon.analysis import analyse
from engine.dungeon.descriptor import EMPTY_2, POPULATED
from engine.dungeon.view import views_of
from engine.opponents.consultant import SEED, Assessment
from engine.opponents.roster import EDITIONS
from engine.opponents.v2.judging import DEEP_NAMES
from formats.files.reading import load_verified
from tests.samples import HIBERNATION, random_game

STAR_LEFT = ["e2e3", "d7d6", "d1g4", "a7a6", "a2a3"]  # the trig in c8 and the star in g4 see each other


def mistakes(actions):
    review = Review(POPULATED, actions, enemy_radar=True)
    assert list(review.steps())[-1] == review.total
    return review.mistakes


def test_a_star_left_untaken_is_a_mistake_and_the_review_repeats():
    found = mistakes(STAR_LEFT)
    missed = next(mistake for mistake in found if mistake.n == 4)
    assert (missed.side, missed.better) == (1, "c8g4")
    assert "destroys a star" in missed.words
    assert found == mistakes(STAR_LEFT)


def test_risking_an_arc_in_place_of_a_circ_is_not_called_avoiding_a_risk():
    view = next(views_of(EMPTY_2, [], 0))

    def plan(*features):
        return Assessment(
            "c@a1", 0, {}, 0, {name: int(name in ("constant", *features)) for name in DEEP_NAMES}
        )

    circ, arc = (plan("enemy_any_threat", f"enemy_threat_to_a_loose_{k}") for k in ("circ", "arc_or_trig"))
    assert "avoids risking a circ" in reason(view, 0, circ, plan())
    assert "avoids" not in reason(view, 0, circ, arc)


def test_what_a_side_could_not_see_does_not_change_its_mistakes():
    twins = [mistakes([*STAR_LEFT[:3], dark, "a2a3"]) for dark in ("c7c6", "b7b6")]
    first, second = ([mistake for mistake in found if mistake.side == 0] for found in twins)
    assert first == second


def test_the_adviser_chooses_as_hard_does_and_finds_no_fault_in_that():
    actions = []
    for n in range(8):
        hard, adviser = (
            EDITIONS["hard/2"].make(POPULATED, n % 2, SEED),
            Adviser(POPULATED, n % 2, enemy_radar=True),
        )
        for view in views_of(POPULATED, actions, n % 2):
            hard.observe(view)
            adviser.observe(view)
        actions.append(hard.choose())
        assert list(adviser.choose())[-1] == actions[-1]
    assert mistakes(actions) == []


@pytest.mark.parametrize("variant", [POPULATED, EMPTY_2])
def test_the_census_has_the_enemys_totals_without_reading_its_counts(variant):
    for seed in range(4):
        census = Census(variant, 0)
        for view in views_of(variant, random_game(variant, seed, 200).actions, 0):
            told = census.reckon(
                replace(view, active=(view.active[0], None), reserve=(view.reserve[0], None))
            )
            totals = [
                list(map(sum, zip(each.active[1], each.reserve[1], strict=True))) for each in (told, view)
            ]
            assert totals[0] == totals[1]
            assert min(told.active[1]) >= 0


def test_an_attacker_is_seen_only_if_it_was_when_the_victim_chose():
    ambush = load_verified(Path(__file__).parents[1] / "inputs" / "ambush.replay.json")
    (point,) = analyse(POPULATED, ambush.actions).turning_points
    assert point.describe().endswith("white could not see it")
    assert analyse(POPULATED, [*STAR_LEFT, "c8g4"]).turning_points[-1].attacker_seen
    assert not analyse(POPULATED, f"{HIBERNATION} a8=S a8b8".split()).turning_points[-1].attacker_seen


def test_an_even_trade_is_no_swing_but_a_lasting_gain_is():
    trade = analyse(POPULATED, ["a2a3", "a7a6", "a3a4", "a6a5", "a4a5", "a8a5"])
    assert (len(trade.turning_points), trade.swings()) == (2, [])
    assert [point.n for point in analyse(POPULATED, [*STAR_LEFT, "c8g4"]).swings()] == [6]
