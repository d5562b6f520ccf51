"""Keeping somebody's text from acting as anything but text."""

import re

# Controls, line separators, direction overrides, lone surrogates and non-characters.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Spell out what a terminal would obey or XML would refuse. Every script is kept."""
    if text.isprintable():
        return text
    return _ACTIVE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def sentence(reason: str) -> str:
    """Turn a reason, as errors word it, into a sentence for the screen."""
    return reason[:1].upper() + reason[1:] + ("" if reason.endswith((".", "!", "?")) else ".")
