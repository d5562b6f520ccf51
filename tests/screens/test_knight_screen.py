import wave
from array import array
from itertools import pairwise

import pytest
import pyxel

from engine.knights.descriptor import KNIGHTS
from formats.files.reading import load_verified
from remake.dos.knights.board import corner_of
from remake.shell import speaker
from remake.shell.events import Key
from tests.samples import PERFECT, STUCK, write


@pytest.fixture
def game(driver):
    driver.app.open_disk(booted=True)
    driver.app.run_game(KNIGHTS)
    return driver


def actions(game):
    return game.screen.recorder.actions


def only_replay(game):
    (path,) = game.home.replays.iterdir()
    return load_verified(path)


def test_letters_in_either_case_make_moves(game):
    assert "White to move" in game.text()
    game.type("pGAj")
    assert actions(game) == ["PG", "AJ"]


def test_an_illegal_move_is_refused_with_a_beep_and_a_reason(game):
    game.type("hg")
    assert (actions(game), game.app.tunes[-1]) == ([], speaker.ERROR)
    assert "H to G is not a knight's" in game.text()


def test_backspace_takes_back_for_a_point_but_clears_a_lone_letter_for_free(game):
    game.type("hjagj")
    game.press("backspace")
    game.send(Key("backspace", held=True))
    assert "Score 2" in game.text()
    game.press("backspace", "backspace", "backspace")
    assert actions(game) == ["HJ", "AG", "back", "back"]


def test_s_toggles_the_sound(game):
    game.type("shj")
    assert (game.app.tunes, "Sound is off" in game.text()) == ([], True)
    game.type("Sag")
    assert game.app.tunes[-1] == speaker.MOVE


def test_escape_offers_a_restart_which_keeps_the_replay(game):
    game.type("hj")
    game.press("escape", "escape")
    assert actions(game) == ["HJ"]
    game.press("escape", "r")
    assert (actions(game), only_replay(game).actions) == ([], ["HJ"])


def test_the_free_setup_and_the_players_name(game):
    game.press("escape", "o", "escape", "n", *"Ada", "enter", *"agcj", "escape", "k")
    replay = only_replay(game)
    assert (replay.setup, replay.actions, replay.players[0].name) == ("free", ["AG", "CJ"], "Ada")


def test_the_mouse(game):
    for letter in "KKPHJ":
        game.click_cell(*corner_of(letter))
    game.click_text("BACKSPACE")
    assert actions(game) == ["HJ", "back"]


def test_being_stuck_is_said(game):
    game.type(STUCK)
    assert "No white knight can move" in game.text()


def test_the_ending_compares_the_score_and_says_where_the_replay_is(game):
    game.type(PERFECT)
    assert "nobody can beat" in game.text()
    assert "32" in game.text()
    assert game.app.tunes[-1] == speaker.VICTORY
    assert game.announced == [f"The replay is {next(game.home.replays.iterdir())}"]
    assert (only_replay(game).result.score, only_replay(game).assisted) == (16, None)
    game.press("w")
    assert game.screen.playback.length == 16
    game.press("escape", "r")
    assert actions(game) == []


def test_a_hint_shows_the_best_action_and_marks_the_game(game):
    game.type("kd?")
    assert "marks this game as assisted" in game.text()
    game.press("escape")
    assert not next(game.home.autosaves()).replay.assisted
    game.type("?h?")
    assert not game.screen.popups
    assert "Take a move back" in game.text()
    assert next(game.home.autosaves()).replay.assisted


def test_a_game_is_offered_again(game):
    game.press(*"hj", "escape", "q", "enter")
    assert "unfinished" in game.text()
    game.press("enter", *"ag")
    assert [saved.replay.actions for saved in game.home.autosaves()] == [["HJ", "AG"]]


def test_with_an_unwritable_folder_the_game_is_still_played_to_its_end(game):
    write(game.home.folder, b"a file where the folder should be")
    game.type(PERFECT[:2])
    assert "could not be saved" in game.text()
    game.type(PERFECT[2:])
    game.home.folder.unlink()
    game.press("t")
    assert only_replay(game).result.score == 16


def test_settings_that_cannot_be_saved_are_mentioned_only_if_the_player_changed_one(game):
    game.home.settings = game.home.settings.model_copy(update={"name_asked": False})
    write(game.home.folder, b"a file where the folder should be")
    game.type(PERFECT)
    assert game.text().index("Solved!") < game.text().index("first record") and "settings" not in game.text()
    game.command("Ada")
    assert "The settings could not be saved" in game.text()


def test_the_error_beep_is_800_hertz_for_a_quarter_second(tmp_path):
    sound = pyxel.Sound()
    sound.mml(speaker.mml(speaker.ERROR))
    sound.save(str(tmp_path / "beep"), 0.2)
    with wave.open(str(tmp_path / "beep.wav")) as recording:
        samples, rate = array("h", recording.readframes(-1)), recording.getframerate()
    rises = [index for index, (a, b) in enumerate(pairwise(samples)) if a < 0 <= b][5:]
    assert rate * (len(rises) - 1) / (rises[-1] - rises[0]) == pytest.approx(800, abs=2)
    assert sound.total_sec() == pytest.approx(0.25, abs=0.005)


def test_every_tune_lasts_as_long_as_it_should():
    for tune in (
        value for name, value in vars(speaker).items() if name.isupper() and not name.startswith("_")
    ):
        sound = pyxel.Sound()
        sound.mml(speaker.mml(tune))
        assert sound.total_sec() == pytest.approx(sum(length for _, length in tune) / 1000, abs=0.03)


def test_the_quit_box_tells_the_truth_after_a_failed_save_and_tries_again(game):
    write(game.home.saves, b"a file where the folder should be")
    game.press(*"hj", "enter", "escape")
    assert "could not be saved" in game.text()
    assert "offered again" not in game.text()
    game.home.saves.unlink()
    game.press("q")
    assert next(game.home.autosaves()).replay.actions == ["HJ"]


def test_the_lowest_score_is_told_only_once_it_is_solved(driver):
    driver.app.run_game(KNIGHTS)
    assert "The staff's      16" in driver.text() and "Lowest" not in driver.text()
    driver.press(*PERFECT)
    driver.screen.popups.clear()
    assert "Lowest possible  16" in driver.text()


def test_being_stuck_names_the_colour_an_error_goes_at_the_next_key_and_f1_helps(driver):
    driver.app.run_game(KNIGHTS)
    driver.press("d")
    assert "no knight on D" in driver.text()
    driver.press("h")
    assert "no knight on D" not in driver.text()
    driver.press("backspace", *STUCK)
    assert "No white knight can move." in driver.text()
    driver.press("f1")
    assert "Take a move back, for a point" in driver.text()
