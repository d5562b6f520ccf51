"""What a screen needs of its user next."""

from collections.abc import Sequence
from typing import NamedTuple

from remake.shell.geometry import Rect


class NextStep(NamedTuple):
    """What a small display keeps in sight beside the chief closeup, large enough to read and to tap."""

    words: Sequence[str] = ()
    choices: Sequence[str] = ()  # labels, from among the screen's choices
    keys: Sequence[str] = ()  # the named keys that are of use now
    figure: Rect | None = None  # a part of the picture that the words refer to
