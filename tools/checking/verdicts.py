"""Judging one file of a batch. A fault becomes a verdict, and is never raised."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from formats.errors import ReplayError
from formats.files import reading, verifying
from formats.files.replay import Referee, Replay
from tools.checking.contents import FoundGame, Source, read_ahead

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

    @property
    def error(self) -> str:
        """The fault in words, or "" if there is none."""
        return str(self.fault) if self.fault else ""

    @property
    def action(self) -> int | None:
        return self.fault.action if self.fault else None


def _judge(policy: Policy, path: str, replay: Replay, progress: Callable[[int], object]) -> Verdict:
    verifying.verify(replay)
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
        return Verdict(path, bots=bots, referee=replay.referee)
    from formats.judging.ranking import entry_of

    entry = entry_of(path, replay, bots, played_like, policy.referee)
    entry = entry.as_loss if policy.challenge and entry.as_loss else entry
    return Verdict(path, bots=bots, entry=entry, replay=replay if policy.keeps_games else None)


def _check_game(policy: Policy, game: FoundGame, progress: Callable[[int], object]) -> Verdict:
    try:
        with reading.located(game.text):
            return _judge(policy, game.path, game.read(), progress)
    except ReplayError as error:
        # A copy has no traceback, which would keep the whole game in memory.
        return Verdict(game.path, copy(error), game.find.line if game.find else error.line)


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
    return [
        _check_game(policy, item, progress)
        if isinstance(item, FoundGame)
        else Verdict(item.path, item.fault, skipped=not (policy.is_strict and item.fails_strict))
        for item in contents
    ]
