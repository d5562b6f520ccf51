"""The gallery's front page. It needs no script, and asks for nothing outside its folder."""

import html
from collections.abc import Iterable, Iterator
from string import Template

from formats.files import share
from formats.files.links import Link
from formats.files.replay import variant_of
from formats.files.verifying import verify
from formats.judging.challenge import Challenge
from formats.text import counted, printable, sentence
from remake.assets import ASSETS
from remake.export.wording import result_in_words
from remake.shell.canvas import HEIGHT, WIDTH
from tools.gallery.contest import Contest, Refusal, Row, Table
from tools.gallery.exhibits import Exhibit

NAME, CHALLENGE_FILE, CHALLENGE_PICTURE = "index.html", "challenge.save.json", "challenge.png"
_SIZE = f'width="{WIDTH}" height="{HEIGHT}"'


def _text(text: str) -> str:
    return html.escape(printable(text))


def _asset(name: str) -> str:
    return (ASSETS / "gallery" / name).read_text("utf-8")


def _window(name: str, heading: str, parts: Iterable[str]) -> str:
    inside = "\n".join(['<div class="inside">', *parts, "</div>"])
    return f'<section id="{name}">\n<h2>{_text(heading)}</h2>\n{inside}\n</section>'


def _challenge(challenge: Challenge, site: str | None) -> Iterator[str]:
    code = share.encode(challenge.save())
    yield f'<img src="{CHALLENGE_PICTURE}" {_SIZE} alt="The starting position">'
    yield f"<p><strong>{_text(challenge.terms)}.</strong></p>"
    yield "<p>Play it to the end without help, and send the organiser your replay file or its share code.</p>"
    if site:
        yield f'<a class="button" href="{_text(Link(code).on(site))}" rel="noreferrer">Play the challenge</a>'
    yield f'<a class="button" href="{CHALLENGE_FILE}" download>Download it</a>'
    yield f'<p>On the desktop: <code id="code">brainware resume {code}</code></p>'


def _row(row: Row, headings: list[str], is_ranked: bool) -> str:
    player = f"<bdi>{_text(row.player.strip() or 'An unnamed player')}</bdi>"
    if row.exhibit:
        player = f'<a href="{row.exhibit.page}">{player}</a>'
    cells = [f'<td class="rank">{row.rank}</td>'] if is_ranked else []
    cells.append(f'<td class="player">{player}</td>')
    cells += (
        f'<td class="figure" data-heading="{_text(heading)}">{_text(row.figures[heading])}</td>'
        for heading in headings
    )
    return f'<tr>{"".join(cells)}<td class="marks">{_text("; ".join(row.marks))}</td></tr>'


def _table(table: Table) -> Iterator[str]:
    is_ranked = table.rows[0].rank is not None
    headings = [name for name in table.rows[0].figures if any(row.figures[name] for row in table.rows)]
    names = [*(["Rank"] if is_ranked else []), "Player", *headings, "Marks"]
    yield f"<table>\n<thead><tr>{''.join(f'<th>{_text(name)}</th>' for name in names)}</tr></thead>\n<tbody>"
    yield from (_row(row, headings, is_ranked) for row in table.rows)
    yield "</tbody>\n</table>"


def _card(row: Row, exhibit: Exhibit) -> str:
    replay = exhibit.replay
    link = f'<a href="{exhibit.page}"{"" if exhibit.plays else " download"}>'
    picture = f'<img src="{exhibit.picture}" {_SIZE} loading="lazy" alt="The last position">'
    result = result_in_words(replay, verify(replay))
    lines = {
        "result": result + ("." if exhibit.plays else ". It is too long for a page, so this is its file."),
        "marks": "; ".join(row.marks),
        "file": row.file,
    }
    title = f"{row.player}: {replay.title or variant_of(replay).title}"
    words = "".join(f'<p class="{kind}">{_text(line)}</p>' for kind, line in lines.items() if line)
    return f'<li>{link}{picture}<p class="player">{_text(title)}</p></a>{words}</li>'


def _refusals(refusals: list[Refusal]) -> Iterator[str]:
    yield "<dl>"
    for refusal in refusals:
        shown = refusal.reason if refusal.starts_with_identifier else sentence(refusal.reason)
        yield f"<dt>{_text(refusal.file)}</dt><dd>{_text(shown)}</dd>"
    yield "</dl>"


def _sections(contest: Contest, site: str | None) -> Iterator[str]:
    if contest.challenge:
        yield _window("challenge", "The challenge", _challenge(contest.challenge, site))
    for number, table in enumerate(contest.tables, 1):
        yield _window(f"table-{number}", table.heading, _table(table))
    if not contest.tables:
        yield _window("no-entries", "Standings", ["<p>No entry has been accepted yet.</p>"])
    if cards := [_card(row, row.exhibit) for row in contest.games if row.exhibit]:
        yield _window("games", "Every game", ['<ul class="cards">', *cards, "</ul>"])
    if contest.refusals:
        yield _window("refused", "Refused entries", _refusals(contest.refusals))
    yield _window("proof", "What this page proves", [_asset("proof.html")])


def _summary(contest: Contest) -> str:
    words = f"{counted(len(contest.games), 'game')} accepted, {len(contest.refusals):,} refused."
    words += " The standings show each player's best."
    if contest.withholds:
        words += " The games are withheld until the contest ends, since a winning line can be copied."
    return words


def _look(contest: Contest) -> str:
    """Name the page's style: OS/2 if it has any Dungeon Chess, and otherwise DOS."""
    variants = [contest.challenge.variant] if contest.challenge else [row.variant for row in contest.games]
    return "os2" if any(variant.game.sides for variant in variants) else "dos"


def page(contest: Contest, title: str | None, site: str | None) -> bytes:
    title = title or (contest.challenge.title if contest.challenge else "Brainware leaderboard")
    filled = Template(_asset("index.html")).substitute(
        title=_text(title),
        style=_asset("style.css"),
        look=_look(contest),
        summary=_summary(contest),
        sections="\n".join(_sections(contest, site)),
    )
    return filled.encode()
