"""The desktop's Replays folder."""

from bisect import bisect_left
from itertools import islice, takewhile

from formats.errors import ReplayError
from formats.files.replay import SAVE
from remake.os2.pm import dialogs
from remake.os2.pm.desktop import Desktop
from remake.os2.pm.scrolling import ListBox
from remake.os2.pm.widgets import BUTTON_HEIGHT, Button, Label
from remake.os2.pm.window import Window
from remake.play.library.index import DEMOS, FOLDERS
from remake.play.storage.base import FRIENDS, REPLAYS, base_name, folder_of
from remake.shell.geometry import Rect
from remake.shell.screen import Shell

TITLE = "Replays"
_MOST = 100
_NOTE = "Your latest replays, your friends' and the demonstrations. The disk's Replay Library has them all."


class ReplaysFolder(Window):
    """A list of finished games. It only ever opens the viewer, so a game in progress goes on beneath."""

    smallest = (360, 200)

    def __init__(self, desktop: Desktop, shell: Shell) -> None:
        super().__init__(TITLE, Rect(70, 70, 500, 320))
        self._desktop, self._shell, self._index = desktop, shell, shell.home.index
        self._files: dict[str, str] = {}  # by the line that stands for each
        self._version: int | None = None
        self._list = ListBox(Rect(0, 0, *self.smallest), self._watch)

    def open(self) -> None:
        self._index.look_again()
        self._desktop.show(self)

    def close(self) -> None:
        super().close()
        self._index.look_again()  # closes a folder that is half listed

    def lay_out(self) -> None:
        width, bottom = self.client.width - 12, self.client.height - BUTTON_HEIGHT - 6
        note, selected = Label(6, 4, width, _NOTE), self._list.selected
        top = note.area.bottom + 4
        self.focus = self._list = ListBox(Rect(6, top, width, bottom - top - 6), self._watch)
        self._list.set_items(list(self._files))
        self._list.select(selected or 0)
        watch = Button(Rect(6, bottom, 72, BUTTON_HEIGHT), "~Open", self._list.enter, default=True)
        self.widgets = [note, self._list, watch, Button(watch.area.moved(80, 0), "~Close", self.close)]

    def tick(self) -> None:
        self._index.work()
        if self._version != self._index.version:
            self._version, selected = self._index.version, self._list.selected
            marked = list(self._files.values())[selected] if selected else None
            names = [*self._latest(REPLAYS), *self._latest(FRIENDS), *self._latest(DEMOS)]
            self._files = {f"{n}. {self._line(name)}": name for n, name in enumerate(names, 1)}
            self._list.set_items(list(self._files))
            self._list.select(names.index(marked) if marked in names else 0)

    def phase(self) -> object:
        return self._version

    def words(self) -> list[str]:
        return [_NOTE, *self._files]

    def marked(self) -> str:
        selected = self._list.selected
        return _NOTE if selected is None or self._index.is_reading else self._list.items[selected]

    def _latest(self, folder: str) -> list[str]:
        rows = self._index.latest_first().rows
        start = bisect_left(rows, ((FOLDERS.index(folder),),))
        names = (row[2] for row in islice(rows, start, start + _MOST))
        return list(takewhile(lambda name: folder_of(name) == folder, names))

    def _line(self, name: str) -> str:
        _, summary, fault = self._index[name]
        if not summary:
            return f"{base_name(name)} {fault}"
        is_friends = folder_of(name) == FRIENDS
        is_marked = summary.entry.assisted and folder_of(name) != DEMOS
        marks = " (a friend's)" * is_friends + " (assisted)" * is_marked
        caption = summary.caption(with_names=is_friends)
        return f"{summary.entry.variant.game.title}{marks}: {caption or base_name(name)}"

    def _watch(self, line: str) -> None:
        name = self._files[line]
        try:
            replay = self._shell.home.load(name).replay
            if replay.format == SAVE:  # watching it would lift the fog
                raise ReplayError("it is a game in progress, which Extras, Games, Open carries on")
        except ReplayError as error:
            self._desktop.show(dialogs.error(TITLE, f"{base_name(name)}: {error}"))
        else:
            self._shell.watch(replay)
