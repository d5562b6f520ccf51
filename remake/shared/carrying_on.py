"""Offering a game that was left unfinished."""

from functools import partial

from engine.game import Descriptor
from formats.text import counted
from formats.wire.chessnet import hosting_of
from remake.play.home import Home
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
    save, puzzle = saved.replay, identify(saved.replay.setup, saved.replay.title)
    what = f'The puzzle "{puzzle.name}"' if puzzle else "A game"
    text = f"{what} was left unfinished after {counted(len(save.actions), 'action')}."
    screen.offer(text, partial(screen.resume, saved))
