"""The knight solver of each setup, with its table loaded or its layout searched."""

import zlib
from collections.abc import Callable, Generator

from engine.game import Variant
from engine.knights import solver
from engine.knights.layout import is_layout
from engine.knights.rules import KnightExchange
from engine.knights.solver import Solver
from remake.assets import ASSETS

_MOST_KEPT = 6  # the largest layout's takes 10 MB
_solvers: dict[str, Solver] = {}


def _read_asset(name: str) -> bytes:
    return (ASSETS / "knights" / name).read_bytes()


read_table: Callable[[str], bytes] = _read_asset
"""Gives a table's file by its name. The browser, which fetches them after it starts, puts in its own."""


def _at_hand(variant: Variant[KnightExchange]) -> Solver | None:
    if variant.setup not in _solvers and not is_layout(variant.setup):
        table = zlib.decompress(read_table(f"{variant.setup}.zlib"))
        _keep(variant, Solver.from_table(table))
    return _solvers.get(variant.setup)


def _keep(variant: Variant[KnightExchange], made: Solver) -> None:
    if len(_solvers) == _MOST_KEPT:
        del _solvers[next(iter(_solvers))]
    _solvers[variant.setup] = made


def prepare(variant: Variant[KnightExchange]) -> Generator[None, None, Solver]:
    """Return a solver, searching in short steps if it has to."""
    if not (made := _at_hand(variant)):
        _keep(variant, made := (yield from solver.search(variant)))
    return made


def solver_for(variant: Variant[KnightExchange]) -> Solver:
    for _ in prepare(variant):
        pass
    return _solvers[variant.setup]
