"""Judging one file of a batch. A fault becomes a verdict, and is never raised."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from formats.errors import ReplayError, UnmetRequirement, UnplayedChallenge
from formats.files import reading, verifying
from formats.files.replay import Player, Referee, Replay, is_assisted
from tools.checking.contents import FoundGame, Skip, Source, read_ahead

if TYPE_CHECKING:
    from formats.judging.bots import BotCheck
    from formats.judging.challenge import Challenge
    from formats.judging.claims import Claim
    from formats.judging.ranking import Entry
    from tools.checking.verdict_cache import VerdictCache


class Policy(NamedTuple):
    """What is asked of each file."""

    bot_cap: int | None  # None if opponents are not re-run
    claims: "Sequence[Claim]"
    ranks: bool
    is_strict: bool = False
    challenge: "Challenge | None" = None
    cache: "VerdictCache | None" = None
    keeps_games: bool = False
    referee: str | None = None  # the public key that must have signed each game


class Verdict(NamedTuple):
    """What came of checking one game. A skipped file with no `fault` is only counted."""

    path: str
    fault: ReplayError | None = None
    line: int | None = None
    skipped: bool = False
    bots: "Sequence[BotCheck]" = ()
    entry: "Entry | None" = None
    replay: Replay | None = None  # only for a gallery, which draws the very game that was checked
    referee: Referee | None = None  # as the file claims it
    skip: Skip | None = None  # why the file was not used, if a search turned it up
    assisted_copy: "Entry | None" = None  # a true, assisted game that missed a requirement
    players: Sequence[Player] = ()  # as the file claims them; only if the game is not ranked

    @property
    def error(self) -> str:
        """The fault in words, or "" if there is none."""
        return str(self.fault) if self.fault else ""

    @property
    def action(self) -> int | None:
        return self.fault.action if self.fault else None


def _judge(policy: Policy, path: str, replay: Replay, progress: Callable[[int], object]) -> Verdict:
    if policy.referee:
        from formats.judging import signatures

        signatures.check(replay, policy.referee)
    if policy.challenge:
        policy.challenge.check_terms(replay)
    bots, played_like = [], {}
    if policy.bot_cap is not None:
        from formats.judging.bots import afresh, check_bots, stand_ins

        recall = policy.cache.recall if policy.cache else afresh
        bots = check_bots(replay, policy.bot_cap, progress, recall)
        if policy.ranks:
            played_like = stand_ins(replay, policy.bot_cap, progress, recall)
    if policy.challenge:
        policy.challenge.check_confirmed(bots)
    for claim in policy.claims:
        claim.check(replay, bots)
    if not policy.ranks:
        return Verdict(path, bots=bots, referee=replay.referee, players=replay.players or ())
    from formats.judging.ranking import entry_of

    entry = entry_of(path, replay, bots, played_like, policy.referee)
    entry = entry.as_loss if policy.challenge and entry.as_loss else entry
    return Verdict(path, bots=bots, entry=entry, replay=replay if policy.keeps_games else None)


def _assisted_copy(policy: Policy, path: str, replay: Replay) -> "Entry | None":
    """Return what can still mark other copies of a refused game. Under a referee, only a signed one can."""
    if not (policy.ranks and is_assisted(replay)):
        return None
    from formats.judging import ranking, signatures

    try:
        if policy.referee:
            signatures.check(replay, policy.referee)
    except ReplayError:
        return None
    return ranking.entry_of(path, replay)


def _check_game(policy: Policy, game: FoundGame, progress: Callable[[int], object]) -> Verdict:
    try:
        with reading.located(game.text):
            replay = game.read()
            verifying.verify(replay)
            return _judge(policy, game.path, replay, progress)
    except ReplayError as error:
        helped = _assisted_copy(policy, game.path, replay) if isinstance(error, UnmetRequirement) else None
        # A copy has no traceback, which would keep the whole game in memory.
        line = game.find.line if game.find and not error.line else error.line
        return Verdict(game.path, copy(error), line, assisted_copy=helped)


def with_marks_of_refused_copies(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Mark each entry as assisted if it would be, had no copy of its game been refused."""
    from formats.judging.ranking import is_assisted_row

    copies: dict[object, list[Entry]] = {}
    for verdict in verdicts:
        if entry := verdict.entry or verdict.assisted_copy:
            copies.setdefault(entry.identity, []).append(entry)
    helped = {identity for identity, same in copies.items() if is_assisted_row(same)}
    return [
        verdict._replace(entry=verdict.entry.marked_assisted())
        if verdict.entry and verdict.entry.identity in helped
        else verdict
        for verdict in verdicts
    ]


def check_file(policy: Policy, source: Source) -> list[Verdict]:
    return check_contents(policy, *next(read_ahead([source])), lambda done: None)


def check_contents(
    policy: Policy,
    source: Source,
    contents: list[FoundGame | Source] | ReplayError,
    progress: Callable[[int], object],
) -> list[Verdict]:
    if isinstance(contents, ReplayError):
        return [Verdict(source.path, copy(contents), contents.line)]
    verdicts = [
        _check_game(policy, item, progress) if isinstance(item, FoundGame) else _unused(policy, item)
        for item in contents
    ]
    # A reply often quotes the challenge's own code, which is then no entry.
    return [each for each in verdicts if not isinstance(each.fault, UnplayedChallenge)] or verdicts


def _unused(policy: Policy, source: Source) -> Verdict:
    fails = policy.is_strict and source.fails_strict
    return Verdict(source.path, source.fault, skipped=not fails, skip=source.skip)
