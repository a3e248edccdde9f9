"""The party's supplies: the common stock, and what characters carry."""

from typing import NamedTuple

from bot import limits, names
from bot.errors import Refusal
from bot.game.context import GameContext
from bot.game.result import Result
from bot.rules.dice.durations import counted
from bot.rules.model.state import Character
from bot.rules.model.types import BloodType, named
from bot.rules.treatment import items, supplies


class Inventory(NamedTuple):
    """Its lists are plain text, which may be a user's."""

    game_id: str
    counting: bool
    common: list[str]
    lacking: list[str]
    reserve: list[str]
    carried: list[tuple[str, list[str]]]  # names, and what each carries
    secret: list[tuple[str, list[str]]]  # the same, for the referee alone


def _stock_line(counts: dict[str, int]) -> str:
    """For a note, which quotes an item of the referee's own."""
    return ", ".join(f"{count:,} × {'{}' if supplies.is_own(item) else named(item)}" for item, count in counts.items())


def _held(lead: str, stock: dict[str, int], counts: dict[str, int], *, added: bool) -> str:
    """How many are there now, unless that is just what was added."""
    held = {item: stock[item] for item in counts}
    return "" if added and held == counts else f" {lead}: {_stock_line(held)}."


def _lacking(ctx: GameContext) -> list[str]:
    return supplies.lacking(supplies.party_stock(ctx.game), ctx.rules.unused_items)


def own_items(ctx: GameContext) -> list[str]:
    """The referee's own items that the caller may know of."""
    return items.own(ctx.game, None if ctx.referee else [c for c in ctx.game.characters if not c.secret])


def suggestions(ctx: GameContext, typed: str) -> list[str]:
    ours = [item for item in items.OURS if item not in ctx.rules.unused_items]
    return [name for name in map(named, ours + own_items(ctx)) if names.holds(name, named(typed))]


def _require_use(ctx: GameContext, item: str) -> None:
    if item in ctx.rules.unused_items:
        raise Refusal(f"Nothing in a {ctx.rules.short_title} game uses a {named(item)}. See /supplies show.")


def _uncounted(ctx: GameContext, item: str) -> Result:
    if ctx.game.settings.count_supplies or supplies.is_own(item):
        return Result()
    return Result("Supplies are not being counted. `/game settings count_supplies:True` turns that on.")


def say_lacking(ctx: GameContext) -> None:
    lacking = _lacking(ctx)
    ctx.say("Supplies are now counted." + (f" Not in stock: {', '.join(lacking)}." if lacking else ""))


def change(
    ctx: GameContext, adding: bool, name: str, count: int, blood_type: BloodType | None, holder: str | None = None
) -> Result:
    ctx.require_referee("change the supplies")
    item, new = items.any_name(ctx.game, name) if adding else (items.existing(name, own_items(ctx)), False)
    if adding:
        _require_use(ctx, item)
        supplies.forget_spent(ctx.game)
    c = None if holder is None else ctx.find(holder)
    counts = supplies.contents(item, count, blood_type)
    was_counting = ctx.game.settings.count_supplies
    (supplies.add if adding else supplies.remove)(ctx.game, counts, c)
    what = (f"{counted(count, 'aid bag')}: " if item == "aid_bag" else "") + _stock_line(counts)
    if c:
        after = " That is a new item." if new else _held("Now carried", c.supplies, counts, added=adding)
        ctx.say(f"{'gets' if adding else 'loses'} {what}.{after}", c, quoted=item)
    else:
        after = " That is a new item." if new else _held("In stock", ctx.game.supplies, counts, added=adding)
        ctx.say(f"{'Added' if adding else 'Removed'} {what}.{after}", quoted=item)
    if ctx.game.settings.count_supplies and not was_counting:
        say_lacking(ctx)
    return Result("-# It is always counted, and a condition's `cure_item` spends it.") if new else _uncounted(ctx, item)


def keep(ctx: GameContext, name: str, count: int, blood_type: BloodType | None) -> Result:
    """Set a reserve, or with a count of 0 lift it."""
    ctx.require_referee("set a reserve")
    limits.within("count", count, 0, limits.STOCK)
    item = items.existing(name, own_items(ctx))
    _require_use(ctx, item)
    if item == "aid_bag":
        raise Refusal("An aid bag is unpacked when it is added. Keep its dressings, trauma packs or saline.")
    [key] = supplies.contents(item, 1, blood_type)
    if not count:
        if not ctx.game.reserve.pop(key, 0):
            raise Refusal(f"No {named(key)} is kept in reserve. /supplies show lists the reserves.")
        ctx.say("No {} is kept in reserve now.", quoted=named(key))
        return Result()
    ctx.game.reserve[key] = count
    ctx.say(f"The plan and care keep the last {_stock_line({key: count})} for someone with a countdown.", quoted=key)
    return _uncounted(ctx, item)


def _require_reach(ctx: GameContext, c: Character) -> None:
    helpless = c.health.death or ctx.rules.unconscious(c)
    if not ctx.controls(c) and not (helpless and c.side == "party"):
        raise Refusal(
            f"What {c.name} carries is not yours to move. You may take only from a party member who is dead or "
            "unconscious. Otherwise their player or the referee hands it over."
        )


def give(
    ctx: GameContext, name: str, count: int, blood_type: BloodType | None, source: str | None, to: str | None
) -> None:
    giver = None if source is None else ctx.find(source)
    taker = None if to is None else ctx.find(to)
    if not ctx.referee and not ctx.own():
        ctx.actor(None, "", "")  # which tells an onlooker how to join
    if giver:
        _require_reach(ctx, giver)
    item = items.existing(name, own_items(ctx))
    counts = supplies.contents(item, count, blood_type)
    if giver and not ctx.viewer().reads(giver):  # a refusal would count their pack, so a search takes what it finds
        counts = {key: found for key, wanted in counts.items() if (found := min(wanted, giver.supplies.get(key, 0)))}
    supplies.give(ctx.game, counts, giver, taker)
    if giver and not counts:
        ctx.say(text := "is searched, and has no {}.", giver, veiled=text, quoted=named(item))
        return
    what = _stock_line(counts)

    def carried(c: Character) -> str:
        return _held("Now carried", c.supplies, counts, added=c is taker)

    # Each end has a line of its own, which is as secret as that character is.
    if giver and taker:
        ctx.say(f"parts with {what}.{carried(giver)}", giver, veiled="parts with some supplies.", quoted=item)
        ctx.say(f"gets {what}.{carried(taker)}", taker, veiled="gets some supplies.", quoted=item)
    elif c := giver or taker:
        moved = "puts {} in the common stock" if giver else "gets {} from the common stock"
        text = f"{moved.format(what)}.{carried(c)}{_held('In stock', ctx.game.supplies, counts, added=not taker)}"
        ctx.say(text, c, veiled=f"{moved.format(what)}.", quoted=item)


def inventory(ctx: GameContext) -> Inventory:
    game = ctx.game
    table = ctx.table()
    carriers = [c for c in game.characters if any(c.supplies.values())]
    carriers.sort(key=lambda c: c.side != "party")
    held = supplies.party_stock(game)
    wanted = [item for item in items.own(game, [c for c in game.characters if not c.secret]) if not held[item]]
    return Inventory(
        game_id=ctx.record.id,
        counting=bool(game.settings.count_supplies),
        common=supplies.entries(game.supplies),
        lacking=(_lacking(ctx) if game.settings.count_supplies else []) + wanted,
        reserve=supplies.entries(game.reserve),
        carried=[(c.name, supplies.entries(c.supplies)) for c in carriers if table.reads(c)],
        secret=[(c.name, supplies.entries(c.supplies)) for c in carriers if ctx.referee and not table.reads(c)],
    )
