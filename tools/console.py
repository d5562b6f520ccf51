"""Output that survives any console encoding and a closed pipe."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from formats.errors import os_reason
from formats.text import printable

BAD, WRONG_USAGE, INTERRUPTED = 1, 2, 130


class Failure(Exception):
    """Ends the command with a one-line message."""

    def __init__(self, message: str, status: int = BAD) -> None:
        super().__init__(message)
        self.status = status


def prepare() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def silence(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        silence(sys.stdout)
        # When the reader has gone the command still finishes, so that its exit status is true.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL
            raise Failure(f"cannot write the output: {os_reason(error)}") from None


def in_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def _inert(line: str) -> str:
    line = printable(line)
    # The runner obeys ##[command] anywhere in a line.
    return line.replace("##[", "##\\[") if "##[" in line and in_github_actions() else line


def show(line: str = "") -> None:
    """Print one line of results."""
    with _writing():
        sys.stdout.write(_inert(line) + "\n")


def json_line(document: object) -> str:
    return json.dumps(document).replace("##[", "##\\u005b")


def show_json(document: object) -> None:
    show(json_line(document))


def show_file(data: bytes) -> None:
    """Print a file's contents, which stay UTF-8 unless a person is reading them."""
    with _writing():
        sys.stdout.flush()
        if sys.stdout.isatty():
            sys.stdout.write("".join(printable(line) + "\n" for line in data.decode().splitlines()))
        else:
            sys.stdout.buffer.write(data)


def flush() -> None:
    with _writing():
        sys.stdout.flush()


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
