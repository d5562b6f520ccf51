from dataclasses import replace
from itertools import pairwise

import pytest

from engine.dungeon.descriptor import EMPTY_2, POPULATED
from engine.dungeon.geometry import CIRC, ROOM_NUMBERS
from engine.dungeon.narration import Subject, describe, narrate
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import actor, view_of, views_of
from tests.samples import after, random_game


def told(position, action, enemy_radar=True):
    game = DungeonChess.from_position(position, EMPTY_2)
    later = after(game, action)
    views = view_of(game, 0), view_of(later, 0, 1, action if actor(later, action) == 0 else None)
    return " ".join(report.words for report in narrate(*views, 0, enemy_radar=enemy_radar))


@pytest.mark.parametrize(
    ("position", "action", "words"),
    [
        ("7r/8/8/8/8/8/a7/C7 - w 0 0", "a1a2", "Your circ moved from a1 to a2. You destroyed an arc in a2."),
        ("7r/8/8/8/8/8/8/s7 C w 0 0", "C@a1", "Your circ entered at a1. You destroyed a star in a1."),
        (
            "8/C7/8/8/8/8/8/7r - w 0 0",
            "a7a8",
            "Your circ moved from a7 to a8. Your circ is hibernating in a8.",
        ),
        ("7r/8/8/8/8/8/8/R7 - w 0 0", "a1h1", "Your rect moved from a1 to h1. You see an enemy rect in h8."),
        (
            "c7/8/8/8/8/8/8/R7 - w 0 0",
            "a1b1",
            "Your rect moved from a1 to b1. You lose sight of the circ in a8.",
        ),
        ("c7/8/8/8/8/8/8/R7 - b 0 0", "a8b8", "An enemy circ moved from a8 into the dark."),
        (
            "8/8/8/8/8/8/c7/R7 - b 0 0",
            "a2b1",
            "An enemy circ moved from a2 into the dark. An enemy circ is hibernating on your home row.",
        ),
        ("1c6/8/8/8/8/8/8/R7 - b 0 0", "b8a7", "An enemy circ arrived in a7."),
        ("1c6/8/8/8/8/8/8/R7 - b 0 0", "b8b7", "The enemy acted in the dark."),
        ("8/8/8/8/8/1a6/8/S6C - b 0 0", "b3a1", "You lost a star in a1. The attacker is out of sight."),
        ("8/8/8/8/8/8/8/R1c5 - b 0 8", "c1=S", "An enemy circ in c1 became a star."),
        ("8/8/8/8/8/8/8/C1c5 - b 0 8", "c1=T", "An enemy circ on your home row became a trig."),
        ("8/8/8/8/8/8/8/C7 a b 0 0", "A@a8", "An enemy arc entered out of sight."),
        ("r7/8/8/8/8/8/8/C7 - w 0 0", "resign:black", "The enemy resigned."),
        ("r7/8/8/8/8/8/8/C7 - b 0 0", "resign:black", "The enemy resigned."),
    ],
)
def test_what_white_is_told(position, action, words):
    assert told(position, action) == words


def test_without_radar_a_drop_or_morph_in_the_dark_is_not_named():
    assert told("8/8/8/8/8/8/8/C7 a b 0 0", "A@a8", False) == "The enemy acted in the dark."
    assert told("8/8/8/8/8/8/8/C1c5 - b 0 8", "c1=T", False) == "An enemy circ on your home row morphed."


@pytest.mark.parametrize("variant", [POPULATED, EMPTY_2], ids=lambda variant: variant.setup)
def test_every_action_is_reported_and_hidden_counts_are_never_read(variant):
    views = list(views_of(variant, random_game(variant, 4, 400).actions, 1))
    blanked = [replace(view, active=None, reserve=None) for view in views]
    for n in range(1, len(views)):
        reports = narrate(views[n - 1], views[n], 1, enemy_radar=False)
        assert reports
        assert reports == narrate(blanked[n - 1], blanked[n], 1, enemy_radar=False)


@pytest.mark.parametrize("side", [0, 1])
def test_a_named_subject_is_never_called_you(side):
    views = list(views_of(POPULATED, random_game(POPULATED, 1, 400).actions, side))
    subject = Subject.named(side)
    told = (narrate(*pair, side, enemy_radar=True, subject=subject) for pair in pairwise(views))
    words = " ".join(report.words for reports in told for report in reports)
    assert "you" not in words.lower()
    assert all(
        subject.name + rest in words for rest in ("'s circ moved", " sees an", " loses sight", " lost a")
    )


def test_a_revealed_army_takes_the_place_of_what_is_in_sight():
    view = next(views_of(POPULATED, [], 0))
    role, own, _enemy, _empty, points = describe(view, 0, day=True)
    lifted = "The fog has lifted. The enemy's weapons: circ in a7."
    assert describe(view, 0, day=True, revealed={ROOM_NUMBERS["a7"]: CIRC}) == [role, own, lifted, points]
