"""C7: counted supplies, in the common stock and carried."""

from collections import Counter

from bot import limits
from bot.errors import Refusal
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Supply
from bot.rules.model.events import Supplied
from bot.rules.model.state import Character, Game
from bot.rules.model.types import BLOOD_TYPES, BloodType, named

AID_BAG = {"dressing": 20, "trauma_pack": 4, "saline": 12}
BLOOD = tuple(f"blood_{kind}" for kind in BLOOD_TYPES)
KEYS = ("dressing", "trauma_pack", "saline", "plasma", *BLOOD, "painkiller", "med_kit")
Holder = Character | None  # None is the common stock


class OutOfStock(Refusal):
    def __init__(self, text: str, item: str) -> None:
        super().__init__(text)
        self.item = item


def key(item: str, blood_type: BloodType | None) -> str:
    return f"blood_{blood_type}" if item == "blood" else item


def is_own(item: str) -> bool:
    """Whether it is an item that the referee named. Those never hold an underscore."""
    return item not in KEYS and "_" not in item


def shelf(game: Game, holder: Holder) -> dict[str, int]:
    return holder.supplies if holder else game.supplies


def _holders(patient: Character, medic: Character) -> list[Holder]:
    """In the order in which they are drawn on."""
    return [patient, None] if medic is patient else [patient, medic, None]


def counted(game: Game, patient: Character, medic: Character, item: str = "dressing") -> bool:
    """Whether a treatment uses stock. The referee's own items are counted whatever the setting.

    A hidden NPC's does not, or the table would see the stock fall.
    """
    seen = not (patient.hidden or medic.hidden)
    return (game.settings.count_supplies or is_own(item)) and seen and not patient.side == medic.side == "foes"


def at_hand(game: Game, patient: Character, medic: Character, item: str) -> int:
    """How many a treatment can draw on. What is left in a bag that is being changed is as good as in stock."""
    if not counted(game, patient, medic, item):
        return limits.STOCK
    count = sum([shelf(game, holder).get(item, 0) for holder in _holders(patient, medic)])
    if patient.secret and not medic.npc:  # a player cannot count on a veiled pack, or refusals would tell what is in it
        return count - patient.supplies.get(item, 0)
    if (drip := patient.health.drip) and key(drip.fluid, drip.blood_type) == item:
        carriers = {c.id for c in game.characters} - {patient.id, medic.id}
        count += sum(source not in carriers for source in drip.sources)
    return count


def party_stock(game: Game) -> Counter[str]:
    """The common stock, and what the table knows that the party carries."""
    stock = Counter(game.supplies)
    for c in game.characters:
        if c.supplies and c.side == "party" and not c.secret:
            stock.update(c.supplies)
    return stock


def spare(game: Game, patient: Character, medic: Character, item: str) -> int:
    """How many the plan and care may spend on someone who has no countdown: what is at hand, short of the reserve."""
    count = at_hand(game, patient, medic, item)
    if item in game.reserve and counted(game, patient, medic, item):
        return max(0, min(count, party_stock(game)[item] - game.reserve[item]))
    return count


def require(game: Game, patient: Character, medic: Character, supply: Supply, or_else: str = "") -> None:
    count = max(1, supply.used)
    item = supply.item
    if at_hand(game, patient, medic, item) >= count:
        return
    carriers = [c for c in game.characters if c.supplies.get(item) and not c.secret]
    carried = sum([c.supplies[item] for c in carriers if c is patient or c is medic])
    text = f"That needs {count} × {named(item)}, and the supplies hold {game.supplies.get(item, 0)}"
    text += f", with {carried} more carried by the patient or the medic. " if carried else ". "
    if any(c.side == "party" and c is not patient and c is not medic for c in carriers):
        text += "Others carry some: /supplies show says who, and /supplies give hands it over. "
    raise OutOfStock(f"{text}{or_else}The referee adds more with /supplies add.", item)


def spend(ctx: RulesContext, patient: Character, medic: Character, supply: Supply) -> list[str | None]:
    """Returns where each one came from."""
    sources: list[str | None] = []
    for holder in _holders(patient, medic) if counted(ctx.game, patient, medic, supply.item) else []:
        stock = shelf(ctx.game, holder)
        if taken := min(supply.used - len(sources), stock.get(supply.item, 0)):
            stock[supply.item] -= taken
            source = holder.id if holder else None
            sources += [source] * taken
            ctx.events.append(Supplied(patient.id, supply.item, taken, stock[supply.item], source))
    return sources


def put_back(game: Game, item: str, sources: list[str | None]) -> None:
    """What came from someone who has since left goes to the common stock."""
    for source, count in Counter(sources).items():
        stock = shelf(game, next((c for c in game.characters if c.id == source), None))
        stock[item] = stock.get(item, 0) + count


def contents(item: str, count: int, blood_type: BloodType | None) -> dict[str, int]:
    limits.within("count", count, 1, limits.STOCK)
    if item == "aid_bag":
        return {name: each * count for name, each in AID_BAG.items()}
    if item == "blood" and not blood_type:
        raise Refusal("Whole blood is stocked by type. Give blood_type too; O- suits everyone.")
    return {key(item, blood_type): count}


def _put(stock: dict[str, int], items: dict[str, int]) -> None:
    for item, count in items.items():
        stock[item] = stock.get(item, 0) + count


def add(game: Game, items: dict[str, int], holder: Holder = None) -> None:
    """The limit is on all that the game holds of an item, so that handing it over is never refused for it."""
    for item, count in items.items():
        held = sum([shelf(game, each).get(item, 0) for each in (None, *game.characters)])
        limits.within(f"The stock of {named(item)}", held + count, 0, limits.STOCK)
    _put(shelf(game, holder), items)
    if game.settings.count_supplies is None and not all(map(is_own, items)):
        game.settings.count_supplies = True


def remove(game: Game, items: dict[str, int], holder: Holder = None) -> None:
    stock = shelf(game, holder)
    for item, count in items.items():
        if count <= (held := stock.get(item, 0)):
            continue
        if not holder:
            raise Refusal(
                f"The common stock holds {held} × {named(item)}, so {count} cannot be taken from it. "
                "For what someone carries, name them too."
            )
        raise Refusal(f"{holder.name} carries {held} × {named(item)}, so {count} cannot be taken from them.")
    for item, count in items.items():
        stock[item] -= count


def give(game: Game, items: dict[str, int], source: Holder, to: Holder) -> None:
    if source is to:
        raise Refusal("Say who gives with from, or who gets with to. The one left out is the common stock.")
    remove(game, items, source)
    _put(shelf(game, to), items)


def forget_spent(game: Game) -> None:
    """Drop the referee's own items that a shelf has none of, so that names which were used up make room."""
    for stock in (game.supplies, *(c.supplies for c in game.characters)):
        for item in [item for item, count in stock.items() if not count and is_own(item)]:
            del stock[item]


def entries(stock: dict[str, int]) -> list[str]:
    """What is there, in the usual order and then the referee's own. Plain text, which may be a user's."""
    return [f"{stock[item]:,} × {named(item)}" for item in (*KEYS, *filter(is_own, stock)) if stock.get(item)]


def lacking(stock: dict[str, int], unused: tuple[str, ...]) -> list[str]:
    """What is out of stock, among the items of ours that a game can use."""
    out = [named(item) for item in KEYS if item not in BLOOD and item not in unused and not stock.get(item)]
    return out if any(stock.get(item) for item in BLOOD) else [*out, "blood"]
