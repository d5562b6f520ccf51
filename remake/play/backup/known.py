"""Which games the library has, as far as merging needs to know."""

import hashlib
import json
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from formats.errors import ReplayError
from formats.files import reading
from formats.files.replay import SAVE, Replay
from remake.play.storage.base import FRIENDS, Storage, folder_of


class Kept(NamedTuple):
    """A file of the library."""

    name: str
    backup: str | None  # the one that it has just come from, whose files never displace each other

    @property
    def is_friends(self) -> bool:
        return folder_of(self.name).endswith(FRIENDS)


def fingerprint(replay: Replay) -> bytes:
    """Equal for games that are equal in every field, however their files are laid out."""
    fields = dict(vars(replay), version=None)
    return hashlib.sha256(json.dumps(fields, sort_keys=True, default=vars).encode()).digest()


def _beginning(replay: Replay) -> tuple[object, ...]:
    """What stays the same while a game goes on. Names do not: a player is asked for one at the end."""
    bots = tuple((player.bot, player.seed) for player in replay.players or [] if player.bot)
    return replay.game, replay.rules, replay.setup, replay.created, replay.duel and replay.duel.id, bots


def _course(replay: Replay) -> str:
    """A save's is the start of that of every game that has gone on from it."""
    return " ".join([*replay.actions, "" if replay.format == SAVE else "end"])


class KnownGames:
    """Little is held of each game, so that thousands fit."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._copies: dict[bytes, list[Kept]] = defaultdict(list)
        self._courses: dict[tuple[object, ...], list[tuple[str, Kept]]] = defaultdict(list)

    def add(self, replay: Replay, mark: bytes, kept: Kept) -> None:
        self._copies[mark].append(kept)
        if not kept.is_friends:
            self._courses[_beginning(replay)].append((_course(replay), kept))

    def copies(self, mark: bytes, backup: str | None) -> list[Kept]:
        return [kept for kept in self._copies.get(mark, ()) if backup is None or kept.backup != backup]

    def has_gone_on_from(self, save: Replay, backup: str | None) -> bool:
        start = _course(save)
        for course, kept in self._courses.get(_beginning(save), ()):
            if course != start and course.startswith(start) and (backup is None or kept.backup != backup):
                with suppress(OSError, ReplayError):  # a false file must not stand in for a true one
                    reading.parse_verified(reading.decode(self._storage.read(kept.name)))
                    return True
        return False
