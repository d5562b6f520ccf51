"""The end of a game, whichever game it was: what is said, and what can be done with its replay."""

from collections.abc import Callable
from dataclasses import dataclass, field

from formats.files.replay import Replay
from formats.text import printable
from remake.play.storage.base import Place
from remake.shared import entrant
from remake.shared.sharing import Sharing
from remake.shell.events import Callback
from remake.shell.screen import AskingScreen, Shell


@dataclass
class Ending:
    """A screen puts the text in a box of its own period. The box waits underneath the viewer and Share."""

    screen: AskingScreen
    shell: Shell
    verdict: str
    replay: Callable[[], Replay]  # asked for late, since the player may yet put a name to it
    place: Place | None  # of the replay, unless it could not be written
    failure: str
    remedy: str = ""  # for that failure
    is_entry: bool = False  # whether the game was a try at a challenge
    _show_box: Callback = field(default=lambda: None, init=False)

    def _whereabouts(self, *, as_path: bool) -> str:
        if not self.place:
            return f"The replay could not be written: {self.failure}. {self.remedy}".strip()
        return f"The replay is {self.place.path if as_path else self.place.on_screen}"

    def text(self) -> str:
        entering = f"{entrant.what_to_send(self.replay())} " if self.is_entry else ""
        return f"{self.verdict}\n\n{entering}{printable(self._whereabouts(as_path=False))}"

    def present(self, show_box: Callback) -> None:
        self._show_box = show_box
        self.shell.announce(self._whereabouts(as_path=True))
        show_box()

    def over_box(self, action: Callback) -> None:
        """Do what was chosen in the box, and have the box there to come back to."""
        self._show_box()
        action()

    def watch(self) -> None:
        self.over_box(lambda: self.shell.watch(self.replay()))

    def share(self) -> None:
        self.over_box(Sharing(self.screen, self.shell, self.replay()).offer)
