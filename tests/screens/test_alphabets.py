"""Latin, Greek and Cyrillic names. After a change of look, run with UPDATE_SCREENSHOTS=1 and look."""

import os
import unicodedata
from pathlib import Path

import pytest
from PIL import Image

from formats.files.replay import Player
from remake.dos.text import textmode
from remake.os2.pm.fonts import BOLD, REGULAR, STAND_IN
from tests.driver import Driver
from tests.samples import dungeon, knights

NAMES = """Łukasz Żółć, Đặng Thị Hồng, Nguyễn, Ştefan, Ștefan, Þórður, Əliyev, Oʻtkir, Ɗanjuma
Ελένη Παπαδοπούλου, Άγγελος Ψυχάρης, Ζωή Ξένου, Ὅμηρος
Ёж, Фёдор Щукин, Ґанна Їжак, Марʼяна, Ђорђе Љубић, Ўладзімір, Қайрат Әбішұлы"""
# Latin to Extended-B and its Additional block, modern and polytonic Greek, and Cyrillic.
BLOCKS = (0xC0, 0x24F), (0x1E00, 0x1EF9), (0x386, 0x3CE), (0x1F00, 0x1FFC), (0x400, 0x4F9)
LETTERS = [chr(code) for first, last in BLOCKS for code in range(first, last + 1) if chr(code).isalpha()]
BASIC = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩάέήίόύώςЁЄІЇҐЂЉЊЋЏЎЖЩЯёєіїґђљњћџўжщяŁłĐđŞşȘșŐőŘřĞğİıƏəặ"


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize("font", [REGULAR, BOLD], ids=["regular", "bold"])
def test_helvetica_has_no_box_for_a_letter(font):
    assert "".join(letter for letter in LETTERS if font.drawable(letter) == STAND_IN) == ""
    assert font.drawable(decomposed(BASIC)) == BASIC
    assert font.drawable("Ю\u0301рий 騎") == f"Юрий {STAND_IN}"


def test_cga_has_no_box_for_a_letter():
    unreadable = textmode.glyph(textmode.STAND_IN), textmode.glyph(" ")
    assert "".join(letter for letter in LETTERS if textmode.glyph(letter) in unreadable) == ""
    assert textmode.glyph("騎") == unreadable[0]
    for accented, plain in zip("ŁặŞέЁҐ", "LăSεЕГ", strict=True):
        assert textmode.glyph(accented) != textmode.glyph(plain)


def test_decomposed_letters_take_the_room_of_composed_ones():
    page = textmode.TextMode()
    assert page.write(0, 0, decomposed("Đặng Ёж")) == 7
    assert page.lines()[0].rstrip() == "Đặng Ёж"
    for width in range(20, 200, 7):
        lines = REGULAR.wrap(NAMES, width)
        assert REGULAR.wrap(decomposed(NAMES), width) == list(map(decomposed, lines))
        assert max(map(REGULAR.width, lines)) <= width


def named(replay, *names):
    return replay.model_copy(update={"players": [Player(name=name) for name in names]})


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("screen", ["dos", "os2"])
def test_screenshot(tmp_path, screen, form):
    first, second = (unicodedata.normalize(form, text) for text in ("Ελένη Đặng", "Ґанна Ёж"))
    driver = Driver(tmp_path)
    driver.app.watch(
        named(knights(), first) if screen == "dos" else named(dungeon("e2e3 d7d6"), first, second), at=1
    )
    driver.screen.tell(NAMES)
    picture, reference = driver.picture(), Path(__file__).parent / "references" / f"alphabets-{screen}.png"
    if os.environ.get("UPDATE_SCREENSHOTS") and form == "NFC":
        picture.save(reference, optimize=True)
    with Image.open(reference) as expected:
        assert expected.convert("RGB").tobytes() == picture.convert("RGB").tobytes()
