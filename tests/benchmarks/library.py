import json
import random
import time

from formats.files.replay import to_bytes
from tests.benchmarks.measure import Figure, percentile, seconds
from tests.benchmarks.screens import FRAME_MS
from tests.driver import Driver
from tests.samples import PERFECT, dungeon, knights, long_dungeon_game, write

FILES = 5000
LONG_GAME = 5000  # actions; reading a longer game may cost a frame
A_FRAME = round(FRAME_MS, 1)


def _fill(replays):
    """Write games as the window does: with players, times and a date. No two are copies."""
    rng = random.Random(1)
    computer = {"name": "Computer", "bot": "hard/1", "seed": 1}
    games = [knights(f"{'KD back ' * slips}{PERFECT}", players=[{"name": "Ada"}]) for slips in range(10)]
    for length in range(60, 260, 10):
        actions = " ".join([*long_dungeon_game(length).actions, "resign:black"])
        games.append(dungeon(actions, players=[{"name": "Ada"}, computer]))
    replays.mkdir(parents=True)
    for number in range(FILES):
        game = rng.choice(games)
        players = [game.players[0].model_copy(update={"name": f"Ada {number}"}), *game.players[1:]]
        times = [rng.randrange(9000) for _ in game.actions]
        facts = {"players": players, "times_ms": times, "created": "2026-12-24T18:00:00Z"}
        (replays / f"{number}.replay.json").write_bytes(to_bytes(game.model_copy(update=facts)))


def _frame(driver, *keys):
    """Return a frame's milliseconds on the processor, which other programs' turns do not add to."""
    started = time.thread_time()
    driver.press(*keys) if keys else driver.tick()
    if driver.app.needs_drawing:
        driver.app.draw(driver.canvas)
    return (time.thread_time() - started) * 1000


def _read_through(driver):
    times = [_frame(driver)]
    while not driver.home.index.is_complete:
        times.append(_frame(driver))
    return times


def _at_sixty_a_second(times):
    return sum(max(taken, FRAME_MS) for taken in times) / 1000


def _screen(folder, command, title, peer):
    driver = Driver(folder)
    driver.app.open_disk(booted=True)
    driver.press("escape", *command)
    driver.pixels()
    times = [_frame(driver, "enter")]
    while "Ada " not in driver.text():
        times.append(_frame(driver))
    first = _at_sixty_a_second(times)
    times += _read_through(driver)
    beside = f"all verified in {_at_sixty_a_second(times):.1f} s; `json.load` of all: {peer:.2f} s"
    yield Figure(f"{title}: the first rows", first, "s", at_most=0.2, beside=beside)

    times += [_frame(driver, key) for key in ["pagedown"] * 50 + ["f", "f", "f", "r", "u", "down"] * 3]
    driver.press("home", "enter")
    driver.pixels()
    back = _frame(driver, "escape")
    assert "Ada " in driver.text()
    yield Figure("Coming back to that list from a replay", back, "ms", at_most=A_FRAME)
    times += _read_through(driver)
    beside = f"{len(times):,} frames; 99th percentile {percentile(times, 0.99):.1f} ms"
    yield Figure("The slowest frame of that list", max(times), "ms", at_most=A_FRAME, beside=beside)
    return driver


def figures(folder):
    replays = folder / "replays"
    _fill(replays)
    peer = seconds(lambda: sum(len(json.loads(path.read_bytes())) for path in replays.iterdir()))
    yield from _screen(folder, "fame", "The hall of fame", peer)
    driver = yield from _screen(folder, "replays", "The library", peer)

    game = long_dungeon_game(LONG_GAME, times_ms=[1234] * LONG_GAME)
    long = write(replays / "long.replay.json", game)
    beside = f"`json.load` of it: {seconds(lambda: json.loads(long.read_bytes())) * 1000:.1f} ms"
    driver.home.index.look_again()
    slowest = max(_read_through(driver))
    assert driver.home.index["replays/long.replay.json"].summary
    yield Figure(
        f"The slowest frame while a game of {LONG_GAME:,} actions is read",
        slowest,
        "ms",
        at_most=A_FRAME,
        beside=beside,
    )
