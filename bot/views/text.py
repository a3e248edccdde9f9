"""Users' text as Discord must get it, and how much text fits."""

import re

from bot.game.messages import Line

PAGE = 3_700  # of an embed's 4,096, leaving room for a footer
ELEMENTS = 185  # to a page: clients stop drawing at about 200 bold words, emoji and the like (discord-api-docs #8501)
_PAIRED = re.compile(r"\*\*|__|~~|`")
_SINGLE = re.compile(r"<[@#/t]|-# |[\u2300-\u2bff\U0001f000-\U0001faff]")  # mentions, small print and emoji
MOST_LISTED = 8
_MARKUP = re.compile(r"[\\*_~`|\[\]]|^[#>\-+]|(?<=^\d)\.|(?<=^\d\d)\.|:(?=[\w+-]+:)")
# A zero-width space breaks a mention, a tag, a link or an invite.
_LIVE = re.compile(r"[@<]|:(?=//)|\.(?=\w+/)|(?<=www)\.", re.IGNORECASE)


def escape(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def size(text: str) -> int:
    """How much of a page it takes, by its length or by its Markdown's elements."""
    elements = len(_PAIRED.findall(text)) // 2 + len(_SINGLE.findall(text))
    return max(length(text), elements * PAGE // ELEMENTS)


def some(pieces: list[str], between: str = ", ", room: int = 200) -> str:
    """The first few of a list, within so much of a page, and a count of the rest."""
    shown = pieces[:MOST_LISTED]
    while len(shown) > 1 and size(between.join(shown)) > room:
        shown.pop()
    left = len(pieces) - len(shown)
    return between.join(shown) + (f" and {left} more" if left else "")


def fitting(lines: list[Line]) -> int:
    """How many of these lines fit one page."""
    used = 0
    for count, line in enumerate(lines):
        used += size(line.text) + 1
        if used > PAGE:
            return max(1, count)
    return len(lines)


def shared(lead: str, pieces: list[tuple[str, str]], between: str) -> list[Line]:
    """Pieces about several characters, given as (id, text), on as few lines as a page allows."""
    lines: list[Line] = []
    for character_id, text in pieces:
        if lines and size(lines[-1].text + text) < PAGE // 3:
            lines[-1] = Line(lines[-1].text + between + text, (*lines[-1].about, character_id))
        else:
            lines.append(Line(lead + text, (character_id,)))
    return lines
