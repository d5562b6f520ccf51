"""Replays in and out: files, text and share codes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engine import catalog
from formats import api, jsontext
from formats.api import Replay, ReplayError, Step
from formats.files import reading, share
from formats.files.replay import to_bytes
from formats.files.writing import write_atomic

from . import _arguments


def load(source: str | os.PathLike[str]) -> Replay:
    """Read a file, a share code or a link. Its claims are not checked until `verify`."""
    _arguments.check("source", source, (str, os.PathLike), "a path, a share code or a link")
    if "\0" in os.fsdecode(source):
        raise ReplayError("cannot be read: a path cannot hold a null character")
    if isinstance(source, str) and source.lstrip().startswith("{") and not os.path.lexists(source):
        raise ValueError("source is JSON, not a path: try from_text")
    return api.load(source)


def from_text(text: str | bytes) -> Replay:
    """Read a replay's JSON, or any text that holds one share code or link. No file is opened."""
    _arguments.check("text", text, (str, bytes), "a text")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    jsontext.check_size(data)
    with reading.located(decoded := reading.decode(data)):
        return reading.parse(decoded)


def verify(replay: Replay) -> None:
    """Raise ReplayError unless every action is legal and every claim true."""
    _arguments.sound(replay)


def steps(replay: Replay) -> Iterator[Step]:
    """Verify a replay, then yield its start and the game after each action."""
    return api.steps(_arguments.sound(replay))


def to_text(replay: Replay) -> str:
    """Verify a replay, and return its JSON."""
    return to_bytes(_arguments.sound(replay)).decode()


def share_code(replay: Replay) -> str:
    """Verify a replay, and return its share code."""
    return share.encode(_arguments.sound(replay))


def write(replay: Replay, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Verify a replay, and write it atomically. Without `force`, raise FileExistsError if there is a file."""
    data = to_bytes(_arguments.sound(replay))
    _arguments.check("path", path, (str, os.PathLike), "a path")
    if "\0" in os.fsdecode(path):
        raise ValueError("path cannot hold a null character")
    _arguments.flag("force", force)
    write_atomic(Path(path), data, replace=force)


def record(
    game: str,
    setup: str | None,
    actions: str | Iterable[str],
    *,
    players: Sequence[str] | None = None,
    title: str | None = None,
    rules: int | None = None,
) -> Replay:
    """Play actions, given as a list or as one typed text, and return their replay.

    Without `rules`, it has the oldest edition under which they are legal.
    """
    known = _arguments.game_named(game)
    _arguments.check_variant(setup, rules)
    _arguments.check("title", title, (str, type(None)), "a text")
    return api.record(
        known.name,
        catalog.setups(known)[0] if setup is None else setup,
        actions if isinstance(actions, str) else _arguments.texts("actions", actions, '["e2e3"]'),
        players=None if players is None else _arguments.texts("players", players, '["Al"]'),
        title=title,
        rules=rules,
    )
