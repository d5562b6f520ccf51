"""The hub's protocol, against a real hub."""

import json
from urllib.request import ProxyHandler, build_opener

import pytest

from formats.files.links import ID_DIGITS
from formats.files.replay import from_document
from formats.files.verifying import verify
from formats.judging import signatures
from tests.hub.clients import Client, play, seated


def ending_of(client):
    end, replay = client.until("end"), from_document(client.hear()["replay"])
    verify(replay)
    signatures.check(replay, client.hub.key)
    assert (end["outcome"], end.get("ending")) == (replay.result.outcome, replay.ending)
    assert replay.referee.table == client.table
    return replay


def test_the_key_is_published(hub):
    assert json.load(build_opener(ProxyHandler({})).open(hub.url + "referee")) == {"key": hub.key}


def test_a_table_is_opened_joined_and_played_to_a_signed_replay(hub):
    ann, bo = Client(hub, "Ann"), Client(hub, "Bo")
    table = ann.open(side="black")["table"]
    assert len(table) == ID_DIGITS
    assert ann.open() == {"type": "table", "table": table, "side": "black", "waiting": True}
    assert bo.sit(table, bot="easy/2") == {"type": "table", "table": table, "side": "white", "waiting": False}
    assert ann.hear() == {"type": "other", "name": "Bo", "bot": "easy/2", "present": True}
    assert bo.hear() == {"type": "other", "name": "Ann", "present": True}
    own, bots = ann.hear(), bo.hear()
    assert (own["game"], own["n"], own["over"], own["bot"]) == (table, 0, False, "easy/2")
    assert own["seed"] != bots["seed"] and "bot" not in bots
    play(bo, ann, "e2e3 resign:black")
    replay = ending_of(ann)
    assert replay == ending_of(bo) and replay.created
    assert [(player.name, player.seed) for player in replay.players] == [("Bo", bots["seed"]), ("Ann", None)]


def test_a_third_is_refused_until_the_end_and_then_gets_only_the_replay(hub):
    white, black = seated(hub)
    third = Client(hub)
    assert third.sit(white.table)["final"] and third.rest() == []
    play(white, black, "resign:white")
    third.connect()
    assert third.sit(white.table)["replay"]["actions"] == ["resign:white"] and third.rest() == []
    assert "no such table" in Client(hub).sit("ab" * 12)["reason"]


def test_a_later_connection_takes_the_seat_and_the_other_side_hears_who_is_there(hub):
    white, black = seated(hub)
    play(white, black, "e2e3 e7e6")
    later = Client(hub, "Renamed", white.secret.upper())
    later.sit(white.table, have=2)
    assert [later.hear()["type"], later.hear()["n"], later.hear()["n"]] == ["other", 2, 2]
    assert [message["final"] for message in white.rest()] == [True]
    later.send("leave")
    assert black.hear() == {"type": "other", "name": "Ann", "present": False}
    assert "more views" in later.rejoin(have=4)["reason"]
    later.rejoin()
    assert black.hear()["present"]


def test_a_repeat_is_ignored_and_a_guess_at_the_other_sides_action_tells_nothing(hub):
    white, black = seated(hub)
    play(white, black, "e2e3")
    for guess in ("e2e3", "d2d3"):
        black.send("action", n=0, action=guess)
    right, wrong = black.hear(), black.hear()
    assert right == wrong and not right["final"]
    white.send("action", n=0, action="e2e3")
    white.send("action", n=1, action="d2d3")
    assert white.hear()["reason"] == "it is black's move"
    white.send("action", action="d2d3")
    assert "its n" in white.hear()["reason"]


def test_an_offer_stands_through_a_rejoin_and_lapses_when_the_other_side_acts(hub):
    white, black = seated(hub)
    white.send("draw", n=0, kind="offer")
    black.until("draw", kind="offer")
    play(white, black, "e2e3")
    black.rejoin()
    black.until("draw", n=1, kind="offer")
    play(white, black, "e7e6", 1)
    for n, kind, reason in ((2, "accept", "no offer"), (1, "offer", "moved on"), (2, "claim", "only after")):
        black.send("draw", n=n, kind=kind)
        assert reason in black.hear()["reason"]
    black.send("draw", n=2, kind="offer")
    white.until("draw")
    black.rejoin()
    white.send("draw", n=2, kind="accept")
    assert "no offer" in white.until("refusal")["reason"]
    black.send("draw", n=2, kind="offer")
    white.until("draw")
    white.send("draw", n=2, kind="accept")
    assert ending_of(white).ending == ending_of(black).ending == "agreed"


def test_a_stalled_game_can_be_claimed(hub):
    white, black = seated(hub)
    play(white, black, "e2e3 e7e6 e3e2 e6e7 " * 25)
    black.send("draw", n=100, kind="claim")
    assert ending_of(white).ending == "stalled"


def test_a_rematch_swaps_the_colours_and_keeps_the_terms(hub):
    clock = {"seconds": 600, "increment": 1}
    white, black = seated(hub, clock=clock)
    white.send("rematch")
    assert "must wait" in white.hear()["reason"]
    play(white, black, "resign:white")
    white.send("rematch")
    assert black.until("rematch") == {"type": "rematch"}
    black.send("rematch")
    table = white.until("rematch")["table"]
    black.rejoin()
    assert black.until("rematch")["table"] == table != white.table
    white.until("other", present=True)
    assert (white.sit(table)["side"], white.until("start")["clock"]) == ("black", clock)
    assert Client(hub).sit(table)["final"]


def test_the_table_takes_the_newest_rules_that_both_know(hub):
    ann, old = Client(hub), Client(hub)
    old.sit(ann.open(setup="empty")["table"], rules=1)
    assert ann.until("start")["rules"] == old.until("start")["rules"] == 1
    white, _ = seated(hub, setup="empty")
    assert "upgrade" in white.rejoin(rules=1)["reason"]


def test_clocks_start_after_a_turn_each_and_a_turn_earns_the_increment(hub):
    white, black = seated(hub, clock={"seconds": 600, "increment": 300})
    assert play(white, black, "e2e3 e7e6")["clock"] == {"white": 600_000, "black": 600_000}
    clock = play(white, black, "e3e4", 2)["clock"]
    assert 600_000 < clock["white"] <= 900_000 and clock["black"] == 600_000


def test_the_side_whose_time_runs_out_resigns(hub):
    white, black = seated(hub, clock={"seconds": 1, "increment": 0})
    play(white, black, "e2e3 e7e6")
    assert black.until("view", n=3)["clock"] == {"white": 0, "black": 1000}
    replay = ending_of(black)
    assert (replay.actions[-1], replay.ending, replay.clock.seconds) == ("resign:white", "time", 1)


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        ("{", "line 1"),
        (b"{}", "text frame"),
        ('{"type": "action", "n": 0, "action": "e2e3"}', "sit at one first"),
        ('{"type": "open", "protocol": 2}', "upgrade"),
        ('{"type": "sit", "protocol": 1, "secret": "ab", "name": "", "table": "ab"}', "secret"),
        (
            '{"type": "open", "protocol": 1, "secret": "%s", "name": "", "setup": "x", "side": "white"}'
            % ("0" * 32),
            "setups",
        ),
        (" " * 17_000, "at most 16,384 bytes"),
    ],
    ids=range(7),
)
def test_a_bad_message_gets_a_final_refusal_that_names_the_cause(hub, frame, reason):
    client = Client(hub)
    client.socket.send(frame)
    (refusal,) = client.rest()
    assert refusal["final"] and reason in refusal["reason"]
