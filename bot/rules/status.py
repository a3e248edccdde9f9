"""A character's state in terms that both rule sets share."""

from typing import Any, NamedTuple

from bot.rules.interface.condition_rule import Effect
from bot.rules.interface.ruleset import Look, RuleSet
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Location
from bot.rules.time.forecast import Forecaster

DEAD = Effect("life", "dead")


class Appearance(NamedTuple):
    """How a character looks to someone who cannot see their numbers. Plain text, which may be a user's."""

    words: list[str]
    signs: list[str]  # what is taken in at a glance: the same, less each mere wound


def effects(game: Game, rules: RuleSet, c: Character) -> list[Effect]:
    if c.health.death:
        return [DEAD]
    found = rules.effects(game, c) if c.health.parts or c.health.lost else []
    for condition in c.health.conditions:
        effect = rules.condition_rules[type(condition)].effect(c, condition)
        if effect and effect not in found:
            found.append(effect)
    return found


def felt(rules: RuleSet, c: Character, found: list[Effect]) -> list[Effect]:
    """Those of a character's effects that are worth telling, since no other makes them moot."""
    return [effect for effect in found if not effect.hampers] if found and rules.unconscious(c) else found


def rate_at(c: Character, location: Location) -> tuple[int, int] | None:
    part = c.health.parts.get(location)
    return (part.bleed_rate.amount, part.bleed_rate.every) if part and part.bleed_rate and c.bleeding else None


def looks(rules: RuleSet, c: Character) -> list[str]:
    """The names by which the table knows a character's conditions."""
    held = [] if c.health.death else c.health.conditions
    return [look for each in held if (look := rules.condition_rules[type(each)].look(each))]


def _bearing(game: Game, rules: RuleSet, c: Character) -> list[str]:
    bearing = "down and out" if rules.unconscious(c) else rules.bearing(game, c)
    return list(filter(None, [bearing, "dying" if rules.deadline_in(c) else ""]))


def _hurts(game: Game, rules: RuleSet, c: Character) -> dict[Location, Look]:
    return {at: look for at in rules.locations if at in c.health.parts and (look := rules.look_at(game, c, at))}


def _other_signs(rules: RuleSet, c: Character) -> list[str]:
    pallor = [stage.look] if c.health.lost and (stage := rules.stage(c)).rank else []
    return pallor + looks(rules, c) + (["on a drip"] if c.health.drip else [])


def appearance(game: Game, rules: RuleSet, c: Character) -> Appearance:
    if c.health.death:
        return Appearance(["dead"], ["dead"])
    bearing = _bearing(game, rules, c)
    others = _other_signs(rules, c)
    hurts = []
    striking = []
    for at, look in _hurts(game, rules, c).items():
        seen = f"{c.body.name(at)} {look.word}"
        hurts.append(f"{seen} and bleeding" if rate_at(c, at) else seen)
        striking += [seen] if look.striking else []
    words = bearing + hurts + others or ([rules.stage(c).look] if c.health.lost else [])
    return Appearance(words, bearing + striking + (["bleeding"] if c.bleeding else []) + others)


def exported(game: Game, rules: RuleSet, c: Character, forecaster: Forecaster) -> dict[str, Any]:
    status = rules.status(game, c)
    forecast, recovery = forecaster.of(c), forecaster.recovery(c)
    holds = {
        "dead": c.health.death,
        "unconscious": not c.health.death and rules.unconscious(c),
        "dying": rules.deadline_in(c),
    }
    status["conditions"] = [condition for condition, held in holds.items() if held] + status["conditions"]
    for location in rules.locations:
        rate = rate_at(c, location)
        status["locations"][location] |= {"damage": c.damage(location), "bleeding": rate and f"{rate[0]}/{rate[1]}"}
    return {
        "blood_lost": c.missing,
        "dies_in": forecast.latest,
        "dies_likely": forecast.dies_in,
        "dies_soonest": forecast.soonest,
        "fit_in": recovery.fit_in,
        "able_in": recovery.able_in,
        "side": c.side,
        "named_conditions": looks(rules, c),
        "supplies": c.supplies,
        **status,
    }
