"""Names and notes as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from bot import limits
from bot.errors import Refusal, quote
from bot.normalize import evened

_ALIKE = str.maketrans("’‘ʼ`´′øłđı", "''''''oldi")
_UNREAD = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")  # accents, and what has no width
_DISRUPTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")  # controls, text direction
_QUOTES = str.maketrans("“”„‟«»‚‛‹›", '"' * 6 + "'" * 4)
_NUMBER = re.compile(r"(?:(?<=[^\W\d])[-_]| ?(?:#|\bno\.) ?| ?)(?<![0-9])0*([0-9]+)")
_MOST_LISTED = 12


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    bare = _UNREAD.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_ALIKE)))
    return " ".join(bare.casefold().split())


def key(name: str) -> str:
    """What two spellings of one name share. Stored names are unique by this, so it must never grow looser."""
    return _key(name[: 5 * limits.NAME])


@lru_cache(maxsize=4096)
def _loose(exact: str) -> str:
    """A key with one style of quote and of dash, and with Raider1, Raider #1 and Raider-01 all as raider 1."""
    return _NUMBER.sub(r" \1", evened(exact).translate(_QUOTES)).strip(" #")


def _spellings(text: str, name: str) -> list[tuple[str, str]]:
    return [(key(text), key(name)), (_loose(key(text)) or key(text), _loose(key(name)))]


def begins(name: str, text: str) -> bool:
    """Whether this could be the start of the name, as it is being typed."""
    return any(whole.startswith(typed) for typed, whole in _spellings(text, name))


def holds(name: str, text: str) -> bool:
    return any(typed in whole for typed, whole in _spellings(text, name))


def _stands_for(text: str, name: str) -> bool:
    """A beginning stands for a name unless it cuts a number short: Raider 1 is never Raider 10."""
    return any(
        typed and whole.startswith(typed) and not (typed[-1].isdigit() and whole[len(typed) :][:1].isdigit())
        for typed, whole in _spellings(text, name)
    )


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


def fitted(text: str, room: int = limits.NAME) -> str:
    """Shorten a name between words, keeping the number that tells it from its fellows."""
    clean = one_line(text[: 10 * limits.NAME], "name", 20 * limits.NAME)
    if len(clean) <= room:
        return clean
    numbered = re.search(r" #?([0-9]{1,3})\)?$", clean)
    number = f" {numbered[1]}" if numbered else ""
    head = clean[: room - len(number) + 1]
    cut = head.rpartition(" ")[0] if " " in head[room // 2 :] else head[:-1]
    if cut.count("(") > cut.count(")") and len(cut) + len(number) < room and not cut.endswith("("):
        return cut.rstrip(" ,;:-") + ")" + number
    return cut.rstrip(" ,;:-(") + number


def note(text: str) -> str:
    return one_line(text, "note", limits.NOTE)


def listed(names: list[str], between: str = ", ") -> str:
    more = len(names) - _MOST_LISTED
    return between.join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def exactly(text: str, things: Sequence[N]) -> N | None:
    wanted = key(text)
    return next((each for each in things if key(each.name) == wanted), None)


def meant(text: str, things: Sequence[N]) -> N | None:
    """Find a character, weapon, condition or item: by its name, another spelling of it, or else a unique beginning."""
    if exact := exactly(text, things):
        return exact
    wanted = _loose(key(text))
    found = [each for each in things if wanted and _loose(key(each.name)) == wanted]
    found = found or [each for each in things if _stands_for(text, each.name)]
    if len(found) > 1:
        raise Refusal(f"{quote(text)} could be {listed([each.name for each in found])}. Type more of the name.")
    return next(iter(found), None)


def resolve(text: str, characters: Sequence[N]) -> N:
    """Find the character that is meant, or refuse with the likely ones."""
    if found := meant(text, characters):
        return found
    if not characters:
        raise Refusal(f"Nobody here is called {quote(text)}. Add a character with /character add.")
    close = difflib.get_close_matches(key(text), [key(c.name) for c in characters])
    near = [c.name for c in characters if key(c.name) in close or (key(text) and holds(c.name, text))]
    advice = f"Did you mean {listed(near)}?" if near else f"This game has {listed([c.name for c in characters])}."
    raise Refusal(f"Nobody here is called {quote(text)}. {advice}")


def split(text: str, characters: Sequence[Named]) -> list[str]:
    """Names between commas, keeping whole any name that holds one."""
    known = {_loose(key(c.name)) for c in characters}
    widest = 1 + max((c.name.count(",") for c in characters), default=0)
    pieces = text.split(",")
    found: list[str] = []
    while pieces:
        width = next((n for n in range(widest, 1, -1) if _loose(key(",".join(pieces[:n]))) in known), 1)
        if whole := ",".join(pieces[:width]).strip():
            found.append(whole)
        del pieces[:width]
    return found
