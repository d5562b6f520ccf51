"""Play Knight Exchange. A game in progress is offered again.

examples:
  brainware knight
  brainware knight --setup free
"""

from argparse import ArgumentParser, Namespace

from engine.knights.descriptor import KNIGHTS
from tools.commands import launch


def configure(parser: ArgumentParser) -> None:
    launch.add_setup(parser, KNIGHTS)
    launch.add_original(parser)


def run(given: Namespace) -> None:
    launch.play(KNIGHTS, given.setup, original=given.original)
