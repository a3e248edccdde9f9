"""The referee's rulings on a character."""

from typing import Literal

from msgspec.structs import asdict

from bot.errors import Refusal
from bot.game import groups
from bot.game.context import GameContext
from bot.game.notices import Note, RefereeNote
from bot.game.result import Result
from bot.rules.advice import steps
from bot.rules.advice.steps import Step
from bot.rules.dice import expressions
from bot.rules.injury import wounds
from bot.rules.model.state import Character
from bot.rules.model.types import Location
from bot.rules.referee import rulings
from bot.rules.referee.strike import strike as take_back


def _subjects(ctx: GameContext, group: str, *, dead: bool = False) -> list[Character]:
    ctx.require_referee("use /referee")
    return groups.find(ctx, group, dead=dead)


def strike(ctx: GameContext, character: str, wound: int) -> Result:
    members = _subjects(ctx, character)
    groups.require_one(members, "wound")
    [c] = members
    place = len(ctx.events)
    broke_off = wounds.find(c, wound, closed_too=True)[1].broke_off
    death = c.health.death
    refund = take_back(ctx.rules_ctx, c, wound)
    back = f", and {refund} blood is back" if refund else ""
    ctx.say(f"never took wound {wound}: it is struck{back}.", c, veiled="has a hit taken back.")
    ctx.events.insert(place, ctx.rules_ctx.events.pop())
    if death and not c.health.death and c.now > death.at:
        ctx.say(f"was dead for {ctx.rules.span(c.now - death.at)}, and neither bled nor healed in that time.", c)
    again = []
    for step in (Step(**asdict(lost)) for lost in broke_off):
        if (patient := ctx.viewer().get(step.patient)) and _could_begin(ctx, step, patient):
            where = f" ({patient.body.name(step.location)})" if step.location else ""
            text = f"does not get back what that hit broke off: {steps.label(ctx.rules, step)}{where}."
            ctx.events.append((RefereeNote if c.hidden else Note)(patient.id, text))
            again.append(step)
    return Result(begin_again=() if c.hidden else tuple(again))


def _could_begin(ctx: GameContext, step: Step, patient: Character) -> bool:
    """Whether it still has something to do. One for the struck wound itself has not."""
    try:
        steps.aim(ctx.rules_ctx, step, patient)
    except Refusal:
        return False
    return not (step.fluid and patient.health.drip)


def heal(ctx: GameContext, character: str, amount: str, location: Location | None) -> None:
    def apply(c: Character) -> None:
        healed = rulings.heal(ctx.rules_ctx, c, expressions.parse(amount).roll(ctx.rules_ctx.dice).total, location)
        where = ", ".join(f"{c.body.name(place)} {points}" for place, points in healed.items()) or "the dice came to 0"
        ctx.say(f"is healed by the referee: {where}.", c, veiled="is healed by the referee.")

    groups.each(ctx, _subjects(ctx, character), apply)


def blood(ctx: GameContext, character: str, lost: int) -> None:
    def apply(c: Character) -> None:
        rulings.set_blood(ctx.rules_ctx, c, lost)
        ctx.say(f"has lost {lost} blood, by the referee's ruling.", c)

    groups.each(ctx, _subjects(ctx, character), apply)


def staunch(ctx: GameContext, character: str, location: Location | None) -> None:
    def apply(c: Character) -> None:
        text = f"stops bleeding from the {', '.join(map(c.body.name, rulings.staunch(ctx.rules_ctx, c, location)))}."
        ctx.say(text, c, veiled=text)

    groups.each(ctx, _subjects(ctx, character), apply)


def rule(ctx: GameContext, character: str, ruling: Literal["wake", "kill", "revive", "interrupt", "reset"]) -> None:
    change, text = {
        "wake": (rulings.wake, "is woken by the referee."),
        "kill": (rulings.kill, ""),
        "revive": (rulings.revive, "is brought back by the referee."),
        "interrupt": (rulings.stop_treatments, ""),
        "reset": (rulings.reset, "is restored to full health."),
    }[ruling]

    def apply(c: Character) -> None:
        if text:
            ctx.say(text, c, veiled=text)
        change(ctx.rules_ctx, c)

    groups.each(ctx, _subjects(ctx, character, dead=ruling in ("revive", "reset")), apply)


def med_berth(ctx: GameContext, character: str, roll: int | None) -> None:
    groups.each(ctx, _subjects(ctx, character), lambda c: rulings.med_berth(ctx.rules_ctx, c, roll))
