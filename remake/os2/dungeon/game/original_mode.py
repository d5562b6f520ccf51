"""As in the manuals: putting our additions away, and the way back."""

from functools import partial

from remake.os2.pm import dialogs
from remake.os2.pm.desktop import Desktop
from remake.os2.pm.window import MenuItem
from remake.play.home import Home

_TITLE = "As in the Manuals"
_WAY_BACK = "Brainware's extras are put away. This line brings them back."


def ask(desktop: Desktop, home: Home) -> None:
    text = (
        "Show only what the two manuals describe? Your games are still saved and recorded.\n\n"
        "To bring the extras back, click the line under the window, or use the system menu."
    )
    choice = "~Put the extras away", partial(home.remember, original=True)
    desktop.show(dialogs.message(_TITLE, text, choice, cancel="Cancel", sign="query"))


def show_way_back(desktop: Desktop, home: Home) -> None:
    """It stands on the desktop and in the system menu, which are not the game's."""
    back = partial(home.remember, original=False)
    is_original = home.settings.original
    desktop.footnote = (_WAY_BACK, back) if is_original else None
    desktop.system_items = [MenuItem(), MenuItem("~Bring Back the Extras", back)] if is_original else []
