"""What the referee's commands mean in a Morrow game."""

from bot.errors import Refusal
from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.model.bodies import LIMBS
from bot.rules.model.conditions import Deadline, ShockRelief, Stabilised
from bot.rules.model.state import Character, Wound
from bot.rules.model.types import Location
from bot.rules.sets.morrow import bleeding, body


def struck(c: Character, location: Location, wound: Wound) -> None:
    body.lift(c, location, wound.number)
    if wound.unsteadied:
        later = [w for part in c.health.parts.values() for w in part.wounds + part.closed if w.number > wound.number]
        if later:
            min(later, key=lambda w: w.number).unsteadied = True
        elif c.deadline("shock") and not c.condition(Stabilised):
            c.gain(Stabilised())
    # Fluids given since do not count: they alone would not have ended the deadline.
    relief = c.condition(ShockRelief) or ShockRelief()
    in_shock = bleeding.percent(c, c.missing + relief.volume) > 50
    if not in_shock:
        bleeding.end_shock(c)
    if death := c.health.death:
        stands = {
            "shock": in_shock,
            "collapse": bleeding.percent(c, c.missing) > 60,
            "bled_out": c.health.lost >= bleeding.blood_max(c),
        }
        if not stands.get(death.cause, death.wound != wound.number):
            c.health.death = None


def healed(c: Character, location: Location) -> None:
    part = c.health.parts[location]
    points = body.frame(c).points[location]
    grave = {wound.number for wound in part.wounds if body.is_grave(wound, points)}
    for number in [*part.maimed_by, *(d.wound for d in c.all_of(Deadline) if d.wound and d.location == location)]:
        if number not in grave:
            body.lift(c, location, number)


def blood_set(c: Character) -> None:
    c.lose(c.condition(ShockRelief))
    if bleeding.percent(c, c.missing) <= 50:
        bleeding.end_shock(c)


def wake(c: Character) -> None:
    cause, cure = ("a disabled head", "heal") if body.disabled(c, "head") else ("blood loss", "blood")
    raise Refusal(f"{c.name} is unconscious from {cause}, and wakes when that lifts. Use /referee {cure}.")


def revive(ctx: RulesContext, c: Character) -> None:
    wounds.come_back(ctx, c)
    for location, part in c.health.parts.items():
        points = body.frame(c).points[location]
        for wound in list(part.wounds):
            if location not in LIMBS and body.is_grave(wound, points):
                wounds.heal(part, wound.points - (points + body.GRAVE - 1), [wound])
    blood.set_level(c, min(c.health.lost, bleeding.blood_max(c) // 2), c.health.expander)
    bleeding.rescue(c)
