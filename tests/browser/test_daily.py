"""The daily puzzle goes by the visitor's calendar."""

from datetime import datetime, timedelta, timezone

import pytest

from formats.files.reading import load_verified
from remake.play.puzzles.collection import daily
from tests.samples import solution


# These zones are 25 hours apart, so at any time the date in one of them is not UTC's.
@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Kiritimati", 14), ("Pacific/Pago_Pago", -11)])
def test_the_puzzle_and_the_streak_follow_the_local_date(visit, tmp_path, zone, hours):
    day = datetime.now(timezone(timedelta(hours=hours))).date()
    tab = visit(timezone_id=zone).open("daily")
    tab.until("location.hash === it", "#daily")
    for action in solution(daily(day).setup):
        tab.type(action)
    tab.hears("Solved!")
    tab.reload()
    tab.hears("Streak: 1 day")
    tab.choose("Share your result")
    tab.choose("whole game")
    created = load_verified(tab.download(tmp_path, lambda: tab.choose("replay file"))).created
    assert created.startswith(str(day)) and created.endswith(f"{hours:+}:00")
