"""The gallery's folder. An inventory there lists what was written, and nothing else is ever touched."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tools.cli.console import Failure

INVENTORY = "brainware-gallery.txt"
GAMES = "games"
_DRAFT = ".brainware-gallery.part"
_OUR_NAMES = rf"index\.html|challenge\.(png|save\.json)|{GAMES}/[0-9a-f-]+\.(html|png|replay\.json)"


def _stamp(recipe: str, data: bytes) -> str:
    return sha256(recipe.encode() + data).hexdigest()


class Folder:
    """The output folder of one build. A file's *recipe* is a text that changes whenever the file should."""

    def __init__(self, path: Path) -> None:
        if os.path.lexists(path) and not path.is_dir():
            raise Failure(f"{path} is not a folder")
        if (path / GAMES).is_symlink() or (path / GAMES).is_file():
            raise Failure(f"{path / GAMES} is not from an earlier gallery, so nothing was written")
        self._path = path
        listed = (path / INVENTORY).read_text("utf-8", "replace") if (path / INVENTORY).is_file() else ""
        lines = (line.partition(" ") for line in listed.splitlines())
        self._stamps = {name: stamp for name, _, stamp in lines if re.fullmatch(_OUR_NAMES, name)}

    def has_written(self, path: str) -> bool:
        name = Path(os.path.realpath(path))
        root = Path(os.path.realpath(self._path))
        return name.is_relative_to(root) and name.relative_to(root).as_posix() in self._stamps

    def check_free(self, names: Collection[str]) -> None:
        for name in sorted(set(names) - self._stamps.keys()):
            if os.path.lexists(self._path / name):
                raise Failure(f"{self._path / name} is not from an earlier gallery, so nothing was written")

    def keep_only(self, names: Collection[str]) -> int:
        """Claim these names, and remove the other files of earlier builds. Return how many those were."""
        self.check_free(names)
        self._path.mkdir(parents=True, exist_ok=True)
        stale = self._stamps.keys() - set(names)
        for name in stale:
            (self._path / name).unlink(missing_ok=True)
        if stale:
            with suppress(OSError):  # it still holds something
                (self._path / GAMES).rmdir()
        # Listing before writing lets the next build clear up after an interrupted one.
        self._stamps = {name: self._stamps.get(name, "") for name in names}
        self.write_inventory()
        return len(stale)

    def is_current(self, name: str, recipe: str) -> bool:
        path = self._path / name
        return path.is_file() and self._stamps[name] == _stamp(recipe, path.read_bytes())

    def put(self, name: str, data: bytes, recipe: str = "") -> None:
        self._write(name, data)
        self._stamps[name] = _stamp(recipe, data)

    def write_inventory(self) -> None:
        lines = (f"{name} {stamp}\n" for name, stamp in sorted(self._stamps.items()))
        self._write(INVENTORY, "".join(lines).encode())

    def _write(self, name: str, data: bytes) -> None:
        # Every draft has the same name, so the next build finds the one that a killed build left.
        path, draft = self._path / name, self._path / _DRAFT
        draft.unlink(missing_ok=True)
        if not (path.is_file() and path.read_bytes() == data):
            path.parent.mkdir(exist_ok=True)
            draft.write_bytes(data)
            draft.replace(path)
