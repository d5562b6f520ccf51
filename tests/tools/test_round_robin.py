"""The arena beyond a plain match: more players, names, logs, reruns, and programs that fail."""

import json
import shlex
import sys
from itertools import count

import pytest

from formats.files.reading import load_verified
from tests.samples import ROOT
from tests.tools.test_arena import program, replays
from tests.waiting import PATIENCE, wait_for
from tools.arena.standings import interval

EXAMPLE = f"cmd:{shlex.join([sys.executable, str(ROOT / 'docs' / 'examples' / 'bot.py')])}"
ILLEGAL = '{"type": "action", "action": "e2e5"}'
RUDE = "rude=" + program(f"print({ILLEGAL!r})")


@pytest.fixture
def arena(brainware):
    return lambda *words: brainware("arena", *words, "--jobs", "1")


def test_a_round_robin_is_the_matches_of_its_pairs(arena, tmp_path):
    players = ["random", RUDE, "greedy"]
    result = json.loads(arena(*players, "--games", "2", "-o", "all", "--json").out)
    alone = json.loads(arena("random", "greedy", "--games", "2", "-o", "pair", "--json").out)
    assert replays(tmp_path / "all")[2:4] == replays(tmp_path / "pair")
    assert set(alone) == {"wins", "losses", "unfinished", "score", "interval", "replays", "forfeits", "rules"}
    assert (alone["losses"], result["forfeits"]) == (2, 4)
    assert [(row["name"], row["score"], row["forfeits"]) for row in result["standings"]] == [
        ("greedy/2", 1, 0),
        ("random/2", 0.5, 0),
        ("rude", 0, 4),
    ]
    middle = result["standings"][1]
    assert middle["interval"] == list(interval([1, 1, 0, 0]))
    assert [(row["name"], row["score"]) for row in middle["against"]] == [("greedy/2", 0), ("rude", 1)]
    lines = [" ".join(line.split()) for line in arena(*players, "--games", "2").out.splitlines()]
    assert "2 random/2 50.0% 15.0% to 85.0% 2 2 0 0" in lines
    assert "2 random/2 0% (0%-66%) - 100% (34%-100%)" in lines


def test_one_game_is_played_again_with_its_log(arena, tmp_path):
    words = ["greedy", f"mine={EXAMPLE}", "random", "--games", "2", "--setup", "empty"]
    arena(*words, "-o", "all")
    assert {game.setup for game in replays(tmp_path / "all")} == {"empty"}
    assert "mine against random/2, 1 game" in arena(*words, "--only", "6", "--log", "-o", "one").out
    log, replay = sorted((tmp_path / "one").iterdir())
    assert replay.read_bytes() == (tmp_path / "all" / "game-0006.replay.json").read_bytes()
    game = load_verified(replay)
    lines = [line.split(": ", 1) for line in log.read_text().splitlines()]
    sent = [json.loads(text) for way, text in lines if way == "to black"]
    answers = [json.loads(text)["action"] for way, text in lines if way == "from black"]
    assert [message["type"] for message in sent] == ["start", *["view"] * (len(game.actions) + 1), "end"]
    assert answers == [view["action"] for view in sent[1:-1] if view["action"]] != []
    assert game.players[1].name == "mine"


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (f"print({ILLEGAL!r})", ILLEGAL),
        (r"import os; os.write(1, b'\x1b[2J\xff\n')", r"\x1b[2J\xff"),
        ("print('x' * 10**5)", "x" * 200 + "..."),
    ],
    ids=["illegal", "binary", "long"],
)
def test_a_forfeit_quotes_its_line_and_is_kept_and_counted(arena, tmp_path, code, line):
    ran = arena(f"bad={program(code)}", "random", "--games", "1", "--timeout", PATIENCE, "-o", "out")
    note = replays(tmp_path / "out")[0].extra["forfeit"]
    assert (note["side"], note["line"]) == ("white", line)
    assert f"bad forfeits: {note['reason']}. The line was: {line}\n" in ran.err
    assert "bad forfeited 1 game" in ran.out


def test_a_program_that_runs_out_of_time_has_its_last_line_quoted(arena):
    bad = "bad=" + program("""print('{"type": "move"}', flush=True); open(0).read()""")
    # On a busy machine the time may be up before the program has written, so each try allows it more.
    tries = (arena(bad, "random", "--games", "1", "--timeout", 2**power).err for power in count())
    said = wait_for("the program to write in time", lambda: "The line was" in (err := next(tries)) and err)
    assert 'only a message that is not an action. The line was: {"type": "move"}\n' in said


def test_a_program_that_never_starts_is_an_error(arena, tmp_path):
    missing = f"cmd:{shlex.join([sys.executable, 'missing.py'])}"
    (tmp_path / "junk.exe").write_text("no program")
    (tmp_path / "junk.exe").chmod(0o755)
    for players, words in [
        (
            [f"a={missing}", f"b={missing}"],
            "a did not start: it ended before it wrote anything (exit status 2)",
        ),
        (["random", "b=cmd:./junk.exe"], "b did not start"),
    ]:
        ran = arena(*players, "--json", "-o", "out")
        assert (ran.status, ran.out, words in ran.err, replays(tmp_path / "out")) == (1, "", True, [])


def test_a_program_that_has_run_before_forfeits_when_it_dies_at_once(arena):
    code = """if 'white' in input(): print('{"type": "action", "action": "resign:white"}')"""
    result = json.loads(arena(program(code), "random", "--games", "2", "--json").out)
    assert (result["losses"], result["forfeits"]) == (2, 1)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["greedy", "random/2"], "entered twice"),
        ([f"hard/2={EXAMPLE}"], "would pass for a built-in"),
        ([f"={EXAMPLE}"], "printable characters"),
        (['cmd:"bot'], "no closing quotation"),
        (["cmd:"], "names no program"),
        (["greedy", "--only", "21"], "has 20 games"),
        (["greedy", "--log"], "outside program"),
        (["greedy", "--setup", "classic"], "classic"),
    ],
    ids=range(8),
)
def test_wrong_usage_is_explained(arena, words, reason):
    ran = arena("random", *words)
    assert (ran.status, reason in ran.err) == (2, True)
