"""Fonts, texts and tables that ship with the program."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent
