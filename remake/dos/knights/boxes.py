"""The boxes that begin, interrupt and end a game of Knight Exchange."""

from functools import partial
from typing import TYPE_CHECKING

from engine.knights.layout import is_layout
from formats.text import counted
from remake.dos.text.screen import Popup
from remake.play.home import Loaded
from remake.play.puzzles.collection import identify
from remake.shared import entrant, naming
from remake.shared.sharing import Sharing
from remake.shell.events import Callback

if TYPE_CHECKING:
    from remake.dos.knights.screen import KnightScreen


def offer(screen: "KnightScreen", saved: Loaded) -> None:
    setup, score = saved.replay.setup, saved.replay.result.score
    what = "a bonus puzzle" if is_layout(setup) else f"a {setup} game"
    if puzzle := identify(setup, saved.replay.title):
        what = f'the puzzle "{puzzle.name}"'
    text = f"You left {what} unfinished, with a score of {score}."
    choices: list[tuple[str, str, Callback]] = [
        ("ENTER", "Carry on with it", partial(screen.resume, saved)),
        ("N", "New game (the old one stays in the library)", lambda: None),
        ("ESC", "Back to the disk", screen.leave),
    ]
    screen.popups.append(Popup("Welcome back", text, choices))


def ask_quit(screen: "KnightScreen") -> None:
    setup, started = screen.recorder.variant.setup, bool(screen.recorder.actions)
    other, words = (
        ("free", "either color may move") if setup == "classic" else ("classic", "colors take turns")
    )
    choices: list[tuple[str, str, Callback]] = [
        ("R", "Restart", partial(screen.restart, setup)),
        *(
            []
            if is_layout(setup) or screen.challenge
            else [("O", f"Other setup: {other} ({words})", partial(screen.restart, other))]
        ),
        *([("K", "Stop here, and keep the replay", partial(_stop, screen))] if started else []),
        ("N", "Change your name", partial(_ask_name, screen)),
        ("Q", "Quit to the disk", screen.leave),
        ("ESC", "Back to the game", lambda: None),
    ]
    text = "If you quit, this game is offered again. If you restart, its replay is kept."
    if failure := screen.recorder.retry():
        text = f"This game could not be saved: {failure}. If you quit or restart, it may be lost."
    screen.popups.append(Popup("Quit?", text if started else "No move has been made yet.", choices))


def _ask_name(screen: "KnightScreen") -> None:
    rename = partial(naming.adopt, screen.shell.home, screen.sign)
    screen.popups.append(Popup("Your name", "Type it as the hall of fame should show it.", on_line=rename))


def _stop(screen: "KnightScreen") -> None:
    screen.recorder.close()
    conclude(screen, "Stopped", f"You stopped after {counted(len(screen.recorder.actions), 'action')}.")


def conclude(screen: "KnightScreen", title: str, verdict: str) -> None:
    location = screen.recorder.replay_location
    where = f"The replay is {location}"
    if not location:
        where = f"The replay could not be written: {screen.recorder.failure}."
    screen.shell.announce(where)
    where = screen.shell.worded_for(screen, where)

    def try_again() -> None:
        screen.recorder.close()
        conclude(screen, title, verdict)

    def watch() -> None:
        screen.popups.append(ending)
        screen.shell.watch(screen.recorder.replay())

    def share() -> None:
        screen.popups.append(ending)
        if screen.bonus and screen.bonus.puzzle.day and screen.recorder.game.is_over():
            screen.bonus.share_result(screen, screen.recorder.replay())
        else:
            Sharing(screen, screen.shell, screen.recorder.replay()).offer()

    choices: list[tuple[str, str, Callback]] = [
        *([] if location else [("T", "Try writing it again", try_again)]),
        *(screen.bonus.onward() if screen.bonus else []),
        ("W", "Watch the replay", watch),
        ("S", "Share it", share),
        ("R", "Play again", partial(screen.restart, screen.recorder.variant.setup)),
        ("ESC", "Back to the disk", screen.leave),
    ]
    entering = f"{entrant.what_to_send(screen.recorder.replay())} " if screen.challenge else ""
    ending = Popup(title, f"{verdict}\n\n{entering}{where}", choices)
    screen.popups.append(ending)
