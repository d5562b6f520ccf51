"""ChessNet against each release, installed from its commit."""

import os
import subprocess
import sys

import pytest

from formats.files.reading import load_verified
from tests.samples import COMMAND, ROOT, need
from tests.waiting import PATIENCE

# Each has a module that later code lacks, the newest rules that it knows, and its edition of the opponents.
RELEASES = {"6fd95dd": ("formats.replay", 1, 1), "1a604d6": ("remake.play.referee", 2, 2)}


@pytest.fixture(scope="module", params=RELEASES)
def commit(request):
    return request.param


@pytest.fixture(scope="module")
def released(commit, tmp_path_factory):
    """Return the old command. It borrows our libraries, and none of our code."""
    if not os.environ.get("BRAINWARE_TEST_ALL"):
        pytest.skip("set BRAINWARE_TEST_ALL=1 to install")
    need("git")
    folder = tmp_path_factory.mktemp("released")
    source = f"git+{ROOT.as_uri()}@{commit}"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, source], check=True
    )
    code = f"import sys; sys.path.insert(0, {str(folder)!r}); "
    code += f"import {RELEASES[commit][0]}, tools.cli; sys.exit(tools.cli.main())"
    return [sys.executable, "-P", "-c", code]


@pytest.mark.parametrize("old_end", ["host", "guest"])
def test_an_old_end_finishes_an_empty_game_against_a_new_one(commit, released, tmp_path, brainware, old_end):
    hosting, joining = (released, COMMAND) if old_end == "host" else (COMMAND, released)
    flags = ["--code", "PLUM", "--bot", "greedy", "--wait", "60", "-o"]
    command = [*hosting, "host", "--port", "0", "--setup", "empty", *flags, "h.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            subprocess.run(
                [*joining, "join", host.stdout.readline().split()[-1], *flags, "g.json"], check=True
            )
            assert host.wait(PATIENCE) == 0
        finally:
            host.kill()
    game, (_, rules, bots) = load_verified("h.json"), RELEASES[commit]
    assert (game, game.rules) == (load_verified("g.json"), rules)
    assert {player.bot for player in game.players} == {f"greedy/{bots}", "greedy/2"}
    assert brainware("verify", "h.json", "--bots", "--require", "finished").status == 0
