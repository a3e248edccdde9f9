"""C12: changing a game's house rules while it runs."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.rules.injury import blood
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Acted
from bot.rules.model.house import RANGES, HouseRules, Preset
from bot.rules.model.state import Character
from bot.rules.sets.catalog import rules_for
from bot.rules.treatment.settle import settle


def in_use(rules: RuleSet) -> dict[str, Any]:
    """The dials that mean something under these rules, with their figures."""
    figures = msgspec.structs.asdict(rules.house)
    return {dial: figure for dial, figure in figures.items() if dial not in rules.unused_dials}


def _revised(ctx: RulesContext, preset: Preset | None, dials: dict[str, Any]) -> HouseRules:
    for dial, figure in dials.items():
        if dial in ctx.rules.unused_dials:
            raise Refusal(f"A {ctx.rules.short_title} game has no {dial}. /game rules lists the dials that it has.")
        if dial in RANGES:
            limits.within(dial, figure, *RANGES[dial])
    return replace(ctx.rules.presets[preset] if preset else ctx.rules.house, **dials)


def change(ctx: RulesContext, preset: Preset | None, dials: dict[str, Any]) -> None:
    """A preset sets every dial, and those given go on top."""
    house = _revised(ctx, preset, dials)
    old = ctx.rules
    ctx.game.house_rules = None if house == ctx.rules.presets["standard"] else house
    ctx.rules = rules_for(ctx.game)
    for c in ctx.game.characters:
        _restart_counts(ctx, old, c)
        settle(ctx, c)


def _restart_counts(ctx: RulesContext, old: RuleSet, c: Character) -> None:
    """Those whose rate has changed start afresh. Deadlines and treatments under way keep their time."""
    new = ctx.rules
    for location, part in c.health.parts.items():
        if part.bleed_rate:
            blood.set_rate(c, part, new.rate(c, location, part), keep_count=False)
        if new.healing_period(ctx.game, c, location) != old.healing_period(ctx.game, c, location):
            part.healing_since = None
    if new.blood_period != old.blood_period:
        c.health.blood_since = None
    if c.health.drip and c.health.drip.due is not None and new.drip_period != old.drip_period:
        c.health.drip.due = c.now + new.drip_period
    if new.house.treatments_per_round != old.house.treatments_per_round and not ctx.game.fight:
        c.lose(c.condition(Acted))
