"""Before Python 3.11.5, a possessive repeat of a group keeps what its last, failed try consumed (gh-100061).

Debian 12 has such a Python. An atomic group gives that back, so the source writes (?>...)*+ for (?:...)*+.
"""

import re

import pytest

from tests.samples import ROOT

GROUP = re.compile(r"\((\?>)?[^()]*\)((?:[*+?]|\{[^ ()]*\})\+)?")


def has_unsafe_repeat(line):
    while innermost := GROUP.search(line):
        if innermost[2] and not innermost[1]:
            return True
        line = f"{line[: innermost.start()]} {line[innermost.end() :]}"
    return False


@pytest.mark.parametrize("pattern", ["(?:a|(?!b).)*+", "((?:a.)++)", "(?>(ab)?+)", "(?:ab){{0,{MOST}}}+"])
def test_an_unsafe_repeat_is_noticed(pattern):
    assert has_unsafe_repeat(pattern)


def test_every_possessive_repeat_of_a_group_is_of_an_atomic_one():
    files = [
        path for name in ("engine", "formats", "remake", "tools") for path in ROOT.glob(f"{name}/**/*.py")
    ]
    lines = [line for path in files for line in path.read_text("utf-8").splitlines()]
    assert [line for line in lines if has_unsafe_repeat(line)] == []
