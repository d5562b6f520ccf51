"""When the browser is asked to keep the site's storage."""

from tests.web.fakes import Page, Store


def test_it_is_asked_once_a_visit_and_only_when_a_game_is_stored():
    page = Page("knight")
    page.bridge.app.home.remember(sound=False)
    assert page.store.items
    assert page.durability.requests == Page("", page.store).durability.requests == 0
    page.type("HJ", "AG")
    assert page.durability.requests == Page("", page.store).durability.requests == 1


def test_a_game_that_could_not_be_stored_is_no_reason_to_ask():
    store = Store()
    store.failure = "refused"
    page = Page("knight", store)
    page.type("HJ")
    assert "could not be saved" in " ".join(page.news)
    assert page.durability.requests == 0


def test_the_app_is_told_the_latest_answer():
    page = Page("")
    for answer in (None, False, True):
        page.durability.answer = answer
        assert page.bridge.app.platform.is_durable() is answer
