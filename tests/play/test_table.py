"""The table checks who acts, whatever sits at it."""

import pytest

from engine.dungeon.descriptor import POPULATED
from engine.game import ActionError
from remake.play.players.seats import Seat
from remake.play.recorder import Notes, Recorder
from remake.play.table import Table

TRESPASSES = [
    ("e2e3", "it is white's move"),
    ("e7e6", "it is white's move"),
    ("resign:white", "your own side"),
]


class Insistent(Seat):
    def __init__(self, action):
        super().__init__()
        self.action = action

    def answer(self, wait):
        return self.action


@pytest.mark.parametrize(("action", "reason"), TRESPASSES)
def test_a_side_cannot_act_for_the_other(action, reason):
    table = Table(Recorder(POPULATED, Notes()), [Seat(), Seat()])
    with pytest.raises(ActionError, match=reason):
        table.act(1, action)
    assert table.recorder.actions == []


@pytest.mark.parametrize(("action", "reason"), TRESPASSES)
def test_a_seat_that_answers_for_the_other_side_forfeits(action, reason):
    table = Table(Recorder(POPULATED, Notes()), [Seat(), Insistent(action)])
    table.poll()
    assert (table.recorder.actions, reason in table.forfeit.reason) == (["resign:black"], True)


def test_a_stopped_game_takes_no_action():
    table = Table(Recorder(POPULATED, Notes()), [Seat(), Seat()])
    table.stop()
    with pytest.raises(ActionError, match="over"):
        table.act(0, "e2e3")
