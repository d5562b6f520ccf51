"""A ghost never contradicts what its player knows."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from engine.coach.census import Census
from engine.dungeon.descriptor import EMPTY_2, POPULATED
from engine.dungeon.geometry import BIT, KINDS, ROOM_NUMBERS, TRIG
from engine.dungeon.traces import ghosts
from engine.dungeon.view import views_of
from formats.files.reading import load_verified
from tests.samples import random_game

MISLEADING = load_verified(Path(__file__).parents[1] / "inputs" / "aids.replay.json")


def totals(view, side):
    return tuple(map(sum, zip(view.active[side], view.reserve[side], strict=True)))


def all_active(view, side):
    """Return the view as it would be had the whole of a side's reserve entered unseen."""
    active, reserve = list(view.active), list(view.reserve)
    active[side], reserve[side] = totals(view, side), (0,) * len(KINDS)
    return replace(view, active=tuple(active), reserve=tuple(reserve))


@pytest.mark.parametrize("radar", ["off", "home", "full"])
@pytest.mark.parametrize("variant", [POPULATED, EMPTY_2], ids=lambda variant: variant.setup)
def test_no_ghost_is_in_a_lit_room_or_one_too_many(variant, radar):
    at_the_limit = 0
    for seed in range(4):
        side, enemy = seed % 2, 1 - seed % 2
        views = list(views_of(variant, random_game(variant, seed, 120).actions, side))
        census, twins = Census(variant, side), [all_active(view, enemy) for view in views]
        for n, view in enumerate(views, 1):
            known = view.active[enemy] if radar == "full" else totals(census.reckon(view), enemy)
            found = ghosts(views[:n], side, enemy_radar=radar == "full")
            assert not any(view.lit & BIT[room] for room in found)
            shown = Counter([*view.armies[enemy].values(), *(ghost.kind for ghost in found.values())])
            assert all(shown[kind] <= known[kind - 1] for kind in KINDS)
            at_the_limit += any(shown[ghost.kind] == known[ghost.kind - 1] for ghost in found.values())
            if radar != "full":
                assert found == ghosts(twins[:n], side, enemy_radar=False)
    assert at_the_limit > 10


def test_the_ghosts_of_a_game_that_misled():
    views = list(views_of(POPULATED, MISLEADING.actions, 0))
    assert ROOM_NUMBERS["c8"] not in ghosts(views[:23], 0, enemy_radar=True)
    assert [ghost.kind for ghost in ghosts(views[:25], 0, enemy_radar=True).values()].count(TRIG) in (1, 2)
