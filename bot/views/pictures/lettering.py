"""Text in Pillow's bundled font, set from cached letters so that a new number costs no font rendering."""

import unicodedata
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.views.pictures.canvas import Ink, Stamp

SIZE = 22  # 11 pixels on a phone
_SMALLEST = 18
_SCALE = 4
_BLEED = 2  # room for a letter that overhangs its advance
_STAND_INS = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "x", "½": "1/2", "’": "'", "…": "..."})


def _plain(text: str) -> str:
    """Keep to printable ASCII: the bundled font has little else."""
    letters = unicodedata.normalize("NFKD", text.translate(_STAND_INS))
    return "".join(c if " " <= c <= "~" else "?" for c in letters if not unicodedata.combining(c))


@lru_cache(maxsize=2048)
def _letter(letter: str, size: int, bold: bool) -> tuple[Image.Image, float]:
    """A letter's coverage and advance. The font is loaded afresh, as threads must not share a FreeType face."""
    font = ImageFont.load_default(size * _SCALE)
    stroke = size * _SCALE * (0.028 if bold else 0.008)
    advance = (font.getlength(letter) + 1.5 * stroke) / _SCALE + (1 if letter == " " else 0)
    image = Image.new("L", ((round(advance) + 2 * _BLEED) * _SCALE, round(size * 1.3) * _SCALE))
    ImageDraw.Draw(image).text((_BLEED * _SCALE, size * _SCALE), letter, 255, font, "ls", stroke_width=stroke)
    return image.reduce(_SCALE), advance


def _width(text: str, size: int, bold: bool) -> int:
    return round(sum(_letter(letter, size, bold)[1] for letter in text)) + 2 * _BLEED


@lru_cache(maxsize=1024)
def words(text: str, ink: Ink, size: int = SIZE, *, bold: bool = False, room: int = 400) -> Stamp:
    """A line of text whose origin is at its left, half way up its digits.

    Text wider than `room` is set smaller, and cut short only if that is not enough.
    """
    text = _plain(text)
    while size > _SMALLEST and _width(text, size, bold) > room:
        size -= 2
    while len(text) > 3 and _width(text, size, bold) > room:
        text = text[:-4] + "..."
    line = Image.new("L", (_width(text, size, bold), round(size * 1.3)))
    draw = ImageDraw.Draw(line)
    x = 0.0
    for letter in text:
        coverage, advance = _letter(letter, size, bold)
        draw.bitmap((round(x), 0), coverage, 255)
        x += advance
    return Stamp.of(line, ink, top=-round(size * 0.65))
