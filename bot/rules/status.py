"""A character's state in terms that both rule sets share."""

from typing import Any

from bot.rules.ruleset import Effect, RuleSet
from bot.rules.state import Character, Game, Location, named

DEAD = Effect("life", "dead")


def effects(game: Game, rules: RuleSet, c: Character) -> list[Effect]:
    if c.death:
        return [DEAD]
    return rules.effects(game, c) if c.parts or c.lost or c.deadlines else []


def rate_at(c: Character, location: Location) -> tuple[int, int] | None:
    part = c.parts.get(location)
    return (part.flow.amount, part.flow.every) if part and part.flow and c.bleeding else None


def plain_words(game: Game, rules: RuleSet, c: Character) -> list[str]:
    """How a character looks to someone who cannot see their numbers."""
    if c.death:
        return ["dead"]
    words = ["unconscious"] if rules.unconscious(c) else []
    if c.deadlines:
        words.append("dying")
    for location in rules.locations:
        if location in c.parts and (spot := rules.spot(game, c, location)).word:
            words.append(f"{named(location)} {spot.word}" + (" and bleeding" if rate_at(c, location) else ""))
    if c.lost:
        words.append(rules.stage(c).look)
    return words + (["on a drip"] if c.drip else [])


def exported(game: Game, rules: RuleSet, c: Character, dies_in: int | None) -> dict[str, Any]:
    status = rules.status(game, c)
    holds = {"dead": c.death, "unconscious": not c.death and rules.unconscious(c), "dying": c.deadlines}
    status["conditions"] = [condition for condition, held in holds.items() if held] + status["conditions"]
    for location in rules.locations:
        rate = rate_at(c, location)
        status["locations"][location] |= {"damage": c.damage(location), "bleeding": rate and f"{rate[0]}/{rate[1]}"}
    return {"blood_lost": c.missing, "dies_in": dies_in, **status}
