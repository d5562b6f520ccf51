"""Random events, in seeded runs of 10,000: with our additions, and as in the manuals."""

import errno
import random
from itertools import cycle

import pytest

from engine.dungeon.descriptor import DUNGEON
from engine.knights.descriptor import KNIGHTS
from engine.knights.layout import EXAMPLE
from formats.files.reading import load_verified
from remake.dos.knights.book import BookScreen
from remake.dos.knights.screen import KnightScreen
from remake.os2.dungeon.game import file_menu
from remake.os2.dungeon.game.screen import DungeonScreen
from remake.os2.dungeon.tutorial.screen import TutorialScreen
from remake.os2.pm.files import FileDialog
from remake.shell import canvas
from remake.shell.events import Key, Mouse, Pasted, Typed
from tests.driver import dropped
from tests.samples import DEMOS

NAMES = """enter enter enter escape up down left right tab backspace delete home end pageup pagedown
f1 f3 f4 f6 f10 f10 alt"""
# Chance alone seldom leads to these.
OUT_OF_THE_WAY = [
    lambda driver: driver.app.open(BookScreen(driver.app)),
    lambda driver: driver.app.open_link("daily=2027-01-31"),
]


def random_events(rng, driver):
    screen, roll = driver.screen, rng.random()
    x, y = rng.randrange(-5, 645), rng.randrange(-5, 485)
    if roll < 0.002:
        return [dropped(rng.choice([*sorted(DEMOS.iterdir()), DEMOS / "gone"]))]
    if roll < 0.01:
        line = rng.choice([*driver.app.choices(), "", "e2e3", "h j", "騎", "resign"])
        return [rng.choice([Typed, Typed, Pasted])(line)]
    if roll < 0.2 and isinstance(screen, KnightScreen) and (legal := screen.recorder.game.legal()):
        return [Key("backspace")] if (action := rng.choice(legal)) == "back" else list(map(Key, action))
    if (
        roll < 0.2
        and isinstance(screen, DungeonScreen | TutorialScreen)
        and driver.window is screen.window
        and driver.controls.match
    ):
        moves = [action for action in driver.view.legal if action.isalnum()] or ["a1a1"]
        origin, target = driver.room((move := rng.choice(moves))[:2]), driver.room(move[2:])
        return [
            Mouse("down", *origin),
            Mouse("down", *target),
            Mouse("double", *target),
            Mouse("up", *target),
        ]
    if roll < 0.4:
        return [Mouse("down", x, y), Mouse("up", x, y)]
    if roll < 0.55:
        return [Mouse(rng.choice(["down", "double", "up", "move", "wheel-up", "wheel-down"]), x, y)]
    name = rng.choice(NAMES.split() if roll < 0.8 else "abcdefggghijklmnopqrstuvwxyzAZ019 ?+-.:*[\\ßİ騎")
    return [Key(name, alt=rng.random() < 0.1, shift=rng.random() < 0.1)]


def check_what_a_host_asks(driver, rng):
    app = driver.app
    assert app.heading() and app.description() and app.choices()
    assert all(part.overlap(app.area()) == part for part in app.closeups())
    assert set(app.screens[-1].next_step().choices) <= set(app.choices())
    app.address()
    app.draw(driver.canvas)
    drawn = canvas.pixels(driver.canvas)
    driver.tick(rng.choice([1, 16, 50]))
    if app.screens and not app.needs_drawing:
        app.draw(driver.canvas)
        unchanged = canvas.pixels(driver.canvas) == drawn
        assert unchanged


@pytest.fixture
def fenced(driver, monkeypatch):
    """The file dialogs can walk anywhere, so keep them inside the test's folder."""
    write, list_folder = file_menu.write_atomic, FileDialog._list

    def write_inside(path, *rest, **options):
        if not path.is_relative_to(driver.home.folder):
            raise OSError(errno.EACCES, "Permission denied")
        write(path, *rest, **options)

    monkeypatch.setattr(file_menu, "write_atomic", write_inside)
    monkeypatch.setattr(
        FileDialog,
        "_list",
        lambda self, folder: list_folder(
            self, folder if folder.is_relative_to(driver.home.folder) else driver.home.folder
        ),
    )


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 3))]
)
def test_a_monkey_breaks_nothing_and_leaves_only_files_that_verify(
    driver, offline, fenced, monkeypatch, seed
):
    rng, sent, seen = random.Random(seed), 0, set()
    monkeypatch.setattr("secrets.randbelow", rng.randrange)
    errands = cycle(["Help: Tutorial", "Show the Desktop", "Desktop: Replays"])
    openings = iter(OUT_OF_THE_WAY * 2)
    while sent < 10_000:
        if not driver.app.screens or rng.random() < 0.004:
            driver.app.shut_down()
            driver.app.open_disk(booted=rng.random() < 0.8)
            if opening := next(openings, None):
                opening(driver)
            elif game := rng.choice([DUNGEON, DUNGEON, KNIGHTS, None]):
                driver.app.run_game(game, rng.choice([None, EXAMPLE]) if game is KNIGHTS else None)
            if not opening and game is DUNGEON and rng.random() < 0.4:  # too deep to be found by luck
                driver.send(Key("escape"), Typed(next(errands)))
        events = random_events(rng, driver)
        driver.send(*events)
        sent += len(events)
        if driver.app.screens:
            seen.add(type(driver.screen))
            if rng.random() < 0.05:
                check_what_a_host_asks(driver, rng)
    files = [path for path in driver.home.folder.rglob("*.json") if path.name != "settings.json"]
    assert {load_verified(path).game for path in files} == {KNIGHTS.name, DUNGEON.name}
    assert len(seen) >= 8 and {TutorialScreen, BookScreen} <= seen
    assert not list(driver.home.folder.rglob("*.damaged"))


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.exhaustive)])
def test_nor_does_it_as_in_the_manuals(driver, offline, fenced, monkeypatch, seed):
    rng, original = random.Random(seed), 0
    monkeypatch.setattr("secrets.randbelow", rng.randrange)
    while original < 10_000:
        if not (driver.app.screens and driver.home.settings.original) or rng.random() < 0.004:
            driver.app.shut_down()
            driver.app.open_link(rng.choice(["original", "knight&original", "dungeon&original"]))
        driver.send(*(events := random_events(rng, driver)))
        original += len(events)
        if driver.app.screens and rng.random() < 0.05:
            check_what_a_host_asks(driver, rng)
    files = [path for path in driver.home.folder.rglob("*.json") if path.name != "settings.json"]
    assert {load_verified(path).game for path in files} == {KNIGHTS.name, DUNGEON.name}
