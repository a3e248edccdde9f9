"""T8: fluids and their caps."""

from collections.abc import Mapping
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.dice.expressions import Check
from bot.rules.injury import blood
from bot.rules.interface.condition_rule import ConditionRule
from bot.rules.interface.ruleset import FluidRules
from bot.rules.model.conditions import BloodReplaced
from bot.rules.model.state import Character
from bot.rules.model.types import Fluid
from bot.rules.sets.twilight import body, tasks
from bot.rules.treatment import drips


class BloodReplacedRule(ConditionRule[BloodReplaced]):
    outlasts_death = True


class PlaceLine(drips.PlaceLine):
    rounds = 3

    def check(self, medic: Character, modifier: int) -> Check:
        aid = tasks.trauma_aid(self.ctx, medic, "average", modifier)
        return tasks.best(aid, tasks.surgery(self.ctx, medic, "average", modifier)) if medic.sheet.surgery else aid


def put_back(c: Character, amount: int, fluid: Fluid = "blood", *, steadily: bool = False) -> None:
    replaced = c.condition(BloodReplaced) or c.gain(BloodReplaced())
    replaced.total += amount
    replaced.saline += amount if fluid == "saline" else 0
    replaced.plasma += amount if fluid == "plasma" else 0
    blood.restore(c, amount, steadily=steadily)
    if not c.health.lost:
        c.lose(replaced)


class TwilightFluids(FluidRules):
    strength: ClassVar[Mapping[Fluid, int]] = {"saline": 2, "plasma": 5, "blood": 5, "direct": 5}

    def regain(self, c: Character, amount: int) -> None:
        put_back(c, amount, steadily=True)

    def room(self, c: Character, fluid: Fluid) -> int:
        replaced = c.condition(BloodReplaced) or BloodReplaced()
        total_loss = c.health.lost + replaced.total
        caps = [c.health.lost]
        if fluid in ("saline", "plasma"):
            caps.append(total_loss // 2 - replaced.saline - replaced.plasma)
        if fluid == "saline":
            caps.append(total_loss // 4 - replaced.saline)
        return max(0, min(caps))

    def infuse(self, c: Character, fluid: Fluid) -> None:
        put_back(c, min(self.strength[fluid], self.room(c, fluid)), fluid)

    def check_donor(self, donor: Character, amount: int) -> None:
        spare = body.floors(donor)[body.SERIOUS] - 1 - donor.damage("chest") - donor.health.lost
        if amount > spare:
            text = f"Giving that much would make {donor.name}'s {donor.body.name('chest')} serious."
            raise Refusal(f"{text} They can give {max(0, spare // drips.DONATED)} at most; or name someone else.")
