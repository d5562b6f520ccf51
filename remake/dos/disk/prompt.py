"""The A> prompt, on the make-believe disk."""

import re
from functools import partial

from remake.dos.disk import directory
from remake.dos.disk.calendar import Calendar
from remake.dos.disk.contents import features
from remake.dos.disk.menu import MenuScreen
from remake.dos.text.screen import BareScreen
from remake.dos.text.textmode import COLUMNS, ROWS
from remake.shell.events import Choices, Key
from remake.shell.screen import Shell

PROMPT = "A>"
_DATE_PROMPT = "Enter new date (mm-dd-yy): "
_SWITCH = r"/\w*"
_HELP = {
    "DIR": "List the files on this disk (DIR /W lists them across)",
    "TYPE name": "Show a text file",
    "CD": "Show the directory",
    "DATE": "Show or set the date",
    "VER": "Show the version of DOS",
    "CLS": "Clear the screen",
    "EXIT": "Switch off, or return to OS/2 if you came from there",
}


class PromptScreen(BareScreen):
    """A command line that knows a few of DOS's commands."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._lines = ["Type GO for the menu, HELP for commands, or EXIT to switch off.", ""]
        self._waiting: list[str] = []  # output held back by "-- More --"
        self._typed = self._last = ""
        self._prompt, self._calendar = PROMPT, Calendar()

    def compose(self) -> None:
        lines = [*self._lines, "-- More --" if self._waiting else self._prompt + self._typed][-ROWS:]
        for y, line in enumerate(lines):
            self.text.write(0, y, line)
        self.text.cursor = len(lines[-1]), len(lines) - 1

    def heading(self) -> str:
        return "The DOS prompt"

    def marked(self) -> str:
        if self._prompt != PROMPT:
            return self._prompt.strip()
        return self._lines[0] if len(self._lines) == 2 else ""

    def choices(self) -> Choices:
        if self.popups:
            return super().choices()
        if self._waiting:
            return {"More": partial(self.on_key, Key("enter"))}
        if self._prompt != PROMPT:
            return {"Keep the date": self._keep_date}
        return {"Return to the menu": partial(self.take_line, "GO")}

    def _keep_date(self) -> None:
        self._typed = ""
        self.on_key(Key("enter"))

    def wants_text(self) -> bool:
        return not (self.popups or self._waiting)

    def _print(self, lines: list[str]) -> None:
        self._lines = (self._lines + lines[: ROWS - 1])[-ROWS:]
        self._waiting = lines[ROWS - 1 :]

    def on_key(self, key: Key) -> None:
        if self._waiting:
            self._print([""] if key.name == "escape" else self._waiting)
        elif key.is_text:
            self._typed = (self._typed + key.name)[: COLUMNS - len(self._prompt) - 1]
        elif key.name == "enter":
            typed, self._typed, self._last = self._typed, "", self._typed or self._last
            self._print([self._prompt + typed])
            if typed.strip() or self._prompt != PROMPT:
                answer = self._obey(typed.strip().upper())
                self._print([*answer, ""] if self._prompt == PROMPT else answer)
                self._shell.say("\n".join(answer))
        else:
            edits = {"backspace": self._typed[:-1], "escape": "", "f3": self._last, "up": self._last}
            self._typed = edits.get(key.name, self._typed)

    def _set_date(self, typed: str) -> list[str]:
        """An empty line keeps the date, and a wrong one asks again."""
        is_wrong = bool(typed) and not self._calendar.set(typed)
        self._prompt = _DATE_PROMPT if is_wrong else PROMPT
        return ["", "Invalid date"] if is_wrong else []

    def _help(self) -> list[str]:
        runs = {feature.name: f"Run {feature.title}" for feature in features(self._shell.home) if feature.run}
        commands = {"GO": "Return to the menu (MENU does too)"} | runs | _HELP
        return [f"{name:11}{words}" for name, words in commands.items()]

    def _obey(self, line: str) -> list[str]:
        if self._prompt == _DATE_PROMPT:
            return self._set_date(line)
        line = re.sub(r"^(CD|CHDIR|DIR)(?=[.\\])", r"\1 ", line)  # DOS needs no space in "CD.."
        switches = set() if line.startswith("DATE") else set(re.findall(_SWITCH, line))
        words = (re.sub(_SWITCH, " ", line) if switches else line).split()
        if any(re.match("[B-Z]:", word) for word in words):
            return ["Invalid drive specification"]
        command, argument, *_ = [*(re.sub(r"^(A:)?\\?", "", word) for word in words), "", ""]
        home = self._shell.home
        texts = {f"{feature.name}.TXT": feature for feature in features(home)}
        programs = {feature.name: feature.run for feature in features(home) if feature.run}
        match re.sub(r"\.(EXE|COM)$", "", command):
            case "":
                pass
            case "GO" | "MENU" | directory.RETURN:
                self._shell.open(MenuScreen(self._shell))
            case directory.RUNTIME:
                return ["This is the BASIC run-time module. Type KNIGHT to play."]
            case "DIR" if switches - {"/W", "/P"}:
                return ["Invalid parameter"]
            case "DIR":
                return directory.listing(home, argument, wide="/W" in switches)
            case "CD" | "CHDIR" if words[1:] in ([], ["A:"]):
                return ["A:\\"]
            case "CD" | "CHDIR":
                return [] if argument in ("", ".") else ["Invalid directory"]
            case "VER":
                return ["", "IBM Personal Computer DOS Version  3.30"]
            case "DATE" if argument:
                return self._set_date(argument)
            case "DATE":
                self._prompt = _DATE_PROMPT
                return [self._calendar.reading()]
            case "TYPE" if argument in texts:
                return texts[argument].article(home).plain()
            case "TYPE":
                return [
                    "That is a program, not a text" if argument in directory.files(home) else "File not found"
                ]
            case "CLS":
                self._lines = []
            case "HELP":
                return self._help()
            case "EXIT":
                self._shell.close(self)
            case name if name in programs:
                programs[name](self._shell)
            case _:
                return ["Bad command or file name"]
        return []
