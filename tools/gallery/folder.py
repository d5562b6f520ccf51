"""The names of a gallery's files."""

from pathlib import Path

from tools.cli.console import Failure
from tools.cli.output_folder import OutputFolder, Product

INDEX, CHALLENGE_FILE, CHALLENGE_PICTURE = "index.html", "challenge.save.json", "challenge.png"
GAMES = "games"
GALLERY = Product(
    "gallery",
    rf"index\.html|challenge\.(png|save\.json)|{GAMES}/[0-9a-f]{{8}}-[0-9a-f]{{16}}\.(html|png|replay\.json)",
)


def published_games(folder: OutputFolder) -> list[Path]:
    """Return the files that have a game's name, whether or not the inventory lists them."""
    return sorted(path for path in folder.path.glob(f"{GAMES}/*") if GALLERY.may_have(f"{GAMES}/{path.name}"))


def check_no_games(folder: OutputFolder) -> None:
    if left := published_games(folder):
        more = f" and {len(left) - 1:,} more" if left[1:] else ""
        raise Failure(
            f"games are still published, since {GALLERY.inventory} does not list them: "
            f"remove {left[0]}{more}, and build again"
        )
