"""Play Knight Exchange. A game in progress is offered again.

examples:
  brainware knight
  brainware knight --setup free
"""

from argparse import ArgumentParser, Namespace

from engine.knights.rules import KnightExchange
from tools import launch


def configure(parser: ArgumentParser) -> None:
    launch.add_setup(parser, KnightExchange)


def run(given: Namespace) -> None:
    launch.play(KnightExchange, given.setup)
