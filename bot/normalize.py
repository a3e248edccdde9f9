"""Text as keyboards, word processors and printed pages vary it."""

import re

_DASHES = "‐‑‒–—―⁃−﹘﹣➖"
_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ALIKE = _WIDE | dict.fromkeys(map(ord, _DASHES), ord("-"))
_WIDTHLESS = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")


def evened(text: str) -> str:
    """With one kind of dash, no full-width forms and nothing invisible. Not NFKC, which would make 1d6² into 1d62."""
    return _WIDTHLESS.sub("", text).translate(_ALIKE)


def plain(text: str) -> str:
    """Evened, in lower case, and with single spaces."""
    return " ".join(evened(text).casefold().split())
