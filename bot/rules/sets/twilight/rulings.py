"""What the referee's commands mean in a Twilight game."""

from bot.errors import Refusal
from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RulingRules
from bot.rules.model.conditions import BloodReplaced, Dose, OutOfAction
from bot.rules.model.state import Character, Wound
from bot.rules.model.types import Activity, Location
from bot.rules.sets.twilight import bleeding, body, consciousness, fluids
from bot.rules.sets.twilight.surgery import REVIVAL_WINDOW


class TwilightRulings(RulingRules):
    def struck(self, c: Character, location: Location, wound: Wound) -> None:
        """Deadlines here follow the wounds, so only an amputation, a faint or a death is left to undo."""
        part = c.health.parts[location]
        if part.amputated and body.level_of(c, sum(other.hit for other in part.closed)) < body.AMPUTATION:
            part.amputated = False
        if not c.health.lost:
            self.blood_set(c)
        consciousness.struck(c, wound.number)
        death = c.health.death
        if death and death.cause == "wounds" and not body.fatal_locations(c):
            c.health.death = None
        if death and death.cause in ("mortal", "infection") and death.location not in bleeding.doomed(c):
            c.health.death = None

    def blood_set(self, c: Character) -> None:
        c.lose(c.condition(BloodReplaced))

    def wake(self, c: Character) -> None:
        c.lose(c.condition(OutOfAction))

    def revive(self, ctx: RulesContext, c: Character) -> None:
        for location in body.fatal_locations(c):
            excess = c.damage(location) - (body.floors(c)[body.FATAL[location]] - 1)
            if location == "chest":
                fluids.put_back(c, min(c.health.lost, c.health.lost + excess))
            if excess > 0:
                wounds.heal(c.health.parts[location], excess)
        wounds.come_back(ctx, c)
        bleeding.note_levels(c)
        blood.stop_all(c)
        consciousness.put_out(ctx, c, None, must_rouse=True)

    def revival_window(self, c: Character) -> int | None:
        """The rounds that may still pass before a revival begins, or None if there can be none."""
        death = c.health.death
        if not death or death.cause != "wounds" or death.revival_tried or c.now - death.at > REVIVAL_WINDOW:
            return None
        return death.at + REVIVAL_WINDOW - c.now

    def set_activity(self, ctx: RulesContext, c: Character, activity: Activity) -> bool:
        if activity != "resting" and (c.health.death or c.condition(OutOfAction)):
            raise Refusal(f"{c.name} is {'dead' if c.health.death else 'unconscious'} and can only rest.")
        if dose := c.condition(Dose):
            dose.activity = activity
        return dose is not None
