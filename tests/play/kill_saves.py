"""Kill a saving game 200 times. Print how many saves opened, and how many kills came in mid-write."""

import os
import random
import signal
import sys
import time
from itertools import cycle
from pathlib import Path

from engine.knights.descriptor import CLASSIC
from remake.play.autosave import Autosaver
from remake.play.recorder import Notes, Recorder
from tests.homes import Home


def play_for_ever(home, report):
    recorder = Recorder(CLASSIC, Notes(), Autosaver(home))
    for action in cycle(["HJ", "back"]):
        recorder.apply(action)
        os.write(report, b".")


def main(folder):
    rng, opened, caught_writing = random.Random(1), 0, 0
    Recorder(CLASSIC, Notes(), None).replay()  # builds the models once, before forking
    for number in range(200):
        home, (reports, report) = Home(folder / str(number)), os.pipe()
        if not (child := os.fork()):
            play_for_ever(home, report)
        os.close(report)
        with open(reports, "rb") as stream:
            stream.read(1)
            time.sleep(rng.random() / 100)
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            saved = 1 + len(stream.read())
        (game,) = home.autosaves()
        opened += len(game.replay.actions) in (saved, saved + 1) and not home.notices
        caught_writing += any(home.saves.glob(".*.tmp"))
    print(opened, caught_writing)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
