"""C10: reading a named condition's options, and giving it to a character."""

from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import durations, expressions
from bot.rules.dice.durations import Duration
from bot.rules.dice.expressions import Amount, Roll, Throw, check_face
from bot.rules.injury.wounding import locate, require_room
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Definition, Harm, NamedCondition, Remedy
from bot.rules.model.state import Character
from bot.rules.model.types import CureBy, DamageType, Location, Resistance, named
from bot.rules.treatment.treating import require_location


class Terms(NamedTuple):
    """A definition that has been read."""

    name: str
    onset: Duration | None = None
    lasts: Duration | None = None
    penalty: int = 0
    damage: Amount | None = None
    every: Duration | None = None
    location: Location | None = None
    kind: DamageType | None = None
    fatal: bool = False
    resist: Resistance | None = None
    cure: CureBy | None = None
    cure_item: str | None = None


class Exposure(NamedTuple):
    """What came of giving someone a condition."""

    resistance: Throw | None  # a success kept the condition off
    lengths: list[tuple[str, Roll]]  # those that were rolled, each with the name of its option


def read(rules: RuleSet, given: Definition) -> Terms:
    """Read a definition, and refuse one that could be given to nobody."""

    def length(option: str, text: str | None) -> Duration | None:
        try:
            return None if text is None else durations.read(text, rules.round_seconds, rules.turn)
        except Refusal as refusal:
            raise Refusal(f"{option}: {refusal.text}") from None

    terms = Terms(
        given.name,
        onset=length("onset", given.onset),
        lasts=length("lasts", given.lasts),
        penalty=given.penalty or 0,
        damage=None if given.damage is None else expressions.parse(given.damage),
        every=length("every", given.every),
        location=given.location,
        kind=given.kind,
        fatal=bool(given.fatal),
        resist=given.resist,
        cure=given.cure or ("anyone" if given.cure_item else None),
        cure_item=given.cure_item,
    )
    _check(rules, terms)
    return terms


def _check(rules: RuleSet, terms: Terms) -> None:
    limits.within("penalty", terms.penalty, 0, limits.SKILL)
    for option, length in (("onset", terms.onset), ("lasts", terms.lasts), ("every", terms.every)):
        if length and length.most > rules.horizon:
            verb = "can be" if length.dice else "is"
            raise Refusal(f"{option} must be from 1 round to {limits.WEEKS} weeks, and that {verb} more.")
    if terms.fatal and not terms.lasts:
        raise Refusal("A fatal condition kills when it ends. Say when with lasts, such as lasts:2d.")
    if not terms.damage and (terms.location or terms.kind):
        raise Refusal("location and type describe a condition's damage. Give damage too, or leave them out.")
    if terms.every and not (terms.damage or terms.cure):
        raise Refusal("every is the time between rolls of damage, or tries at a cure. Give damage too, or a cure.")
    if terms.damage and terms.every and terms.lasts and terms.every.least > max(1, terms.lasts.most):
        raise Refusal("That would end before its damage was first rolled. Make every no longer than lasts.")
    if terms.cure and terms.cure not in rules.cures:
        choices = ", ".join(map(named, rules.cures))
        raise Refusal(f"A {rules.short_title} game has no cure by {named(terms.cure)}. Choose one of: {choices}.")
    require_location(rules, terms.location)


def add(ctx: RulesContext, c: Character, terms: Terms, roll: int | None = None) -> Exposure:
    """Give a character a condition unless they resist it. Its lengths of time are rolled once, now."""
    _check(ctx.rules, terms)
    check_face(roll, ctx.rules.die)
    if c.health.death:
        raise Refusal(f"{c.name} is dead, and no condition takes hold of the dead. See /referee revive.")
    if len(c.all_of(NamedCondition)) >= limits.CONDITIONS:
        raise Refusal(f"A character has at most {limits.CONDITIONS} named conditions. /condition remove makes room.")
    harm = _harm(ctx, c, terms)
    throw = ctx.rules.resistance(ctx, c, terms.resist).throw(ctx.dice, roll) if terms.resist else None
    if throw and not throw.failed:
        return Exposure(throw, [])
    lengths: list[tuple[str, Roll]] = []

    def rounds(option: str, length: Duration | None) -> int:
        if not length:
            return 0
        rolled = length.roll(ctx.dice)
        lengths.extend((option, each) for each in rolled.rolls)
        return rolled.rounds

    starts = c.now + rounds("onset", terms.onset)
    ends = starts + max(1, rounds("lasts", terms.lasts)) if terms.lasts else None
    every = max(1, rounds("every", terms.every))
    condition = c.gain(NamedCondition(terms.name, starts, ends, terms.penalty, terms.fatal, harm))
    if harm:
        harm.every = every
    if terms.cure:
        c.remedies += 1
        condition.remedy = Remedy(c.remedies, terms.cure, terms.cure_item, every)
    return Exposure(throw, lengths)


def _harm(ctx: RulesContext, c: Character, terms: Terms) -> Harm | None:
    if not terms.damage:
        return None
    require_room(ctx.game, c)
    kind = terms.kind or "buffeting"
    location, _ = locate(ctx, c, terms.location, kind) if terms.location else ctx.rules.locate(ctx, c, "chest", kind)
    return Harm(str(terms.damage), 1, location, "buffeting" if location == "body" else kind)
