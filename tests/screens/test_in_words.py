"""Playing with no sight, no mouse or no folders."""

from engine.dungeon.descriptor import DUNGEON
from engine.knights.descriptor import KNIGHTS
from formats.files.replay import SAVE
from remake.os2.dungeon.board.grid import ROOM
from remake.play.home import Loaded, load
from tests.samples import PERFECT, dungeon_save


def downloads(browser):
    return [load(*file).replay for file in browser.app.platform.transfers.downloads.items()]


def test_the_knights_are_solved_from_the_cover_by_typed_lines(browser):
    browser.app.open_link("")
    browser.say("go on")
    assert "Table of Contents" in browser.say("go on")
    assert "Which do you mean" in browser.say("knight")
    assert "trade places" in browser.say("run knight")
    assert "Free squares: D, G, J, M." in browser.app.description()[1]
    assert browser.say("aj") == browser.say("aj") != ""
    assert browser.say("h to j") == "H to J. Score 1. Black to move."
    heard = [browser.say(action) for action in PERFECT.split()[1:]]
    assert "Solved! Your score is 16." in heard[-1]
    browser.say("share")
    browser.say("replay file")
    assert [replay.result.score for replay in downloads(browser)] == [16]


def test_the_dungeon_is_played_and_resigned_by_typed_lines(browser):
    browser.app.open_link("dungeon")
    browser.tick()
    assert browser.app.heading().startswith("Dungeon Chess: Player as white against ")
    assert "Enemy weapons in sight: none." in browser.app.description()
    assert browser.say("E2 E3") == "Your circ moved from e2 to e3."
    assert browser.say("e3e4") == "Wait for your turn."
    browser.await_reply()
    assert "enemy" in browser.app.speech[-2] and browser.app.speech[-1] == "Your move."
    assert "no action or choice" in browser.say("castle")
    assert "Your name" in browser.say("your name")
    assert browser.app.wants_text()
    assert "Zoë as white" in browser.say("Zoë")
    browser.say("save")
    assert "Give this game up" in browser.say("resign")
    assert "You lose" in browser.say("resign")
    browser.say("close")
    browser.say("save")
    save, replay = downloads(browser)
    assert (save.format, replay.result.outcome) == (SAVE, "black")
    browser.say("exit")
    assert "Table of Contents" in browser.app.heading()


def test_a_resumed_game_says_that_the_player_is_to_move(browser):
    browser.app.resume(Loaded(dungeon_save("e2e3 e7e6")))
    assert "Your move." in " ".join(browser.app.speech)


def test_at_grandmaster_the_words_do_not_tell_lit_rooms_from_dark(os2):
    assert any("Empty rooms" in line for line in os2.app.description())
    os2.say("grandmaster")
    assert not any("Empty rooms" in line for line in os2.app.description())


def test_help_is_read_whole_and_printed_as_a_download(browser):
    browser.app.open_link("dungeon")
    browser.tick()
    heard = browser.say("help: keys")
    assert browser.screen.help.topic.plain().split("\n\n")[-1] in heard
    assert "keys.txt, among your downloads" in browser.say("print")
    assert list(browser.app.platform.transfers.downloads) == ["keys.txt"]


def test_open_asks_the_host_for_a_file(browser):
    browser.app.open_link("dungeon")
    browser.tick()
    browser.open_file_dialog()
    assert browser.app.platform.transfers.picks == 1


def test_a_second_tap_on_the_green_room_is_official_but_a_second_click_is_not(os2):
    for room in ("e2", "e3", "e3"):
        os2.click(*os2.room(room))
    assert os2.view.n == 0
    os2.tap(*os2.room("e3"))
    assert os2.view.n == 1


def test_a_tap_opens_an_icon_where_a_mouse_needs_a_double_click(os2):
    os2.tap(*os2.window.frame.minimize_box.centre)
    os2.tap(68, 440)
    os2.press("f1")
    page = os2.screen.help.page
    os2.tap(*os2.centre_of(page, next(area for area, run in page.shown() if run.icon)))
    assert os2.screen.help.topic.title == "Rules of Dungeon Chess"


def test_the_first_closeup_holds_the_dungeon_large_enough_for_a_finger(os2):
    board = os2.app.closeups()[0]
    assert all(board.holds(*point) for point in (os2.room("a8"), os2.room("h1"), os2.reserve(5)))
    assert ROOM * 390 / board.width >= 40
    os2.menu("Extras", "End the Game", "Resign...")
    assert os2.app.closeups() == [os2.window.area]


def test_an_idle_screen_is_drawn_only_when_its_cursor_blinks(driver):
    for game, expected in ((DUNGEON, 1), (KNIGHTS, 5)):
        driver.app.run_game(game)
        draws = 0
        for _ in range(64):
            driver.tick()
            if driver.app.needs_drawing:
                driver.app.draw(driver.canvas)
                draws += 1
        assert draws == expected
