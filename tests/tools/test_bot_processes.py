"""How an outside program is found, started and ended, on every system."""

import os
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from remake.play.players.command_line import split_for_windows
from tests.samples import COMMAND
from tests.tools.test_arena import replays
from tests.waiting import PATIENCE

RESIGNS = """print('{"type": "action", "action": "resign:white"}', flush=True)"""
# The child's connection closes only when the child has gone.
PARENT = """import subprocess, sys
child = "import socket; link = socket.create_connection(('127.0.0.1', %d)); print(flush=True); link.recv(1)"
started = subprocess.Popen([sys.executable, "-c", child], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
started.stdout.readline()
"""
LONGER_THAN_ANY_WAIT = str(3 * PATIENCE)
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows reads a command line so")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"py C:\Users\O'Brien\bot.py", ["py", r"C:\Users\O'Brien\bot.py"]),
        (r"C:\O'Brien\py.exe C:\O'Brien\bot.py", [r"C:\O'Brien\py.exe", r"C:\O'Brien\bot.py"]),
        (r"'C:\My Bots\bot.exe' -v", [r"C:\My Bots\bot.exe", "-v"]),
        (r"'C:\O'Brien\my bot.exe' 'a b'", [r"C:\O'Brien\my bot.exe", "a b"]),
        (r'"C:\O' "'" r"Brien\my bots\" \\host\share", ["C:\\O'Brien\\my bots\\", r"\\host\share"]),
        ("""bot --a="b c" --d='e f' --g= "" ''""", ["bot", "--a=b c", "--d=e f", "--g=", "", ""]),
        (shlex.join(["py", "-c", RESIGNS]), ["py", "-c", RESIGNS]),
    ],
    ids=range(7),
)
def test_a_windows_command_line_keeps_its_paths(line, words):
    assert split_for_windows(line) == words


def test_a_windows_quotation_must_close():
    with pytest.raises(ValueError, match="no closing"):
        split_for_windows('bot "a b')


def assert_plays(brainware, tmp_path, line):
    ran = brainware("arena", f"cmd:{line}", "random", "--games", "1", "--timeout", PATIENCE, "-o", "out")
    assert ran.status == 0, ran.err
    (game,) = replays(tmp_path / "out")
    assert (game.actions, game.extra) == (["resign:white"], None)


@on_windows
@pytest.mark.parametrize("line", ["bot", r".\bot", "./bot.cmd"])
def test_a_batch_file_is_found_without_its_suffix(brainware, tmp_path, line):
    (tmp_path / "resigns.py").write_text(RESIGNS)
    (tmp_path / "bot.cmd").write_text(f'@"{sys.executable}" resigns.py\n')
    assert_plays(brainware, tmp_path, line)


@pytest.mark.parametrize(
    ("name", "quote"),
    [
        ("O'Brien bot.py", '"'),
        ("my bot.py", "'"),
        pytest.param("O'Brien.py", "", marks=on_windows),
        pytest.param("O'Brien bot.py", "'", marks=on_windows),
    ],
    ids=range(4),
)
def test_a_path_may_have_an_apostrophe_or_single_quotes(brainware, tmp_path, name, quote):
    (tmp_path / name).write_text(RESIGNS)
    assert_plays(brainware, tmp_path, f"'{sys.executable}' {quote}{tmp_path / name}{quote}")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        yield server


def parent_bot(tmp_path, listener, then):
    (tmp_path / "parent.py").write_text(PARENT % listener.getsockname()[1] + then)
    return shlex.join([sys.executable, str(tmp_path / "parent.py")])


def assert_gone(link):
    link.settimeout(PATIENCE)
    with link, suppress(ConnectionResetError):
        assert link.recv(1) == b""


def test_a_programs_children_end_with_its_game(brainware, tmp_path, listener):
    assert_plays(brainware, tmp_path, parent_bot(tmp_path, listener, RESIGNS))
    assert_gone(listener.accept()[0])


@pytest.mark.parametrize(("name", "jobs"), [("SIGTERM", 1), ("SIGTERM", 2), ("SIGHUP", 2), ("kill", 2)])
def test_nothing_outlives_the_arena(tmp_path, listener, name, jobs):
    if name != "kill" and sys.platform == "win32":
        pytest.skip("Windows has no such signal")
    bot = parent_bot(tmp_path, listener, f"import time; time.sleep({LONGER_THAN_ANY_WAIT})")
    command = [
        *COMMAND,
        "arena",
        f"cmd:{bot}",
        "random",
        "--jobs",
        str(jobs),
        "--timeout",
        LONGER_THAN_ANY_WAIT,
    ]
    number = getattr(signal, name, None)
    heed = number and (lambda: signal.signal(number, signal.SIG_DFL))  # nohup ignores SIGHUP
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed, start_new_session=True) as arena:
        try:
            links = [listener.accept()[0] for _ in range(jobs)]
        finally:
            if name == "SIGHUP":
                os.killpg(arena.pid, number)  # as a closing terminal does
            elif number:
                arena.send_signal(number)
            else:
                arena.kill()
        said = arena.communicate(timeout=PATIENCE)[1]  # workers and programs share this pipe
    for link in links:
        assert_gone(link)
    if number:
        assert (said.decode(), arena.returncode) == (f"brainware: stopped by {name}\n", 128 + number)


@pytest.mark.parametrize("leaves_the_family", [False, True])
def test_a_dead_programs_child_does_not_hold_the_game(tmp_path, leaves_the_family):
    child = "[sys.executable, '-c', 'import sys; sys.stdin.read()']"
    (tmp_path / "dies.py").write_text(
        f"import subprocess, sys\nsubprocess.Popen({child}, start_new_session={leaves_the_family})\n"
        """print('{"type": "hello"}', flush=True)\nsys.exit(3)"""
    )
    bot = shlex.join([sys.executable, str(tmp_path / "dies.py")])
    command = *COMMAND, "arena", f"cmd:{bot}", "random", "--games", "1", "--timeout", LONGER_THAN_ANY_WAIT
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert "ended without answering (exit status 3)" in ran.stdout + ran.stderr
