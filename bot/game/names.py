"""Names and notes as people type them."""

import difflib
import re
import unicodedata
from functools import lru_cache

from bot import limits
from bot.errors import Refusal, quote
from bot.rules.state import Character

_ALIKE = str.maketrans("’‘ʼ`´′øłđı", "''''''oldi")
_UNREAD = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")  # accents, and what has no width
_DISRUPTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")  # controls, text direction
_MOST_LISTED = 12


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    bare = _UNREAD.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_ALIKE)))
    return " ".join(bare.casefold().split())


def key(name: str) -> str:
    """What two spellings of one name share."""
    return _key(name[: 5 * limits.NAME])


def one_line(text: str, what: str, most: int) -> str:
    clean = " ".join(_DISRUPTIVE.sub(" ", unicodedata.normalize("NFC", text)).split())
    if len(clean) > most:
        raise Refusal(f"A {what} has at most {most} characters, and {quote(clean)} has {len(clean):,}.")
    return clean


def name(text: str) -> str:
    clean = one_line(text, "name", limits.NAME)
    if not key(clean):
        raise Refusal("A name needs at least one visible character.")
    return clean


def note(text: str) -> str:
    return one_line(text, "note", limits.NOTE)


def listed(names: list[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def exactly(text: str, characters: list[Character]) -> Character | None:
    wanted = key(text)
    return next((c for c in characters if key(c.name) == wanted), None)


def resolve(text: str, characters: list[Character]) -> Character:
    """An exact match wins, then a unique prefix."""
    if found := exactly(text, characters):
        return found
    wanted = key(text)
    starting = [c for c in characters if wanted and key(c.name).startswith(wanted)]
    if len(starting) == 1:
        return starting[0]
    if starting:
        raise Refusal(f"{quote(text)} could be {listed([c.name for c in starting])}. Type more of the name.")
    if not characters:
        raise Refusal(f"Nobody here is called {quote(text)}. Add a character with /character add.")
    close = difflib.get_close_matches(wanted, [key(c.name) for c in characters])
    near = [c.name for c in characters if key(c.name) in close or (wanted and wanted in key(c.name))]
    advice = f"Did you mean {listed(near)}?" if near else f"This game has {listed([c.name for c in characters])}."
    raise Refusal(f"Nobody here is called {quote(text)}. {advice}")


def split(text: str, characters: list[Character]) -> list[str]:
    """Names between commas, keeping whole any name that holds one. Stops once there are too many."""
    known = {key(c.name) for c in characters}
    widest = 1 + max((c.name.count(",") for c in characters), default=0)
    pieces, found = text.split(","), list[str]()
    while pieces and len(found) <= limits.BATCH:
        width = next((n for n in range(widest, 1, -1) if key(",".join(pieces[:n])) in known), 1)
        if whole := ",".join(pieces[:width]).strip():
            found.append(whole)
        del pieces[:width]
    return found
