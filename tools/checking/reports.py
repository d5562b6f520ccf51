"""Verdicts as CI systems read them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from formats.text import printable, without_commands
from tools.checking import sources
from tools.checking.contents import file_of
from tools.checking.verdicts import Verdict
from tools.cli.console import Failure, WorkflowCommand


def annotation(verdict: Verdict) -> WorkflowCommand:
    """Return the GitHub Actions command that marks a bad file's line."""
    file = file_of(verdict.path)
    path = Path(file).absolute()
    root = Path(os.environ.get("GITHUB_WORKSPACE") or ".").absolute()
    name = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    for mark in "%\r\n:,":
        name = name.replace(mark, f"%{ord(mark):02X}")
    place = f"file={name},line={verdict.line or 1}," if os.path.lexists(file) else ""
    return WorkflowCommand(f"::error {place}title=brainware verify::{verdict.error.replace('%', '%25')}")


def check_junit_target(path: Path) -> None:
    """Refuse to overwrite a file that is not XML, as `--junit a.replay.json b.replay.json` would."""
    if os.path.isfile(path) and os.access(path, os.R_OK):
        with path.open("rb") as stream:
            if stream.read(1) not in (b"<", b""):
                raise Failure(f"{path} is not an XML report, and is left as it is: give --junit another name")


def _unique(names: Sequence[str]) -> Iterator[str]:
    """Number the names that repeat, as shortened share codes do: CI systems merge cases of one name."""
    given = set(names)
    last_number: dict[str, int] = {}
    for name in names:
        number = last_number.get(name, 0) + 1
        while number > 1 and f"{name} ({number})" in given:
            number += 1
        last_number[name] = number
        yield f"{name} ({number})" if number > 1 else name


def junit(verdicts: Sequence[Verdict]) -> bytes:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    verdicts = [verdict for verdict in verdicts if verdict.error or not verdict.skipped]
    skipped = sum(verdict.skipped for verdict in verdicts)
    failures = sum(bool(verdict.error) for verdict in verdicts) - skipped
    counts = {"tests": str(len(verdicts)), "failures": str(failures), "errors": "0", "skipped": str(skipped)}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, name="brainware verify")
    names = _unique([printable(sources.label(verdict.path)) for verdict in verdicts])
    for verdict, name in zip(verdicts, names, strict=True):
        file = printable(sources.label(file_of(verdict.path)))
        case = SubElement(suite, "testcase", classname="brainware.verify", name=name, file=file)
        if verdict.line:
            case.set("line", str(verdict.line))
        if verdict.error:
            detail = SubElement(case, "skipped" if verdict.skipped else "failure", message=verdict.error)
            detail.text = f"{name}: {verdict.error}"
    indent(root)
    text = without_commands(tostring(root, "unicode"), "&#91;")
    return b'<?xml version="1.0" encoding="utf-8"?>\n' + text.encode() + b"\n"
