"""Print the JSON Schema of replays and saves.

examples:
  brainware schema > replay.schema.json
"""

from argparse import ArgumentParser, Namespace

from formats import jsontext
from formats.files.schema import json_schema
from tools.cli import console


def configure(parser: ArgumentParser) -> None:
    pass


def run(given: Namespace) -> None:
    console.show_file(jsontext.encode(json_schema()))
