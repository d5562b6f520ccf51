"""Made-up texts in the shape of the authors' two. None of the words are theirs."""

from tests.screens.test_help import TITLES

ARTICLE = (
    "|D╔═══════════╗\r\n|D║ |5Brainware |D║\r\n\r\n^C^1Knight Exchange\r\n^Cby\r\n^CA. Chambers\r\n\r\n"
    "   Ponies swap paddocks.\r\n^FKNIGHT.EXE\r\n"
)
_CAPTIONS = {
    "Rules of Dungeon Chess": ['double click to see "Pantry" Menu'],
    "Weapons": ["double click to meet the cutlery."],
    "Morph Menu": ["double click to go on...", "double click to go round..."],
    "Extended Help": [f"double click on door {number}..." for number in range(4)],
    "Dungeon Chess info": [],
    "OK": [],
}
_TABLES = {
    "Weapons": "\n\nCirc     Round as a plate.\nArc      Bent as a spoon.",
    "Official Menu": "\n\n  1) lay the cloth;\n  2) pour the tea.",
    "RADAR": "\n\n  <<== Forks ==>>\n  <<== Cups ==>>",
}


def words_of(title):
    return f"Marmalade [keeps] *well* in a cool larder, says the page numbered {TITLES.index(title)}."


def _topic(number, title):
    icons = "".join(f" <== {caption}\n\n" for caption in _CAPTIONS.get(title, ["double click to go on..."]))
    wrapped = words_of(title).replace("numbered ", "numbered\n")
    return f"\n═══ {number}. {title} ═══\n\n{icons}{wrapped}{_TABLES.get(title, '')}\n"


HELP = "".join(_topic(number, title) for number, title in enumerate(TITLES, 1))
HELP_ON_ONE_LINE = " ".join(HELP.split())
COMPILED_HELP = b"HSP\x10\x9b\x00\x02\x02" + bytes(200)
