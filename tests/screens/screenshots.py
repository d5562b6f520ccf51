"""Comparing a screen with its reference. After a change, run with UPDATE_SCREENSHOTS=1 and look at each."""

import os
from pathlib import Path

import pytest
from PIL import Image

REFERENCES = Path(__file__).parent / "references"


def check_screenshot(driver, name):
    picture, reference = driver.picture(), REFERENCES / f"{name}.png"
    assert max(picture.tobytes()) < len(driver.screen.palette) == 16
    if os.environ.get("UPDATE_SCREENSHOTS"):
        picture.save(reference, optimize=True)
    with Image.open(reference) as expected:
        if expected.convert("RGB").tobytes() != picture.convert("RGB").tobytes():
            picture.save(reference.with_suffix(".actual.png"))
            pytest.fail(f"the look has changed: see {reference.with_suffix('.actual.png')}")
