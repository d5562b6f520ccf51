"""The knight solver, with its table loaded."""

import zlib
from functools import cache

from engine.knights.solver import Solver
from remake.assets import ASSETS


@cache
def solver_for(setup: str) -> Solver:
    return Solver(zlib.decompress((ASSETS / "knights" / f"{setup}.zlib").read_bytes()))
