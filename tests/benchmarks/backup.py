from unittest.mock import patch

from remake.shell.events import DroppedFile
from tests.benchmarks.library import FILES, _fill, _frame
from tests.benchmarks.measure import BRAINWARE, Figure, percentile, process, timed
from tests.driver import Driver

NOT_FROZEN_MS = 100  # a zip's table of contents is read or written in one step


def _frames_of_job(driver, key):
    times = [_frame(driver, key)]
    while driver.screen.popups[-1].job:
        times.append(_frame(driver))
    return times


def _in_library(folder):
    driver = Driver(folder)
    driver.app.open_disk(booted=True)
    driver.press("escape")
    driver.command("replays")
    driver.pixels()
    return driver


def figures(folder):
    _fill(folder / "replays")
    backup = folder / "all.zip"
    rounds = []
    for number in range(2):
        verifying = timed(BRAINWARE, "verify", folder / "replays").processor
        packing = timed(BRAINWARE, "backup", "-o", backup, "--force").processor
        with patch.dict("os.environ", BRAINWARE_HOME=str(folder / f"timed {number}")):
            rounds.append((verifying, packing, timed(BRAINWARE, "restore", backup).processor))
    verifying, packing, restoring = map(min, zip(*rounds, strict=True))
    beside = f"backup {packing:.2f} s, restore {restoring:.2f} s, `verify` {verifying:.2f} s"
    ratio = (packing + restoring) / verifying
    yield Figure("Backing up and then restoring", ratio, "times `verify`", at_most=3, beside=beside)

    _, packing = process(BRAINWARE, "backup", "-o", backup, "--force")
    _, restoring = process(BRAINWARE, "restore", backup, BRAINWARE_HOME=str(folder / "weighed"))
    size = backup.stat().st_size / 1e6
    beside = f"backup {packing:.0f} MB, restore {restoring:.0f} MB; the zip has {size:.1f} MB"
    yield Figure("Peak memory", max(packing, restoring), "MB", at_most=200, beside=beside)

    full, empty = _in_library(folder), _in_library(folder / "window")
    full.await_list()
    full.press("b")
    empty.send(DroppedFile(backup.name, backup.read_bytes, backup))
    for what, driver, key in ("backing up", full, "b"), ("restoring", empty, "r"):
        times = _frames_of_job(driver, key)
        assert f"{FILES:,} games" in driver.text()
        beside = f"{len(times):,} frames; 99th percentile {percentile(times, 0.99):.1f} ms"
        yield Figure(
            f"The slowest frame while {what}", max(times), "ms", at_most=NOT_FROZEN_MS, beside=beside
        )
