import gc
import random
import sys
import time

from engine.knights.descriptor import KNIGHTS
from remake.play.puzzles.collection import book
from tests.benchmarks.measure import Figure, process
from tests.benchmarks.screens import BARE_WINDOW, FIRST_FRAME, FRAME_MS, frame_ms
from tests.driver import Driver
from tests.samples import knights, solution, write
from tests.system.xwindow import display

# Three walls and four knights a side give the most positions: these have over 90,000.
LARGEST = ("xbbx/bb../..ww/xww.", "bbbx/b.../x..w/xwww")


def _first_hint(driver, setup):
    """Return the seconds until the hint, at 60 frames a second, and each frame's milliseconds."""
    started = time.perf_counter()
    driver.app.run_game(KNIGHTS, setup)
    driver.press("?")
    times = [frame_ms(driver, "h")]
    while not driver.screen.recorder.notes.assisted:
        time.sleep(max(0, FRAME_MS - times[-1]) / 1000)
        times.append(frame_ms(driver))
    return time.perf_counter() - started, times


def _hints(folder):
    rng, waits, frames, later = random.Random(1), [], [], []
    for setup in LARGEST:
        driver = Driver(folder / setup.replace("/", ""))
        wait, times = _first_hint(driver, setup)
        waits.append(wait)
        frames += times[1:]  # the first draws the whole screen
        for _ in range(100):
            recorder = driver.screen.recorder
            recorder.apply(rng.choice(recorder.game.legal()))
            later.append(frame_ms(driver, "?"))
    yield Figure("The first hint, asked for at once", max(waits), "s", at_most=1)
    yield Figure("The slowest frame until then", max(frames), "ms", at_most=round(FRAME_MS, 1))
    yield Figure(f"The slowest of {len(later)} later hints", max(later), "ms", at_most=round(FRAME_MS, 1))


def _hall(folder):
    driver = Driver(folder / "hall")
    for puzzle in book():
        replay = knights(" ".join(solution(puzzle.setup)), setup=puzzle.setup)
        write(driver.home.replays / f"{puzzle.number}.replay.json", replay)
    driver.app.open_disk(booted=True)
    driver.press("escape", *"fame")
    frame_ms(driver, "enter")
    times = [frame_ms(driver, "down") for _ in range(120)]
    yield Figure(
        "The slowest frame of a hall with the whole book", max(times), "ms", at_most=round(FRAME_MS, 1)
    )


def figures(folder):
    gc.freeze()  # as both hosts do
    yield from _hints(folder)
    yield from _hall(folder)
    opening = FIRST_FRAME.replace("main([])", "main(['puzzle'])")
    with display() as name:
        rounds = [
            [
                process(sys.executable, "-c", code, DISPLAY=name, SDL_AUDIODRIVER="dummy")[0]
                for code in (opening, BARE_WINDOW)
            ]
            for _ in range(3)
        ]
    ours, bare = map(min, zip(*rounds, strict=True))
    yield Figure(
        "`brainware puzzle`, to its first frame", ours, "s", at_most=1, beside=f"a bare window: {bare:.2f} s"
    )
