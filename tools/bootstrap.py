"""Set up a private environment in .venv with nothing but Python, then play or test.

python3 tools/bootstrap.py play [COMMAND...]    runs `brainware`
python3 tools/bootstrap.py test [OPTION...]     runs pytest
python3 tools/bootstrap.py lint                 runs ruff, mypy and import-linter
python3 tools/bootstrap.py bench [NAME...]      runs the benchmarks
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
TASKS = {
    "play": [["brainware"]],
    "test": [["pytest", "-n", "auto"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
    "bench": [["python", "-m", "tests.benchmarks"]],
}


def install(task: str) -> None:
    """Install what a task needs, unless that was done for this pyproject.toml in this place."""
    stamp = ENVIRONMENT / f"installed-{task}"
    wanted = sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}...", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    project = "." if task == "play" else f".[{task}]"
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", project], cwd=ROOT, check=True)
    stamp.write_text(wanted)


def main(task: str = "", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Brainware needs Python 3.11 or later.")
    if task not in TASKS:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        install(task)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The set-up failed: {error}")
    for program, *flags in TASKS[task]:
        command = [str(PROGRAMS / program), *flags, *arguments]
        if status := subprocess.call(command, cwd=None if task == "play" else ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
