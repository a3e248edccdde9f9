"""Text in Pillow's bundled font."""

import unicodedata
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.views.pictures.canvas import Ink, Stamp

Font = ImageFont.ImageFont | ImageFont.FreeTypeFont
SIZE = 22  # 11 pixels on a phone
_SMALLEST = 18
_SCALE = 4
_BLEED = 2  # room on each side for the stroke
_STAND_INS = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "x", "½": "1/2", "’": "'", "…": "..."})


def _plain(text: str) -> str:
    """Keep to printable ASCII: the bundled font has little else."""
    letters = unicodedata.normalize("NFKD", text.translate(_STAND_INS))
    return "".join(c if " " <= c <= "~" else "?" for c in letters if not unicodedata.combining(c))


@lru_cache(maxsize=1024)
def words(text: str, ink: Ink, size: int = SIZE, *, bold: bool = False, room: int = 400) -> Stamp:
    """A line of text whose origin is at its left, half way up its digits.

    Text wider than `room` is set smaller, and cut short only if that is not enough.
    """
    text = _plain(text)

    def width(font: Font) -> int:
        return round(font.getlength(text) / _SCALE) + 2 * _BLEED

    font = ImageFont.load_default(size * _SCALE)  # afresh, as threads must not share a FreeType face
    while size > _SMALLEST and width(font) > room:
        size -= 2
        font = ImageFont.load_default(size * _SCALE)
    while len(text) > 3 and width(font) > room:
        text = text[:-4] + "..."
    line = Image.new("L", (width(font) * _SCALE, round(size * 1.3) * _SCALE))
    stroke = size * _SCALE * (0.022 if bold else 0.008)
    ImageDraw.Draw(line).text((_BLEED * _SCALE, size * _SCALE), text, 255, font, "ls", stroke_width=stroke)
    return Stamp.of(line.reduce(_SCALE), ink, top=-round(size * 0.65))
