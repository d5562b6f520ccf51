"""Verify games, and build their leaderboard as a web site with a picture and a page for each.
Refused entries and unused files are listed with their reasons, and do not stop the build.

examples:
  brainware gallery replays/demos -o gallery
  brainware gallery submissions --challenge challenge.save.json --bots --standings-only -o gallery
"""

import os
from argparse import ArgumentParser, Namespace
from glob import iglob
from pathlib import Path

from formats.errors import os_reason
from formats.files import reading
from formats.files.replay import to_bytes
from formats.text import counted
from tools.checking import batch
from tools.checking.contents import file_of
from tools.cli import console, link_site
from tools.cli.console import Failure
from tools.cli.output_folder import OutputFolder
from tools.gallery import exhibits, index
from tools.gallery.contest import Contest, contest_of
from tools.gallery.folder import (
    CHALLENGE_FILE,
    CHALLENGE_PICTURE,
    GALLERY,
    INDEX,
    check_no_games,
    published_games,
)


def configure(parser: ArgumentParser) -> None:
    batch.configure(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="where to build it; only the files of an earlier gallery there are changed",
    )
    parser.add_argument(
        "--standings-only", action="store_true", help="withhold the games, so that nobody can copy a win"
    )
    parser.add_argument("--title", help="the site's heading (default: the challenge's title)")
    parser.add_argument(
        "--note", default="", metavar="TEXT", help="your own words, such as where and by when to send entries"
    )
    link_site.add_flag(parser, "the published game, where the challenge's link and each page lead")


def _check_found(word: str) -> None:
    """A mistyped folder or pattern must not empty a gallery."""
    if os.path.isdir(word):
        os.scandir(word).close()  # fails if it cannot be read
    is_literal = word == reading.STDIN or reading.is_code(word) or os.path.lexists(file_of(word))
    matches = filter(os.path.lexists, iglob(word, recursive=True))  # "a/**" yields "a/" even if there is none
    try:
        is_found = is_literal or any(matches)
    except RecursionError:
        raise Failure(f"a folder is too deep for the pattern {word}, so nothing was written") from None
    if not is_found:
        raise Failure(f"no file or folder matches {word}, so nothing was written")


def _build(folder: OutputFolder, contest: Contest, given: Namespace, site: str | None) -> str:
    """Bring the folder up to date, and say what that took."""
    files = {}
    if contest.challenge:
        files[CHALLENGE_FILE] = to_bytes(contest.challenge.save())
        files[CHALLENGE_PICTURE] = exhibits.last_position(contest.challenge.save())
    files[INDEX] = index.page(contest, given.title, given.note, site)
    folder.claim([*files, *(name for exhibit in contest.exhibits for name in exhibit.names)])
    removed = folder.remove_stale()
    if contest.withholds:
        check_no_games(folder)
    elif not published_games(folder):
        # The old index may say that the games are withheld, and no game may ever lie beside that.
        folder.put(INDEX, files[INDEX])
    drawn = exhibits.draw_changed(folder, contest.exhibits, site, given.jobs)
    for name, data in files.items():  # the index comes last, so that its links all work
        folder.put(name, data)
    return f"{counted(drawn, 'game')} drawn, {counted(removed, 'file')} removed"


def _tell_left_out(contest: Contest) -> None:
    for verb, refusals in (("refused", contest.refusals), ("did not use", contest.unused)):
        for refusal in refusals:
            detail = f" ({refusal.detail})" if refusal.detail else ""
            console.tell(f"{verb} {refusal.file}: {refusal.reason}{detail}")


def run(given: Namespace) -> None:
    challenge, site = batch.challenge_of(given), link_site.optional(given)
    try:
        for word in given.paths:
            _check_found(word)
        with OutputFolder(given.output, GALLERY) as folder:
            folder.check_free([INDEX])  # a wrong folder is refused before the slow part
            checked = batch.check_all(given, ranks=True, counts_itself=True, for_gallery=True)
            verdicts = [verdict for verdict in checked if not folder.has_written(verdict.path)]
            contest = contest_of(verdicts, challenge, given.standings_only)
            _tell_left_out(contest)
            work = _build(folder, contest, given, site)
    except OSError as error:
        place = error.filename or given.output
        raise Failure(f"cannot build the gallery: {place}: {os_reason(error)}") from None
    counts = f"{len(contest.games):,} accepted, {len(contest.refusals):,} refused"
    unused = f"; {counted(len(contest.unused), 'file')} not used" if contest.unused else ""
    console.show(f"Built {given.output / INDEX}: {counts}; {work}{unused}")
