"""The party's supplies: the common stock, and what characters carry."""

from collections import Counter
from typing import NamedTuple

from bot.errors import Refusal
from bot.game.context import GameContext
from bot.game.result import Result
from bot.rules.dice.durations import counted
from bot.rules.model.state import Character
from bot.rules.model.types import BloodType, named
from bot.rules.treatment import supplies


class Inventory(NamedTuple):
    counting: bool
    common: str
    lacking: list[str]
    carried: list[tuple[str, str]]  # names, and what each carries
    secret: list[tuple[str, str]]  # the same, for the referee alone


def _stock_line(items: dict[str, int]) -> str:
    return ", ".join(f"{count:,} × {named(item)}" for item, count in items.items())


def _held(stock: dict[str, int], items: dict[str, int]) -> str:
    return _stock_line({item: stock[item] for item in items})


def _lacking(ctx: GameContext) -> list[str]:
    """What the table knows of neither in the common stock nor in the party's hands."""
    table = ctx.table()
    known = Counter(ctx.game.supplies)
    for c in table.characters:
        if c.side == "party" and table.reads(c):
            known.update(c.supplies)
    return supplies.lacking(known, ctx.rules.unused_items)


def say_lacking(ctx: GameContext) -> None:
    lacking = _lacking(ctx)
    ctx.say("Supplies are now counted." + (f" Not in stock: {', '.join(lacking)}." if lacking else ""))


def change(
    ctx: GameContext,
    adding: bool,
    item: supplies.Item,
    count: int,
    blood_type: BloodType | None,
    holder: str | None = None,
) -> Result:
    ctx.require_referee("change the supplies")
    if adding and item in ctx.rules.unused_items:
        raise Refusal(f"Nothing in a {ctx.rules.short_title} game uses a {named(item)}. See /supplies show.")
    c = None if holder is None else ctx.find(holder)
    items = supplies.contents(item, count, blood_type)
    was_counting = ctx.game.settings.count_supplies
    (supplies.add if adding else supplies.remove)(ctx.game, items, c)
    what = (f"{counted(count, 'aid bag')}: " if item == "aid_bag" else "") + _stock_line(items)
    if c:
        ctx.say(f"{'gets' if adding else 'loses'} {what}.{_in_pack(c, items)}", c)
    else:
        ctx.say(f"{'Added' if adding else 'Removed'} {what}. In stock: {_held(ctx.game.supplies, items)}.")
    if not ctx.game.settings.count_supplies:
        return Result("Supplies are not being counted. `/game settings count_supplies:True` turns that on.")
    if not was_counting:
        say_lacking(ctx)
    return Result()


def _in_pack(c: Character, items: dict[str, int]) -> str:
    return f" Now carried: {_held(c.supplies, items)}."


def _require_reach(ctx: GameContext, c: Character) -> None:
    helpless = c.health.death or ctx.rules.unconscious(c)
    if not ctx.controls(c) and not (helpless and c.side == "party"):
        raise Refusal(
            f"What {c.name} carries is not yours to move. You may take only from a party member who is dead or "
            "unconscious. Otherwise their player or the referee hands it over."
        )


def give(
    ctx: GameContext, item: supplies.Item, count: int, blood_type: BloodType | None, source: str | None, to: str | None
) -> None:
    giver = None if source is None else ctx.find(source)
    taker = None if to is None else ctx.find(to)
    if not ctx.referee and not ctx.own():
        ctx.actor(None, "", "")  # which tells an onlooker how to join
    if giver:
        _require_reach(ctx, giver)
    items = supplies.contents(item, count, blood_type)
    if giver and not ctx.viewer().reads(giver):  # a refusal would count their pack, so a search takes what it finds
        items = {name: found for name, wanted in items.items() if (found := min(wanted, giver.supplies.get(name, 0)))}
    supplies.give(ctx.game, items, giver, taker)
    if giver and not items:
        ctx.say(text := f"is searched, and has no {named(item)}.", giver, veiled=text)
        return
    what = _stock_line(items)
    # Each end has a line of its own, which is as secret as that character is.
    if giver and taker:
        ctx.say(f"parts with {what}.{_in_pack(giver, items)}", giver, veiled="parts with some supplies.")
        ctx.say(f"gets {what}.{_in_pack(taker, items)}", taker, veiled="gets some supplies.")
    elif c := giver or taker:
        moved = "puts {} in the common stock" if giver else "gets {} from the common stock"
        text = f"{moved.format(what)}.{_in_pack(c, items)} In stock: {_held(ctx.game.supplies, items)}."
        ctx.say(text, c, veiled=f"{moved.format(what)}.")


def inventory(ctx: GameContext) -> Inventory:
    table = ctx.table()
    carriers = [c for c in ctx.game.characters if any(c.supplies.values())]
    carriers.sort(key=lambda c: c.side != "party")
    return Inventory(
        counting=bool(ctx.game.settings.count_supplies),
        common=supplies.listed(ctx.game.supplies),
        lacking=_lacking(ctx),
        carried=[(c.name, supplies.listed(c.supplies)) for c in carriers if table.reads(c)],
        secret=[(c.name, supplies.listed(c.supplies)) for c in carriers if ctx.referee and not table.reads(c)],
    )
