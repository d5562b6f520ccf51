"""Play Dungeon Chess. A game in progress is offered again.

examples:
  brainware dungeon
  brainware dungeon --setup empty
"""

from argparse import ArgumentParser, Namespace

from engine.dungeon.rules import DungeonChess
from tools import launch


def configure(parser: ArgumentParser) -> None:
    launch.add_setup(parser, DungeonChess)


def run(given: Namespace) -> None:
    launch.play(DungeonChess, given.setup)
