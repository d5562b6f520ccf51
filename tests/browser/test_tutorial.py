from engine.dungeon.descriptor import DUNGEON
from tests.browser.visitor import phone


def test_a_newcomer_takes_a_lesson_on_an_upright_phone(visit, driver):
    tab = visit(newcomer=True, folded=True, **phone(390, 844)).open("dungeon")
    tab.hears("New to the dungeon?")
    tab.tap_step("Take the tutorial")
    tab.hears("from e2 to e3")
    driver.app.run_game(DUNGEON, "populated")  # the desktop's window tells where everything is
    driver.menu("Help", "Tutorial")
    for room in ("e2", "e3", "e3"):
        tab.tap(*driver.room(room))
    tab.hears("from d1 to h5")
    tab.tap_step("Skip")
    tab.hears("lesson 2 of 8")
    tab.until("location.hash === it", "#dungeon&lesson=2")
    tab.reload().hears("lesson 2 of 8")
