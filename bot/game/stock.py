"""The party's supplies."""

from bot.game.table import Table
from bot.rules import supplies
from bot.rules.durations import counted
from bot.rules.state import BloodType, named


def _stock_line(items: dict[str, int]) -> str:
    return ", ".join(f"{count:,} × {named(item)}" for item, count in items.items())


def say_lacking(t: Table) -> None:
    lacking = supplies.lacking(t.game, set(t.rules.procedures))
    t.say("Supplies are now counted." + (f" Not in stock: {', '.join(lacking)}." if lacking else ""))


def change(t: Table, adding: bool, item: supplies.Item, count: int, blood_type: BloodType | None) -> None:
    t.require_referee("change the supplies")
    items, was_counting = supplies.contents(item, count, blood_type), t.game.settings.count_supplies
    (supplies.add if adding else supplies.remove)(t.game, items)
    bags = f"{counted(count, 'aid bag')}: " if item == "aid_bag" else ""
    held = _stock_line({name: t.game.supplies[name] for name in items})
    t.say(f"{'Added' if adding else 'Removed'} {bags}{_stock_line(items)}. In stock: {held}.")
    if not t.game.settings.count_supplies:
        t.footer = "Supplies are not being counted. `/game settings count_supplies:True` turns that on."
    elif not was_counting:
        say_lacking(t)


def listing(t: Table) -> str:
    held = _stock_line({item: t.game.supplies[item] for item in supplies.KEYS if t.game.supplies.get(item)})
    if not t.game.settings.count_supplies:
        listed = f" On the list: {held}." if held else " `/supplies add` starts the count."
        return f"Supplies are not being counted, so nothing runs out.{listed}"
    lacking = ", ".join(supplies.lacking(t.game, set(t.rules.procedures)))
    return f"**Supplies:** {held or 'none'}" + (f"\nNot in stock: {lacking}" if lacking else "")
