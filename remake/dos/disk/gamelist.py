"""What the library and the hall of fame share: pages of games from the index, with one picked."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from formats.errors import ReplayError
from remake.dos.text.screen import Popup, TextScreen
from remake.dos.text.textmode import BLACK, COLUMNS, CYAN, GREY, WHITE, YELLOW, shortened
from remake.play.home import Loaded
from remake.play.library.index import DEMOS
from remake.play.library.order import Ordered, Row
from remake.play.storage.base import base_name, folder_of
from remake.shared.sharing import Sharing
from remake.shell.events import Callback, Key
from remake.shell.letters import composed
from remake.shell.screen import Shell

_TOP, _HEIGHT = 3, 19
_OPTIONS = "[≡]"

Command = tuple[str, str, Callback]  # key, words, what it does


class Line(NamedTuple):
    """A line with no row cannot be picked."""

    text: str
    ink: int = GREY
    row: Row | None = None
    action: Callback | None = None  # for a click on a line that has no row


def columns(*cells: tuple[str, int]) -> str:
    return " ".join(shortened(text, width).ljust(width) for text, width in cells)


class ListScreen(TextScreen):
    """Only the lines in sight are worded, so a long list costs no more than a short one."""

    def __init__(self, shell: Shell, department: str) -> None:
        super().__init__()
        self.shell, self.index, self._department = shell, shell.home.index, department
        self.picked: Row | None = None  # with none, the first row is, whichever that comes to be
        self._news = ""
        self._was_covered = False
        self.index.look_again()

    @abstractmethod
    def order(self) -> Ordered: ...

    @abstractmethod
    def group_heading(self, first: Row) -> str: ...

    @abstractmethod
    def line(self, row: Row) -> Line: ...

    @abstractmethod
    def footnotes(self) -> list[Line]: ...

    def preface(self) -> list[Line]:
        """Return what stands above the games."""
        return []

    def game_commands(self, name: str) -> list[Command]:
        """Return what can be done with one game."""
        return [("S", "Share", partial(self._with_game, name, self._share))]

    def list_commands(self) -> list[Command]:
        return []

    def report(self, news: str) -> None:
        """Say what was just done, until the next key."""
        self._news = news
        self.shell.say(news)

    def tick_covered(self) -> None:
        self._was_covered = True

    def tick(self) -> None:
        super().tick()
        if self._was_covered:
            self._was_covered = False
            self.index.look_again()
        self.index.work()
        if self.picked is None and self.index.is_complete:
            self.picked = self.present()

    def release(self) -> None:
        super().release()
        self.index.look_again()  # closes a folder that is half listed

    def _place(self) -> int:
        """Find the picked game among the rows. If it has gone, the next one stands in."""
        if self.picked is None:
            return 0
        order = self.order()
        row = order.by_name.get(self.picked[2], self.picked)
        return min(bisect_left(order.rows, row), len(order.rows) - 1)

    def present(self) -> Row | None:
        rows = self.order().rows
        return rows[self._place()] if rows else None

    def _lines(self) -> tuple[list[Row | Line], int]:
        """Return the rows among their headings, and where the picked one is."""
        rows, place = self.order().rows, self._place()
        lines: list[Row | Line] = [*self.preface()]
        start = picked = 0
        while start < len(rows):
            end = bisect_left(rows, ((*rows[start][0], 0),))  # sorts just after the whole group
            lines += [Line("")] if lines else []
            lines.append(Line(self.group_heading(rows[start]), YELLOW))
            if start <= place < end:
                picked = len(lines) + place - start
            lines += rows[start:end]
            start = end
        if not self.index.is_reading and (notes := self.footnotes()):
            lines += [Line(""), *notes] if lines else notes
        return lines, picked

    def phase(self) -> object:
        return super().phase(), self.index.version, self.index.is_reading

    def heading(self) -> str:
        return self._department

    def marked(self) -> str:
        """The first row keeps changing while files are read, and is not worth speaking until they are."""
        row = self.present()
        if row is None or (self.picked is None and self.index.is_reading):
            return ""
        return " ".join(self.line(row).text.split())

    def compose(self) -> None:
        self.banner(self._department)
        lines, picked = self._lines()
        first = picked // _HEIGHT * _HEIGHT
        for number, item in enumerate(lines[first : first + _HEIGHT], first):
            line = item if isinstance(item, Line) else self.line(item)
            self._compose_line(line, _TOP + number - first, is_picked=number == picked)
        if self._news:
            self.text.write(1, _TOP + _HEIGHT, shortened(self._news, COLUMNS - 2), WHITE)
        elif row := self.present():
            backwards = composed(self._where(row[2]))[::-1]  # a long path loses its start
            self.text.write(1, _TOP + _HEIGHT, shortened(backwards, COLUMNS - 2)[::-1], CYAN)
        x = 1
        for key, words, _ in self._commands():
            x = self.key_hint(x, _TOP + _HEIGHT + 1, key, words) + 2
        pages = f"page {first // _HEIGHT + 1} of {max(len(lines) - 1, 0) // _HEIGHT + 1}"
        hints = ("↑↓", "Choose"), ("ENTER", "Play it"), ("PGUP", "Back"), ("PGDN", "More"), ("ESC", "Leave")
        self.key_bar(*hints, remark="Reading..." if self.index.is_reading else pages)

    def _compose_line(self, line: Line, y: int, *, is_picked: bool) -> None:
        ink, paper = (BLACK, CYAN) if is_picked and line.row else (line.ink, BLACK)
        self.text.write(0, y, f" {line.text}".ljust(COLUMNS), ink, paper)
        if line.action:
            self.hot(0, y, COLUMNS, 1, line.action, line.text)
        if row := line.row:
            x = COLUMNS - len(_OPTIONS) - 1
            self.text.write(x, y, _OPTIONS, BLACK if is_picked else CYAN)
            name = f"game {bisect_left(self.order().rows, row) + 1}"
            self.hot(0, y, x - 1, 1, partial(self._open, row), f"{name.title()}: {line.text}")
            self.hot(x - 1, y, COLUMNS - x + 1, 1, partial(self._offer, row), f"Options for {name}")

    def _where(self, name: str) -> str:
        if folder_of(name) == DEMOS:
            return "A demonstration on this disk"
        return self.shell.home.storage.place(name).on_screen if self.shell.platform.folder else ""

    def _commands(self) -> list[Command]:
        row = self.present()
        return [*(self.game_commands(row[2]) if row else []), *self.list_commands()]

    def on_key(self, key: Key) -> None:
        self._news, row = "", self.present()
        self.picked = self.picked or row
        rows = self.order().rows
        count = len(rows)
        steps = {"up": -1, "down": 1, "pageup": -_HEIGHT, "pagedown": _HEIGHT, "home": -count, "end": count}
        commands = {letter.lower(): action for letter, _, action in self._commands()}
        if key.name == "escape":
            self.shell.close(self)
        elif action := commands.get(key.name.lower()):
            action()
        elif key.name == "enter" and row:
            self._open(row)
        elif key.name in steps and rows:
            self.picked = rows[max(0, min(count - 1, self._place() + steps[key.name]))]

    def _offer(self, row: Row) -> None:
        """A click on a line plays it, so this is how a pointer does anything else."""
        self._news, self.picked = "", row
        choices: list[Command] = [("ENTER", "Play it", partial(self._open, row))]
        choices += self.game_commands(row[2])
        text = " ".join(self.line(row).text.split())
        self.popups.append(Popup("This game", text, [*choices, ("ESC", "Cancel", lambda: None)]))

    def _open(self, row: Row) -> None:
        self._news, self.picked = "", row
        self._with_game(row[2], self.shell.open_game)

    def _share(self, game: Loaded) -> None:
        Sharing(self, self.shell, game.replay).offer()

    def _with_game(self, name: str, use: Callable[[Loaded], None]) -> None:
        try:
            use(self.shell.home.load(name))
        except ReplayError as error:
            self.index.look_again()
            self.tell(f"{base_name(name)}: {error}")
