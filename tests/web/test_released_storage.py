"""What the site of release 1a604d6 left in Chromium's localStorage, after a script had played in it."""

import json
from datetime import date

import pytest

from remake.play.home import Home
from remake.play.puzzles.record import Record
from remake.web.storage import BrowserStorage
from tests.samples import ROOT
from tests.web.fakes import Store

ITEMS = json.loads((ROOT / "tests/frozen/browser-storage-1a604d6.json").read_text())
SITE_PATH = "/some/one/brainware/"
GAMES = {  # each one's first player, outcome and number of actions
    "saves/auto-knight-20261225-145924-b7cfa7.save.json": ("Zoë", "unfinished", 3),
    "saves/auto-dungeon-20261225-145922-c6d9e7.save.json": ("Zoë", "unfinished", 4),
    "replays/knight-20261225-145842.replay.json": ("Zoë", "solved", 16),
    "replays/knight-20261225-145844.replay.json": ("Zoë", "solved", 18),  # that day's puzzle
    "replays/dungeon-20261225-145848.replay.json": ("Script", "white", 69),
    "removed/replays/knight-20261225-145956.replay.json": ("Zoë", "solved", 24),
}


@pytest.fixture
def home():
    """Reading must complain of nothing, and leave every item as it was."""
    store = Store()
    store.items |= ITEMS
    home = Home(BrowserStorage(store, SITE_PATH))
    yield home
    assert home.notices == []
    assert store.items.items() >= ITEMS.items()


def test_every_game_is_in_the_library(home):
    assert {key.partition("#")[2] for key in ITEMS if "#" in key} == {*GAMES, "settings.json"}
    while not home.index.is_complete:
        home.index.work()
    summaries = {name: home.index[name].summary for name in GAMES}
    assert {name: (it.names[0], it.entry.outcome, it.length) for name, it in summaries.items()} == GAMES


def test_the_games_in_progress_can_be_carried_on(home):
    saved = [" ".join(loaded.replay.actions) for loaded in home.autosaves()]
    assert saved == ["HJ AG JA", "e2e3 g8f6 d2d3 h7g6"]


def test_every_setting_keeps_its_value(home):
    stored = json.loads(home.storage.read("settings.json"))
    assert (stored.pop("version"), stored["name"], stored["monitor"]) == (2, "Zoë", "amber")
    assert {name: getattr(home.settings, name) for name in stored} == stored


def test_the_streak_is_what_that_release_showed(home):
    record = Record(home.index)
    while not record.is_read:
        record.work()
    assert record.streak(date(2026, 12, 25)) == 1
