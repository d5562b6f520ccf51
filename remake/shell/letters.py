"""Which of a font's glyphs stands for a letter, however its accents were typed."""

import re
import unicodedata
from collections.abc import Container
from contextlib import suppress

LETTER = re.compile("(?s).[\u0300-\u036f\u0483-\u0489]*")
"""A character with the accents that follow it."""


def composed(text: str) -> str:
    """Give each letter one character. An accent that Unicode cannot join to its letter is left out."""
    if text.isascii():
        return text
    return "".join(letter[0] for letter in LETTER.findall(unicodedata.normalize("NFC", text)))


def nearest(character: str, drawn: Container[str]) -> str | None:
    """Return the character if it is drawn, or else the same letter with fewer marks, if that is."""
    if character in drawn:
        return character
    base, *accents = list(unicodedata.normalize("NFKD", character))
    if not base.isalpha():
        return None
    plainer = [composed(base + kept) for kept in ("".join(accents[:-1]), *accents, "")]
    with suppress(KeyError):  # Unicode names a hook or a stroke, but does not take it apart
        plainer.append(unicodedata.lookup(unicodedata.name(base, "").partition(" WITH ")[0]))
    return next((letter for letter in (*plainer, base.lower()) if letter in drawn), None)
