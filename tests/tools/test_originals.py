import pytest

from formats import markup
from remake.assets import ASSETS
from remake.play.originals import help_text, texts
from remake.play.storage.folder import data_folder
from tests.originals import ARTICLE, COMPILED_HELP, HELP, HELP_ON_ONE_LINE, words_of
from tests.samples import write
from tools.cli import main


@pytest.fixture
def originals(tmp_path, capsys):
    """Run the command on files that hold the given bytes, and return its status and all that it said."""

    def run(*contents, forget=False):
        files = [str(write(tmp_path / f"{number}.txt", data)) for number, data in enumerate(contents)]
        return main(["originals", *files, *["--forget"] * forget]), "".join(capsys.readouterr())

    return run


def stored():
    return {path.name: path.read_bytes() for path in data_folder().glob("originals/*")}


def test_both_texts_are_kept_listed_and_forgotten(originals):
    status, said = originals(article := ARTICLE.encode("cp437"), HELP.encode())
    assert status == 0 and "the article" in said and "22 help topics" in said
    assert stored() == {"KNIGHT.TXT": article, "DUNCHESS.TXT": HELP.encode()}
    assert "22 help topics" in originals()[1]
    assert "Forgot the article" in originals(forget=True)[1]
    assert stored() == {}
    assert "Neither text is kept" in originals()[1]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "neither"),
        (b"Knight Exchange is a game by two people.", "neither"),
        (b"\xff\xfe\x00", "neither"),
        ("═══ 1. Index ═══ Another program's. ═══ 2. Keys ═══ None.".encode(), "neither"),
        ((ASSETS / "disk" / "KNIGHT.TXT").read_bytes(), "neither"),
        (COMPILED_HELP, "binary .HLP"),
    ],
    ids=["empty", "mention", "cut off", "other help", "our article", "compiled"],
)
def test_any_other_file_is_refused_and_changes_nothing(originals, data, words):
    originals(ARTICLE.encode())
    status, said = originals(HELP.encode(), data, forget=True)
    assert status == 1 and words in said and "1.txt" in said
    assert stored() == {"KNIGHT.TXT": ARTICLE.encode()}


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", " "])
def test_every_copy_of_the_help_reads_alike(encoding, line_end):
    original = texts.recognise(HELP.replace("\n", line_end).encode(encoding))
    assert help_text.parse(markup.decode(original.data)) == help_text.parse(HELP_ON_ONE_LINE)


def test_captions_steps_and_tables_are_told_from_the_words():
    topics = {topic.title: topic for topic in help_text.parse(HELP_ON_ONE_LINE)}
    rules = topics["Rules of Dungeon Chess"]
    assert rules.captions == ['double click to see "Pantry" Menu']
    assert rules.paragraphs == [(words_of(rules.title), "", "")]
    assert topics["Weapons"].paragraphs[1:] == [
        ("Round as a plate.", "Circ", "Circ"),
        ("Bent as a spoon.", "Arc", "Arc"),
    ]
    assert [line.words for line in topics["Official Menu"].paragraphs[1:]] == [
        "1) lay the cloth;",
        "2) pour the tea.",
    ]
    assert topics["RADAR"].paragraphs[2].words == "<<== Cups ==>>"


def test_a_copy_with_line_breaks_keeps_its_paragraphs():
    (topic,) = help_text.parse("═══ 1. Rules of Dungeon Chess ═══\n\nTea first.\n\nThen cake.\n")
    assert [paragraph.words for paragraph in topic.paragraphs] == ["Tea first.", "Then cake."]
