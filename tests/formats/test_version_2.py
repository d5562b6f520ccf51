"""Endings, games for two, clocks and referees, in files and in codes."""

import json
import textwrap

import pytest
from jsonschema import Draft202012Validator

from engine.dungeon.descriptor import POPULATED
from engine.dungeon.stalling import is_stalled
from engine.dungeon.view import views_of
from formats.errors import ReplayError
from formats.files import finding, reading, share
from formats.files.replay import SAVE, from_document, to_bytes
from formats.files.schema import json_schema
from formats.files.verifying import verify
from formats.judging.challenge import Challenge
from tests.samples import INPUTS, document_of, dungeon, dungeon_save, knights

TWO = [{"name": "Ada"}, {"name": "Bo"}]
WITH_BOT = [{"name": "Ada"}, {"name": "Computer", "bot": "easy/1", "seed": 7}]
DUEL = {"id": "0123456789abcdef", "by": "message"}
CLOCK = {"seconds": 60, "increment": 0}
REFEREE = {"key": "a" * 64, "table": "1", "signature": "b" * 128}
DODGING = ["b1c3", "b8c6", "c3b1", "c6b8"] * 25
CAPTURE = ["e2e3", "e7e6", "e3e4", "e6e5", "e4e5", "h7h6"]  # the fifth action destroys a circ
AGREED = dungeon(players=TWO, ending="agreed")
CODE, OLD_CODE = share.encode(AGREED), share.encode(dungeon())
SCHEMA = Draft202012Validator(json_schema())


def codes_in(text):
    return [find.link.target for find in finding.finds_in(text) if find.is_sure]


def test_a_file_is_written_in_the_lowest_version_that_fits():
    needless = from_document(document_of(dungeon()) | {"version": 2})
    assert (needless.version, to_bytes(needless)) == (2, to_bytes(dungeon()))
    assert document_of(dungeon().model_copy(update={"ending": "agreed"}))["version"] == 2


@pytest.mark.parametrize(
    ("game", "change", "cause"),
    [
        (dungeon(), {"version": 1, "ending": "agreed"}, 'ending: version 1 .* needs "version": 2'),
        (dungeon(), {"version": 1, "clock": CLOCK}, "clock: version 1"),
        (knights(), {"ending": "agreed"}, "only a game with two sides"),
        (knights(), {"clock": CLOCK}, "only a game with two sides"),
        (dungeon_save(), {"ending": "stalled"}, "never a save"),
        (dungeon_save(), {"referee": REFEREE}, "never a save"),
        (dungeon_save(), {"duel": DUEL}, "neither is a built-in opponent"),
        (dungeon(), {"duel": DUEL}, "names both players"),
        (AGREED, {"duel": DUEL | {"id": "ABC"}}, "duel.id: expected an id of 16"),
        (AGREED, {"referee": REFEREE | {"table": ""}}, "referee.table: expected"),
        (AGREED, {"clock": CLOCK | {"seconds": 0}}, "clock.seconds: expected at least 1"),
        (AGREED, {"ending": "draw"}, "ending: expected"),
    ],
)
def test_the_reader_and_the_schema_refuse_a_field_out_of_place(game, change, cause):
    document = document_of(game) | {"version": 2} | change
    with pytest.raises(ReplayError, match=cause):
        from_document(document)
    assert not SCHEMA.is_valid(document)


def test_an_editors_schema_key_is_ignored():
    path = INPUTS / "with-schema.replay.json"
    assert "$schema" not in document_of(reading.load_verified(path))
    assert from_document(document_of(AGREED) | {"$schema": "x"}) == AGREED
    SCHEMA.validate(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (dungeon("resign:white", ending="agreed"), "claims a draw, but black won"),
        (dungeon(" ".join([*DODGING, "resign:black"]), ending="stalled"), "but white won"),
        (dungeon(players=WITH_BOT, ending="agreed"), "never agrees"),
        (dungeon(ending="time"), "the loser's resignation"),
        (dungeon("", ending="time"), "the loser's resignation"),
    ],
)
def test_an_untrue_ending_is_refused(game, cause):
    with pytest.raises(ReplayError, match=f"ending: .*{cause}"):
        verify(game)


@pytest.mark.parametrize(("actions", "first"), [(DODGING, 100), (CAPTURE + DODGING, 105)])
def test_both_sides_and_the_verifier_know_a_stall_at_the_same_action(actions, first):
    for side in range(2):
        views = list(views_of(POPULATED, actions, side))
        assert next(n for n in range(len(views)) if is_stalled(views[: n + 1])) == first
    verify(dungeon(" ".join(actions[:first]), players=WITH_BOT, ending="stalled"))
    with pytest.raises(ReplayError, match="only after 100 actions without a capture"):
        verify(dungeon(" ".join(actions[: first - 1]), ending="stalled"))


def test_a_code_is_of_version_2_only_if_it_keeps_a_new_field():
    assert share.encode(dungeon(clock=CLOCK, referee=REFEREE)) == OLD_CODE
    turn = dungeon("e2e3", format=SAVE, side="black", players=TWO, duel=DUEL | {"draw_offer": "white"})
    for game in (AGREED, turn):
        assert share.encode(game).startswith("BW2-")
        assert share.decode(share.encode(game)) == game


@pytest.mark.parametrize("code", [CODE.replace("BW2", "BW1", 1), OLD_CODE.replace("BW1", "BW2", 1)])
def test_a_code_with_the_wrong_version_is_refused(code):
    with pytest.raises(ReplayError, match="this share code"):
        share.decode(code)


@pytest.mark.parametrize("gap", ["\n", "\r\n> ", "-\n", " "])
def test_a_code_is_found_however_it_is_wrapped(gap):
    for width in range(2 if "-" not in gap else 4, 30):
        wrapped = gap.join(textwrap.wrap(CODE.lower(), width, break_on_hyphens=False))
        assert codes_in(f"A draw: \u201c{wrapped}\u201d, then {OLD_CODE}") == [CODE, OLD_CODE]


def test_codes_that_touch_are_told_apart():
    other = share.encode(dungeon("", ending="agreed"))
    assert codes_in(OLD_CODE + CODE + other + share.encode(knights()))[:3] == [OLD_CODE, CODE, other]


def test_a_line_may_break_where_a_code_happens_to_hold_a_start():
    codes = (share.encode(dungeon(ending="agreed", title=str(n**5))) for n in range(100_000))
    code = next(code for code in codes if "BW2" in code[4:-1])
    assert codes_in("BW2-" + code[4:].replace("BW2", "BW2-\n")) == [code]


def test_many_damaged_codes_are_not_each_read_to_the_end(monkeypatch):
    read = []
    monkeypatch.setattr(share, "words_in_code", lambda words: read.extend(words) or 0)
    finding.finds_in(f"{CODE[:-3]} " * 500)
    assert 500 <= len(read) <= 500 * 10


def test_a_blank_game_for_two_is_no_challenge():
    save = dungeon("", format=SAVE, side="white", players=TWO, duel=DUEL, title="Ours", assisted=False)
    assert Challenge.played_in(save) is None
    with pytest.raises(ReplayError, match="against a built-in opponent"):
        Challenge.of(save)
