"""The browser's plain surface against Pyxel's."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
import pyxel

from remake.assets import ASSETS
from remake.shell import surface, surface_font
from tests.screens.test_look import STATES

WIDTH, HEIGHT = 97, 61
FONTS = [str(path) for path in sorted((ASSETS / "fonts").glob("*.bdf"))]
LETTERS = " fjWAy_|.,1ÅÉgÿ\ufffd騎"
# Pyxel is hidden before the screens load, as it is absent in a browser.
WITHOUT_PYXEL = """
import sys, pytest
sys.modules["pyxel"] = None
from remake.shell import canvas
assert canvas.Image.__module__ == "remake.shell.surface"
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]]))
"""


@pytest.fixture(scope="module")
def fonts():
    return [Pair(pyxel.Font(name), surface_font.Font(name)) for name in FONTS]


class Pair:
    """One thing, made for each surface."""

    def __init__(self, *both):
        self.both = both

    def draw(self, method, *arguments):
        for side, image in enumerate(self.both):
            getattr(image, method)(
                *(each.both[side] if isinstance(each, Pair) else each for each in arguments)
            )
        theirs, ours = (bytes(image.data_ptr()) for image in self.both)
        assert ours == theirs, (method, arguments)


def noise(rng, width, height):
    data = bytes(rng.choices(range(16), k=width * height))
    images = pyxel.Image(width, height), surface.Image(width, height)
    for image in images:
        memoryview(image.data_ptr()).cast("B")[:] = data
    return Pair(*images)


def random_call(rng, sprites, fonts):
    def point():
        return rng.choice([(0, 0), *[(rng.randint(-20, WIDTH + 5), rng.randint(-20, HEIGHT + 5))] * 5])

    def size():
        return [rng.choice([0, 1, rng.randint(2, 9), rng.randint(9, 70), whole]) for whole in (WIDTH, HEIGHT)]

    colour = rng.randrange(16)
    corner = rng.choice([(0, 0), (rng.randint(-5, 20), rng.randint(-5, 20))])
    text = "".join(rng.choices(LETTERS, k=rng.randrange(12)))
    return rng.choice(
        [
            ("camera", *rng.choice([(0, 0), (rng.randint(-20, 20), rng.randint(-20, 20))])),
            ("clip", *rng.choice([(0, 0, WIDTH, HEIGHT), (-3, -3, 200, 200), (*point(), *size())])),
            ("pal", *rng.choice([(), (colour, rng.randrange(16))])),
            ("pset", *point(), colour),
            ("line", *point(), *point(), colour),
            (rng.choice(["rect", "rectb"]), *point(), *size(), colour),
            (rng.choice(["rect", "rectb"]), *point(), rng.randint(-3, 3), rng.randint(-3, 3), colour),
            (rng.choice(["circ", "circb"]), *point(), rng.randrange(30), colour),
            ("text", *point(), text, colour, rng.choice(fonts)),
            ("blt", *point(), rng.choice(sprites), *corner, *size()),
            ("blt", *point(), rng.choice(sprites), *corner, *size(), colour),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_drawing_gives_the_same_pixels(seed, fonts):
    rng = random.Random(seed)
    sprites = [noise(rng, *size) for size in [(8, 16), (1, 1), (32, 32), (WIDTH, HEIGHT), (130, 80)]]
    picture = noise(rng, WIDTH, HEIGHT)
    for _ in range(4000):
        picture.draw(*random_call(rng, sprites, fonts))


def test_every_glyph_is_the_same(fonts):
    for font in fonts:
        picture = noise(random.Random(0), 40, 30)
        for code in [*range(32, 0x2700), 0xFFFD]:
            picture.draw("text", 10, 2, chr(code), code % 16, font)


@pytest.mark.exhaustive
def test_every_reference_screenshot_is_the_same_without_pyxel(monkeypatch):
    monkeypatch.delenv("UPDATE_SCREENSHOTS", raising=False)
    look = Path(__file__).with_name("test_look.py")
    command = [sys.executable, "-c", WITHOUT_PYXEL, "-rp", look]
    done = subprocess.run(command, capture_output=True, text=True, cwd=look.parents[2])
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(f"[{state}]" in done.stdout for state in STATES)
