"""Adding and removing named conditions."""

from typing import NamedTuple

from bot import names
from bot.errors import Refusal, quote
from bot.game import groups
from bot.game.context import GameContext
from bot.rules.dice import durations, expressions
from bot.rules.dice.durations import Duration
from bot.rules.model.conditions import NamedCondition
from bot.rules.model.state import Character
from bot.rules.model.types import DamageType, Location
from bot.rules.referee import afflicting
from bot.rules.referee.armory import amount_and_type


class Typed(NamedTuple):
    """A condition's options, as typed."""

    onset: str | None = None
    lasts: str | None = None
    penalty: int = 0
    damage: str | None = None
    every: str | None = None
    location: Location | None = None
    kind: DamageType | None = None
    fatal: bool = False


def _length(ctx: GameContext, option: str, text: str | None) -> Duration | None:
    try:
        return None if text is None else durations.read(text, ctx.rules.round_seconds, ctx.rules.turn)
    except Refusal as refusal:
        raise Refusal(f"{option}: {refusal.text}") from None


def add(ctx: GameContext, character: str, name: str, typed: Typed) -> None:
    ctx.require_referee("add a condition")
    members = groups.find(ctx, character)
    if typed.damage:
        groups.require_few(members)
    groups.each(ctx, members, lambda c: _add(ctx, c, names.name(name), typed))


def _add(ctx: GameContext, c: Character, name: str, typed: Typed) -> None:
    if names.exactly(name, c.all_of(NamedCondition)):
        raise Refusal(
            f"{c.name} already has a condition called {quote(name)}. "
            "Give a second one another name, or end the first with /condition remove."
        )
    damage, kind = amount_and_type(typed.damage or "", typed.kind)
    terms = afflicting.Terms(
        name,
        onset=_length(ctx, "onset", typed.onset),
        lasts=_length(ctx, "lasts", typed.lasts),
        penalty=typed.penalty,
        damage=None if typed.damage is None else expressions.parse(damage),
        every=_length(ctx, "every", typed.every),
        location=typed.location,
        kind=kind,
        fatal=typed.fatal,
    )
    rolls = afflicting.add(ctx.rules_ctx, c, terms).lengths
    working = " · ".join(f"{option} {roll.expression} → {roll.total}" for option, roll in rolls)
    text = "has a new condition: **{}**."
    ctx.say(text + (f"\n`{working}`" if working else ""), c, veiled=text, quoted=name)
    if typed.damage and not kind:
        ctx.say("takes it as buffeting, since no `type` was given. Fire needs `type:burn`.", c)


def _held(members: list[Character]) -> list[NamedCondition]:
    """One condition of each name."""
    return list({names.key(each.name): each for c in members for each in c.all_of(NamedCondition)}.values())


def _called(c: Character, name: str) -> NamedCondition:
    held = c.all_of(NamedCondition)
    if found := names.exactly(name, held):
        return found
    others = f"They have {names.listed([each.name for each in held])}." if held else "They have no named condition."
    raise Refusal(f"{c.name} has no condition called {quote(name)}. {others}")


def remove(ctx: GameContext, character: str, name: str) -> None:
    ctx.require_referee("remove a condition")
    members = groups.find(ctx, character)
    meant = names.meant(name, _held(members))  # so that a beginning stands for the same condition on all of them

    def lift(c: Character) -> None:
        condition = _called(c, meant.name if meant else name)
        c.lose(condition)
        text = "is rid of **{}**."
        ctx.say(text, c, veiled=text, quoted=condition.name)

    groups.each(ctx, members, lift)


def suggestions(ctx: GameContext, character: str | None, typed: str) -> list[str]:
    held = _held(groups.find(ctx, character)) if character else []
    return [condition.name for condition in held if names.holds(condition.name, typed)]


def sufferers(ctx: GameContext, typed: str) -> list[str]:
    return [c.name for c in ctx.viewer().characters if c.condition(NamedCondition) and names.holds(c.name, typed)]
