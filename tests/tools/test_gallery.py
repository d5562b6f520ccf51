import html
import os
import re
from pathlib import Path

import pytest

from formats.errors import ReplayError
from formats.files import share
from formats.files.reading import load_verified
from tests.samples import PERFECT, STUCK, document_of, dungeon, knights, write
from tools.checking.verdicts import Verdict
from tools.gallery import exhibits
from tools.gallery.contest import contest_of

SLOWER = f"HJ back {PERFECT}"
BUILD = "gallery", "in", "-o", "out", "--jobs", "1"


def enter(name, actions=PERFECT, file=None, **fields):
    replay = knights(actions, players=[{"name": name}], **fields)
    write(Path("in") / f"{file or name}.replay.json", replay)
    return replay


def files(folder="out"):
    return {path.as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def index():
    return Path("out/index.html").read_text("utf-8")


def refusals():
    section = re.search(r'(?s)id="refused".*?</section>', index())[0]
    return re.findall("<dd>(.*)</dd>", section)


def rows():
    lines = re.findall(r"(?m)^<tr>(.*)</tr>$", index())
    return [[html.unescape(re.sub("<.*?>", "", cell)) for cell in line.split("</td>")[:-1]] for line in lines]


def test_the_standings_have_each_players_best_and_every_game_has_its_files(brainware):
    enter("Al"), enter("Al", SLOWER, "Al2"), enter("Bo", f"HJ back HJ back {PERFECT}")
    assert brainware(*BUILD).status == 0
    assert [row[:3] for row in rows()] == [["1", "Al", "16"], ["2", "Bo", "20"]]
    linked = {f"out/{name}" for name in re.findall(r'(?:href|src)="(games/.*?)"', index())}
    assert len(linked) == 6 and linked == set(files("out/games"))
    assert '<body class="dos">' in index()


def test_only_what_changed_is_drawn_again(brainware):
    enter("Al"), enter("Bo", SLOWER)
    assert "2 games drawn" in brainware(*BUILD).out
    written = {name: Path(name).stat().st_ino for name in files() if "gallery.txt" not in name}
    assert "0 games drawn, 0 files removed" in brainware(*BUILD).out
    assert written == {name: Path(name).stat().st_ino for name in written}
    enter("Bo", SLOWER, title="Again")
    assert "1 game drawn, 2 files removed" in brainware(*BUILD).out
    whole = files()
    next(Path("out/games").glob("*.html")).write_text("cut")
    assert "1 game drawn" in brainware(*BUILD).out and files() == whole
    assert "2 games drawn" in brainware(*BUILD, "--link", "https://example.org/").out


def test_other_files_are_never_touched(brainware):
    enter("Al")
    mine = [write(Path(name), b"mine") for name in ("out/CNAME", "out/games/abc.html", "outside.txt")]
    assert brainware(*BUILD).status == 0
    with open("out/brainware-gallery.txt", "a") as inventory:
        inventory.write("../outside.txt x\nCNAME x\n")
    assert brainware(*BUILD, "--standings-only").status == 0
    assert [path.read_bytes() for path in mine] == [b"mine"] * 3

    write(Path("other/index.html"), b"mine")
    ran = brainware("gallery", "in", "-o", "other")
    assert ran.status == 1 and "index.html is not from an earlier gallery" in ran.err
    assert files("other") == {"other/index.html": b"mine"}
    assert "is not a folder" in brainware("gallery", "in", "-o", "outside.txt").err


def test_a_mistyped_folder_leaves_the_gallery_as_it_was(brainware):
    enter("Al")
    brainware(*BUILD)
    before = files()
    assert brainware("gallery", "inn", "-o", "out").status == 1
    assert files() == before


def test_standings_only_leaves_nothing_of_any_game(brainware):
    replay = enter("Al")
    code = share.encode(replay)
    enter(code[:60], SLOWER, "named", title=PERFECT)
    write(Path(f"in/knight-al-{replay.digest[:8]}.replay.json"), document_of(replay) | {"digest": "0" * 64})
    write(Path("in/illegal.replay.json"), document_of(replay) | {"actions": ["HJ", "AG", "AG"]})
    untrue = document_of(knights(STUCK))
    untrue["result"]["position"] = replay.result.position
    write(Path("in/untrue.replay.json"), untrue)
    build = *BUILD, share.encode(knights("HJ AG JA")), "--require", "solved"
    secrets = [code[4:16], replay.digest[:8], "AG", knights(STUCK).result.position, "BW1", "games/"]

    def leaked(ran):
        said = html.unescape(repr(files())) + ran.out + ran.err
        return [secret for secret in secrets if secret in said]

    assert leaked(brainware(*build)) == secrets
    assert leaked(brainware(*build, "--standings-only")) == []
    assert set(files()) == {"out/index.html", "out/brainware-gallery.txt"}
    assert rows()[0][:3] == ["1", "Al", "16"]
    assert "solved is required, but the game is unfinished" in index()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_type_of_a_fault_decides_how_it_is_shown_in_any_process(brainware, jobs):
    enter("Al", "HJ")
    write(Path("in/digest.replay.json"), document_of(knights(PERFECT)) | {"digest": "0" * 64})
    build = "gallery", "in", "-o", "out", "--jobs", jobs, "--standings-only"
    damaged = "It cannot be read, is damaged, or claims something untrue."
    brainware(*build, "--require", "solved")
    assert refusals() == ["solved is required, but the game is unfinished", damaged]
    brainware("challenge", "knight", "-o", "contest.save.json")
    brainware(*build, "--challenge", "contest.save.json")
    unmet = "The challenge is not met: finished is required, but the game is unfinished."
    assert refusals() == [unmet, damaged]


def test_a_fault_that_only_reads_like_an_unmet_requirement_is_withheld():
    verdict = Verdict("a.replay.json", ReplayError("solved is required, but HJ AG"))
    assert "HJ" not in contest_of([verdict], None, withholds=True).refusals[0].reason


def test_an_interrupted_build_is_cleared_up_by_the_next(brainware, monkeypatch):
    enter("Al"), enter("Bo", SLOWER)
    draw = exhibits._draw

    def draw_one(site, exhibit):
        if Path("out/games").exists():
            raise KeyboardInterrupt
        return draw(site, exhibit)

    monkeypatch.setattr(exhibits, "_draw", draw_one)
    assert brainware(*BUILD).status == 130 and len(files("out/games")) == 2
    assert brainware(*BUILD, "--standings-only").status == 0
    assert not Path("out/games").exists()


def test_names_titles_and_paths_stay_text(brainware):
    markup = "<i x='\"'>$title&amp;\u202e"
    enter(markup, file="a&b'", title=markup), enter("Bo")
    write(Path("in/bad&lt;.replay.json"), {"format": "<i>"})
    brainware("challenge", "knight", "--title", markup[:-1], "-o", "c.save.json")
    for flags in (["--title", markup], ["--challenge", "c.save.json", "--link", 'https://example.org/"><i>']):
        assert brainware(*BUILD, *flags).status == 0
        assert not re.search("<i[ >]|\u202e", index())
        assert f"in{os.sep}bad&amp;lt;.replay.json" in index()
        assert f"<h1>{html.escape(markup[:-1])}" in index()


def test_a_contest_opens_with_no_entries_and_does_not_enter_its_own_files(brainware):
    Path("in").mkdir()
    assert brainware(*BUILD).status == 2
    brainware("challenge", "dungeon", "-o", "c.save.json")
    for _ in range(2):
        ran = brainware("gallery", "in", "-o", "in/out", "--challenge", "c.save.json")
        assert "0 accepted, 0 refused" in ran.out
    assert Path("in/out/challenge.save.json").read_bytes() == Path("c.save.json").read_bytes()


@pytest.mark.parametrize("flags", [[], ["--standings-only"]])
def test_a_loss_to_a_claimed_opponent_is_listed_and_marked(brainware, flags):
    players = [{"name": "Al"}, {"name": "Computer", "bot": "hard/1", "seed": 7}]
    write(Path("in/a.replay.json"), dungeon("e2e3 b8c6 resign:white", players=players))
    brainware(*BUILD, *flags)
    assert "losses, not ranked" in index()
    assert rows() == [["Al", "Computer (hard/1)", "7", "1", "0-0", "opponent not confirmed"]]


def test_a_very_long_game_is_offered_as_its_file(brainware):
    replay = knights("HJ back " * 1000 + PERFECT)
    assert brainware("gallery", "-", "-o", "out", stdin=share.encode(replay).encode()).status == 0
    (file,) = set(re.findall(r'href="(games/.*?)"', index()))
    assert load_verified(f"out/{file}").actions == replay.actions


def test_no_name_passes_for_an_opponents_on_a_card_or_a_page(brainware):
    enter("hard/2", file="a")
    brainware(*BUILD)
    for page in (Path("out/index.html"), *Path("out/games").glob("*.html")):
        assert '"hard/2" (only a name) solved it' in html.unescape(page.read_text("utf-8"))
