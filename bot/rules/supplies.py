"""C7: counted supplies."""

from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.rules.events import Supplied
from bot.rules.ruleset import Play, Supply
from bot.rules.state import BLOOD_TYPES, BloodType, Character, Game, named

Item = Literal["aid_bag", "dressing", "trauma_pack", "saline", "plasma", "blood", "painkiller", "med_kit"]
AID_BAG = {"dressing": 20, "trauma_pack": 4, "saline": 12}
BLOOD = tuple(f"blood_{kind}" for kind in BLOOD_TYPES)
KEYS = ("dressing", "trauma_pack", "saline", "plasma", *BLOOD, "painkiller", "med_kit")


def key(item: str, blood_type: BloodType | None) -> str:
    return f"blood_{blood_type}" if item == "blood" else item


def has(game: Game, item: str, count: int = 1) -> bool:
    return not game.settings.count_supplies or game.supplies.get(item, 0) >= count


def require(game: Game, item: str, count: int = 1) -> None:
    if not has(game, item, count):
        raise Refusal(
            f"That needs {count} × {named(item)}, and the supplies hold {game.supplies.get(item, 0)}. "
            "The referee adds more with /supplies add."
        )


def spend(play: Play, patient: Character, supply: Supply) -> None:
    stock = play.game.supplies
    if play.game.settings.count_supplies and supply.used:
        stock[supply.item] -= supply.used
        play.events.append(Supplied(patient.id, supply.item, supply.used, stock[supply.item]))


def contents(item: Item, count: int, blood_type: BloodType | None) -> dict[str, int]:
    limits.within("count", count, 1, limits.STOCK)
    if item == "aid_bag":
        return {name: each * count for name, each in AID_BAG.items()}
    if item == "blood" and not blood_type:
        raise Refusal("Whole blood is stocked by type. Give blood_type too; O- suits everyone.")
    return {key(item, blood_type): count}


def add(game: Game, items: dict[str, int]) -> None:
    totals = {item: game.supplies.get(item, 0) + count for item, count in items.items()}
    for item, total in totals.items():
        limits.within(f"The stock of {named(item)}", total, 0, limits.STOCK)
    game.supplies.update(totals)
    if game.settings.count_supplies is None:
        game.settings.count_supplies = True


def remove(game: Game, items: dict[str, int]) -> None:
    for item, count in items.items():
        if count > (held := game.supplies.get(item, 0)):
            raise Refusal(f"The supplies hold {held} × {named(item)}, so {count} cannot be removed.")
    for item, count in items.items():
        game.supplies[item] -= count


def lacking(game: Game, treatments: set[str]) -> list[str]:
    """What is out of stock, among the items that these kinds of treatment use."""
    only_for = {"painkiller": "painkiller", "med_kit": "medkit"}
    useful = [item for item in KEYS if item not in BLOOD and (item not in only_for or only_for[item] in treatments)]
    out = [named(item) for item in useful if not game.supplies.get(item)]
    return out if any(game.supplies.get(item) for item in BLOOD) else [*out, "blood"]
