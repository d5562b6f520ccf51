"""What is remembered of a verified game, and working it out in short steps."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter, ValidationError

from formats import jsontext
from formats.files import reading
from formats.files.recording import play
from formats.files.replay import Replay, from_document, variant_of
from formats.files.verifying import check_claims
from formats.judging.ranking import Entry, entry_of
from formats.models import Count, Document
from remake.play.names import names_in_words
from remake.play.storage.pieces import parse_in_pieces

_ACTIONS_A_STEP, _TIMES_A_STEP = 200, 5000
_LARGE = 50_000  # bytes


@dataclass(frozen=True, slots=True)
class Summary:
    """A game without its actions. `entry` has its variant, outcome and score, and whether it was assisted."""

    entry: Entry
    title: str | None
    created: str | None
    names: tuple[str, ...]  # by side
    bots: tuple[str | None, ...]  # by side, and None for a person; empty if the file names no players
    length: int

    @property
    def won_by_computer(self) -> bool:
        seated = zip(self.entry.variant.game.sides, self.bots, strict=False)
        return any(bot and side == self.entry.outcome for side, bot in seated)


def summarise(data: bytes) -> Generator[bool, None, Summary]:
    """Verify a file, or raise ReplayError. Each yield says whether the next step needs a frame to itself."""
    large = len(data) > _LARGE
    text = jsontext.decode(data)
    yield large
    if large and text.startswith("{"):
        document = yield from parse_in_pieces(text)
        yield from _drop_sound_times(document)
        yield True
        replay = from_document(document)
        document.clear()  # or the collector walks a second list of the actions
    else:
        replay = reading.parse(text)
    game = variant_of(replay).start()
    for start in range(0, len(replay.actions), _ACTIONS_A_STEP):
        yield False
        play(game, replay.actions[start : start + _ACTIONS_A_STEP])
    yield large
    check_claims(replay, game)
    yield large
    summary = _summary_of(replay)
    yield large  # letting go of so many actions is slow too
    return summary


def _drop_sound_times(document: Document) -> Generator[bool, None, None]:
    """Check the times in pieces. If anything is amiss with them, they stay for the model to refuse."""
    actions, times = document.get("actions"), document.get("times_ms")
    if isinstance(actions, list) and isinstance(times, list) and len(times) == len(actions):
        with suppress(ValidationError):
            for start in range(0, len(times), _TIMES_A_STEP):
                yield False
                _times_model().validate_python(times[start : start + _TIMES_A_STEP], strict=True)
            del document["times_ms"]


@cache
def _times_model() -> TypeAdapter[list[int]]:
    return TypeAdapter(list[Count])


def _summary_of(replay: Replay) -> Summary:
    bots = tuple(player.bot for player in replay.players or [])
    names = tuple(names_in_words(replay))
    return Summary(entry_of("", replay), replay.title, replay.created, names, bots, len(replay.actions))
