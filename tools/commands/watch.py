"""Play a replay in the window.

examples:
  brainware watch game.replay.json
  brainware watch game.replay.json --at 40 --view black
"""

from argparse import ArgumentParser, Namespace

from tools import launch, options, sources


def configure(parser: ArgumentParser) -> None:
    sources.add_file(parser)
    options.add_moment(parser, "start paused after N actions")


def run(given: Namespace) -> None:
    replay = sources.load(given.file)
    options.check_moment(given, replay)
    app = launch.new_app()
    app.watch(replay, given.at, given.view)
    launch.show(app)
