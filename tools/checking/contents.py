"""The games in one file: a replay, or any number of share codes and replays among other words."""

import os
import re
from collections.abc import Iterable, Iterator
from copy import copy
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from formats.errors import ReplayError
from formats.files import reading
from formats.files.replay import Replay
from formats.text import counted

if TYPE_CHECKING:
    from formats.files.finding import Find

_READ_AHEAD = 64 * 1024  # characters


class Skip(Enum):
    """Why a file that a search turned up was not used."""

    OTHER_NAME = auto()  # its name is of no kind that is opened
    OTHER_JSON = auto()  # a .json file that is not named as a replay or a save
    ARCHIVE = auto()
    FOLDER_LINK = auto()
    NO_GAME = auto()  # it was opened, and holds no replay or code
    DAMAGED = auto()  # it holds half a code or a broken replay, or cannot be read: `fault` says which


class Source(NamedTuple):
    """A path or share code for a command to read, or a file that it should only report on."""

    path: str
    fault: ReplayError | None = None  # why it is not read; a skipped file with none is only counted
    skip: Skip | None = None
    fails_strict: bool = False  # --strict counts it as a failure, where it would be skipped
    is_guess: bool = False  # its name does not mark it as a replay, so it is skipped unless it holds a game

    @property
    def skipped(self) -> bool:
        return self.skip is not None


class FoundGame(NamedTuple):
    """One game, not yet read: a file's whole text, or a code or replay found in it."""

    path: str  # ends in #1, #2 and so on if the file has several
    text: str = ""
    find: "Find | None" = None

    def read(self) -> Replay:
        return reading.replay_of(self.find) if self.find else reading.parse_whole(self.text)


def file_of(path: str) -> str:
    """Return a path without the #N that picks one of its games."""
    numbered = "#" in path and re.fullmatch(r"(?s)(.+)#[0-9]{1,9}", path)
    return numbered[1] if numbered and not os.path.lexists(path) and os.path.isfile(numbered[1]) else path


def games_in(source: Source) -> list[FoundGame | Source]:
    """Return the games, and whatever was skipped. Raise ReplayError if a file that should be read is not."""
    if source.skipped:
        return [source]
    if source.fault:
        raise copy(source.fault)
    if source.is_guess:
        return _guessed(source)
    file = file_of(source.path)
    games = _numbered(file, reading.read_text(file))
    if file == source.path:
        return [*games]
    number = int(source.path.rpartition("#")[2])
    if not 1 <= number <= len(games):
        raise ReplayError(f"the file holds {counted(len(games), 'game')}")
    return [games[number - 1]._replace(path=source.path)]


def read_ahead(sources: Iterable[Source]) -> Iterator[tuple[Source, list[FoundGame | Source] | ReplayError]]:
    """Yield each source with its games, or with why it cannot be read.

    Small files are read some dozens at a time: switching between reading and playing for each one is slower.
    """
    waiting: list[tuple[Source, list[FoundGame | Source] | ReplayError]] = []
    budget = _READ_AHEAD
    for source in sources:
        try:
            games = games_in(source)
            waiting.append((source, games))
            text = games[0].text if games and isinstance(games[0], FoundGame) else ""
            budget = budget - len(text) if text else 0  # a text of share codes may be of any size
        except ReplayError as error:
            waiting.append((source, error))
            budget = 0
        if budget <= 0:
            yield from waiting
            waiting, budget = [], _READ_AHEAD
    yield from waiting


def _numbered(path: str, text: str) -> list[FoundGame]:
    finds = reading.finds_in(text)
    if len(finds) > 1:
        return [FoundGame(f"{path}#{number}", find=find) for number, find in enumerate(finds, 1)]
    return [FoundGame(path, find=finds[0]) if finds else FoundGame(path, text)]


def _guessed(source: Source) -> list[FoundGame | Source]:
    is_replay = ".json" in os.path.basename(source.path).lower()  # a damaged one is then reported
    try:
        text = reading.read_text(source.path)
        games = _numbered(source.path, text)
        if not games[0].find:
            is_replay = is_replay or '"brainware-' in text
            if not is_replay:
                return [source._replace(skip=Skip.NO_GAME)]
            games[0].read()
            return [*games]
    except ReplayError as error:
        if not is_replay and error.line is not None:
            return [source._replace(skip=Skip.NO_GAME)]
        return [source._replace(fault=copy(error), skip=Skip.DAMAGED)]
    sure = [game for game in games if game.find and game.find.is_sure]
    if len(sure) == 1:
        sure = [sure[0]._replace(path=source.path)]
    skipped = [
        source._replace(path=path, fault=ReplayError(str(find.fault), line=find.line), skip=Skip.DAMAGED)
        for path, _, find in games
        if find and not find.is_sure
    ]
    return [*sure, *skipped]
