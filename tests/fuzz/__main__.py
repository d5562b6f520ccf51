"""Fuzz a reader with atheris: python -m tests.fuzz READER [-max_total_time=300]

Fix each fault, and keep its input as tests/fuzz/findings/READER-what-it-was.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["engine", "formats"]):
    from engine.dungeon.view import views_of
    from formats import protocol, settings, share
    from formats.errors import ReplayError
    from formats.replay import to_bytes
    from remake.dos.contents import FEATURES
    from tests.fuzz.readers import READERS
    from tests.samples import HIBERNATION, PERFECT, dungeon, dungeon_save, knights

GAMES = [
    knights("HJ back", players=[{"name": "Zoë"}], extra={"a": [1.5]}, created="2026-12-24T18:00:00Z"),
    dungeon_save("S@d1", "empty", times_ms=[5], conditions={"radar": "off"}, branched_at=1, title="t"),
    dungeon("e2e3 resign:black"),
]
MESSAGES = [protocol.start_message("empty", 0, 1), protocol.view_message(next(views_of("populated", [], 0)))]
SEEDS = {
    "replay": [
        *map(to_bytes, GAMES),
        share.encode(GAMES[0]).encode(),
        to_bytes(GAMES[2]).decode().encode("utf-16"),
    ],
    "code": [share.checked_body(share.encode(game)) for game in GAMES],
    "article": [feature.source()[:900] for feature in FEATURES],
    "actions": [
        (text + " " * pad).encode()
        for text in (PERFECT, f"{HIBERNATION} a8=s", "s@d1,c@e8")
        for pad in range(4)
    ],
    "message": [*map(protocol.to_line, MESSAGES)],
    "preferences": [settings.to_bytes(settings.Settings())],
}


def try_input(data):
    try:
        READERS[name](data)
    except ReplayError as error:
        assert len(str(error).encode().splitlines()) == 1


name = sys.argv.pop(1)
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(SEEDS[name]):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, corpus], try_input)
    atheris.Fuzz()
