import re

import pytest

from engine import catalog
from engine.knights.descriptor import KNIGHTS
from formats.files import share
from formats.judging.challenge import Challenge
from tests.samples import PERFECT
from tests.tools.test_challenge import TERMS

PUZZLE = Challenge(catalog.newest(KNIGHTS, "classic"), "Cup")


def opened(driver, challenge):
    driver.home.remember(name_asked=False)
    driver.app.open_link(share.encode(challenge.save("Organiser")))
    driver.tick()


def said(driver):
    return " ".join(" ".join(driver.app.description()).split())


def shared_code_enters(driver, brainware, challenge):
    driver.screen.choices()["Copy its code"]()
    code = driver.app.platform.clipboard.text
    ran = brainware("score", code, "--challenge", share.encode(challenge.save()))
    return ran.status == 0 and "Ada" in ran.out


@pytest.mark.parametrize("challenge", [PUZZLE, TERMS])
def test_the_terms_come_first_and_a_reload_keeps_them(driver, challenge):
    opened(driver, challenge)
    for words in ("Cup", challenge.variant.title, "hint disqualifies", "Your name"):
        assert words in said(driver)
    driver.press("enter")
    assert "Type a name" in said(driver)
    driver.press("escape")
    driver.tick(3)
    assert "Organiser" not in driver.app.heading()
    assert Challenge.played_in(share.decode(driver.screen.address())) == challenge


def test_a_knight_entrant_who_cancels_the_name_box_enters_every_try_as_one_guest(driver):
    opened(driver, PUZZLE)
    guest = re.search(r"you enter as (Guest \d+)", said(driver))[1]
    driver.press("escape")
    assert driver.screen.recorder.player(0).name == guest
    driver.type(PERFECT)
    assert "What name shall it bear?" in said(driver)
    driver.press("escape", "r")
    assert not driver.screen.recorder.actions and driver.screen.recorder.player(0).name == guest


def test_a_dungeon_entrant_who_cancels_the_name_box_enters_every_try_as_one_guest(driver):
    opened(driver, TERMS)
    guest = re.search(r"you enter as (Guest \d+)", said(driver))[1]
    driver.button("Cancel")
    for _ in range(2):
        driver.await_reply()
        driver.act(driver.view.legal[0])
        driver.await_reply()
        driver.controls.resign()
        driver.tick()
        assert driver.controls.match.replay().players[1].name == guest
        driver.button("Play again")


def test_a_layouts_address_is_no_challenge(driver):
    driver.app.run_game(KNIGHTS, "b.bx/...x/w.wx/xxxx")
    driver.app.open_link(driver.app.address())
    assert not driver.screen.popups
    driver.screen.recorder.mark_assisted()
    assert Challenge.played_in(driver.screen.recorder.save()) is None


def test_a_knight_entrant_is_asked_once_and_can_send_every_try(driver, brainware):
    opened(driver, PUZZLE)
    driver.command("Ada")
    driver.type(PERFECT[:2])
    driver.app.resume(next(driver.home.autosaves()))
    driver.type(PERFECT[2:])
    assert "send its organizer" in said(driver)
    driver.press("r", "?")
    assert "disqualifies" in said(driver)
    driver.press("escape")
    driver.type(PERFECT)
    driver.press("s")
    assert shared_code_enters(driver, brainware, PUZZLE)


def test_a_hint_that_is_taken_disqualifies(driver):
    opened(driver, PUZZLE)
    driver.command("Ada")
    driver.press("?", "h")
    driver.tick(5)
    driver.type(PERFECT)
    assert "assisted game cannot enter" in said(driver)


def test_a_dungeon_entrant_keeps_the_challenge(driver, brainware):
    opened(driver, TERMS)
    driver.command("Ada")
    driver.menu("Extras", "Opponent", "Easy")
    for again in ("Play again", "Share..."):
        driver.await_reply()
        driver.menu("Extras", "Hint")
        assert "disqualifies" in driver.dialog_text()
        driver.button("Cancel")
        driver.act(driver.view.legal[0])
        driver.await_reply()
        driver.controls.resign()
        driver.tick()
        assert "send its organizer" in driver.dialog_text()
        driver.button(again)
    assert shared_code_enters(driver, brainware, TERMS)
    driver.press("escape")
    driver.screen._starter.ask_new_game()
    driver.button("Play an ordinary game")
    assert driver.controls.match.challenge is None
