import os
import random
from dataclasses import replace

import pytest

from formats.files.replay import SAVE, to_bytes
from formats.judging import ranking
from remake.app.app import App
from remake.dos.disk.fame import FameScreen
from remake.dos.disk.library import LibraryScreen
from remake.play.home import Home
from remake.web.storage import BrowserStorage
from tests.samples import PERFECT, document_of, dungeon, knights, long_dungeon_game, write
from tests.web.fakes import Store


def put(driver, title, stamp, game=None):
    path = write(driver.home.replays / f"{title}.replay.json", game or knights(title=title))
    os.utime(path, (stamp, stamp))
    return path


def show(driver, screen=LibraryScreen):
    driver.app.open(screen(driver.app))
    driver.await_list()


@pytest.fixture
def library(driver):
    put(driver, "Alpha", 30)
    put(driver, "Beta", 20, dungeon("resign:black", title="Beta"))
    put(driver, "Gamma", 10)
    show(driver)
    return driver


def test_the_filter_shows_one_game_at_a_time_and_keeps_the_pick(library):
    library.press("down", "down")
    seen = set()
    for _ in range(3):
        library.click_text("Filter")
        seen.add(("Alpha" in library.text(), "Beta" in library.text()))
        if "Gamma" in library.text():
            assert "Gamma" in library.screen.marked()
    assert seen == {(True, False), (False, True), (True, True)}


def test_removals_are_undone_in_turn(library):
    before = {path: path.read_bytes() for path in library.home.replays.iterdir()}
    library.press("r", "delete")
    assert [path.name for path in library.home.replays.iterdir()] == ["Gamma.replay.json"]
    assert "Gamma" in library.screen.marked()
    for title in ("Beta", "Alpha"):
        library.press("u")
        assert title in library.screen.marked()
    assert {path: path.read_bytes() for path in library.home.replays.iterdir()} == before
    assert "Undo" not in library.app.choices()


def test_the_choices_count_games_and_not_headings(library):
    numbers = [int(label.split()[-1]) for label in library.app.choices() if label.startswith("Options")]
    assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) > 4


def test_a_later_run_restores_by_words_and_overwrites_nothing(library):
    library.say("Options for game 2")
    assert "Removed Beta" in library.say("Remove")
    put(library, "Beta", 40)
    later = type(library)(library.home.folder)
    show(later)
    later.say("View removed")
    later.await_list()
    assert "Restored Beta-2.replay.json" in later.say("Restore")
    later.say("Leave")
    assert later.text().count(" Beta  ") == 2


def test_a_pointer_removes_and_erases_only_after_a_yes(library):
    library.click_cell(77, 6)
    library.click_cell(16, next(y for y, line in enumerate(library.text().split("\n")) if "Remove" in line))
    removed = library.home.folder / "removed/replays/Gamma.replay.json"
    library.click_text("View removed")
    for answer, kept in (("No, keep", True), ("Yes, erase", False)):
        library.click_text("Erase all")
        library.click_text(answer)
        assert removed.exists() == kept
    library.press("escape")
    assert "Undo" not in library.app.choices()


def test_a_demonstration_cannot_be_removed(library):
    library.press("end", "r")
    assert "cannot be removed" in library.text()
    assert "Remove" not in library.app.choices()


def test_a_full_browser_can_still_give_room_back(driver):
    store = Store()
    storage = BrowserStorage(store, "/")
    storage.write("saves/a.save.json", to_bytes(knights("HJ", format=SAVE)), replace=True)
    driver.home = Home(storage)
    driver.app = App(replace(driver.app.platform, storage=storage), driver.home)
    show(driver)
    store.failure = "full"
    driver.press("r")
    assert storage.listing("saves")
    driver.press("y")
    assert not storage.listing("saves")


def test_other_windows_changes_are_noticed_and_only_they_are_read(library, monkeypatch):
    library.press("down", "down")
    read, storage_read = [], library.home.storage.read
    monkeypatch.setattr(library.home.storage, "read", lambda name: read.append(name) or storage_read(name))
    put(library, "Delta", 40)
    put(library, "Alpha", 31, document_of(knights()) | {"digest": "0" * 64})
    (library.home.replays / "Beta.replay.json").unlink()
    library.tick(200)
    assert read == ["replays/Delta.replay.json", "replays/Alpha.replay.json"]
    assert "Alpha.replay.json does not verify" in library.text()
    assert "Beta" not in library.text()
    assert "Gamma" in library.screen.marked()


def test_a_long_game_is_verified_to_its_end(driver):
    game = document_of(long_dungeon_game(1000, title="Long")) | {"extra": {"padding": "x" * 60_000}}
    put(driver, "true", 2, game | {"times_ms": [5] * 1000})
    for stamp, last in enumerate(([], [-1], [True], [1.5], ["5"])):
        put(driver, f"times-{stamp}", stamp, game | {"times_ms": [5] * 999 + last})
    put(driver, "false", 1, game | {"result": game["result"] | {"outcome": "white"}})
    show(driver)
    ((_, summary),) = driver.home.index.summaries("replays")
    assert (summary.title, summary.length) == ("Long", 1000)


def test_the_hall_ranks_as_the_score_command_does(driver):
    games = {
        name: knights("KD back " * slips + PERFECT, players=[{"name": player}])
        for name, slips, player in zip("abcde", (1, 0, 1, 2, 0), "VWXYW", strict=True)
    }
    for stamp, (name, game) in enumerate(games.items()):
        put(driver, name, stamp, game)
    show(driver, FameScreen)
    hall = driver.home.index.hall
    for name in "eab":
        [board] = ranking.rank(ranking.entry_of(*named) for named in games.items())
        ours = [(hall.rank(row), hall.entry(row).player) for row in hall.order.rows]
        assert ours == [(entry.rank, entry.player) for entry in board.entries]
        driver.home.index.remove(f"replays/{name}.replay.json")
        del games[name]


def test_s_shares_the_picked_game(library):
    library.press("down", "s")
    library.say("replay file")
    assert sum(b'"Beta"' in path.read_bytes() for path in library.home.folder.rglob("*.json")) == 2


@pytest.mark.parametrize("screen", [LibraryScreen, FameScreen])
def test_random_keys_lose_nothing_without_a_yes(library, screen):
    def contents():
        return sorted(path.read_bytes() for path in library.home.folder.rglob("*.replay.json"))

    before, rng = contents(), random.Random(1)
    for _ in range(300):
        if len(library.app.screens) < 2:
            library.app.open(screen(library.app))
        library.press(rng.choice([*"rruufvea", "up", "down", "end", "pageup", "escape", "escape"]))
        assert "Leave" in library.text()
    assert contents() == before
