"""An action in words, and why one action is better than another."""

from engine.dungeon.geometry import BIT, KIND_NAMES, MOVES, RECT, ROOMS, mask_of, reach
from engine.dungeon.narration import a_weapon
from engine.dungeon.notation import DROPS, MORPHS, target_of
from engine.dungeon.view import View
from engine.opponents.consultant import Assessment, Trait


def action_in_words(view: View, side: int, action: str) -> str:
    """Return such as "move the circ from c4 to c5", for an action that the view allows."""
    if action in MORPHS:
        kind, room = MORPHS[action]
        return f"morph the circ in {ROOMS[room]} into {a_weapon(kind)}"
    if action in DROPS:
        kind, room = DROPS[action]
        return f"bring {a_weapon(kind)} in at {ROOMS[room]}"
    origin, target = MOVES[action][:2]
    return f"move the {KIND_NAMES[view.armies[side][origin]]} from {ROOMS[origin]} to {ROOMS[target]}"


def wins_the_game(view: View, side: int, action: str) -> bool:
    """Tell whether a move or drop destroys the last enemy weapon."""
    return target_of(action) in view.armies[1 - side] and view.weapons_left(1 - side) == 1


def reason(view: View, side: int, played: Assessment, better: Assessment) -> str:
    """Say what the better of two actions wins or avoids, to follow "which"."""
    if wins_the_game(view, side, better.action):
        return "destroys the last enemy weapon and wins"
    reasons = [_prize(view, side, played, better), _danger(view, side, played, better)]
    return " and ".join(filter(None, reasons)) or _prospect(played, better)


def _any_of(kinds: tuple[int, ...]) -> str:
    return "a weapon" if kinds[2:] else " or ".join(map(a_weapon, kinds))


def _prize(view: View, side: int, played: Assessment, better: Assessment) -> str:
    enemies = view.armies[1 - side]
    victim, taken = (0 if each.target is None else enemies.get(each.target, 0) for each in (better, played))
    if victim > taken:
        return f"destroys {a_weapon(victim)}"
    if better.has_more(Trait.HIBERNATING_CIRCS, played):
        return f"{'hibernates a' if better.hibernates else 'keeps the hibernating'} circ, to become a star"
    return ""


def _danger(view: View, side: int, played: Assessment, better: Assessment) -> str:
    enemies = {room: kind for room, kind in view.armies[1 - side].items() if room != played.target}
    occupied = mask_of(enemies) | mask_of(played.army)
    for kinds in played.risks_beyond(better):
        targets = [room for room, kind in played.army.items() if kind in kinds]
        for room in sorted(targets, key=lambda room: room != played.target):
            if any(reach(kind, origin, occupied) & BIT[room] for origin, kind in enemies.items()):
                return f"avoids leaving {a_weapon(played.army[room])} under attack in {ROOMS[room]}"
        # To risk one minor weapon in another's place avoids nothing.
        if min(kinds) >= RECT or played.has_more(Trait.ENEMY_THREATS, better):
            return f"avoids risking {_any_of(kinds)} to an attack from the dark"
    if played.has_more(Trait.ENEMY_THREATS_TO_HIBERNATE, better):
        return "makes it harder for an enemy circ to hibernate"
    return "risks less in the exchanges to come" if played.has_more(Trait.LOSSES_IN_EXCHANGES, better) else ""


def _prospect(played: Assessment, better: Assessment) -> str:
    if better.has_more(Trait.THREATS_TO_HIBERNATE, played):
        return "threatens to hibernate a circ"
    if threats := better.threats_beyond(played):
        return f"is likely to threaten {_any_of(threats[0])}"
    if better.has_more(Trait.ADVANCED_CIRCS, played):
        return "has a circ better placed to reach the far row"
    if played.has_more(Trait.UNGUARDED_WEAPONS, better):
        return "leaves fewer weapons unguarded"
    return "leaves the weapons better placed"
