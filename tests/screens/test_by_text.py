"""Playing by typed lines alone, and links as they arrive."""

from urllib.parse import quote

import pytest

from formats.files import share
from remake.play.home import Loaded
from remake.shell.events import Pasted
from tests.driver import Driver
from tests.samples import PERFECT, ROOT, dungeon, dungeon_save, knights, write

CODE = share.encode(dungeon("e2e3 e7e6"))
PLACES = {
    "disk": lambda d: d.app.open_disk(booted=True),
    "knight": lambda d: d.app.open_link("knight"),
    "dungeon": lambda d: d.app.open_link("dungeon"),
    "help": lambda d: (d.app.open_link("dungeon"), d.press("f1")),
    "viewer": lambda d: d.app.open_link(f"{CODE}&at=1"),
}


@pytest.mark.parametrize("place", PLACES)
def test_every_choice_is_answered(tmp_path, offline, place):
    def arrive(folder):
        driver = Driver(tmp_path / folder)
        PLACES[place](driver)
        driver.tick()
        return driver

    labels = arrive("first").app.choices()
    assert len(labels) > 3
    assert [label for n, label in enumerate(labels) if not arrive(str(n)).say(label)] == []


def test_a_setting_says_what_it_has_become(os2):
    assert [os2.say(line) for line in ("radar: home", "aids", "aids")] == [
        "You chose HOME.",
        "Aids: off.",
        "Aids: on.",
    ]


@pytest.mark.parametrize("game", ["knight", "dungeon"])
def test_a_typo_gets_an_example_that_works(driver, game):
    driver.app.open_link(game)
    driver.tick()
    answer, before = driver.say("zzz"), driver.screen.progress()
    assert len(answer) < 160
    driver.say(answer.split('"')[1])
    assert driver.screen.progress() != before


def test_the_question_mark_numbers_the_choices_and_esc_and_describe_work(os2):
    assert "; 3, General: Dungeon: Master" in os2.say("?")
    os2.say(str(os2.app.choices().index("Help: About") + 1))
    assert "Seavey" in os2.say("describe")
    os2.say("esc")
    assert "Your weapons" in os2.say("describe")


def test_a_lists_own_numbers_work(driver):
    write(driver.home.replays / "a.replay.json", knights(title="Mine"))
    driver.app.open_disk(booted=True)
    driver.say("run replay")
    driver.await_list()
    driver.say("1")
    assert "Mine" in driver.app.heading()


def test_carrying_on_says_where_the_game_stands(driver):
    driver.app.open_link("knight")
    driver.type(PERFECT[:2])
    driver.app.open_link("knight")
    assert "Black to move" in driver.say("carry on")
    driver.app.speech.clear()
    driver.app.resume(Loaded(dungeon_save("e2e3 d7d6")))
    assert "After 2 actions, you have 0 points" in driver.app.speech[0] and driver.app.speech[0].endswith(
        "Your move."
    )


def test_the_result_is_spoken_before_the_name_is_asked(driver):
    driver.home.remember(name_asked=False)
    driver.app.open_link("knight")
    driver.type(PERFECT[:-2])
    spoken = driver.say(PERFECT[-2:])
    assert spoken.index("Your score is 16") < spoken.index("What name")


ARRIVALS = {
    "daily=2026-12-25.": "Daily 2026-12-25",
    "knight)": "Knight Exchange",
    "dungeon?utm_source=chat": "Dungeon Chess: Player",
    f"{CODE}&view=black.": "Replay",
    f"{CODE}&at=1?utm_source=chat": "Replay",
}


@pytest.mark.parametrize("way", ["clicked", "pasted", "typed", "redirected"])
@pytest.mark.parametrize("fragment", ARRIVALS)
def test_a_link_opens_with_what_a_chat_left_on_it(driver, fragment, way):
    driver.app.open_disk(booted=True)
    link = f"https://example.org/b/#{fragment}"
    if way == "clicked":
        driver.app.open_link(fragment)
    elif way == "typed":
        driver.say(link)
    else:
        driver.send(
            Pasted(link if way == "pasted" else f"https://example.net/?to={quote(quote(link, safe=''))}")
        )
    driver.tick()
    assert (ARRIVALS[fragment] in driver.app.heading(), driver.home.notices) == (True, [])
    if "&" in fragment:
        assert driver.screen.viewpoint == "black" if "view" in fragment else driver.screen.playback.n == 1


@pytest.mark.parametrize("cut", range(20, 40, 3))
def test_a_daily_link_is_found_wherever_a_mail_breaks_it(driver, cut):
    link = "https://example.org/b/#daily=2026-12-25"
    driver.app.open_disk(booted=True)
    driver.send(Pasted(f"> Try it: {link[:cut]}\r\n> {link[cut:]}\r\n> 16 is par"))
    assert "Daily 2026-12-25" in driver.app.heading()


@pytest.mark.parametrize("name", ["mail.eml", "wrapped-twice.txt"])
def test_the_commands_keep_the_moment_of_a_mailed_link(brainware, name):
    path = ROOT / "tests" / "inputs" / name
    assert brainware("verify", path).status == 0
    assert brainware("share", path, "--link", "https://example.org/").out.strip().endswith("&at=5")
