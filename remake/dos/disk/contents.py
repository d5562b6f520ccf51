"""What is on the make-believe disk. None of it is a file of the user's."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.knights.descriptor import KNIGHTS
from formats import markup
from remake.assets import ASSETS
from remake.dos.disk.fame import FameScreen
from remake.dos.disk.library import LibraryScreen
from remake.dos.disk.reader import ReaderScreen
from remake.dos.knights.book import BookScreen
from remake.play.home import Home
from remake.play.originals import texts
from remake.play.puzzles import collection
from remake.shell.screen import Shell


@dataclass(frozen=True)
class Feature:
    """An article on the disk, and the program that it is about, if there is one."""

    department: str
    title: str
    name: str  # of its files, and so its DOS command
    blurb: str
    run: Callable[[Shell], None] | None = None
    is_ours: bool = True  # an addition of the remake's

    def source(self) -> bytes:
        return (ASSETS / "disk" / f"{self.name}.TXT").read_bytes()

    def text(self, home: Home) -> bytes:
        """Return the authors' own article if the user has given it, or else ours."""
        original = texts.find(home.storage, f"{texts.FOLDER}/{self.name}.TXT")
        return original.data if original else self.source()

    def article(self, home: Home | None = None) -> markup.Article:
        return markup.parse(markup.decode(self.text(home) if home else self.source()))

    def read(self, shell: Shell) -> None:
        run = self.run
        shell.open(
            ReaderScreen(
                shell, self.article(shell.home), f"{self.name}.TXT", (lambda: run(shell)) if run else None
            )
        )


FEATURES = (
    Feature("Diskovery", "From the Editor", "EDITOR", "How low can a knight score go? We have the answer."),
    Feature(
        "Brainware",
        "Knight Exchange",
        "KNIGHT",
        "Twelve knights, four free squares. By Jim and Deborah Chambers.",
        lambda shell: shell.run_game(KNIGHTS),
        is_ours=False,
    ),
    Feature(
        "Bonus",
        "Puzzle Book",
        "BOOK",
        "Forty more knight puzzles, from first steps to harder than the original.",
        lambda shell: shell.open(BookScreen(shell)),
    ),
    Feature(
        "Bonus",
        "Daily Puzzle",
        "DAILY",
        "The same for everybody today. Easy on Monday, and hard by Sunday.",
        lambda shell: shell.run_puzzle(collection.daily(collection.today())),
    ),
    Feature(
        "Bonus",
        "Replay Library",
        "REPLAYS",
        "Watch your own games and ours, or carry on one that you left.",
        lambda shell: shell.open(LibraryScreen(shell)),
    ),
    Feature(
        "Bonus",
        "Hall of Fame",
        "FAME",
        "Your best games, each one proved by its replay.",
        lambda shell: shell.open(FameScreen(shell)),
    ),
    Feature(
        "A guest from OS/2",
        "Dungeon Chess",
        "DUNGEON",
        "Chess in the dark, by Craig M. Seavey. From 1991, and not on the 1988 disk.",
        lambda shell: shell.restart_into_os2(),
        is_ours=False,
    ),
)


def features(home: Home) -> list[Feature]:
    """Return what this user's disk has on it."""
    return [feature for feature in FEATURES if not (feature.is_ours and home.settings.original)]
