"""Rebuild the solver's tables. From the project's folder: python -m remake.assets.knights.make_tables"""

import zlib
from pathlib import Path

from engine.knights.rules import KnightExchange
from engine.knights.solver import tabulate

if __name__ == "__main__":
    for setup in KnightExchange.SETUPS:
        Path(__file__).with_name(f"{setup}.zlib").write_bytes(zlib.compress(tabulate(setup), 9))
