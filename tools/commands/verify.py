"""Check that each game is legal and that every claim in its file is true.
Exit status: 0 all is well, 1 a file is bad, 2 wrong usage or nothing to check.

examples:
  brainware verify replays
  brainware verify "submissions/*.json" --junit report.xml
  brainware verify entry.replay.json --require won-against=hard --require seed=7
  brainware verify results --referee KEY
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from engine.dungeon.geometry import SIDES
from formats.text import counted
from tools.checking import batch, reports, sources
from tools.checking.verdicts import Verdict
from tools.cli import console, options, output


def configure(parser: ArgumentParser) -> None:
    batch.configure(parser)
    options.add_json(parser, "a line for each game")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write a JUnit XML report too")


def _print_json(verdict: Verdict, checks_signatures: bool) -> None:
    document: dict[str, object] = {"path": verdict.path, "ok": not verdict.error}
    if verdict.error:
        document |= {"error": verdict.error, "action": verdict.action, "line": verdict.line}
    if verdict.bots:
        document["bots"] = [
            {"side": SIDES[check.side], "bot": check.bot, "confirmed": check.confirmed, "note": check.note}
            for check in verdict.bots
        ]
    if referee := verdict.referee:
        document["referee"] = {"key": referee.key, "table": referee.table, "checked": checks_signatures}
    console.show_json(document)


def _opponent_notes(verdict: Verdict) -> str:
    """Say of each opponent that the file names whether it was confirmed."""
    checked = {check.side: check.note for check in verdict.bots}
    notes = ""
    for side, player in enumerate(verdict.players):
        if player.bot:
            why = "the file has no seed" if player.seed is None else "use --bots"
            notes += f" [{player.bot} {checked.get(side, f'not checked: {why}')}]"
    return notes


def _print_text(verdict: Verdict, checks_signatures: bool) -> None:
    name = sources.label(verdict.path)
    notes = _opponent_notes(verdict)
    if verdict.referee:
        notes += " [signature checked]" if checks_signatures else " [signature only claimed: use --referee]"
    console.show(f"FAIL {name}: {verdict.error}" if verdict.error else f"ok   {name}{notes}")


def _is_one_of_several(path: str) -> bool:
    return "#" in path and path.rpartition("#")[2].isdigit()


def _totals(verdicts: list[Verdict], bad: int) -> str:
    checked = [verdict for verdict in verdicts if not verdict.skipped]
    noun = "game" if any(_is_one_of_several(verdict.path) for verdict in checked) else "file"
    others = f", {len(verdicts) - len(checked):,} passed over" if len(verdicts) > len(checked) else ""
    return f"{counted(len(checked), noun)} checked: {len(checked) - bad:,} ok, {bad:,} bad{others}"


def run(given: Namespace) -> int:
    if given.junit:
        reports.check_junit_target(given.junit)
    verdicts = []
    for verdict in batch.check_all(given, ranks=False, counts_itself=not given.json):
        verdicts.append(verdict)
        if verdict.skipped:
            continue
        (_print_json if given.json else _print_text)(verdict, bool(given.referee))
        if verdict.error and console.in_github_actions():
            (console.tell if given.json else console.show)(reports.annotation(verdict))
    bad = [verdict for verdict in verdicts if verdict.error and not verdict.skipped]
    totals = _totals(verdicts, len(bad))
    if not given.json:
        console.show(totals)
    if console.in_github_actions():
        reports.add_to_job_summary(totals, bad)
    if given.junit:
        output.write(given.junit, reports.junit(verdicts), force=True)
    return console.BAD if bad else 0
