"""Installing outside the checkout."""

import subprocess

import pytest

from tests.browser import hosting
from tests.samples import DEMOS, ROOT, need
from tests.system.xwindow import window
from tests.waiting import wait_for

BANNER = (170, 0, 170)


@pytest.fixture(params=["wheel", "git"])
def environment(request, built, tmp_path):
    """The site was built by an install from a wheel. The one from git borrows that one's dependencies."""
    if request.param == "wheel":
        return built / "env"
    need("git")
    own = hosting.install(tmp_path, f"git+{ROOT.as_uri()}", "--no-deps")
    (packages,), (borrowed,) = (folder.glob("lib/*/site-packages") for folder in (own, built / "env"))
    (packages / "borrowed.pth").write_text(str(borrowed))
    return own


def test_an_installed_copy_opens_with_its_assets_and_verifies(tmp_path, environment):
    def run(*words):
        return subprocess.run(words, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    brainware = environment / "bin" / "brainware"
    for name in ("engine", "tools"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('the wrong package')")

    (shipped,) = environment.glob("lib/*/site-packages/replays/demos")
    assert f"{len(list(DEMOS.iterdir()))} ok, 0 bad" in run(brainware, "verify", shipped, "--jobs", "2")
    assert len(run(brainware, "solve").split()) == 16
    assert list(environment.glob("lib/*/site-packages/brainware/py.typed"))
    script = "import brainware; print(len(brainware.Game('knight').legal()))"
    assert run(environment / "bin" / "python", "-I", "-c", script) == "6\n"
    run(brainware, "render", min(shipped.glob("*dungeon*")), "-o", "game.html")
    with window("dungeon", home=tmp_path / "home", command=[brainware], cwd=tmp_path) as real:
        real.press("Return", "Up", "Return", "Return", "F1", "F3", "F3", "Left", "Return")
        wait_for(
            "an article's banner", lambda: BANNER in [colour for _, colour in real.picture().getcolors()]
        )
    assert len(list((tmp_path / "home" / "saves").glob("*.json"))) == 1
