"""Checking many files, for `verify`, `score` and `gallery`. One bad file never stops the others."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from formats.files import reading
from formats.text import counted
from tools.checking import sources
from tools.checking.contents import Source, file_of, read_ahead
from tools.checking.verdicts import Policy, Verdict, check_contents, check_file, with_marks_of_refused_copies
from tools.cli import console, options, workers
from tools.cli.console import WRONG_USAGE, Failure
from tools.cli.progress import Progress

if TYPE_CHECKING:
    from formats.judging.challenge import Challenge
    from formats.judging.claims import Claim

_BOT_CAP = 2000  # actions; a few minutes of `hard` at most
_LARGE_BATCH = 2000  # files; fewer are done before the workers would have started


def _claim(text: str) -> "Claim":
    from formats.judging.claims import Claim

    return Claim.parse(text)


def _key(text: str) -> str:
    from formats.judging.signatures import parse_key

    return parse_key(text)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=f"{sources.FILE_HELP}; a folder; a pattern")
    parser.add_argument("--strict", action="store_true", help="fail on other .json files in a folder")
    parser.add_argument(
        "--bots", action="store_true", help="re-run each named opponent, to confirm its actions"
    )
    parser.add_argument(
        "--bots-cap",
        type=options.number(0),
        default=_BOT_CAP,
        metavar="N",
        help="leave games of more than N actions unconfirmed (default: %(default)s)",
    )
    parser.add_argument(
        "--require",
        type=options.explained(_claim),
        action="append",
        default=[],
        metavar="CLAIM",
        help="fail unless this is shown; repeat it for more: solved, finished, unassisted, game=GAME, "
        "setup=SETUP, rules=N, side=SIDE, max-score=N, won-against=OPPONENT, seed=N "
        "(the last two re-run the opponent)",
    )
    parser.add_argument(
        "--challenge",
        metavar="FILE",
        help="fail a game that misses a term of this challenge (a file, code or link); re-runs its opponent",
    )
    parser.add_argument(
        "--referee",
        type=options.explained(_key),
        metavar="KEY",
        help="fail a game that was not signed by the hub with this public key",
    )
    parser.add_argument(
        "--cache", type=Path, metavar="FOLDER", help="keep what re-running opponents found, for later runs"
    )
    options.add_jobs(parser, "all cores, for a large batch")


def challenge_of(given: Namespace) -> "Challenge | None":
    if given.challenge is None:
        return None
    from formats.judging.challenge import Challenge

    try:
        with sources.blamed_on(given.challenge):
            return Challenge.of(sources.load(given.challenge))
    except Failure as failure:
        raise Failure(f"--challenge: {failure}", WRONG_USAGE) from None


def _policy(given: Namespace, found: Sequence[Source], ranks: bool) -> Policy:
    challenge, cache = challenge_of(given), None
    rerun = (
        given.bots or any(claim.needs_bots for claim in given.require) or (challenge and challenge.opponent)
    )
    if rerun and given.cache:
        from tools.checking.verdict_cache import open_cache

        cache = open_cache(given.cache, given.paths, [file_of(source.path) for source in found])
    return Policy(given.bots_cap if rerun else None, given.require, ranks, given.strict, challenge, cache)


def _entries_among(found: Sequence[Source], given: Namespace, policy: Policy) -> list[Source]:
    """Leave out the challenge's own file and the cache's, which a searched folder may hold."""
    own = set()
    if policy.challenge and given.challenge not in given.paths:
        own.add(os.path.abspath(given.challenge))
    if policy.cache:
        records = (source.path for source in found if source.skipped and not source.fault)
        folder = os.path.abspath(given.cache)
        own |= {path for path in map(os.path.abspath, records) if os.path.dirname(path) == folder}
    return [source for source in found if not own or os.path.abspath(source.path) not in own]


def check_all(
    given: Namespace, *, ranks: bool, counts_itself: bool = False, for_gallery: bool = False
) -> Iterator[Verdict]:
    """Yield a verdict on each game, in the order given. A line may be printed after any of them.

    What was passed over is summed up at the end, unless the caller has its own summary.
    """
    found = sources.expand(given.paths)
    policy = _policy(given, found, ranks)._replace(keeps_games=for_gallery, referee=given.referee)
    found, rerun = _entries_among(found, given, policy), policy.bot_cap is not None
    to_read = sum(not source.skipped for source in found)
    jobs = given.jobs or (workers.cores() if to_read >= (4 if rerun else _LARGE_BATCH) else 1)
    with Progress("Verifying", "files", len(found)) as progress:
        confirmed = checked = passed_over = 0

        def pulse(count: int) -> None:
            nonlocal confirmed
            confirmed += count
            progress.advance(0, f"{confirmed:,} actions confirmed")

        # A worker has neither our standard input nor the pipes of a shell's <(...).
        if jobs == 1 or any(path == reading.STDIN or path.startswith("/dev/") for path in given.paths):
            files: Iterator[list[Verdict]] = (
                check_contents(policy, source, contents, pulse) for source, contents in read_ahead(found)
            )
        else:
            files = workers.in_order(partial(check_file, policy), found, jobs, chunk=1 if rerun else 64)

        def counting(files: Iterator[list[Verdict]]) -> Iterator[list[Verdict]]:
            for verdicts in files:
                yield verdicts
                progress.advance()

        files = counting(files)
        if ranks and (policy.challenge or policy.claims):  # a later file may mark an earlier one
            files = iter([with_marks_of_refused_copies([verdict for each in files for verdict in each])])
        for verdicts in files:
            progress.make_room()
            for verdict in verdicts:
                passed_over += verdict.skipped
                checked += not verdict.skipped
                if verdict.skipped and verdict.error and not for_gallery:  # which has its own words
                    console.tell(f"skipped {verdict.path}: {verdict.error}")
                yield verdict
    if not checked and not (for_gallery and policy.challenge):  # a contest opens with no entries
        others = f": {passed_over:,} passed over" if passed_over else ""
        raise Failure(f"no replay or save was found to check{others}", WRONG_USAGE)
    if passed_over and not counts_itself:
        console.tell(f"{counted(checked, 'game')} checked, {passed_over:,} passed over")
