"""A seat for a program that speaks the player protocol on its standard input and output."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from threading import Thread
from typing import IO

from engine.dungeon.geometry import SIDES
from engine.dungeon.rules import DungeonChess
from engine.dungeon.view import View
from engine.game import ActionError, Variant
from engine.opponents.roster import BuiltIn
from formats.errors import ReplayError, os_reason
from formats.files.replay import Replay
from formats.models import Document
from formats.text import printable
from formats.wire import protocol
from remake.play.players.process import Process
from remake.play.players.seats import BotSeat, Forfeit, NeverStarted, Seat, catching_up

_UNREAD_LINES = 64
_GRACE = 1.0  # seconds for a program to tidy up after its input ends
_QUOTED = 200  # characters of a line at fault


def _text(line: bytes) -> str:
    return printable(line.rstrip(b"\r\n").decode(errors="backslashreplace"))


def _quoted(line: bytes) -> str:
    text = _text(line)
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}..."


class ProgramSeat(Seat):
    """Threads do the reading and writing, so a program that does neither cannot block the referee."""

    def __init__(
        self,
        command: Sequence[str],
        seed: int,
        timeout: float,
        env: dict[str, str] | None = None,
        log: Callable[[str], None] | None = None,
    ) -> None:
        """`log` is told of each line as the referee sends it or takes it up."""
        super().__init__(seed)
        self.heard = False  # whether the program has written anything
        self._log = log
        self._ignored: bytes | None = None  # its latest line, if that was no answer
        self._timeout = timeout
        self._asked: float | None = None
        self._written = 0.0  # when the program last took a line, so that catching up is not counted
        self._outgoing: Queue[Iterable[Document] | None] = Queue()
        self._incoming: Queue[bytes] = Queue(_UNREAD_LINES)
        self._closed = False
        self._process: Process | None = None
        try:
            self._process = Process(command, env)
        except OSError as error:
            self._launch_failure = os_reason(error)
        else:
            Thread(target=self._write, args=[self._process.input], daemon=True).start()
            Thread(target=self._read, args=[self._process.output], daemon=True).start()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (messages := self._outgoing.get()) is not None:
                for message in messages:
                    stream.write(protocol.to_line(message))
                    stream.flush()
                    self._written = time.monotonic()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while not self._closed:
                line = stream.readline(protocol.MAX_LINE + 1)
                while not self._closed:
                    with suppress(Full):
                        self._incoming.put(line, timeout=_GRACE)
                        break
                if not line:
                    return

    def _send(self, message: Document) -> None:
        self._note_sent([message])
        self._outgoing.put([message])

    def _note_sent(self, messages: Iterable[Document]) -> None:
        if self._log:
            for message in messages:
                self._log(f"to {SIDES[self.side]}: {_text(protocol.to_line(message))}")

    def start(self, variant: Variant[DungeonChess], side: int, views: Sequence[View]) -> None:
        super().start(variant, side, views)
        self._send(protocol.start_message(variant, side, self.seed))
        self._note_sent(catching_up(views, len(views)))
        self._outgoing.put(catching_up(views, len(views)))

    def show(self, view: View) -> None:
        self._send(protocol.view_message(view))

    def answer(self, wait: float) -> str | None:
        if not self.views[-1].legal:
            return None
        if self._process is None:
            raise NeverStarted(f"it could not be run: {self._launch_failure}")
        asked = self._asked = self._asked or time.monotonic()
        with suppress(Empty):
            if action := self._action_in(self._incoming.get(timeout=wait)):
                self._asked = self._ignored = None
                return action
        if time.monotonic() > max(asked, self._written) + self._timeout:
            reason = f"it gave no answer within {self._timeout:g} s"
            if self._ignored:
                raise Forfeit(f"{reason}, only a message that is not an action", _quoted(self._ignored))
            raise Forfeit(reason)
        return None

    def _ended(self) -> Forfeit:
        status = self._process.status(_GRACE) if self._process else None
        how = "" if status is None else f" (exit status {status})"
        if self.heard:
            return Forfeit(f"it ended without answering{how}")
        return NeverStarted(f"it ended before it wrote anything{how}")

    def _action_in(self, line: bytes) -> str | None:
        if not line:
            raise self._ended()
        self.heard = True
        if self._log:
            self._log(f"from {SIDES[self.side]}: {_text(line)}")
        if len(line) > protocol.MAX_LINE:
            raise Forfeit(f"it sent a line of more than {protocol.MAX_LINE:,} bytes", _quoted(line))
        try:
            if (message := protocol.from_line(line))["type"] != "action":
                self._ignored = line if line.strip() else self._ignored
                return None
            return protocol.checked_action(protocol.read_action(message), self.views[-1], self.side)
        except ReplayError as error:
            raise Forfeit(f"it sent something that is not a message: {error}", _quoted(line)) from None
        except ActionError as error:
            raise Forfeit(f"its action was refused: {error}", _quoted(line)) from None

    def end(self, replay: Replay) -> None:
        self._send(protocol.end_message(replay.result.outcome))

    def close(self, grace: float = _GRACE) -> None:
        self._outgoing.put(None)
        if self._process and not self._closed:
            self._process.end(grace)
        self._closed = True


class ComputerSeat(ProgramSeat):
    """A built-in opponent in a process of its own, because Pyxel starves a thinking thread."""

    def __init__(self, built_in: BuiltIn, seed: int) -> None:
        # -P keeps a tools/ or engine/ in the working directory from standing in for ours.
        command = [sys.executable, "-P", "-m", "remake.play.players.bot", built_in.label]
        root = str(Path(__file__).resolve().parents[3])
        search = os.pathsep.join(filter(None, [root, os.environ.get("PYTHONPATH")]))
        super().__init__(command, seed, timeout=60, env=os.environ | {"PYTHONPATH": search})
        self._stand_in = BotSeat(built_in, seed)
        self._failed = False

    def answer(self, wait: float) -> str | None:
        if not self._failed:
            try:
                return super().answer(wait)
            except Forfeit:
                # The same opponent plays on from here, less smoothly, so the game is not spoilt.
                self._failed = True
                self._stand_in.start(self.variant, self.side, self.views)
        return self._stand_in.answer(wait)

    def close(self, grace: float = 0) -> None:
        super().close(grace)
