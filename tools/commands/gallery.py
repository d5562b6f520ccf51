"""Verify games, and build their leaderboard as a web site with a picture and a page for each.
Refused entries are listed with their reasons, and do not stop the build.

examples:
  brainware gallery replays/demos -o gallery
  brainware gallery submissions --challenge challenge.save.json --bots --standings-only -o gallery
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from formats.errors import os_reason
from formats.files import reading
from formats.files.replay import to_bytes
from formats.text import counted
from tools.checking import batch
from tools.checking.contents import file_of
from tools.checking.verdicts import Verdict
from tools.cli import console, link_site
from tools.cli.console import Failure
from tools.gallery import exhibits, index
from tools.gallery.contest import Contest, contest_of
from tools.gallery.folder import Folder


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
    link_site.add_flag(parser, "the published game, where the challenge's link and each page lead")


def _is_missing(word: str) -> bool:
    return not (word == reading.STDIN or reading.is_code(word) or os.path.lexists(file_of(word)))


def _verdicts(given: Namespace, folder: Folder) -> Iterator[Verdict]:
    for verdict in batch.check_all(given, ranks=True, counts_itself=True, for_gallery=True):
        if verdict.error and verdict.path in given.paths and _is_missing(verdict.path):
            # A mistyped folder must not empty a gallery.
            raise Failure(f"{verdict.path}: {verdict.error}; nothing was written")
        if not folder.has_written(verdict.path):
            yield verdict


def _build(folder: Folder, contest: Contest, given: Namespace, site: str | None) -> str:
    """Bring the folder up to date, and say what that took."""
    files = {}
    if contest.challenge:
        files[index.CHALLENGE_FILE] = to_bytes(contest.challenge.save())
        files[index.CHALLENGE_PICTURE] = exhibits.last_position(contest.challenge.save())
    files[index.NAME] = index.page(contest, given.title, site)  # written last, so that its links all work
    removed = folder.keep_only([*files, *(name for exhibit in contest.exhibits for name in exhibit.names)])
    try:
        drawn = exhibits.draw_changed(folder, contest.exhibits, site, given.jobs)
        for name, data in files.items():
            folder.put(name, data)
    finally:
        folder.write_inventory()
    return f"{counted(drawn, 'game')} drawn, {counted(removed, 'file')} removed"


def run(given: Namespace) -> None:
    challenge, site = batch.challenge_of(given), link_site.optional(given)
    try:
        folder = Folder(given.output)
        folder.check_free([index.NAME])  # a wrong folder is refused before the slow part
        contest = contest_of(list(_verdicts(given, folder)), challenge, given.standings_only)
        for refusal in contest.refusals:
            console.tell(f"refused {refusal.file}: {refusal.reason}")
        work = _build(folder, contest, given, site)
    except OSError as error:
        place = error.filename or given.output
        raise Failure(f"cannot build the gallery: {place}: {os_reason(error)}") from None
    counts = f"{len(contest.games):,} accepted, {len(contest.refusals):,} refused"
    console.show(f"Built {given.output / index.NAME}: {counts}; {work}")
