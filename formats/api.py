"""The first release's Python API, which stays as it is. New programs import `brainware`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from formats.errors import ReplayError
from formats.files import reading as _reading
from formats.files import recording as _recording
from formats.files import replay as _replay
from formats.files import verifying as _verifying
from formats.files.replay import Replay
from formats.files.writing import write_atomic as _write_atomic
from formats.judging.steps import Step
from formats.judging.steps import step_of as _step_of

__all__ = ["Replay", "ReplayError", "Step", "load", "record", "steps", "verify", "write"]


def load(source: str | os.PathLike[str]) -> Replay:
    """Read a replay, a save or a share code. Its claims are not checked until `verify`."""
    text = _reading.read_text(source)
    with _reading.located(text):
        return _reading.parse(text)


def verify(replay: Replay) -> None:
    """Raise ReplayError unless every action is legal and every claim true."""
    _verifying.verify(replay)


def steps(replay: Replay) -> Iterator[Step]:
    """Verify a replay, then yield its start and the game after each action."""
    verify(replay)
    return (_step_of(n, *moment) for n, moment in enumerate(_verifying.positions(replay)))


def record(
    game: str,
    setup: str,
    actions: str | Iterable[str],
    *,
    players: Sequence[str] | None = None,
    title: str | None = None,
    rules: int | None = None,
) -> Replay:
    """Play actions, given as a list or as one typed text, and return their replay.

    Without `rules`, it has the oldest edition under which they are legal.
    """
    typed = _recording.split_actions(actions) if isinstance(actions, str) else actions
    named = [{"name": name} for name in players] if players else None
    return _recording.record(game, setup, typed, rules, players=named, title=title)


def write(replay: Replay, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Write a file atomically. Without `force`, raise FileExistsError if there is one."""
    _write_atomic(Path(path), _replay.to_bytes(replay), replace=force)
