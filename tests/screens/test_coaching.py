import json

import pytest

from engine.coach.review import MAX_ACTIONS
from engine.dungeon.geometry import SIDES
from tests.engine.test_coach import STAR_LEFT, mistakes
from tests.samples import dungeon, long_dungeon_game, write


def finish(driver):
    for _ in range(5000):
        if not driver.screen._working:
            return
        driver.tick()
    pytest.fail("the work never ended")


def take_hint(driver):
    is_first = not driver.controls.match.is_assisted()
    driver.menu("Extras", "Hint")
    if is_first:
        driver.button("Take the hint anyway")
    finish(driver)


def test_the_coach_can_be_cancelled_and_leads_to_each_mistake(driver):
    driver.app.watch(dungeon(" ".join(STAR_LEFT)), at=0)
    driver.press("c", "escape")
    driver.tick()
    assert driver.window is driver.screen.window
    for place, mistake in enumerate(mistakes(STAR_LEFT), 1):
        driver.menu("Analysis", "Coach...")
        finish(driver)
        driver.press(str(place))
        assert (driver.screen.playback.n, driver.screen.viewpoint) == (mistake.n - 1, SIDES[mistake.side])
        assert mistake.words in driver.screen.focus_words()


def test_the_command_names_the_same_mistakes(brainware, tmp_path):
    path = write(tmp_path / "game.json", dungeon(" ".join(STAR_LEFT)))
    listed = json.loads(brainware("analyse", path, "--coach", "--json").out)["mistakes"]
    assert [(each["n"], each["side"], each["action"], each["better"]) for each in listed] == [
        (each.n, SIDES[each.side], each.action, each.better) for each in mistakes(STAR_LEFT)
    ]
    assert "hard prefers c8g4" in brainware("analyse", path, "--coach").out


@pytest.mark.parametrize("setup", ["Populated", "Empty"])
@pytest.mark.parametrize("radar", ["off", "Full"])
def test_a_hint_is_shown_but_not_played_and_marks_the_game(os2, setup, radar):
    os2.menu("General", "New Game", setup)
    os2.menu("General", "RADAR", radar)
    take_hint(os2)
    assert (os2.view.n, os2.controls.remark[:5]) == (0, "Hint:")
    os2.menu("Official")
    save = next(os2.home.autosaves()).replay
    assert (len(save.actions), save.assisted) == (1, True)


def test_the_viewer_says_a_drop_in_words_but_not_to_the_side_that_missed_it(driver):
    driver.app.watch(dungeon("C@d1", "empty"), at=1)
    assert "White's circ entered at d1." in driver.screen.focus_words()
    shown = []
    for drop in ("C@d1", "C@e1"):
        driver.app.watch(dungeon(drop, "empty"), at=1, viewpoint="black")
        shown.append((hash(driver.pixels()), driver.screen.description()))
    assert shown[0] == shown[1]


def test_f1_opens_help_on_the_viewer(driver):
    driver.app.watch(dungeon())
    driver.press("f1")
    assert "a row for each turn" in " ".join(driver.screen.description())


def test_a_game_too_long_for_the_coach_is_refused_in_words(driver, brainware, tmp_path):
    game = long_dungeon_game(MAX_ACTIONS + 1)
    words = "coach judges games of up to 1,000 actions, and this one has 1,001"
    ran = brainware("analyse", write(tmp_path / "game.json", game), "--coach")
    assert (ran.status, words in ran.err) == (1, True)
    driver.app.watch(game, at=0)
    driver.menu("Analysis", "Coach...")
    assert words in driver.dialog_text()
