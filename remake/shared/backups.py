"""The boxes that back up and restore, on a screen of either period."""

import textwrap
from collections.abc import Sequence
from datetime import date
from functools import partial

from formats.errors import os_reason
from formats.text import counted, printable
from remake.play.backup.outcome import Fault
from remake.play.backup.packing import Packing
from remake.play.backup.restoring import Restoring
from remake.play.backup.sources import Source
from remake.shared.files import hand_over
from remake.shell.events import Choices
from remake.shell.job import Job
from remake.shell.screen import AskingScreen, Shell

STEM, SUFFIX = "brainware-backup-", ".zip"
_FAULTS_A_BOX, _LONGEST_NAME, _LONGEST_REASON = 2, 90, 130


def back_up(screen: AskingScreen, shell: Shell) -> None:
    today = date.today()
    packing = Packing(shell.home.storage, today)
    screen.work("Backing up", Job(packing.steps(), partial(_deliver, screen, shell, packing, today)))


def _deliver(screen: AskingScreen, shell: Shell, packing: Packing, today: date) -> None:
    platform, stem = shell.platform, f"{STEM}{today}"
    if platform.transfers:
        platform.transfers.download(stem + SUFFIX, packing.data)
        where = f"{stem}{SUFFIX}, among your downloads."
    else:
        outbox = platform.outbox or platform.storage
        try:
            place = outbox.place(outbox.write_new(stem, SUFFIX, packing.data, private=True))
        except OSError as error:
            screen.tell(f"The backup could not be written: {os_reason(error)}.")
            return
        shell.announce(f"The backup is {place.path}")
        where = place.on_screen
    shell.home.remember_quietly(last_backup=today)
    text = f"Backed up {counted(packing.games, 'game')} and your settings. The file is {where}"
    text += " Keep it to yourself, since it may hold join codes, seats and any authors' texts."
    if packing.left_out:
        text += f" Left out {counted(len(packing.left_out), 'file')}."
    _report(screen, shell, "Backed up", text, packing.left_out)


def offer_to_restore(screen: AskingScreen, shell: Shell, what: str, sources: Sequence[Source]) -> None:
    text = f"Merge {what} into your library? Each game is verified, and none of yours is replaced."
    screen.pick("Restore", text, {"~Restore": partial(restore, screen, shell, sources)})


def restore(screen: AskingScreen, shell: Shell, sources: Sequence[Source]) -> None:
    restoring = Restoring(shell.home, sources)

    def report() -> None:
        outcome = restoring.outcome
        _report(screen, shell, "Restored", " ".join(outcome.sentences()), outcome.refused + outcome.missing)

    screen.work("Restoring", Job(restoring.steps(), report))


def _report(screen: AskingScreen, shell: Shell, title: str, text: str, faults: list[Fault]) -> None:
    if faults:
        screen.pick(title, text, {"~Name those files": partial(_name_faults, screen, shell, faults, 0)})
    else:
        screen.tell(text)


def _name_faults(screen: AskingScreen, shell: Shell, faults: list[Fault], first: int) -> None:
    end, choices = min(first + _FAULTS_A_BOX, len(faults)), Choices()
    if end < len(faults):
        choices["~Next"] = partial(_name_faults, screen, shell, faults, end)
    choices["~Save the whole list"] = partial(_save_faults, screen, shell, faults)
    lines = (
        printable(f"{name[:_LONGEST_NAME]}: {textwrap.shorten(reason, _LONGEST_REASON, placeholder='...')}")
        for name, reason in faults[first:end]
    )
    screen.pick(f"Files {first + 1:,} to {end:,} of {len(faults):,}", "\n\n".join(lines), choices)


def _save_faults(screen: AskingScreen, shell: Shell, faults: list[Fault]) -> None:
    text = "".join(f"{printable(str(fault))}\n" for fault in faults)
    screen.tell(hand_over(shell.platform, "brainware-left-out", ".txt", text.encode()))
