"""A clipboard that hangs or fails, and Alt+R, in a real window."""

import os
import signal
import subprocess
import sys

import pytest

from formats.files import share
from remake.window.clipboard import NO_CLIPBOARD
from tests.samples import PERFECT, knights, need
from tests.system.test_window import replay_in, wait_for_actions
from tests.system.xwindow import display, window
from tests.waiting import wait_for

# The real program, which also keeps a file of its starts, the events that reach it, and all that it says.
LOGGING = """
import os, sys, tools.cli
from remake.app.app import App
log = open(os.path.join(os.environ["BRAINWARE_HOME"], "log"), "a", encoding="utf-8", buffering=1)
print("started", file=log)
handle = App.handle
App.handle = lambda app, event: (print(ascii(event), file=log), handle(app, event))
App.say = lambda app, line: print(line, file=log)
tools.cli.main(sys.argv[1:])
"""


@pytest.fixture
def logging(tmp_path):
    need("xclip")
    return lambda *words, on=None: window(
        *words, home=tmp_path, command=[sys.executable, "-c", LOGGING], on=on
    )


@pytest.fixture
def log(tmp_path):
    return lambda: (tmp_path / "log").read_text("utf-8")


def replace_xclip(folder, monkeypatch, script):
    (program := folder / "bin" / "xclip").parent.mkdir()
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)


def copy_a_code(real, home):
    real.type_fast(PERFECT.lower().replace(" ", ""))
    replay_in(home)
    real.press("Return", "s", "c")


def test_play_goes_on_while_the_owner_hangs_and_a_copy_outlives_the_window(tmp_path, logging, log):
    with display() as name:
        command = [need("xclip"), "-display", name, "-selection", "clipboard"]
        with (
            logging("knight", on=name) as real,
            subprocess.Popen([*command, "-quiet"], stdin=subprocess.PIPE) as owner,
        ):
            try:
                owner.stdin.write(b"text")
                owner.stdin.close()
                wait_for("the owner to have the clipboard", lambda: real.clipboard() == "text")
                owner.send_signal(signal.SIGSTOP)
                real.press("ctrl+v")
                real.wait_frames()
                assert NO_CLIPBOARD not in log()  # so those frames ran during the wait
                wait_for("the paste to be given up", lambda: NO_CLIPBOARD in log())
                real.press("Return")
                copy_a_code(real, tmp_path)
                wait_for("the copy to be reported", lambda: "is on the clipboard" in log())
            finally:
                owner.kill()
        assert share.decode(real.clipboard()).actions == PERFECT.split()


@pytest.mark.parametrize("script", ["exit 1", "exec sleep 600"])
def test_a_failed_copy_goes_into_a_file(tmp_path, monkeypatch, logging, log, script):
    replace_xclip(tmp_path, monkeypatch, script)
    with logging("knight") as real:
        copy_a_code(real, tmp_path)
        wait_for("the failure to be reported", lambda: "The clipboard does not work" in log())
    (saved,) = (tmp_path / "shared").glob("*.txt")
    assert share.decode(saved.read_text().strip()).actions == PERFECT.split()
    assert "is on the clipboard" not in log()


def test_a_bare_exception_leaves_the_window_open(tmp_path, monkeypatch, logging, log):
    (tmp_path / "pyperclip.py").write_text("def paste(): raise Exception('as under WSL')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with logging("knight") as real:
        real.press("ctrl+v")
        wait_for("the failure to be reported", lambda: NO_CLIPBOARD in log())
        first = PERFECT.split()[0]
        real.press("Return", *first.lower())
        assert wait_for_actions(tmp_path, 1) == [first]


@pytest.mark.parametrize("keys", ["ctrl+v", "super+v"])
def test_the_keys_around_a_paste_keep_their_order(logging, log, keys):
    with logging("knight") as real:
        real.copy(code := share.encode(knights()))
        real.process.send_signal(signal.SIGSTOP)  # so that all the keys fall in one frame
        real.run("xdotool", "key", "--delay", 20, "v", "x", keys, "z", "Home")
        real.process.send_signal(signal.SIGCONT)
        wait_for("the last key", lambda: "name='home'" in log())
    events = [line.split("'")[1] for line in log().splitlines() if line.startswith(("Key", "Pasted"))]
    assert events == ["v", "x", code, "z", "home"]


def test_a_modifier_counts_though_it_is_let_go_in_the_frame_of_its_key(logging, log):
    with logging("knight") as real:
        real.copy("text")
        for modifier, key in (("ctrl", "v"), ("super", "v"), ("shift", "Insert"), ("shift", "Tab")):
            real.run("xdotool", "keydown", modifier)
            real.wait_frames()
            real.process.send_signal(signal.SIGSTOP)
            real.run("xdotool", "key", key, "keyup", modifier)
            real.process.send_signal(signal.SIGCONT)
            real.wait_frames()
            real.press("Home")
            wait_for("the key after it", lambda: log().rpartition("Key(")[2].startswith("name='home'"))
        real.press("End")
        wait_for("the last key", lambda: "name='end'" in log())
    assert (log().count("Pasted("), log().count("name='tab', alt=False, shift=True")) == (3, 1)


def test_a_quick_alt_r_is_only_a_key_and_other_alphabets_count_by_place(logging, log):
    with logging("knight") as real:
        real.process.send_signal(signal.SIGSTOP)
        real.run("xdotool", "keydown", "Alt_L", "keydown", "r")
        real.process.send_signal(signal.SIGCONT)
        wait_for("Alt+R", lambda: "name='r', alt=True" in log() or log().count("started") > 1)
        assert log().count("started") == 1
        real.run("xdotool", "keyup", "r", "keyup", "Alt_L")
        for layout, letter in (("ua", "і"), ("gr", "σ"), ("il", "ד")):
            real.run("setxkbmap", layout)
            real.wait_frames()
            real.press(39)  # the place of S
            assert f"Key(name={letter!a}, alt=False, shift=False, held=False, latin='s')" in log()
