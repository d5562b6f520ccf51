"""Who played a game and how it ended, for a reader who knows nothing of Brainware."""

from engine.game import GameState
from formats.files.endings import ending_words, is_drawn
from formats.files.replay import Replay, is_assisted, variant_of
from formats.text import counted, unlike_an_opponent


def players_in_words(replay: Replay) -> list[str]:
    """Name each player, such as "Bo (white)" and "the computer (hard/1, black)"."""
    sides = variant_of(replay).game.sides
    if replay.players is None:
        return list(sides) or ["an unnamed player"]
    named = []
    for place, player in enumerate(replay.players):
        name = (
            "the computer" if player.bot else unlike_an_opponent(player.name.strip()) or "an unnamed player"
        )
        notes = ", ".join(filter(None, [player.bot, *sides[place : place + 1]]))
        named.append(f"{name} ({notes})" if notes else name)
    return named


def result_in_words(replay: Replay, end: GameState) -> str:
    """Return such as "Bo (black) won: white has no weapon left". `end` is the last position."""
    game, players = variant_of(replay).game, players_in_words(replay)
    if is_drawn(replay):
        words = f"Drawn: {ending_words(replay, end)}"
    elif not end.is_over():
        words = f"Unfinished: the game stops after {counted(len(replay.actions), 'action')}"
    else:
        place = game.sides.index(end.outcome()) if game.sides else 0
        winner = players[place]
        if replay.players is None or replay.players[place].bot:
            winner = winner[0].upper() + winner[1:]  # but a person's name keeps its own spelling
        if game.sides:
            words = f"{winner} won: {ending_words(replay, end)}"
        else:
            words = f"{winner} solved it with a score of {end.score()}"
            if perfect := min(game.targets(replay.setup).values(), default=None):
                words += ", the best possible" if end.score() == perfect else f"; the best is {perfect}"
    return f"{words} (assisted)" if is_assisted(replay) else words
