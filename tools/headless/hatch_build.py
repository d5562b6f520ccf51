"""Gives the light install the project's own metadata, so that the two cannot drift apart."""

import tomllib
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement


class WithoutPyxel(MetadataHookInterface):
    """Fills in each dynamic field from the pyproject.toml at the top, and leaves Pyxel out."""

    def update(self, metadata: dict[str, Any]) -> None:
        project = tomllib.loads(Path(self.root, "../../pyproject.toml").read_text("utf-8"))["project"]
        metadata |= {field: project[field] for field in metadata["dynamic"] if field in project}
        metadata["dependencies"] = [
            line for line in project["dependencies"] if Requirement(line).name != "pyxel"
        ]
