"""What files at the limits cost."""

import json
import sys

from formats.files.replay import to_bytes
from formats.files.verifying import verify
from tests.benchmarks.measure import BRAINWARE, Figure, process
from tests.samples import document_of, knights, long_dungeon_game, write

KEYS = 1_000_000
PLACES = {"at the top": (), "in `result`": ("result",), "in `players[0]`": ("players", 0)}
# `process` wants success, and here the success is a refusal for the right reason.
_REFUSES = """
import subprocess, sys
run = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
sys.exit(run.returncode != 1 or b"key0: unknown field" not in run.stdout)
"""
_LOADS = "import json, sys; json.load(open(sys.argv[1]))"


def unknown_keys(folder):
    path = folder / "keys.replay.json"
    for place, steps in PLACES.items():
        document = holder = json.loads(to_bytes(knights("HJ back", players=[{"name": "Ada"}])))
        for step in steps:
            holder = holder[step]
        holder.update((f"key{number}", 0) for number in range(KEYS))
        path.write_text(json.dumps(document, separators=(",", ":")))
        seconds, memory = process(sys.executable, "-c", _REFUSES, BRAINWARE, "verify", path)
        _, peer = process(sys.executable, "-c", _LOADS, path)
        beside = f"{seconds:.1f} s; `json.load` alone: {peer:.0f} MB"
        yield Figure(f"Refusing a million unknown keys {place}", memory, "MB", at_most=400, beside=beside)


# The whole `resume` command up to its first picture, with no window. The opponent's process is its child.
_RESUMES = """
import sys, tools.cli, tools.commands.launch
from remake.shell import canvas
def show(app, on_fault):
    app.tick()
    app.draw(canvas.new_canvas())
    assert app.screens[-1].controls.match.may_act()
    app.shut_down()
tools.commands.launch.check_display, tools.commands.launch.run_window = lambda: None, show
sys.exit(tools.cli.main(["resume", sys.argv[1]]))
"""


def longest_save(folder):
    game = long_dungeon_game(199_990)
    side = verify(game).mover
    players = [{"name": "Ada"}, {"name": "Computer", "bot": "hard/1", "seed": 1}]
    seats = {"side": ("white", "black")[side], "players": players[::-1] if side else players}
    path = write(folder / "long.save.json", document_of(game) | seats | {"format": "brainware-save"})
    verifying = min(process(BRAINWARE, "verify", path) for _ in range(3))
    seconds, memory = min(process(sys.executable, "-c", _RESUMES, path) for _ in range(3))
    beside = f"{seconds:.2f} s; `verify`: {verifying[0]:.2f} s"
    yield Figure("Resuming a save of 200,000 actions", seconds / verifying[0], "×", at_most=10, beside=beside)
    yield Figure(
        "Memory for resuming it", memory, "MB", at_most=300, beside=f"`verify`: {verifying[1]:.0f} MB"
    )


def figures(folder):
    yield from longest_save(folder)
    yield from unknown_keys(folder)
