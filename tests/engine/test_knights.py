import random
import zlib

import pytest

from engine.game import IllegalAction, MalformedAction
from engine.knights.analysis import action_costs
from engine.knights.descriptor import CLASSIC, FREE
from engine.knights.proof import layers, prove
from engine.knights.rules import spell
from engine.knights.solver import tabulate
from formats.files.recording import play
from remake.assets import ASSETS
from remake.play.puzzles.solvers import solver_for
from tests.samples import PERFECT, STUCK, after


def played(actions, variant=CLASSIC):
    return play(variant.start(), actions.split())


def test_the_start_is_two_triangles():
    assert played("").position() == "bbb./bb.w/b.ww/.www w 0"
    assert played("", FREE).position() == "bbb./bb.w/b.ww/.www - 0"


def test_the_manuals_example_moves_a_knight_for_a_point():
    assert played("PG").position() == "bbb./bbww/b.ww/.ww. b 1"


@pytest.mark.parametrize(
    ("before", "action", "reason"),
    [
        ("", "AG", "it is white's move"),
        ("PG", "HJ", "it is black's move"),
        ("", "DK", "there is no knight on D"),
        ("", "HG", "H to G is not a knight's move"),
        ("", "KB", "there is already a knight on B"),
        ("", "back", "there is no move to take back"),
        (PERFECT, "back", "the game is over"),
    ],
)
def test_an_illegal_action_is_refused_at_no_cost(before, action, reason):
    game = played(before)
    with pytest.raises(IllegalAction, match=reason):
        game.apply(action)
    assert game.position() == played(before).position()


@pytest.mark.parametrize("text", ["", "P", "PQ", "PGG", "bac", "ıg"])
def test_other_text_is_malformed(text):
    with pytest.raises(MalformedAction):
        spell(text)


def test_in_free_either_colour_moves():
    assert played("AG CJ", FREE).score() == 2


def test_take_backs_go_to_the_start_and_cost_a_point_each():
    assert played("HJ AG back back").position() == "bbb./bb.w/b.ww/.www w 4"


def test_a_stuck_player_can_only_take_back():
    assert played(STUCK).legal() == ["back"]


def test_a_solved_game_has_no_legal_action():
    game = played(PERFECT)
    assert (game.outcome(), game.score(), game.legal()) == ("solved", 16, [])


@pytest.mark.exhaustive
@pytest.mark.parametrize(("variant", "games"), [(CLASSIC, 228), (FREE, 129_408)])
def test_the_search_finds_the_minimum_and_gives_the_shipped_table(monkeypatch, variant, games):
    searched = list(layers(variant))  # once for both, since it takes long
    for module in ("proof", "solver"):
        monkeypatch.setattr(f"engine.knights.{module}.layers", lambda _: iter(searched))
    proof = prove(variant)
    assert (proof.minimum, proof.shortest_games) == (16, games)
    shipped = zlib.decompress((ASSETS / "knights" / f"{variant.setup}.zlib").read_bytes())
    same = shipped == tabulate(variant)
    assert same


def test_a_take_back_is_used_where_it_pays():
    finish = solver_for(CLASSIC).finish(played("KD"))
    assert (finish[0], len(finish)) == ("back", 17)


@pytest.mark.parametrize("variant", [CLASSIC, FREE])
def test_no_action_leads_to_a_better_finish_than_the_solvers(variant):
    solver, game, rng = solver_for(variant), variant.start(), random.Random(1)
    for _ in range(300):
        finish = solver.finish(game)
        assert play(game.copy(), finish).outcome() == "solved"
        assert len(finish) == 1 + min(solver.actions_left(after(game, action)) for action in game.legal())
        game.apply(rng.choice(game.legal()))


def test_the_points_wasted_add_up_to_the_score_over_sixteen():
    judged = list(action_costs(solver_for(CLASSIC), CLASSIC, f"KD back {PERFECT}".split()))
    assert [cost.wasted for cost in judged] == [2] + [0] * 17
    assert judged[0].best != "KD"
    assert judged[-1].reachable == 18
