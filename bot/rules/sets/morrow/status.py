"""A Morrow character's state, in words and for the export."""

from fractions import Fraction
from typing import Any

from bot.rules.interface.condition_rule import Effect, located
from bot.rules.interface.diagrams import Spot
from bot.rules.interface.ruleset import Look, Pace, StatusRules
from bot.rules.model.bodies import ARMS, LIMBS, LOCATIONS, TORSO
from bot.rules.model.conditions import NamedCondition, Stabilised
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Location
from bot.rules.sets.morrow import bleeding, body, skills

BAND_DETAILS = {
    21: "needs an expander",
    31: "cannot run, needs whole blood",
    41: "can press a button and no more, moves slowly, needs a lot of blood or expander",
    51: "prone, must be stabilised and given fluids",
    61: "only a med berth or Surgery in a hospital can help",
}
# M9 gives no figures, so these shares only rank the two between a full pace and a half.
_BLOOD_PACES = {31: Pace(Fraction(7, 8), "at a walk"), 41: Pace(Fraction(5, 8), "at a slow walk")}
DISABLED: dict[Location, str] = {
    "head": "falls",
    "chest": "falls, can do nothing of consequence",
    "abdomen": "falls, legs useless, STR reduced",
}


def _at_one_point(c: Character, location: Location) -> str:
    """M8: what is halved."""
    if location == "head":
        return "halves noticing, thinking and medical skills"
    if location in TORSO:
        return "halves STR and CON"
    uses = ["movement, swimming, jumping and kicks"] if location in c.body.carrying else []
    uses += ["climbing, and fighting with it"] if location in ARMS else []
    return f"halves {'; '.join(uses)}"


def _sound(c: Character, location: Location) -> str:
    return "head clear" if location == "head" else f"{c.body.name(location)} at full strength"


def _conditions(game: Game, c: Character, location: Location) -> list[str]:
    """Worst first."""
    if location not in c.health.parts:
        return []
    holds = {
        "maimed": body.maimed(c, location),
        "perforated": body.perforated(c, location),
        "disabled": body.disabled(c, location),
        "one_point_left": body.one_point_left(game, c, location),
    }
    return [condition for condition, held in holds.items() if held]


class MorrowStatus(StatusRules):
    def effects(self, game: Game, c: Character) -> list[Effect]:
        found = []
        if self.unconscious(c):
            found.append(Effect("awake", "unconscious"))
        if body.incapacitated(c):
            found.append(Effect("able", "incapacitated", "at most own first aid or one heroic act", hampers=True))
        if band := bleeding.band(c):
            stage = bleeding.STAGES[band]
            thin = band == 21 and bleeding.percent(c, c.health.lost) >= 31
            name = stage.look if band > 50 else stage.label
            detail = "needs whole blood" if thin else BAND_DETAILS[band]
            found.append(Effect("blood", name, detail, "blood loss no longer has an effect", hampers=stage.hampers))
        for location in c.health.parts:
            match _conditions(game, c, location):
                case ["one_point_left"]:
                    effect = located(c, location, "at one point", _at_one_point(c, location))
                    found.append(effect._replace(ending=_sound(c, location), hampers=True))
                case ["maimed", *_]:
                    found.append(located(c, location, "maimed or severed", "unusable, and lasting"))
                case [worst, *_]:
                    found.append(located(c, location, worst, DISABLED.get(location, "cannot be used")))
        return found

    def hindrances(self, game: Game, c: Character) -> list[str]:
        band = bleeding.band(c)
        holds = {
            "wakes": self.unconscious(c),
            "can act again": body.incapacitated(c),
            "can stand": any(body.disabled(c, location) for location in TORSO),
            "can use skills": band >= 41,
            "can run, with skills no longer halved": band >= 31,
            "skills −10 lifts": band >= 21,
        }
        for location in LOCATIONS:
            if location in c.health.parts and not body.maimed(c, location):
                place, disabled = c.body.name(location), body.disabled(c, location)
                holds[f"{place} usable"] = disabled and location in LIMBS
                weak = body.one_point_left(game, c, location) or (disabled and game.settings.one_point_left)
                holds[_sound(c, location)] = weak
        return [words for words, held in holds.items() if held]

    def pace(self, game: Game, c: Character) -> Pace:
        lame = any(body.disabled(c, at) or body.maimed(c, at) for at in (*TORSO, *c.body.carrying))
        if lame or self.unconscious(c) or body.incapacitated(c):
            return Pace.of(Fraction(0))
        legs = Pace.of(Fraction(1, 2) ** sum(body.one_point_left(game, c, leg) for leg in c.body.carrying))
        return min(legs, _BLOOD_PACES.get(bleeding.band(c), legs))

    def ability(self, game: Game, c: Character) -> str:
        if self.unconscious(c):
            return "Can do nothing."
        if body.disabled(c, "chest"):
            return "Awake, but can do nothing of consequence and treat nobody."
        limited = self.effects(game, c) or c.condition(NamedCondition)
        if not c.body.holding:
            return "Can act, within these limits:" if limited else "Can act normally."
        if reason := skills.hindrance(c, skills.Effort.SKILLED, on_self=False):
            return f"Awake, but {reason}."
        return "Can act and give treatment, within these limits:" if limited else "Can act normally."

    def spot(self, game: Game, c: Character, location: Location) -> Spot:
        damage = c.damage(location)
        points = body.frame(c).points[location]
        worst = next(iter(_conditions(game, c, location)), "wounded" if damage else "")
        word = "hampered" if worst == "one_point_left" else worst
        severity = {"": 0, "wounded": 1, "hampered": 2, "disabled": 3}.get(word, 4)
        bleeds = location in c.health.parts and bool(c.health.parts[location].bleed_rate)
        figure = f"dmg {damage}/{points}" if word else ""
        return Spot(location, c.body.name(location), figure, word, severity, bleeds, body.maimed(c, location))

    def wound_look(self, c: Character, location: Location, points: int) -> str:
        if points >= body.frame(c).points[location]:
            return "a terrible wound"
        return "a bad wound" if self.seriousness(c, location, points) == "major" else "a graze"

    def look_at(self, game: Game, c: Character, location: Location) -> Look | None:
        spot = self.spot(game, c, location)
        if spot.severity > 2:
            return Look(spot.word, striking=True)
        if not spot.severity:
            return None
        return Look("badly hurt" if self.seriousness(c, location, c.damage(location)) == "major" else "grazed")

    def bearing(self, game: Game, c: Character) -> str:
        if body.incapacitated(c) or any(body.disabled(c, location) for location in TORSO):
            return "down"
        lame = any(body.disabled(c, leg) or body.one_point_left(game, c, leg) for leg in c.body.carrying)
        return "staggering" if lame or bleeding.band(c) >= 31 else ""

    def sheet_lines(self, c: Character) -> list[str]:
        points, mass, full = body.frame(c)
        surgery = f" · Surgery {c.sheet.surgery}" if c.sheet.surgery else ""
        name = c.body.name
        arms, legs = c.body.pairs
        lines = [
            f"CON {c.sheet.con} · SIZ {c.sheet.siz} · {round(mass, 1):g} kg · {full} Blood Points",
            f"Points: head {points['head']}, {name('chest')} {points['chest']}, {name('abdomen')} {points['abdomen']}, "
            f"{arms} {points['left_arm']}, {legs} {points['left_leg']}",
        ]
        trained = f"First Aid {skills.skill(c, 'First Aid')} · Medicine {skills.skill(c, 'Medicine')}{surgery}"
        return [*lines, trained] if c.body.holding else lines

    def status(self, game: Game, c: Character) -> dict[str, Any]:
        points, _, full = body.frame(c)
        prone = self.unconscious(c) or any(body.disabled(c, location) for location in TORSO)
        holds = {
            "incapacitated": body.incapacitated(c),
            "prone": prone,
            "stabilised": c.condition(Stabilised) is not None,
        }
        return {
            "blood_max": full,
            "real_blood_lost": c.health.lost,
            "band": bleeding.band(c),
            "conditions": [condition for condition, held in holds.items() if held],
            "locations": {at: {"points": points[at], "conditions": _conditions(game, c, at)} for at in LOCATIONS},
        }

    def impairment(self, game: Game, c: Character) -> int:
        return self.stage(c).rank + self.unconscious(c)

    def last_resort(self, c: Character) -> str | None:
        return "a med berth (`/referee medberth`)" if c.deadline("shock") and not c.deadline("torso") else None
