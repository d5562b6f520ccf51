"""An action in words, what it wins and risks, and why it is better than another."""

from engine.dungeon.geometry import KIND_NAMES, MOVES, ROOMS
from engine.dungeon.narration import a_weapon
from engine.dungeon.notation import DROPS, MORPHS, target_of
from engine.dungeon.phrases import with_weapon
from engine.dungeon.view import View
from engine.opponents.consultant import Assessment, Trait

_POSSIBLE, _LIKELY = 20, 50  # percentages of the guesses at the hidden weapons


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


def outlook(view: View, side: int, assessed: Assessment) -> str:
    """Say what an action wins and what it risks, to follow "which" or "it"."""
    if wins_the_game(view, side, assessed.action):
        return "destroys the last enemy weapon and wins"
    victim = _victim(view, side, assessed)
    gains = [f"destroys {a_weapon(victim)}"] if victim else []
    gains += ["hibernates a circ"] if assessed.hibernates else []
    gain = " and ".join(gains) or "captures nothing"
    if not (rooms := _at_risk(assessed)):
        return f"{gain} and risks little"
    verb = "is likely to" if max(assessed.dangers[room] for room in rooms) >= _LIKELY else "may"
    weapons = " or ".join(_weapon_in(assessed, room) for room in rooms)
    return f"{gain}{', but' if gains else ' and'} {verb} lose {weapons}"


def verdict(view: View, side: int, played: Assessment, better: Assessment) -> str:
    """Give the better action's outlook, and its other merit if the two outlooks do not show one."""
    words = f"Better: {action_in_words(view, side, better.action)}, which {outlook(view, side, better)}."
    is_plain = (
        wins_the_game(view, side, better.action)
        or _victim(view, side, better) > _victim(view, side, played)
        or better.hibernates
        or _stake(better) < _stake(played)
    )
    return words if is_plain else f"{words} It {_prospect(played, better)}."


def hint(view: View, side: int, action: str, assessed: tuple[Assessment, Assessment] | None) -> str:
    """Give an action and its reason. `assessed` is the position before it and after, or None for a morph."""
    advice = f"Hint: {with_weapon(action, view.armies[side])}."
    if not assessed:
        return f"{advice} A morph scores points and uses no turn, so you can act again at once."
    waiting, chosen = assessed
    words = f"{advice} It {outlook(view, side, chosen)}."
    if _victim(view, side, chosen) or chosen.hibernates:
        return words
    saved = [room for room in _at_risk(waiting) if chosen.dangers.get(room, 0) < _POSSIBLE]
    if saved and _stake(chosen) < _stake(waiting):
        return f"{words} It answers a possible threat to {_weapon_in(waiting, saved[0])}."
    return f"{words} It {_prospect(waiting, chosen)}."


def _victim(view: View, side: int, assessed: Assessment) -> int:
    return 0 if assessed.target is None else view.armies[1 - side].get(assessed.target, 0)


def _weapon_in(assessed: Assessment, room: int) -> str:
    return f"the {KIND_NAMES[assessed.army[room]]} in {ROOMS[room]}"


def _at_risk(assessed: Assessment) -> list[int]:
    """Return the room of the costliest risk, and that of the weapon that acted if it is in danger too."""
    rooms = [room for room, percent in sorted(assessed.dangers.items()) if percent >= _POSSIBLE]
    rooms.sort(key=lambda room: -assessed.army[room] * assessed.dangers[room])
    return rooms[:1] + [room for room in rooms[1:] if room == assessed.target]


def _stake(assessed: Assessment) -> tuple[int, bool]:
    """Rank a risk as its words do: by the weapon, and then by whether its loss is likely."""
    risks = ((assessed.army[room], assessed.dangers[room] >= _LIKELY) for room in _at_risk(assessed))
    return max(risks, default=(0, False))


def _any_of(kinds: tuple[int, ...]) -> str:
    return "a weapon" if kinds[2:] else " or ".join(map(a_weapon, kinds))


def _prospect(played: Assessment, better: Assessment) -> str:
    if better.has_more(Trait.HIBERNATING_CIRCS, played):
        return "keeps the hibernating circ, to become a star"
    if played.has_more(Trait.ENEMY_THREATS_TO_HIBERNATE, better):
        return "makes it harder for an enemy circ to hibernate"
    if better.has_more(Trait.THREATS_TO_HIBERNATE, played):
        return "threatens to hibernate a circ"
    if threats := better.threats_beyond(played):
        return f"is likely to threaten {_any_of(threats[0])}"
    if played.has_more(Trait.LOSSES_IN_EXCHANGES, better):
        return "risks less in the exchanges to come"
    if better.has_more(Trait.ADVANCED_CIRCS, played):
        return "has a circ better placed to reach the far row"
    if played.has_more(Trait.UNGUARDED_WEAPONS, better):
        return "leaves fewer weapons unguarded"
    return "leaves the weapons better placed"
