"""Hosted games that have ended, kept until their guests have the replay."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from formats import jsontext, models
from formats.errors import ReplayError
from formats.files.replay import SAVE, Replay, from_document, to_bytes, variant_of
from formats.files.verifying import verify
from formats.wire.chessnet import Ended, Hosting
from remake.play.home import Home

# Neither a save nor a replay, so that nothing plays on in it, or passes its join code on.
FOLDER, SUFFIX = "chessnet", ".unsent"


@dataclass(frozen=True)
class Undelivered:
    """A replay that a guest lacks, and what a host needs to hand it over."""

    replay: Replay
    hosting: Hosting
    side: str  # the host's
    location: str | None  # of the host's own copy
    stamp: int = 0  # higher for a game that ended later

    def keep(self, home: Home) -> bool:
        """Return whether it is on disk."""
        note = {"hosting": self.hosting.model_dump(), "side": self.side, "location": self.location}
        try:
            data = jsontext.encode(note | {"replay": jsontext.parse(to_bytes(self.replay).decode())})
            home.storage.write(_name(self.hosting), data, replace=True, private=True)
        except (OSError, ReplayError):
            return False
        return True


def _name(hosting: Hosting) -> str:
    return f"{FOLDER}/{hosting.game}{SUFFIX}"


def forget(home: Home, hosting: Hosting) -> None:
    with suppress(OSError):
        home.storage.remove(_name(hosting))


def read(data: bytes, stamp: int = 0) -> Undelivered:
    note = models.validate(Ended, jsontext.parse(jsontext.decode(data)))
    replay = from_document(note.replay)
    verify(replay)
    if replay.format == SAVE or note.side not in variant_of(replay).game.sides:
        raise ReplayError("it holds no ended game of Dungeon Chess")
    return Undelivered(replay, note.hosting, note.side, note.location, stamp)


def games(home: Home) -> Iterator[Undelivered]:
    """Yield them, the latest first."""
    for name, stamp in home.storage.listing(FOLDER):
        if name.endswith(SUFFIX):
            try:
                yield read(home.storage.read(name), stamp)
            except (OSError, ReplayError) as error:
                home.give_up_on(name, error)
