"""The window reads the same texts as the commands."""

from email.message import EmailMessage

import pytest

from remake.app import opening
from remake.shell.events import DroppedFile
from tests.formats.test_embedded import CODE, FORMS, GAME, TEXT
from tests.samples import knights

TEXTS = [*((text, GAME) for text in FORMS.values()), (f"{{One}} {CODE}", knights())]


@pytest.mark.parametrize(("text", "game"), TEXTS, ids=[*FORMS, "code"])
@pytest.mark.parametrize("way", ["paste", "drop"])
def test_a_game_among_words_is_opened(driver, text, game, way):
    driver.app.open_link("")
    if way == "paste":
        assert opening.open_pasted(driver.app, text, into_field=False)
    else:
        driver.send(DroppedFile("entry.txt", text.encode))
    assert driver.screen.playback.replay == game


def test_a_dropped_mails_attachment_is_opened(driver):
    driver.app.open_link("")
    mail = EmailMessage()
    mail.set_content("Here is my entry.")
    mail.add_attachment(TEXT.encode(), "application", "json", filename="a.replay.json")
    driver.send(DroppedFile("entry.eml", mail.as_bytes))
    assert driver.screen.playback.replay == GAME
