"""Offering a game that was left unfinished."""

from functools import partial

from engine.game import Descriptor
from formats.files.replay import Replay
from formats.text import counted
from formats.wire.chessnet import hosting_of
from remake.play.home import Home
from remake.play.names import names_in_words
from remake.play.puzzles.collection import identify
from remake.shell.screen import GameScreen


def offer_latest(screen: GameScreen, home: Home, game: Descriptor, setup: str | None) -> None:
    """With a setup, only a game in that setup is offered."""
    begun = (saved for saved in home.autosaves(game.name) if setup in (None, saved.replay.setup))
    if home.settings.original:  # nothing is asked, so only a game that needs no questions is carried on
        if saved := next((each for each in begun if not (each.replay.duel or hosting_of(each.replay))), None):
            screen.resume(saved)
        return
    if not (saved := next(begun, None)):
        screen.remind()
        return
    screen.offer(left_words(saved.replay), partial(screen.resume, saved))


def left_words(save: Replay) -> str:
    what, after = "A game", counted(len(save.actions), "action")
    if puzzle := identify(save.setup, save.title):
        what = f'The puzzle "{puzzle.name}"'
    elif save.duel:
        names = " and ".join(name or "a friend" for name in names_in_words(save))
        what = f"A game {'by message ' if save.duel.by == 'message' else ''}between {names}"
    return f"{what} was left unfinished after {after}."
