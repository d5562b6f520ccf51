"""What many copies of one game cost, each under another name."""

import shutil

from tests.benchmarks.measure import BRAINWARE, Figure, process, timed
from tests.samples import document_of, knights, write

FEW, MANY = 300, 3000


def figures(folder):
    game = document_of(knights())
    for count in (FEW, MANY):
        for number in range(count):
            write(folder / f"{count}/{number}.replay.json", game | {"players": [{"name": f"P{number}"}]})

    def cost(command, count):
        shutil.rmtree(site := folder / "site", ignore_errors=True)
        flags = ["--standings-only", "-o", site] if command == "gallery" else []
        return timed(BRAINWARE, command, folder / str(count), "--jobs", "1", *flags).processor

    for command in ("score", "gallery"):
        few, many = cost(command, FEW), cost(command, MANY)
        form = " --standings-only" * (command == "gallery")  # drawing the games would hide all other work
        what = f"`{command}{form}` of {MANY:,} copies, against {FEW}"
        yield Figure(what, many / few, "×", at_most=11, beside=f"{few:.2f} s, {many:.2f} s")
    for form in ("--csv", "--json"):
        _, memory = process(BRAINWARE, "score", folder / str(MANY), form, "--jobs", "1")
        yield Figure(f"Memory for `score {form}` of {MANY:,} copies", memory, "MB", at_most=100)
