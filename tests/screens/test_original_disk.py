"""The disk and the knights as in the manuals: what is left out, and how they look."""

import pytest

from remake.dos.disk.title import IDLE_FRAMES, TitleScreen
from tests.homes import Home
from tests.samples import PERFECT
from tests.screens.screenshots import check_screenshot


@pytest.fixture
def disk(driver):
    driver.home.remember(name_asked=False)
    driver.app.open_disk(booted=True)
    driver.press("o")
    return driver


def runs(disk):
    return [label for label in disk.app.choices() if label.startswith("Run ")]


def test_o_switches_both_ways_and_is_remembered(disk):
    assert runs(disk) == ["Run Knight Exchange", "Run Dungeon Chess"]
    assert Home(disk.home.folder).settings.original
    disk.click_text("Bring back the remake's extras")
    assert "Run Puzzle Book" in runs(disk)
    assert not Home(disk.home.folder).settings.original


def test_the_marker_leaves_a_feature_that_goes(disk):
    disk.press("o", "down", "o", "enter")
    assert "KNIGHT EXCHANGE" in disk.text()


def test_dos_knows_only_the_two_games(disk):
    disk.press("escape")
    for line in ("dir/w", "help"):
        disk.command(line)
        assert "DUNGEON" in disk.text() and "BOOK" not in disk.text()
    disk.command("fame")
    assert "Bad command" in disk.text()
    disk.command("type editor.txt")
    assert "File not found" in disk.text()


def test_an_idle_title_plays_no_demonstration(disk):
    disk.app.open_disk(booted=False)
    disk.press("x")
    disk.tick(IDLE_FRAMES + 1)
    assert isinstance(disk.screen, TitleScreen)


def test_the_knights_have_no_hint_help_or_other_setup(disk):
    disk.home.remember(knight_setup="free")
    disk.press("enter", "?", "f1")
    assert not disk.screen.popups and not disk.screen.recorder.notes.assisted
    assert list(disk.app.choices()) == ["Take back (costs 1)", "Sound is on", "Quit"]
    disk.press("escape", "r")
    assert (disk.screen.recorder.variant.setup, disk.home.settings.knight_setup) == ("classic", "free")


def test_a_game_in_another_setup_waits_for_the_extras(disk):
    disk.press("o", "enter", "escape", "o", *"aj", "escape", "q", "o", "enter")
    assert (disk.screen.recorder.variant.setup, disk.screen.recorder.actions) == ("classic", [])
    disk.press("escape", "r")
    assert disk.screen.recorder.variant.setup == "classic"


def test_the_ending_offers_nothing_but_another_game(disk):
    disk.press("enter", *PERFECT)
    assert list(disk.app.choices()) == ["Play again", "Back to the disk"]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("menu", []),
        ("knights", ["enter", *"hja"]),
        ("knights-quit", ["enter", *"hj", "escape"]),
        ("knights-solved", ["enter", *PERFECT]),
    ],
)
def test_screenshot(disk, name, keys):
    disk.press(*keys)
    check_screenshot(disk, f"original-{name}")
