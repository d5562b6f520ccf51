"""What a gallery shows, worked out from the verdicts. Whatever is withheld is left out here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.game import Variant
from formats.errors import ReplayError, UnmetChallenge, UnmetRequirement, starts_with_field
from formats.judging.challenge import Challenge
from formats.judging.ranking import Entry, Leaderboard, rank
from formats.judging.signatures import NotSigned
from formats.text import counted
from tools.checking import leaderboard, sources
from tools.checking.verdicts import Verdict
from tools.gallery import secrecy
from tools.gallery.exhibits import Exhibit

_TWINS_NAMED = 3
_KEY_DIGITS = 16  # enough to tell hubs apart, and few enough for a phone


class Row(NamedTuple):
    """An accepted entry."""

    variant: Variant[Any]
    player: str
    rank: int | None
    figures: dict[str, str]  # by heading
    marks: list[str]
    file: str  # "" while the games are withheld
    exhibit: Exhibit | None  # None while the games are withheld


class Table(NamedTuple):
    """A leaderboard. If it is ranked, it has only each player's best entry."""

    heading: str
    rows: list[Row]


class Refusal(NamedTuple):
    """An entry that was not accepted."""

    file: str
    fault: ReplayError

    @property
    def reason(self) -> str:
        """The fault, in words that follow the file's name."""
        return self.fault.requirement if isinstance(self.fault, UnmetRequirement) else str(self.fault)

    @property
    def starts_with_identifier(self) -> bool:
        """Whether `reason` starts with a claim's name or a JSON key, which must not get a capital."""
        if isinstance(self.fault, UnmetRequirement):
            return not isinstance(self.fault, UnmetChallenge | NotSigned)
        return starts_with_field(self.fault)


@dataclass(frozen=True)
class Contest:
    """All that the index says."""

    challenge: Challenge | None
    withholds: bool
    tables: list[Table]
    games: list[Row]  # every accepted entry, in the order of the tables
    refusals: list[Refusal]

    @property
    def exhibits(self) -> list[Exhibit]:
        return [row.exhibit for row in self.games if row.exhibit]


def _best_of_each(board: Leaderboard) -> list[Entry]:
    """Keep each name's first entry, and close the gaps that the others leave in the ranks."""
    if board.entries[0].rank is None:
        return board.entries
    best: dict[str, Entry] = {}
    for entry in board.entries:
        best.setdefault(entry.player, entry)
    places: dict[int | None, int] = {}
    return [replace(entry, rank=places.setdefault(entry.rank, n)) for n, entry in enumerate(best.values(), 1)]


def _figures(entry: Entry) -> dict[str, str]:
    """Return the columns of `score` that stand between the player and the marks."""
    _rank, _player, *figures, _marks, _file = leaderboard.columns_of(entry).items()
    return {"Conditions (claimed)" if name == "Conditions" else name: cell for name, cell in figures}


def _marks(entry: Entry, players: dict[str, str]) -> list[str]:
    """Return an entry's marks. A copy of its game is named by player, since file names may be secret."""
    marks = leaderboard.marks(replace(entry, twins=()))
    if entry.signed_by:
        marks.append(f"referee's key {entry.signed_by[:_KEY_DIGITS]}...")
    if twins := list(dict.fromkeys(players[path] for path in entry.same_game_as)):
        more = f" and {counted(len(twins) - _TWINS_NAMED, 'other')}" if twins[_TWINS_NAMED:] else ""
        marks.append(f"same game as {', '.join(twins[:_TWINS_NAMED])}{more}")
    return marks


def _without_secrets(entry: Entry) -> Entry:
    return replace(
        entry,
        player=secrecy.without_codes(entry.player),
        opponent=entry.opponent and secrecy.without_codes(entry.opponent),
        # With the seed, the opponent's name would be a recipe for the whole game.
        played_like=entry.played_like and "a built-in opponent",
    )


def _refusal(verdict: Verdict, fault: ReplayError, withholds: bool) -> Refusal:
    if withholds:
        return Refusal(secrecy.file_label(verdict.path), secrecy.public_fault(verdict))
    return Refusal(sources.label(verdict.path), fault)


def contest_of(verdicts: Sequence[Verdict], challenge: Challenge | None, withholds: bool) -> Contest:
    entries = [verdict.entry.as_loss or verdict.entry for verdict in verdicts if verdict.entry]
    entries = [_without_secrets(entry) for entry in entries] if withholds else entries
    players = {entry.path: entry.player for entry in entries}
    exhibits = {each.path: Exhibit.of(each.replay) for each in verdicts if each.replay and not withholds}

    def row(entry: Entry) -> Row:
        file = "" if withholds else sources.label(entry.path)
        figures, marks = _figures(entry), _marks(entry, players)
        return Row(entry.variant, entry.player, entry.rank, figures, marks, file, exhibits.get(entry.path))

    boards = rank(entries)
    return Contest(
        challenge,
        withholds,
        [Table(board.heading, [*map(row, _best_of_each(board))]) for board in boards],
        [row(entry) for board in boards for entry in board.entries],
        [_refusal(verdict, verdict.fault, withholds) for verdict in verdicts if verdict.fault],
    )
