"""Runs axe-core, the accessibility checker, in a page."""

import os

import pytest

from tests.samples import ROOT

_SCRIPT = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, help, nodes }) => nodes.map(({ target }) => `${id} at ${target}: ${help}`))"""


def serious_faults(page):
    """Return a line for each serious or critical fault of a Playwright page, as it is now."""
    if not _SCRIPT.exists():
        give_up = pytest.fail if os.environ.get("BRAINWARE_TEST_ALL") else pytest.skip
        give_up("axe-core is missing: run npm --prefix .ci ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SCRIPT.read_text("utf-8"))  # a page's own policy might refuse a script element
    return page.evaluate(_SERIOUS)
