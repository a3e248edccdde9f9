"""A Twilight character's state, in words and for the export."""

from typing import Any

from bot.errors import Refusal
from bot.rules.advice import fluid_need, procedure_need
from bot.rules.diagrams import Spot
from bot.rules.ruleset import Effect, Need
from bot.rules.state import ARMS, LEGS, Character, Fluid, Game, Location, named
from bot.rules.twilight import body, consciousness, fluids, surgery
from bot.rules.twilight.body import AMPUTATION, LEVELS, SCRATCH, SERIOUS, SLIGHT
from bot.rules.twilight.treatment import Dressing, Painkiller

_HALVED = "abilities halved"
_ARM = "AGL −1, STR −1 then halved"
# The penalties at each level from scratch to amputation.
PENALTIES: dict[Location, tuple[str, ...]] = {
    "head": ("",) * 5,
    "abdomen": ("", "", *("abilities −1",) * 3),
    **dict.fromkeys(("chest", "body"), ("", "", _HALVED, _HALVED, _HALVED)),
    **dict.fromkeys(ARMS, ("AGL −1", "AGL −1, STR −1", _ARM, _ARM, _ARM)),
    **dict.fromkeys(LEGS, ("¾ move", "½ move", "¼ move", "¼ move", "¼ move")),
}
FRACTIONS = {"3/4": "¾", "1/2": "½", "1/4": "¼"}
ACTIVITIES = {"heavy": "1 point every 6 rounds of this heavy work", "moving": "1 point every 120 rounds of moving"}


def effects(_game: Game, c: Character) -> list[Effect]:
    found = []
    if consciousness.unconscious(c):
        how = "then a CON roll each round to wake" if c.must_rouse else "frozen or fainted"
        found.append(Effect("awake", "unconscious", f"for up to 6 rounds, {how}"))
    for location in (place for place in body.LOCATIONS if place in c.parts or place == "chest"):
        level, place = body.level(c, location), named(location)
        if body.amputated(c, location):
            found.append(Effect(location, f"{place} lost", PENALTIES[location][-1]))
        elif level > SCRATCH or (level and PENALTIES[location][0]):
            name = f"{place} at amputation level" if level == AMPUTATION else f"{place} {LEVELS[level]}"
            name = "abdomen at mortal level" if level == AMPUTATION and location == "abdomen" else name
            cause = "from blood loss" if level > body.level_of(c, c.damage(location)) else ""
            penalty = "" if c.dosed_until else PENALTIES[location][level - 1]
            found.append(Effect(location, name, ": ".join(filter(None, (cause, penalty)))))
    if c.deadline("mortal"):
        found.append(Effect("mortal", "mortally wounded", "needs major surgery"))
    if c.deadline("infection"):
        found.append(Effect("infection", "infected", "the limb must be amputated or restored"))
    if c.dosed_until is not None:
        found.append(Effect("dose", "on painkillers", ACTIVITIES.get(c.activity, "penalties lifted, resting")))
    return found


def ability(_game: Game, c: Character) -> str:
    if consciousness.unconscious(c):
        return "Can do nothing."
    pairs = zip(("STR", "AGL", "CON", "EDU"), body.abilities(c), body.normal(c), strict=True)
    reduced = [f"{name} {now} (of {normal})" for name, now, normal in pairs if now != normal]
    if (move := body.move(c)) != 1:
        reduced.append(f"{FRACTIONS.get(str(move), move)} move" if move else "no movement")
    return f"Can act, with {', '.join(reduced)}." if reduced else "Can act normally."


def spot(_game: Game, c: Character, location: Location) -> Spot:
    """The location's own wounds: lost blood has the other picture."""
    if body.amputated(c, location):
        return Spot(location, "", "amputated", 4, False, True)
    damage = c.damage(location)
    level = body.level_of(c, damage)
    if not level:
        return Spot(location, "", "", 0, False, False)
    word = body.seriousness(c, location, damage)
    return Spot(location, str(damage), word, max(1, level - 1), bool(c.parts[location].flow), False)


def sheet_lines(c: Character) -> list[str]:
    strength, agl, con, edu = body.normal(c)
    return [
        f"STR {strength} · AGL {agl} · CON {con} · EDU {edu}",
        "Levels: slight {}, serious {}, critical {}, amputation or death {}".format(*body.floors(c)[SLIGHT:]),
        f"Trauma Aid {c.sheet.first_aid or 0} · Surgery {c.sheet.surgery or 0}",
    ]


def needs(game: Game, c: Character) -> list[Need]:
    if c.death:
        try:
            surgery.Revive(game, c)
        except Refusal:
            return []
        return [Need(f"revival (/surgery), begun within {surgery.REVIVAL_WINDOW} rounds of death", True)]
    found = procedure_need(Dressing, game, c, None, urgent=True) if c.flows else []
    # A dressing is enough for a serious wound, and for a critical one when its roll has said so.
    settled = {t.location for t in c.treatments if t.result == "stopped"}
    if c.deadlines or any(part.flow and part.level > SERIOUS for at, part in c.parts.items() if at not in settled):
        found += procedure_need(surgery.most_urgent, game, c, None, urgent=True)
    if c.lost and body.level(c, "chest") >= SLIGHT:
        useful: list[Fluid] = ["blood", "plasma", "saline"]
        found += fluid_need(game, c, [fluid for fluid in useful if fluids.room(c, fluid)])
    if c.dosed_until is None and (body.abilities(c) != body.normal(c) or body.move(c) != 1):
        found += procedure_need(Painkiller, game, c, None, urgent=False)
    return found


def status(_game: Game, c: Character) -> dict[str, Any]:
    move = body.move(c)

    def location(place: Location) -> dict[str, Any]:
        infected = any(d.kind == "infection" and d.location == place for d in c.deadlines)
        dressed = place in c.parts and c.parts[place].control == "dressed" and bool(c.parts[place].wounds)
        holds = {"amputated": body.amputated(c, place), "infected": infected, "dressed": dressed}
        return {"level": LEVELS[body.level(c, place)], "conditions": [name for name, held in holds.items() if held]}

    return {
        "abilities": dict(zip(("str", "agl", "con", "edu"), body.abilities(c), strict=True)),
        "move": int(move) if move.denominator == 1 else float(move),
        "conditions": ["on_painkillers"] if c.dosed_until is not None else [],
        "locations": {place: location(place) for place in body.LOCATIONS},
    }
