"""The party's supplies."""

from bot.errors import Refusal
from bot.game.context import GameContext
from bot.rules import supplies
from bot.rules.durations import counted
from bot.rules.terms import BloodType, named


def _stock_line(items: dict[str, int]) -> str:
    return ", ".join(f"{count:,} × {named(item)}" for item, count in items.items())


def say_lacking(ctx: GameContext) -> None:
    lacking = supplies.lacking(ctx.game.supplies, ctx.rules.unused_items)
    ctx.say("Supplies are now counted." + (f" Not in stock: {', '.join(lacking)}." if lacking else ""))


def change(ctx: GameContext, adding: bool, item: supplies.Item, count: int, blood_type: BloodType | None) -> None:
    ctx.require_referee("change the supplies")
    if adding and item in ctx.rules.unused_items:
        raise Refusal(f"Nothing in a {ctx.rules.short_title} game uses a {named(item)}. See /supplies show.")
    items = supplies.contents(item, count, blood_type)
    was_counting = ctx.game.settings.count_supplies
    (supplies.add if adding else supplies.remove)(ctx.game, items)
    bags = f"{counted(count, 'aid bag')}: " if item == "aid_bag" else ""
    held = _stock_line({name: ctx.game.supplies[name] for name in items})
    ctx.say(f"{'Added' if adding else 'Removed'} {bags}{_stock_line(items)}. In stock: {held}.")
    if not ctx.game.settings.count_supplies:
        ctx.footer = "Supplies are not being counted. `/game settings count_supplies:True` turns that on."
    elif not was_counting:
        say_lacking(ctx)


def listing(ctx: GameContext) -> str:
    held = _stock_line({item: ctx.game.supplies[item] for item in supplies.KEYS if ctx.game.supplies.get(item)})
    if not ctx.game.settings.count_supplies:
        listed = f" On the list: {held}." if held else " `/supplies add` starts the count."
        return f"Supplies are not being counted, so nothing runs out.{listed}"
    lacking = ", ".join(supplies.lacking(ctx.game.supplies, ctx.rules.unused_items))
    return f"**Supplies:** {held or 'none'}" + (f"\nNot in stock: {lacking}" if lacking else "")
