"""Convert the fonts of Debian's fonts-pc and xfonts-75dpi. Needs those packages and pcf2bdf."""

import re
import subprocess
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from formats.markup import CODE_PAGE

HERE = Path(__file__).parent
STAND_IN = 0xFFFD


def convert_cga() -> None:
    """Write the 256 glyphs of code page 437, eight bytes each, as the adapter's ROM holds them."""
    font = ImageFont.truetype("/usr/share/fonts/pc/Px_IBM_CGA.ttf", 8, layout_engine=ImageFont.Layout.BASIC)
    rom = bytearray()
    for character in CODE_PAGE:
        glyph = Image.new("1", (8, 8))
        ImageDraw.Draw(glyph).text((0, 7), character, font=font, fill=1, anchor="ls")
        rom += glyph.tobytes()
    (HERE / "cga.rom").write_bytes(rom)


def convert_helvetica(name: str) -> None:
    """Write a BDF font, with its box for unknown characters moved to where Unicode has one."""
    command = ["pcf2bdf", f"/usr/share/fonts/X11/75dpi/{name}.pcf.gz"]
    bdf = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    bdf = re.sub("(?m)^(ENCODING|DEFAULT_CHAR) 0$", rf"\1 {STAND_IN}", bdf)
    (HERE / f"{name}.bdf").write_text(re.sub("\n+", "\n", bdf))


if __name__ == "__main__":
    convert_cga()
    convert_helvetica("helvR14")
    convert_helvetica("helvB14")
