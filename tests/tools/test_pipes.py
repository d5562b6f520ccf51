"""A named pipe that a search turns up is reported, and never opened."""

import os

import pytest

from tools.checking import sources
from tools.cli.console import Failure

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs named pipes")


@pytest.mark.parametrize("search", ["*.json", ""])
def test_a_pipe_is_read_only_if_it_is_named(tmp_path, search):
    pipe, word = str(tmp_path / "pipe.replay.json"), str(tmp_path / search)
    os.mkfifo(pipe)
    [found] = sources.expand([word])
    assert (found.path, str(found.fault), found.skipped) == (
        pipe,
        "cannot be read: not a regular file",
        False,
    )
    with pytest.raises(Failure, match=r"pipe\.replay\.json: cannot be read: not a regular file"):
        sources.load(word)
    assert sources.expand([pipe, word]) == sources.expand([word, pipe]) == [sources.Source(pipe)]
