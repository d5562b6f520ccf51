"""One action of a recorded game in words, as a side witnessed it or with the fog lifted."""

from engine.dungeon.geometry import SIDES
from engine.dungeon.narration import YOU, Report, Subject, narrate
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import actor, view_of
from formats.files.replay import Replay, had_full_radar
from remake.shared.playback import Playback


def _is_out_of_time(replay: Replay, n: int) -> bool:
    return replay.ending == "time" and n == len(replay.actions)


def listed(replay: Replay, n: int) -> str:
    """Return action `n` as a list of actions spells it."""
    return "time" if _is_out_of_time(replay, n) else replay.actions[n - 1].partition(":")[0]


def witness(playback: Playback[DungeonChess], n: int, viewpoint: str) -> tuple[str, list[Report]]:
    """Return action `n` as it is known from a viewpoint ("?" for the enemy's), and what was seen of it."""
    replay, game = playback.replay, playback.after(n)
    action = replay.actions[n - 1]
    mover = actor(game, action)
    side, subject = (SIDES.index(viewpoint), YOU) if viewpoint in SIDES else (mover, Subject.named(mover))
    if _is_out_of_time(replay, n):
        reports = [Report("resigned", f"{subject.name if side == mover else 'The enemy'} ran out of time.")]
    else:
        before = view_of(playback.after(n - 1), side)
        after = view_of(game, side, n, action if side == mover else None)
        reports = narrate(before, after, side, enemy_radar=had_full_radar(replay), subject=subject)
    return listed(replay, n) if side == mover else "?", reports


def deeds(playback: Playback[DungeonChess], n: int, viewpoint: str) -> str:
    """Say what action `n` did, leaving out who came into sight or went from it."""
    return " ".join(report.words for report in witness(playback, n, viewpoint)[1] if report.is_deed)
