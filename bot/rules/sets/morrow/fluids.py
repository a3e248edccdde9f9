"""M14: expanders and transfusions."""

from collections.abc import Mapping
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.dice.expressions import Check
from bot.rules.injury import blood
from bot.rules.interface.ruleset import FluidRules
from bot.rules.model.conditions import ShockRelief, Stabilised
from bot.rules.model.state import Character
from bot.rules.model.types import Fluid
from bot.rules.sets.morrow import body, skills
from bot.rules.treatment import drips

UNITS: dict[Fluid, tuple[int, int]] = {"saline": (0, 5), "plasma": (0, 5), "blood": (3, 2), "direct": (5, 0)}


class PlaceLine(drips.PlaceLine):
    def check(self, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, skills.Effort.SKILLED)
        return skills.best(
            skills.check(self.ctx, medic, "First Aid", modifier), skills.check(self.ctx, medic, "Medicine", modifier)
        )


def _most_expander(c: Character) -> int:
    return body.frame(c).blood // 2


class MorrowFluids(FluidRules):
    strength: ClassVar[Mapping[Fluid, int]] = {fluid: real or expander for fluid, (real, expander) in UNITS.items()}
    plasma_period = body.DAY

    def regain(self, c: Character, amount: int) -> None:
        blood.restore(c, amount, steadily=True)

    def room(self, c: Character, fluid: Fluid) -> int:
        return c.health.lost if UNITS[fluid][0] else min(c.health.lost, _most_expander(c)) - c.health.expander

    def check_fluid(self, c: Character, fluid: Fluid) -> None:
        if not UNITS[fluid][0] and c.health.expander >= _most_expander(c):
            raise Refusal(f"{c.name} can take no more saline or plasma. Give whole blood, stored or direct.")

    def infuse(self, c: Character, fluid: Fluid) -> None:
        real, expander = UNITS[fluid]
        missing = c.missing
        blood.set_level(c, max(0, c.health.lost - real), min(c.health.expander + expander, _most_expander(c)))
        if shock := c.deadline("shock"):
            relief = c.condition(ShockRelief) or c.gain(ShockRelief())
            relief.volume += missing - c.missing
            if c.condition(Stabilised):
                shock.due = c.now + self.house.shock_rounds

    def check_donor(self, donor: Character, amount: int) -> str | None:
        full = body.frame(donor).blood
        lost = donor.health.lost + amount
        if 4 * lost > full:
            text = f"That would leave {donor.name} missing more than a quarter of their blood"
            most = max(0, (full // 4 - donor.health.lost) // drips.DONATED)
            raise Refusal(f"{text} ({lost} of {full}). They can give {most} at most; or name someone else.")
        return "Giving more than an eighth of their blood is a risk to the donor." if 8 * lost > full else None
