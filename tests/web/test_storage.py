import pytest

from remake.play.home import Home
from remake.web.storage import BrowserStorage
from tests.web.fakes import Store


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def storage(store):
    return BrowserStorage(store, "/")


def names(storage, folder):
    return [file.name for file in storage.listing(folder)]


def test_every_byte_comes_back(storage):
    storage.write("a", b"12:" + bytes(range(256)), replace=False)
    assert storage.read("a") == b"12:" + bytes(range(256))


def test_the_latest_write_of_any_tab_is_listed_first(store, storage):
    for tab, name in ((storage, "b"), (BrowserStorage(store, "/"), "c"), (storage, "a"), (storage, "b")):
        tab.write(f"saves/{name}", b"", replace=True)
    storage.write("settings.json", b"", replace=True)
    assert names(storage, "saves") == ["saves/b", "saves/a", "saves/c"]
    assert names(storage, "") == ["settings.json"]


def test_sites_on_one_origin_keep_apart(store, storage):
    store.items["saves/foreign"] = "another program's"
    BrowserStorage(store, "/saves/").write("a", b"", replace=True)
    assert names(storage, "saves") == names(storage, "") == []


def test_a_name_that_is_taken_is_not_overwritten(storage):
    assert [storage.write_new("a", ".x", data) for data in (b"1", b"2")] == ["a.x", "a-2.x"]
    assert storage.move_to_new("a-2.x", "a", ".x") == "a-3.x"
    assert (storage.read("a.x"), storage.read("a-3.x")) == (b"1", b"2")
    with pytest.raises(FileNotFoundError):
        storage.remove("a-2.x")


@pytest.mark.parametrize(("failure", "words"), [("full", "is full"), ("refused", "refuses")])
def test_a_failed_write_or_move_keeps_the_old_file(store, storage, failure, words):
    storage.write("a", b"old", replace=True)
    store.failure = failure
    with pytest.raises(OSError, match=words):
        storage.write("a", b"new", replace=True)
    with pytest.raises(OSError, match=words):
        storage.rename("a", "b")
    assert storage.read("a") == b"old"


def test_a_mangled_item_is_set_aside_and_no_path_is_named(store, storage):
    store.items["brainware:/#settings.json"] = "²:☃"
    [notice] = Home(storage).notices
    assert "is kept in this browser" in notice
    assert "/" not in storage.place("replays/a.json").on_screen
    assert list(store.items.values()) == ["²:☃"]


def test_a_write_lists_nothing_and_is_the_latest_though_the_clock_goes_back(store, storage, monkeypatch):
    storage.write("saves/b", b"", replace=True)
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: 0)
        patch.setattr(store, "names", None)
        BrowserStorage(store, "/").write("saves/a", b"", replace=True)
    assert names(storage, "saves") == ["saves/a", "saves/b"]
