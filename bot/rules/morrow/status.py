"""A Morrow character's state, in words and for the export."""

from typing import Any

from bot.rules import supplies
from bot.rules.advice import fluid_need, procedure_need
from bot.rules.diagrams import Spot
from bot.rules.morrow import bleeding, body, fluids, skills
from bot.rules.morrow.treatment import FirstAid, Medicine, MedKit, Stabilise
from bot.rules.ruleset import Effect, Need
from bot.rules.state import ANATOMY, ARMS, LEGS, TORSO, Character, Fluid, Game, Location, named

BAND_DETAILS = {
    21: "needs an expander",
    31: "cannot run, needs whole blood",
    41: "can press a button and no more, moves slowly, needs a lot of blood or expander",
    51: "prone, must be stabilised and given fluids",
    61: "only a med berth or Surgery in a hospital can help",
}
DISABLED: dict[Location, str] = {
    "head": "falls",
    "chest": "falls, can do nothing of consequence",
    "abdomen": "falls, legs useless, STR reduced",
}
ONE_POINT: dict[Location, str] = {
    "head": "noticing, thinking and medical skills halved",
    **dict.fromkeys(TORSO, "STR and CON halved"),
    **dict.fromkeys(ARMS, "climbing, and fighting with it, halved"),
    **dict.fromkeys(LEGS, "movement, swimming, jumping and kicks halved"),
}


def _conditions(game: Game, c: Character, location: Location) -> list[str]:
    """Worst first."""
    if location not in c.parts:
        return []
    holds = {
        "maimed": body.maimed(c, location),
        "perforated": body.perforated(c, location),
        "disabled": body.disabled(c, location),
        "one_point_left": body.one_point_left(game, c, location),
    }
    return [condition for condition, held in holds.items() if held]


def effects(game: Game, c: Character) -> list[Effect]:
    found = []
    if bleeding.unconscious(c):
        found.append(Effect("awake", "unconscious"))
    if body.incapacitated(c):
        found.append(Effect("able", "incapacitated", "at most own first aid or one heroic act"))
    if band := bleeding.band(c):
        stage = bleeding.STAGES[band]
        thin = band == 21 and bleeding.percent(c, c.lost) >= 31
        name = stage.look if band > 50 else stage.label
        found.append(Effect("blood", name, "needs whole blood" if thin else BAND_DETAILS[band]))
    for location in c.parts:
        match _conditions(game, c, location):
            case ["one_point_left"]:
                found.append(Effect(location, f"{named(location)} at one point", ONE_POINT[location]))
            case ["maimed", *_]:
                found.append(Effect(location, f"{named(location)} maimed or severed", "unusable, and lasting"))
            case [worst, *_]:
                found.append(Effect(location, f"{named(location)} {worst}", DISABLED.get(location, "cannot be used")))
    if c.deadline("torso"):
        found.append(Effect("torso", "mortally wounded", "one last action, and only the Med Kit can help"))
    if c.stabilised:
        found.append(Effect("stable", "stabilised", "each unit of fluid buys 25 rounds"))
    return found


def ability(game: Game, c: Character) -> str:
    if bleeding.unconscious(c):
        return "Can do nothing."
    if body.disabled(c, "chest"):
        return "Awake, but can do nothing of consequence and treat nobody."
    if reason := skills.hindrance(c, "medicine", on_self=False):
        return f"Awake, but {reason}."
    return "Can act and give treatment, within these limits:" if effects(game, c) else "Can act normally."


def spot(game: Game, c: Character, location: Location) -> Spot:
    damage, points = c.damage(location), body.frame(c).points[location]
    worst = next(iter(_conditions(game, c, location)), "wounded" if damage else "")
    word = "hampered" if worst == "one_point_left" else worst
    severity = {"": 0, "wounded": 1, "hampered": 2, "disabled": 3}.get(word, 4)
    bleeds = location in c.parts and bool(c.parts[location].flow)
    return Spot(location, f"dmg {damage}/{points}" if word else "", word, severity, bleeds, word == "maimed")


def sheet_lines(c: Character) -> list[str]:
    points, mass, full = body.frame(c)
    surgery = f" · Surgery {c.sheet.surgery}" if c.sheet.surgery else ""
    return [
        f"CON {c.sheet.con} · SIZ {c.sheet.siz} · {round(mass, 1):g} kg · {full} Blood Points",
        f"Points: head {points['head']}, chest {points['chest']}, abdomen {points['abdomen']}, "
        f"arms {points['left_arm']}, legs {points['left_leg']}",
        f"First Aid {skills.skill(c, 'First Aid')} · Medicine {skills.skill(c, 'Medicine')}{surgery}",
    ]


def needs(game: Game, c: Character) -> list[Need]:
    if c.death:
        return []
    found = []
    if torso := c.deadline("torso"):
        found += procedure_need(MedKit, game, c, torso.location, urgent=True)
    stabilise = procedure_need(Stabilise, game, c, None, urgent=True) if c.deadlines else []
    if c.deadline("collapse"):
        found += stabilise or [Need("a med berth (/referee medberth), or Surgery in a hospital", True)]
        stabilise = []
    aid = procedure_need(FirstAid, game, c, None, urgent=bool(c.flows))
    medicine = procedure_need(Medicine, game, c, None, urgent=bool(c.flows))
    if c.flows:
        kit = procedure_need(MedKit, game, c, None, urgent=True) if supplies.has(game, "med_kit") else []
        found += aid + kit + (medicine if supplies.has(game, "dressing") else [])
    found += stabilise
    if bleeding.band(c):
        thin = bleeding.percent(c, c.lost) >= 31
        useful: list[Fluid] = ["blood", "plasma", "saline"] if thin else ["saline", "plasma", "blood"]
        found += fluid_need(game, c, [fluid for fluid in useful if fluids.room(c, fluid)])
    for location, part in c.parts.items():
        if any(w.number in part.maimed_by and c.now - w.at <= body.DAY for w in part.wounds):
            found += procedure_need(MedKit, game, c, location, urgent=True)
    if not c.flows:
        found += aid + procedure_need(MedKit, game, c, None, urgent=False) + medicine
    return found


def status(game: Game, c: Character) -> dict[str, Any]:
    points, _, full = body.frame(c)
    prone = bleeding.unconscious(c) or any(body.disabled(c, location) for location in TORSO)
    holds = {"incapacitated": body.incapacitated(c), "prone": prone, "stabilised": c.stabilised}
    return {
        "blood_max": full,
        "real_blood_lost": c.lost,
        "band": bleeding.band(c),
        "conditions": [condition for condition, held in holds.items() if held],
        "locations": {place: {"points": points[place], "conditions": _conditions(game, c, place)} for place in ANATOMY},
    }
