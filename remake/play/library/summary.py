"""What is remembered of a verified game, and working it out in short steps."""

from collections.abc import Generator
from dataclasses import dataclass

from formats import jsontext
from formats.files import reading
from formats.files.recording import play
from formats.files.replay import Replay, variant_of
from formats.files.verifying import check_claims
from formats.judging.ranking import Entry, entry_of
from remake.play.library.days import local_day
from remake.play.names import names_in_words

_ACTIONS_A_STEP = 200


@dataclass(frozen=True, slots=True)
class Summary:
    """A game without its actions. `entry` has its variant, outcome and score, and whether it was assisted."""

    entry: Entry
    title: str | None
    names: tuple[str, ...]  # by side
    bots: tuple[str | None, ...]  # by side, and None for a person; empty if the file names no players
    length: int

    def caption(self, *, with_names: bool) -> str:
        """Return the game's day and title, if it has them. With no title, the players are named."""
        day = local_day(self.entry.created) if self.entry.created else ""
        names = " v ".join(self.names) if with_names or not self.title else ""
        return f"{day} {': '.join(filter(None, [names, self.title]))}".strip()

    @property
    def won_by_computer(self) -> bool:
        seated = zip(self.entry.variant.game.sides, self.bots, strict=False)
        return any(bot and side == self.entry.outcome for side, bot in seated)


def summarise(data: bytes) -> Generator[None, None, Summary]:
    """Verify a file, yielding between short steps, or raise ReplayError. All the parsing is one step."""
    replay = reading.parse(jsontext.decode(data))
    game = variant_of(replay).start()
    for start in range(0, len(replay.actions), _ACTIONS_A_STEP):
        yield
        play(game, replay.actions[start : start + _ACTIONS_A_STEP])
    yield
    check_claims(replay, game)
    return _summary_of(replay)


def _summary_of(replay: Replay) -> Summary:
    bots = tuple(player.bot for player in replay.players or [])
    names = tuple(names_in_words(replay))
    return Summary(entry_of("", replay), replay.title, names, bots, len(replay.actions))
