"""Each reader, as a function of any bytes. It may raise ReplayError, and nothing else."""

import base64
import zlib

from formats import jsontext, markup, protocol, reading, recording, settings, share
from formats.replay import to_bytes
from tests.samples import STARTS


def survives_writing(replay):
    assert reading.parse_verified(to_bytes(replay).decode()) == replay
    assert share.decode(share.encode(replay)).digest == replay.digest


def replay(data):
    survives_writing(reading.parse_verified(jsontext.decode(data)))


def code(data):
    """A right checksum is added, or a fuzzer would never get past it."""
    replay(b"BW1-" + base64.b32encode(data + zlib.crc32(data).to_bytes(4)).rstrip(b"="))


def article(data):
    assert all(len(line) <= markup.WIDTH for line in markup.parse(markup.decode(data)).lines)


def actions(data):
    survives_writing(recording.record(*STARTS[len(data) % 4], recording.split_actions(jsontext.decode(data))))


def message(data):
    document = protocol.from_line(data)
    if document["type"] == "view":
        protocol.check_possible(protocol.read_view(document), 0)
    else:
        (protocol.read_start if document["type"] == "start" else protocol.read_action)(document)


def preferences(data):
    settings.to_bytes(settings.from_bytes(data))


READERS = {reader.__name__: reader for reader in (replay, code, article, actions, message, preferences)}
