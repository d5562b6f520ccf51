from engine.dungeon.descriptor import DUNGEON
from tests.browser.visitor import phone


def test_a_newcomer_takes_a_lesson_on_an_upright_phone(visit, driver):
    tab = visit(newcomer=True, **phone(390, 844)).open("dungeon")
    tab.hears("New to the dungeon?")
    tab.tap_choice("Take the tutorial")
    tab.hears("from e2 to e3")
    tab.page.evaluate("scrollTo(0, 0)")
    driver.app.run_game(DUNGEON, "populated")  # the desktop's window tells where everything is
    driver.menu("Help", "Tutorial")
    for room in ("e2", "e3", "e3"):
        tab.tap(*driver.room(room))
    tab.hears("from d1 to h5")
    tab.tap(*driver.centre_of(driver.window.widgets[-2]))  # Skip, which is under the lesson's words
    tab.hears("lesson 2 of 8")
    tab.reload().until("document.querySelector('#choices').textContent.includes('Help: Tutorial')")
