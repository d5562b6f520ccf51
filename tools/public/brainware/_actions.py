"""A number for every action that a dungeon game can offer."""

from engine.dungeon.geometry import HOME_OF, MOVES
from engine.dungeon.notation import DROPS, MORPHS
from engine.dungeon.rules import MORPH_KINDS

ACTIONS: tuple[str, ...] = (
    *sorted(MOVES),
    *sorted(drop for drop, (_, room) in DROPS.items() if HOME_OF[room] >= 0),
    *sorted(morph for morph, (kind, room) in MORPHS.items() if HOME_OF[room] >= 0 and kind in MORPH_KINDS),
)
"""The moves, the drops and then the morphs, each in ASCII order. Trained models depend on this order."""
