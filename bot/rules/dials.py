"""C12: changing a game's house rules while it runs."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.rules import blood
from bot.rules.catalog import rules_for
from bot.rules.conditions import TreatmentsBegun
from bot.rules.house import PRESETS, RANGES, HouseRules, Preset
from bot.rules.play import Play
from bot.rules.ruleset import RuleSet
from bot.rules.settle import settle
from bot.rules.state import Character


def in_use(rules: RuleSet) -> dict[str, Any]:
    """The dials that mean something under these rules, with their figures."""
    figures = msgspec.structs.asdict(rules.house)
    return {dial: figure for dial, figure in figures.items() if dial not in rules.unused_dials}


def _revised(play: Play, preset: Preset | None, dials: dict[str, Any]) -> HouseRules:
    for dial, figure in dials.items():
        if dial in play.rules.unused_dials:
            raise Refusal(f"A {play.rules.short_title} game has no {dial}. /game rules lists the dials that it has.")
        if dial in RANGES:
            limits.within(dial, figure, *RANGES[dial])
    return replace(PRESETS[play.game.rules][preset] if preset else play.rules.house, **dials)


def change(play: Play, preset: Preset | None, dials: dict[str, Any]) -> None:
    """A preset sets every dial, and those given go on top."""
    house = _revised(play, preset, dials)
    old = play.rules
    play.game.house_rules = None if house == PRESETS[play.game.rules]["standard"] else house
    play.rules = rules_for(play.game)
    for c in play.game.characters:
        _restart_counts(play, old, c)
        settle(play, c)


def _restart_counts(play: Play, old: RuleSet, c: Character) -> None:
    """Those whose rate has changed start afresh. Deadlines and treatments under way keep their time."""
    new = play.rules
    for location, part in c.parts.items():
        if part.flow:
            blood.set_rate(c, part, new.rate(c, location, part), keep_count=False)
        if new.healing_period(play.game, c, location) != old.healing_period(play.game, c, location):
            part.healing_since = None
    if new.blood_period != old.blood_period:
        c.blood_since = None
    if c.drip and c.drip.due is not None and new.drip_period != old.drip_period:
        c.drip.due = c.now + new.drip_period
    if new.house.treatments_per_round != old.house.treatments_per_round:
        c.lose(c.condition(TreatmentsBegun))
