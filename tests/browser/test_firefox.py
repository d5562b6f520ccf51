from tests.browser.games import last_turns, won_game
from tests.browser.hosting import serving
from tests.browser.visitor import LISTENER
from tests.waiting import wait_for


def test_a_dungeon_game_is_typed_in_firefox(server, verified, tmp_path):
    from tests.browser.firefox import firefox

    code, actions = last_turns(3)
    (downloads := tmp_path / "downloads").mkdir()
    with (
        serving(downloads) as dead_end,
        firefox(tmp_path / "profile", downloads, dead_end.server_port) as tab,
    ):
        tab.open(f"{server.url}#{code}")
        wait_for("the page to load", lambda: tab.value("document.body.dataset.state") != "loading")
        assert "Player as white against Computer" in tab.text("#heading"), tab.text("body")
        tab.value(LISTENER)
        for action in actions:
            tab.value("heard.length = 0")
            tab.type(action)
            wait_for(
                f"the answer to {action}", lambda: tab.value("/Your move|You win!/.test(heard.join(' '))")
            )
        tab.type("Script")  # for the first record
        tab.type("close")
        tab.type("save")
        (path,) = wait_for(
            "the download", lambda: [path for path in downloads.glob("*.json") if path.stat().st_size]
        )
    assert verified(path) == won_game()
    assert tab.requests
    assert (server.outside(tab.requests), server.strays, tab.errors) == ([], [], [])
