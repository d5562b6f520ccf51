"""The puzzle book and the daily puzzles, as data."""

import json
from collections import deque
from datetime import date, timedelta
from itertools import islice

import pytest

from engine.knights.descriptor import CLASSIC, layout_variant
from engine.knights.layout import EXAMPLE
from engine.knights.proof import par_of
from remake.assets import ASSETS
from remake.play.puzzles.collection import book, daily, identify
from tests.samples import ROOT
from tools.authoring.puzzles.grading import grade
from tools.authoring.puzzles.survey import family, survey

YEAR = [date(2027, 1, 4) + timedelta(days) for days in range(364)]  # from a Monday
NEIGHBOURS = [
    [to for to in range(16) if {abs(at // 4 - to // 4), abs(at % 4 - to % 4)} == {1, 2}] for at in range(16)
]


def stored(name):
    return json.loads((ASSETS / "knights" / f"{name}.json").read_bytes())


def plain_par(setup):
    """A breadth-first search over strings, which shares nothing with the engine."""
    start = setup.replace("/", "")
    goal = start.translate(str.maketrans("wb", "bw"))
    queue, seen = deque([(start, 0)]), {(start, 0)}
    while queue:
        board, moves = queue.popleft()
        if board == goal:
            return moves
        mover = "wb"[moves % 2]
        for at in (at for at in range(16) if board[at] == mover):
            for to in (to for to in NEIGHBOURS[at] if board[to] == "."):
                squares = list(board)
                squares[at], squares[to] = ".", mover
                if (state := ("".join(squares), (moves + 1) % 2)) not in seen:
                    seen.add(state)
                    queue.append((state[0], moves + 1))
    return None


def test_every_par_in_the_book_by_a_plain_search():
    assert [puzzle.par for puzzle in book()] == [plain_par(puzzle.setup) for puzzle in book()]


def test_the_book_climbs_from_first_steps_past_the_original():
    difficulties = [puzzle.difficulty for puzzle in book()]
    assert len(book()) == 40 and difficulties == sorted(difficulties)
    assert (book()[0].grade, book()[-1].grade) == ("First steps", "Harder than the original")
    original = grade(CLASSIC)
    assert (original.par, original.games) == (16, 228)
    assert original.difficulty == stored("original")[0]["difficulty"]
    assert [(puzzle.setup, puzzle.par) for puzzle in book() if "Guarini" in puzzle.credit] == [(EXAMPLE, 16)]


def test_the_stored_grades_are_what_the_script_measures():
    for row in stored("book"):
        graded = grade(layout_variant(row["setup"]), allow_idle=row["setup"] == EXAMPLE)
        assert (graded.games, graded.difficulty) == (row["games"], row["difficulty"])
    chosen = {row["setup"] for row in stored("daily")}
    assert sum(graded.setup in chosen for graded in islice(survey(), 10)) >= 3


def test_no_puzzle_is_a_mirror_image_of_another():
    turned, reflected, recoloured = "x..w/x..b/x.../....", "..bw/..../..../.xxx", "bw../..../..../xxx."
    assert set(map(family, (turned, reflected, recoloured))) == {family("wb../..../..../xxx.")}
    assert family("w.b./..../..../xxx.") != family(turned)
    setups = [row["setup"] for row in stored("book") + stored("daily")]
    assert len(set(map(family, setups))) == len(setups) == 404


def test_a_year_of_daily_puzzles_is_pinned():
    pinned = json.loads((ROOT / "tests" / "frozen" / "daily-2027.json").read_bytes())
    assert len(pinned) == 365
    assert {day: [(p := daily(date.fromisoformat(day))).setup, p.par] for day in pinned} == pinned


def test_every_daily_puzzle_has_its_par_and_each_week_gets_harder():
    puzzles = list(map(daily, YEAR))
    assert [puzzle.par for puzzle in puzzles] == [par_of(layout_variant(puzzle.setup)) for puzzle in puzzles]
    for monday in range(0, len(YEAR), 7):
        week = [puzzle.difficulty for puzzle in puzzles[monday : monday + 7]]
        assert week == sorted(set(week))


@pytest.mark.parametrize("day", [date.min, date(1988, 2, 29), date(2031, 7, 1), date.max])
def test_any_date_has_a_puzzle_that_is_known_again(day):
    puzzle = daily(day)
    assert plain_par(puzzle.setup) == puzzle.par
    assert identify(puzzle.setup, puzzle.name) == puzzle
    assert identify(puzzle.setup).setup == puzzle.setup


def test_a_later_year_turns_the_same_puzzles():
    first, later = daily(YEAR[3]).setup, daily(YEAR[3] + timedelta(364)).setup
    assert first != later and family(first) == family(later)


def test_the_command(brainware):
    puzzle = daily(date(2027, 1, 31))
    answer = json.loads(brainware("puzzle", "--date", "2027-01-31", "--json").out)
    assert answer == {"date": "2027-01-31", "setup": puzzle.setup, "par": puzzle.par}
    before = date.today()
    assert json.loads(brainware("puzzle", "--json").out)["date"] in (str(before), str(date.today()))
    for bad in ("2027-02-30", "20270131", "2027-W05-7", "0000-01-01", "tomorrow"):
        ran = brainware("puzzle", "--date", bad, "--json")
        assert ran.status == 2 and "YYYY-MM-DD" in ran.err
