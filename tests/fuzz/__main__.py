"""Fuzz a reader with atheris: python -m tests.fuzz READER [-max_total_time=300]

Fix each fault, and add its input to AWKWARD in test_readers.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["engine", "formats"]):
    from tests.fuzz.readers import SEEDS, try_input

name = sys.argv.pop(1)
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(SEEDS[name]):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, corpus], lambda data: try_input(name, data))
    atheris.Fuzz()
