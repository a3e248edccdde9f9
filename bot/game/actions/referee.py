"""The referee's rulings on a character."""

from typing import Literal

from bot.game.context import GameContext
from bot.rules.dice import expressions
from bot.rules.model.state import Character
from bot.rules.model.types import Location
from bot.rules.referee import rulings
from bot.rules.referee.strike import strike as take_back


def _subject(ctx: GameContext, name: str) -> Character:
    ctx.require_referee("use /referee")
    return ctx.find(name)


def strike(ctx: GameContext, character: str, wound: int) -> None:
    c = _subject(ctx, character)
    place = len(ctx.events)
    refund = take_back(ctx.rules_ctx, c, wound)
    back = f", and {refund} blood is back" if refund else ""
    ctx.say(f"never took wound {wound}: it is struck{back}.", c, veiled="has a hit taken back.")
    ctx.events.insert(place, ctx.rules_ctx.events.pop())


def heal(ctx: GameContext, character: str, amount: str, location: Location | None) -> None:
    c = _subject(ctx, character)
    healed = rulings.heal(ctx.rules_ctx, c, expressions.parse(amount).roll(ctx.rules_ctx.dice).total, location)
    where = ", ".join(f"{c.body.name(place)} {points}" for place, points in healed.items()) or "the dice came to 0"
    ctx.say(f"is healed by the referee: {where}.", c, veiled="is healed by the referee.")


def blood(ctx: GameContext, character: str, lost: int) -> None:
    c = _subject(ctx, character)
    rulings.set_blood(ctx.rules_ctx, c, lost)
    ctx.say(f"has lost {lost} blood, by the referee's ruling.", c)


def staunch(ctx: GameContext, character: str, location: Location | None) -> None:
    c = _subject(ctx, character)
    text = f"stops bleeding from the {', '.join(map(c.body.name, rulings.staunch(ctx.rules_ctx, c, location)))}."
    ctx.say(text, c, veiled=text)


def rule(ctx: GameContext, character: str, ruling: Literal["wake", "kill", "revive", "interrupt", "reset"]) -> None:
    c = _subject(ctx, character)
    apply, text = {
        "wake": (rulings.wake, "is woken by the referee."),
        "kill": (rulings.kill, ""),
        "revive": (rulings.revive, "is brought back by the referee."),
        "interrupt": (rulings.stop_treatments, ""),
        "reset": (rulings.reset, "is restored to full health."),
    }[ruling]
    if text:
        ctx.say(text, c, veiled=text)
    apply(ctx.rules_ctx, c)


def med_berth(ctx: GameContext, character: str, roll: int | None) -> None:
    rulings.med_berth(ctx.rules_ctx, _subject(ctx, character), roll)
