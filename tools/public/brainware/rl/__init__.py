"""Dungeon Chess as environments for reinforcement learning, as docs/learning.md describes them."""

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'brainware.rl needs {error.name}, which the extra "rl" brings: '
        'run pip install ".[rl]" in a checkout of Brainware',
        name=error.name,
    ) from None

from ._both_sides import env
from ._planes import PLANES
from ._solo import solo_env

__all__ = ["PLANES", "env", "solo_env"]
