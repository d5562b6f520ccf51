"""Real browsers, and a real window, at a real hub that serves the site."""

import pytest

from engine.dungeon.descriptor import DUNGEON
from formats.files.reading import load_verified
from tests.browser.visitor import Visitor, chromium, phone
from tests.hub.running import RunningHub
from tests.system.test_window import GREEN, YELLOW, click_until_ribbon, replay_in
from tests.system.xwindow import window

HIDE = """Object.defineProperty(document, "hidden", { value: true });
window.requestAnimationFrame = () => 0;
document.dispatchEvent(new Event("visibilitychange"));"""


@pytest.fixture(scope="module")
def browser(built):
    with chromium(whole=True) as browser:
        yield browser


@pytest.fixture
def hub(built, tmp_path):
    with RunningHub(tmp_path / "hub", "--site", built / "site") as hub:
        yield hub


@pytest.fixture
def visitor(browser, hub):
    visitors = []

    def new(**device):
        visitors.append(Visitor(browser, hub.url, **device))
        return visitors[-1]

    yield new
    for each in visitors:
        each.context.close()
    assert [each.errors for each in visitors] == [[]] * len(visitors)


def answer(tab, line, reply):
    tab.forget()
    tab.type(line)
    tab.hears(reply)


def move(mover, other, action):
    other.forget()
    answer(mover, action, "Your circ moved")
    other.hears("Your move.")


def test_a_laptop_and_a_phone_finish_a_timed_game_through_a_reload_and_a_killed_hub(
    visitor, hub, brainware, tmp_path
):
    white = visitor().open("dungeon")
    answer(white, "Open a Table", "Your name")
    white.type("5 min")
    answer(white, "Ann", "Send your friend this link")
    white.until("location.hash.startsWith('#table=')")
    fragment = white.page.evaluate("location.hash.slice(1)")
    assert hub.url + "#" + fragment in white.heard()

    black = visitor(**phone(360, 640)).open(fragment)
    black.hears("You are invited")
    answer(black, "Bob", "Ann is here.")
    white.hears("Bob is here.")
    move(white, black, "e2e3")
    move(black, white, "e7e6")

    black.reload().hears("Ann is here.")
    hub.kill()
    white.hears("The link has dropped")
    hub.start()
    move(white, black, "d2d3")
    assert "Clocks: you " in black.page.text_content("#dock")

    white.page.evaluate(HIDE)
    answer(black, "d7d6", "Your circ moved")
    white.until("document.title.startsWith('Your move! ')")

    answer(black, "Resign", "Give this game up")
    answer(black, "Resign", "You lose.")
    white.hears("You win!")
    paths = [tab.replay(tmp_path / name) for name, tab in (("white", white), ("black", black))]
    assert brainware("verify", *paths, "--referee", hub.key).status == 0
    first, second = map(load_verified, paths)
    assert (first, first.clock.seconds, first.actions) == (
        second,
        300,
        ["e2e3", "e7e6", "d2d3", "d7d6", "resign:black"],
    )


def test_a_desktop_window_finishes_a_game_against_a_browser(visitor, hub, brainware, driver, tmp_path):
    driver.app.run_game(DUNGEON, "populated")  # a windowless twin says where the rooms are
    with window("host", "--hub", hub.url, "--name", "Ann", home=tmp_path / "desktop") as real:
        black = visitor().open(real.process.stdout.readline().split("#")[-1].strip())
        black.hears("You are invited")
        answer(black, "Bob", "Ann is here.")
        black.forget()
        click_until_ribbon(real, *driver.room("e2"), YELLOW)
        click_until_ribbon(real, *driver.room("e3"), GREEN)
        real.press("F10", "o")
        black.hears("Your move.")
        answer(black, "Resign", "Give this game up")
        answer(black, "Resign", "You lose.")
        path = replay_in(tmp_path / "desktop")
    assert brainware("verify", path, "--referee", hub.key).status == 0
    assert load_verified(path).actions == ["e2e3", "resign:black"]
