"""C7: the names of supplies, ours and the referee's own."""

import difflib
import re
from typing import NamedTuple

from bot import limits, names
from bot.errors import Refusal, quote
from bot.rules.model.conditions import NamedCondition
from bot.rules.model.state import Character, Game
from bot.rules.model.types import named
from bot.rules.treatment import supplies

OURS = ("aid_bag", "dressing", "trauma_pack", "saline", "plasma", "blood", "painkiller", "med_kit")
_TYPED_BLOOD = re.compile(r"(whole)?blood(o|a|b|ab)([+−]|pos|neg)?")
_NEAR = 0.8  # the likeness that one slip in five letters leaves


class _Item(NamedTuple):
    item: str
    name: str


def own(game: Game, characters: list[Character] | None = None) -> list[str]:
    """The referee's items: those in stock, in a reserve or in a cure. With `characters`, only as far as theirs go."""
    cast = game.characters if characters is None else characters
    found = [item for stock in (game.supplies, *(c.supplies for c in cast)) for item, count in stock.items() if count]
    found += game.reserve
    found += [each.remedy.item or "" for c in cast for each in c.all_of(NamedCondition) if each.remedy]
    found += [each.cure_item or "" for each in game.definitions if characters is None]
    return [item for item in dict.fromkeys(found) if item and supplies.is_own(item)]


def _stem(text: str) -> str:
    """What a name shares with its plural, and with itself written as one word."""
    return re.sub(r"[ _-]|(?<=[^\W\d]{3})s$", "", names.key(text))


def find(text: str, others: list[str]) -> str | None:
    """The item that is meant, among ours and `others`, or None for a new name. A near miss is refused."""
    known = [_Item(item, named(item)) for item in (*OURS, *others)] + [_Item("blood", "whole blood")]
    stem = _stem(text)
    same = names.exactly(text, known) or next((each for each in known if _stem(each.name) == stem), None)
    if found := same or names.meant(named(text), known):
        return found.item
    if _TYPED_BLOOD.fullmatch(stem):
        raise Refusal(f"For {quote(text)}, choose blood as the item, and give its type in blood_type.")
    # Names that are told apart by a number or by a last word, such as Serum A and Serum B, are no slips.
    single = {_stem(each.name): each.name for each in known if each.item in OURS or each.name.isalpha()}
    if near := difflib.get_close_matches(stem, single, 1, _NEAR):
        name = single[near[0]]
        if not names.key(text).startswith(f"{names.key(name)} "):
            raise Refusal(
                f"No item is called {quote(text)}. Did you mean {name}? A new item needs a name less like it."
            )
    return None


def existing(text: str, others: list[str]) -> str:
    if item := find(text, others):
        return item
    raise Refusal(f"No item here is called {quote(text)}. /supplies show lists what there is.")


def any_name(game: Game, text: str) -> tuple[str, bool]:
    """The item that is meant, and whether its name is new to the game."""
    others = own(game)
    name = names.name(named(text))
    if item := find(name, others):
        return item, False
    if len(others) >= limits.ITEMS:
        raise Refusal(
            f"A game has at most {limits.ITEMS} items of the referee's own, and {quote(name)} would be one more. "
            "Remove all of another with /supplies remove."
        )
    return name, True


def for_a_cure(game: Game, text: str) -> str:
    item, _ = any_name(game, text)
    if item in ("aid_bag", "blood"):
        raise Refusal(f"A cure spends one item, which {quote(text)} is not. Name another, or one of your own.")
    return item


def check(game: Game) -> None:
    """For an import: refuse an item that the referee could not have named."""
    used = own(game)
    limits.within("The number of the referee's own items", len(used), 0, limits.ITEMS)
    stocks = [game.supplies, game.reserve, *(c.supplies for c in game.characters)]
    cures = [each.remedy.item for c in game.characters for each in c.all_of(NamedCondition) if each.remedy]
    cures += [each.cure_item for each in game.definitions]
    taken = {_stem(item): item for item in (*used, *OURS, "whole blood")}
    for item in {*(item for stock in stocks for item in stock), *filter(None, cures)} - set(supplies.KEYS):
        if (
            not supplies.is_own(item)
            or item != names.name(item)
            or taken.get(_stem(item), item) != item
            or item in OURS
        ):
            raise Refusal(f"The export's supplies hold {quote(item)}, which is not an item.")
