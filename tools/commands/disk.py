"""Open the disk. Plain `brainware` does the same.

examples:
  brainware disk
"""

from argparse import ArgumentParser, Namespace

from tools.commands import launch


def configure(parser: ArgumentParser) -> None:
    pass


def run(given: Namespace) -> None:
    app = launch.new_app()
    app.open_disk(booted=False)
    launch.show(app)
