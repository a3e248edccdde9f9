"""Decide which of a table's rows are NPCs, and how secret. A secret must never arrive as a public character."""

import difflib
import re
from collections.abc import Callable, Iterable
from typing import Literal, cast, get_args

from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.readers.entries import UNSAVED
from bot.readers.headers import words_of
from bot.rules.model.types import Secrecy

Marker = Callable[[str], str]  # a cell -> a mark, or nothing

NOTHING = ("", "-", "n/a")
NO = ("false", "no", "n", "0", "☐", "falsch", "faux", "falso", "onwaar", "nein", "non", "nee")
_YES = ("true", "yes", "y", "1", "x", "✓", "✔", "☑", "✅", "wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui")
_MARKS = {
    **{each: each for each in get_args(Secrecy)},
    **dict.fromkeys(("secret", "secrets", "invisible", "unrevealed"), "hidden"),
    **dict.fromkeys(("npc", "npcs", "gmpc", "foe", "foes", "enemy", "enemies", "monster", "monsters"), "npc"),
    **dict.fromkeys(("villain", "hostile", "adversary", "opponent", "opfor"), "npc"),
    **dict.fromkeys(("pc", "pcs", "player", "players"), "player"),
}
_STRONGEST_FIRST = ("hidden", "veiled", "open", "npc", "player")
_SECRET = {"hidden", "veiled", "npc"}
_TELLING = re.compile(r"\b(?<!spot )(?:hidden|secret|npc|enemy)\b", re.IGNORECASE)
_FILLERS = ("is", "a", "an", "the", "from", "to", "or", "character", "characters", "only", "y", "n", "yes", "no", "gm")
_SHOWN = ("visible", "public", "shown", "show", "revealed")
_TYPES = ("type", "kind", "charactertype", "chartype", "pcnpc", "npcpc", "pcornpc", "playernpc", "playerornpc")


def strongest(marks: Iterable[str]) -> str:
    return next(filter(set(marks).__contains__, _STRONGEST_FIRST), "")


def visibility(marks: Iterable[str]) -> Literal["player"] | Secrecy:
    mark = strongest(marks)
    return cast("Secrecy", "veiled" if mark == "npc" else mark) or "player"


def _words(text: str) -> list[str]:
    spaced = " ".join(words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:100])))  # isHidden
    return spaced.replace("non player", "npc").replace("gm only", "secret").split()


def mark_of(text: str) -> str:
    """What a text says, if it says nothing else: “Hidden NPC” does, and “Spot Hidden” does not."""
    words = [word for word in _words(text) if word not in _FILLERS or word == "no"]
    return strongest(map(_MARKS.__getitem__, words)) if all(word in _MARKS for word in words) else ""


def stated(title: str) -> str:
    """The secret mark of a title that is nothing else, such as “Hidden NPCs”."""
    mark = "hidden" if _words(title) == ["private"] else mark_of(title)
    return mark if mark in _SECRET else ""


def mentioned(text: str) -> str:
    """The most secret mark among a text's words."""
    return strongest(mark for word in _words(text) if (mark := _MARKS.get(word, "")) in _SECRET)


def hinted(cell: str) -> str:
    """What a cell may say, in a column that is not about secrecy."""
    return mentioned(" ".join(set(_TELLING.findall(cell[:1_000]))) or mark_of(cell))


def _visibility(cell: str) -> str:
    if plain(cell) not in (*get_args(Secrecy), "player", *NOTHING):
        raise Refusal("Write open, veiled or hidden for an NPC, and nothing for a player's character.")
    return mark_of(cell)


def _type(cell: str) -> str:
    if plain(cell) in NOTHING or mark_of(cell):
        return mark_of(cell)
    raise Refusal("That could be a player's character or a secret. Write PC, NPC or hidden.")


def _flag(yes: str, no: str, blank_is_no: bool) -> Marker:
    def mark(cell: str) -> str:
        word = plain(cell)
        if word in _YES or word in _SHOWN:
            return "" if word in _SHOWN else yes
        if word in NO or (blank_is_no and word in NOTHING):
            return no
        if found := mark_of(cell):
            return strongest([found, yes]) if found in _SECRET else found
        raise Refusal("That could be a yes or a no, and a secret depends on it. Write yes or no, or rename the column.")

    return mark


def marker(title: str, cells: list[str]) -> Marker | None:
    """How to read a column that marks secrets. None for any other."""
    words = _words(title.partition("(")[0])
    key = "".join(words)
    meant = [word for word in words if word not in _FILLERS]
    if key == "visibility":
        return _visibility
    if key in _TYPES:
        return _type if any(mentioned(cell) or cell == UNSAVED for cell in cells) else None
    if mark := stated(" ".join(meant)):
        return _flag(mark, "", blank_is_no=True)
    ticked = any(plain(cell) in (*_YES, UNSAVED) and not cell.strip().isdigit() for cell in cells)
    if ticked and {"hidden", "hide", "secret"} & set(words) and not {"not", "spot"} & set(words):
        return _flag("hidden", "", blank_is_no=True)
    if any(word in _SHOWN for word in meant) and all(word in (*_SHOWN, "players") for word in meant):
        return _flag("", "hidden", blank_is_no=False)
    if meant in (["pc"], ["player"]) and any(plain(cell) in ("true", "false", "yes", "no", UNSAVED) for cell in cells):
        return _flag("", "npc", blank_is_no=False)
    if near := difflib.get_close_matches(key, ["visibility", "hidden", "secret"], cutoff=0.82):
        raise Refusal(f"The column {quote(title)} looks like a misspelt {quote(near[0])}, which would unhide its NPCs.")
    return None
