"""Output that survives any console encoding and a closed pipe."""

import errno
import io
import json
import os
import sys
from contextlib import suppress
from typing import TextIO

from formats.errors import os_reason
from formats.jsontext import loggable
from formats.text import inert, printable, without_commands

BAD, WRONG_USAGE, INTERRUPTED = 1, 2, 130


class Failure(Exception):
    """Ends the command with a one-line message."""

    def __init__(self, message: str, status: int = BAD) -> None:
        super().__init__(message)
        self.status = status


class WorkflowCommand(str):
    """A line of our own that GitHub Actions is meant to obey. No other line is printed as one."""


def prepare() -> None:
    """Make redirected output UTF-8, unless PYTHONIOENCODING is set. Windows' code pages lose letters."""
    is_chosen = bool(os.environ.get("PYTHONIOENCODING", "").partition(":")[0])
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if is_chosen or stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def silence(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _give_up_output(error: OSError) -> None:
    silence(sys.stdout)
    # When the reader has gone the command still finishes, so that its exit status is true.
    if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL
        raise Failure(f"cannot write the output: {os_reason(error)}") from None


def in_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def _inert(line: str) -> str:
    return without_commands(printable(line), "\\[") if isinstance(line, WorkflowCommand) else inert(line)


def show(line: str = "") -> None:
    """Print one line of results."""
    try:
        sys.stdout.write(_inert(line) + "\n")
    except OSError as error:
        _give_up_output(error)


def json_line(document: object) -> str:
    return loggable(json.dumps(document))


def show_json(document: object) -> None:
    show(json_line(document))


def show_file(data: bytes) -> None:
    """Print a file's contents, which stay UTF-8 unless a person is reading them."""
    try:
        sys.stdout.flush()
        if sys.stdout.isatty():
            sys.stdout.write("".join(inert(line) + "\n" for line in data.decode("utf-8-sig").splitlines()))
        else:
            sys.stdout.buffer.write(data)
    except OSError as error:
        _give_up_output(error)


def flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        _give_up_output(error)


def tell(line: str) -> None:
    """Print one line of a message."""
    try:
        print(_inert(line), file=sys.stderr, flush=True)
    except OSError:
        with suppress(OSError):
            silence(sys.stderr)


def report(fault: BaseException) -> int:
    """Say in one line why the command ends, and return its exit status."""
    if isinstance(fault, Failure):
        tell(f"brainware: {fault}")
        return fault.status
    if isinstance(fault, KeyboardInterrupt):
        tell("brainware: interrupted")
        return INTERRUPTED
    if sys.flags.dev_mode:
        sys.excepthook(type(fault), fault, fault.__traceback__)
    tell(f"brainware: unexpected {type(fault).__name__}: {fault} (PYTHONDEVMODE=1 shows where)")
    return BAD
