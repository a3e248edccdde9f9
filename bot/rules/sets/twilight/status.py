"""A Twilight character's state, in words and for the export."""

from fractions import Fraction
from typing import Any

from bot.rules.interface.condition_rule import Effect, located
from bot.rules.interface.diagrams import Spot
from bot.rules.interface.ruleset import Look, Pace, StatusRules
from bot.rules.model.bodies import ARMS, LEGS
from bot.rules.model.conditions import Deadline, Dose, NamedCondition, OutOfAction
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Location
from bot.rules.sets.twilight import body
from bot.rules.sets.twilight.body import AMPUTATION, LEVELS, SCRATCH, SERIOUS, SLIGHT

_TRUNK: tuple[Location, ...] = ("chest", "body")
_HALVED = "abilities halved"
_ARM = "AGL −1, STR −1 then halved"
# The penalties at each level from scratch to amputation.
PENALTIES: dict[Location, tuple[str, ...]] = {
    "head": ("",) * 5,
    "abdomen": ("", "", *("abilities −1",) * 3),
    **dict.fromkeys(_TRUNK, ("", "", _HALVED, _HALVED, _HALVED)),
    **dict.fromkeys(ARMS, ("AGL −1", "AGL −1, STR −1", _ARM, _ARM, _ARM)),
    **dict.fromkeys(LEGS, ("¾ move", "½ move", "¼ move", "¼ move", "¼ move")),
}
# The words for healing below each level that brings a penalty.
_LIFTS: dict[Location, dict[int, str]] = {
    "head": {},
    "abdomen": {SERIOUS: "abilities −1 lifts"},
    **{at: {SERIOUS: "abilities no longer halved"} for at in _TRUNK},
    **{at: {SERIOUS: "{} no longer halves STR", SLIGHT: "{} at full strength", SCRATCH: "{} healed"} for at in ARMS},
    **{at: {SERIOUS: "{} up to ½ move", SLIGHT: "{} up to ¾ move", SCRATCH: "{} healed"} for at in LEGS},
}
# How a wound, and a location, look at each level from scratch to amputation.
_WOUNDS = ("a graze", "a light wound", "a bad wound", "a terrible wound", "a devastating wound")
_PARTS = ("grazed", "hurt", "badly hurt", "terribly hurt", "ruined")
FRACTIONS = {"3/4": "¾", "1/2": "½", "1/4": "¼"}


def _penalty(c: Character, location: Location, level: int) -> str:
    penalty = PENALTIES[location][level - 1]
    if location in ARMS and location in c.body.carrying:
        penalty += f", {PENALTIES['left_leg'][level - 1]}"
    return penalty


def _at_location(c: Character, location: Location) -> Effect | None:
    if body.amputated(c, location):
        return located(c, location, "lost", _penalty(c, location, AMPUTATION))
    level = body.level(c, location)
    if not level or (level == SCRATCH and not PENALTIES[location][0]):
        return None
    state = LEVELS[level]
    if level == AMPUTATION:
        state = "at mortal level" if location == "abdomen" else "at amputation level"
    unfelt = c.condition(Dose) or c.condition(OutOfAction)
    effect = located(c, location, state, "" if unfelt else _penalty(c, location, level))
    mended = "healed" if PENALTIES[location][0] else "no worse than a scratch"
    effect = effect._replace(ending=f"{c.body.name(location)} {mended}")
    by_blood = level > body.level_of(c, c.damage(location))
    return effect._replace(name=f"{effect.name} from blood loss") if by_blood else effect


class TwilightStatus(StatusRules):
    def effects(self, game: Game, c: Character) -> list[Effect]:
        found = []
        if out := c.condition(OutOfAction):
            how = "needs a CON roll to wake" if out.must_rouse else "frozen or fainted"
            found.append(Effect("awake", "unconscious", how, left=max(0, out.until - c.now) or None))
        places = [place for place in body.LOCATIONS if place in c.health.parts or place == "chest"]
        return found + [effect for place in places if (effect := _at_location(c, place))]

    def hindrances(self, game: Game, c: Character) -> list[str]:
        found = ["may wake"] if self.unconscious(c) else []
        for location in body.LOCATIONS:
            if (level := body.level(c, location)) and not body.amputated(c, location):
                steps = _LIFTS["left_leg" if location in c.body.carrying else location]
                found += [words.format(c.body.name(location)) for floor, words in steps.items() if level >= floor]
        return list(dict.fromkeys(found))

    def pace(self, game: Game, c: Character) -> Pace:
        return Pace.of(Fraction(0) if self.unconscious(c) else body.move(c))

    def ability(self, game: Game, c: Character) -> str:
        if self.unconscious(c):
            return "Can do nothing."
        pairs = zip(("STR", "AGL", "CON", "EDU"), body.abilities(c), body.normal(c), strict=True)
        reduced = [f"{name} {now} (of {normal})" for name, now, normal in pairs if now != normal]
        if (move := body.move(c)) != 1:
            reduced.append(f"{FRACTIONS.get(str(move), move)} move" if move else "no movement")
        if reduced:
            return f"Can act, with {', '.join(reduced)}."
        return "Can act, within these limits:" if c.condition(NamedCondition) else "Can act normally."

    def spot(self, game: Game, c: Character, location: Location) -> Spot:
        """The location's own wounds: lost blood has the other picture."""
        name = c.body.name(location)
        if body.amputated(c, location):
            return Spot(location, name, "", "amputated", 4, False, True)
        damage = c.damage(location)
        level = body.level_of(c, damage)
        if not level:
            return Spot(location, name, "", "", 0, False, False)
        word = self.seriousness(c, location, damage)
        return Spot(
            location, name, str(damage), word, max(1, level - 1), bool(c.health.parts[location].bleed_rate), False
        )

    def wound_look(self, c: Character, location: Location, points: int) -> str:
        return _WOUNDS[body.level_of(c, points) - 1]

    def look_at(self, game: Game, c: Character, location: Location) -> Look | None:
        if body.amputated(c, location):
            return Look("lost", striking=True)
        level = body.level_of(c, c.damage(location))
        return Look(_PARTS[level - 1]) if level else None

    def bearing(self, game: Game, c: Character) -> str:
        move = body.move(c)
        if not move:
            return "down"
        return "staggering" if 2 * move <= 1 or body.abilities(c).con < c.sheet.con else ""

    def sheet_lines(self, c: Character) -> list[str]:
        strength, agl, con, edu = body.normal(c)
        lines = [
            f"STR {strength} · AGL {agl} · CON {con} · EDU {edu}",
            "Levels: slight {}, serious {}, critical {}, devastating {}".format(*body.floors(c)[SLIGHT:]),
        ]
        trained = f"Trauma Aid {c.sheet.first_aid or 0} · Surgery {c.sheet.surgery or 0}"
        return [*lines, trained] if c.body.holding else lines

    def status(self, game: Game, c: Character) -> dict[str, Any]:
        move = body.move(c)

        def location(place: Location) -> dict[str, Any]:
            infected = any(d.kind == "infection" and d.location == place for d in c.all_of(Deadline))
            dressed = (
                place in c.health.parts
                and c.health.parts[place].control == "dressed"
                and bool(c.health.parts[place].wounds)
            )
            holds = {"amputated": body.amputated(c, place), "infected": infected, "dressed": dressed}
            return {"level": LEVELS[body.level(c, place)], "conditions": [name for name, held in holds.items() if held]}

        return {
            "abilities": dict(zip(("str", "agl", "con", "edu"), body.abilities(c), strict=True)),
            "move": int(move) if move.denominator == 1 else float(move),
            "conditions": ["on_painkillers"] if c.condition(Dose) else [],
            "locations": {place: location(place) for place in body.LOCATIONS},
        }

    def impairment(self, game: Game, c: Character) -> int:
        return (
            sum(body.normal(c)) - sum(body.abilities(c)) + int(4 * (1 - body.move(c)))
            if c.health.parts or c.health.lost
            else 0
        )
