"""Fonts, texts and tables that ship with the program."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent


def demos() -> list[Path]:
    """List the recorded games that ship on the disk."""
    return sorted((ASSETS.parents[1] / "replays" / "demos").glob("*.replay.json"))
