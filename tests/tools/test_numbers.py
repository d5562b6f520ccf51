"""Typed numbers, however long or padded."""

from argparse import ArgumentTypeError

import pytest

from formats.files import links
from formats.wire import codes
from remake.shared.playback import Playback
from tests.samples import knights
from tools.cli import options


@pytest.mark.parametrize("zeros", [0, 1, 25, 5000])
def test_padding_changes_nothing(zeros):
    one = "0" * zeros + "1"
    playback = Playback(knights("HJ back"))
    assert (playback.seek_typed(one), playback.seek_typed(one + "0") != "") == ("", True)
    assert options.number(1, 9)(one) == codes.parse_port(one) == links.parse(f"knight&at={one}").at == 1
    assert options.number(-9, 9)(f"-{one}") == -1


@pytest.mark.parametrize(
    "text", ["0" * 20 + "65536", "9" * 5000, "-1", "", "-", "1_0", "+1", "²", "1.0"], ids=len
)
def test_what_is_no_port_is_refused_everywhere(brainware, text):
    with pytest.raises(ArgumentTypeError, match="from 0 to 65,535"):
        options.number(0, 65535)(text)
    with pytest.raises(ValueError, match="a port is"):
        codes.parse_port(text)
    assert brainware("host", f"--port={text}", "--bot", "easy").status == 2
    assert brainware("site", "out", f"--port={text}").status == 2
