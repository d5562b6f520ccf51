"""A day once earned stays earned."""

import os
import random
import time
from datetime import UTC, date, datetime, timedelta, timezone
from functools import cache

import pytest

from engine.knights.descriptor import layout_variant
from remake.play.autosave import Autosaver
from remake.play.library import days
from remake.play.puzzles.collection import daily
from remake.play.puzzles.record import Record
from remake.play.recorder import Notes, Recorder
from tests.homes import Home
from tests.samples import knights, solution, write

pytestmark = pytest.mark.skipif(not hasattr(time, "tzset"), reason="this system cannot change its zone")

# Spelled out, to need no database: New York, London, Lord Howe, Nepal and the two extremes.
ZONES = (
    "EST5EDT,M3.2.0,M11.1.0",
    "GMT0BST,M3.5.0/1,M10.5.0",
    "LHST-10:30LHDT-11,M10.1.0,M4.1.0",
    "NPT-5:45",
    "WEST12",
    "EAST-14",
)
CLOCK_CHANGES = date(2027, 3, 14), date(2027, 3, 28), date(2027, 4, 4), date(2027, 11, 7)


@pytest.fixture
def move_to():
    with pytest.MonkeyPatch.context() as patch:
        yield lambda zone: (patch.setenv("TZ", zone), time.tzset())
    time.tzset()


@cache
def moves(day):
    return " ".join(solution(daily(day).setup))


def solved(day, created):
    return knights(moves(day), daily(day).setup, title=daily(day).name, created=created)


def restored(folder, games, rng):
    """Store the games under any names and stamps, and read them."""
    home = Home(folder)
    for number, game in enumerate(rng.sample(games, len(games))):
        write(path := home.replays / f"{number}.replay.json", game)
        os.utime(path, (stamp := rng.randrange(10**9, 2 * 10**9), stamp))
    record = Record(home.index)
    while not record.is_read:
        record.work()
    return record


@pytest.mark.parametrize("seed", range(8))
def test_no_zone_clock_change_or_order_of_restoring_takes_a_day_away(tmp_path, move_to, seed):
    rng = random.Random(seed)
    week = [CLOCK_CHANGES[seed % 4] + timedelta(n) for n in range(-2, 3)]
    games = []
    for day in week:
        move_to(rng.choice(ZONES))
        hour, minute = rng.choice([(0, 0), (23, 59), (rng.randrange(24), 30)])
        begun = datetime(day.year, day.month, day.day, hour, minute).astimezone()
        as_released = f"{begun.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        games.append(solved(day, rng.choice([begun.isoformat(), as_released])))
        games.append(solved(day, (begun + timedelta(3)).isoformat()))  # a later game spoils nothing
    for number, zone in enumerate(ZONES):
        move_to(zone)
        record = restored(tmp_path / str(number), games, rng)
        assert all(map(record.is_earned, week))
        # Further west, it may be two days earlier.
        assert {record.streak(week[-1] + timedelta(n)) for n in range(-2, 2)} == {len(week)}
        assert record.streak(week[-1] + timedelta(2)) == 0


@pytest.mark.parametrize(
    ("created", "earned"),
    [
        ("2027-01-06T23:59:60-12:00", True),
        ("2027-01-07T00:00:00+14:00", False),
        ("2027-01-07T00:00:00+00:00", False),
        ("2027-01-07t11:59:60z", True),
        ("2027-01-07 11:59:59.5-00:00", True),
        ("2027-01-07T12:00:00Z", False),
        ("2026-01-01T12:00:00+01:00", True),
        ("9999-12-31T23:59:59Z", False),
        (None, False),
    ],
)
def test_a_game_earns_its_day_unless_it_was_begun_later(tmp_path, created, earned):
    day = date(2027, 1, 6)
    assert restored(tmp_path, [solved(day, created)], random.Random(0)).streak(day) == earned


def test_a_puzzle_solved_early_waits_for_its_day(tmp_path):
    day = date(2027, 1, 6)
    record = restored(tmp_path, [solved(day, "2027-01-05T12:00:00+01:00")], random.Random(0))
    assert (record.streak(day - timedelta(1)), record.streak(day)) == (0, 1)


def test_a_new_game_has_the_local_offset_and_an_old_one_is_listed_by_the_local_day(tmp_path, move_to):
    move_to("NPT-5:45")
    recorder = Recorder(layout_variant(daily(CLOCK_CHANGES[0]).setup), Notes(), Autosaver(Home(tmp_path)))
    assert datetime.fromisoformat(recorder.save().created).tzinfo == timezone(timedelta(hours=5, minutes=45))
    assert days.local_day("2027-01-06T19:00:00Z") == date(2027, 1, 7)
    assert days.local_day("0001-01-01T00:00:00Z").year == 1
