"""Doing what a typed line asks of a screen."""

from remake.shell.screen import Screen


def obey(screen: Screen, line: str) -> str:
    """Take a line as a choice's label, an answer, an action or part of a label. Return why not, or ""."""
    wanted = " ".join(line.casefold().split())
    choices = screen.choices()
    named = [label for label in choices if " ".join(label.casefold().split()) == wanted]
    if not named:
        if screen.take_line(line):
            return ""
        named = [label for label in choices if wanted and wanted in label.casefold()]
    if len(named) == 1:
        choices[named[0]]()
        return ""
    if named:
        return f"Which do you mean: {'; '.join(named)}?"
    return f"That is no action or choice here. The choices are: {'; '.join(choices)}."
