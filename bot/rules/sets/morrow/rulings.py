"""What the referee's commands mean in a Morrow game."""

from bot.errors import Refusal
from bot.rules.dice.expressions import Check, check_face
from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RulingRules
from bot.rules.model.bodies import LIMBS
from bot.rules.model.conditions import Deadline, ShockRelief, Stabilised
from bot.rules.model.events import Treated
from bot.rules.model.state import Character, Wound
from bot.rules.model.types import Location
from bot.rules.sets.morrow import bleeding, body
from bot.rules.sets.morrow.skills import flat

MED_BERTH_SKILL = 90


class MorrowRulings(RulingRules):
    def struck(self, c: Character, location: Location, wound: Wound) -> None:
        body.lift(c, location, wound.number)
        if wound.unsteadied:
            later = [
                w for part in c.health.parts.values() for w in part.wounds + part.closed if w.number > wound.number
            ]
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
                "bled_out": c.health.lost >= body.frame(c).blood,
            }
            if not stands.get(death.cause, death.wound != wound.number):
                c.health.death = None

    def healed(self, c: Character, location: Location) -> None:
        part = c.health.parts[location]
        points = body.frame(c).points[location]
        grave = {wound.number for wound in part.wounds if body.is_grave(wound, points)}
        for number in [*part.maimed_by, *(d.wound for d in c.all_of(Deadline) if d.wound and d.location == location)]:
            if number not in grave:
                body.lift(c, location, number)

    def blood_set(self, c: Character) -> None:
        c.lose(c.condition(ShockRelief))
        if bleeding.percent(c, c.missing) <= 50:
            bleeding.end_shock(c)

    def wake(self, c: Character) -> None:
        cause, cure = ("a disabled head", "heal") if body.disabled(c, "head") else ("blood loss", "blood")
        raise Refusal(f"{c.name} is unconscious from {cause}, and wakes when that lifts. Use /referee {cure}.")

    def revive(self, ctx: RulesContext, c: Character) -> None:
        wounds.come_back(ctx, c)
        for location, part in c.health.parts.items():
            points = body.frame(c).points[location]
            for wound in list(part.wounds):
                if location not in LIMBS and body.is_grave(wound, points):
                    wounds.heal(part, wound.points - (points + body.GRAVE - 1), [wound])
        blood.set_level(c, min(c.health.lost, body.frame(c).blood // 2), c.health.expander)
        bleeding.rescue(c)

    def med_berth(self, ctx: RulesContext, c: Character, roll: int | None) -> None:
        if not c.deadline("shock"):
            raise Refusal(
                f"{c.name} is not dying of blood loss, so a med berth has nothing to save. See /referee heal."
            )
        check_face(roll, 100)
        throw = Check(100, MED_BERTH_SKILL, f"the berth's own {MED_BERTH_SKILL}", flat).throw(ctx.dice, roll)
        if not throw.failed:
            bleeding.rescue(c)
        text = "" if throw.failed else "bleeding stopped and blood transfused"
        ctx.events.append(Treated(c.id, None, "Med berth", None, None, throw, (), 0, text, throw.failed))
