"""One action of a recorded game in words, as a side witnessed it or with the fog lifted."""

from engine.dungeon.geometry import SIDES
from engine.dungeon.narration import Report, narrate
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import actor, view_of
from formats.files.replay import had_full_radar
from remake.shared.playback import Playback


def witness(playback: Playback[DungeonChess], n: int, view: str) -> tuple[str, list[Report]]:
    """Return action `n` as a view knows it, which is "?" for the enemy's, and what was seen of it."""
    action, game = playback.replay.actions[n - 1], playback.after(n)
    mover = actor(game, action)
    side = SIDES.index(view) if view in SIDES else mover
    seen = view_of(game, side, n, action if side == mover else None)
    radar = had_full_radar(playback.replay)
    reports = narrate(view_of(playback.after(n - 1), side), seen, side, enemy_radar=radar)
    return action.partition(":")[0] if side == mover else "?", reports


def deeds(playback: Playback[DungeonChess], n: int, view: str) -> str:
    """Say what action `n` did, leaving out who came into sight or went from it."""
    reports = witness(playback, n, view)[1]
    words = " ".join(each.words for each in reports if each.is_deed)
    if view in SIDES:
        return words
    side = SIDES[actor(playback.after(n), playback.replay.actions[n - 1])]
    named = words.replace("Your ", f"{side.title()}'s ").replace("You ", f"{side.title()} ")
    return named.replace(" your ", f" {side}'s ")
