"""What is said when a game of Dungeon Chess ends."""

from engine.dungeon.geometry import SIDES
from engine.game import UNFINISHED
from engine.opponents import roster
from formats.files.replay import Replay, is_assisted
from formats.files.verifying import verify
from formats.text import sentence
from remake.os2.pm import dialogs
from remake.os2.pm.dialogs import Dialog
from remake.os2.pm.fonts import BOLD
from remake.os2.pm.painter import SCREEN
from remake.os2.pm.widgets import BUTTON_HEIGHT, Button
from remake.os2.screen import TITLE
from remake.shell.events import Callback
from remake.shell.geometry import Rect, clamp

_WIDTH, _MOST_LINES, _CLOSE = 218, 14, "~Close"


def is_won(replay: Replay, side: int) -> bool:
    return replay.result.outcome == SIDES[side]


def verdict(replay: Replay, side: int) -> str:
    if replay.result.outcome == UNFINISHED:
        return "The game is stopped, unfinished."
    return f"{'You win!' if is_won(replay, side) else 'You lose.'} {sentence(verify(replay).ending())}"


def next_level(replay: Replay, side: int) -> str | None:
    """Return the level above the one that was beaten without help, if there is one."""
    beaten = roster.EDITIONS.get(replay.players[1 - side].bot or "") if replay.players else None
    if not beaten or beaten.name not in roster.LEVELS[:-1] or not is_won(replay, side) or is_assisted(replay):
        return None
    return roster.LEVELS[roster.LEVELS.index(beaten.name) + 1]


def box(text: str, board: Rect, *choices: tuple[str, Callback]) -> Dialog:
    """Return a box that stands beside the board, whose fog has just lifted, unless its text is too long."""
    dialog = Dialog(TITLE, _WIDTH)
    if len(BOLD.wrap(text, dialog.inner_width)) > _MOST_LINES:
        return dialogs.message(TITLE, text, *choices, cancel=_CLOSE)
    dialog.text(text)
    for place, (label, action) in enumerate(choices):
        area = Rect(dialogs.MARGIN, dialog.next_y, dialog.inner_width, BUTTON_HEIGHT)
        dialog.add(Button(area, label, dialog.then_close(action), default=not place))
    dialog.buttons((_CLOSE, dialog.close), default=-1)
    x = board.right + 4 if board.x <= SCREEN.width - board.right else board.x - 4 - _WIDTH
    dialog.place(dialog.area._replace(x=clamp(x, 0, SCREEN.width - _WIDTH)))
    return dialog
