"""T8: fluids and their caps."""

from bot.errors import Refusal
from bot.rules import blood, drips
from bot.rules.dice import Check
from bot.rules.ruleset import Play
from bot.rules.state import Character, Fluid
from bot.rules.twilight import body, tasks

PERIOD = 6
STRENGTH: dict[Fluid, int] = {"saline": 2, "plasma": 5, "blood": 5, "direct": 5}


class PlaceLine(drips.PlaceLine):
    rounds = 3

    def check(self, play: Play, medic: Character, modifier: int) -> Check:
        aid = tasks.trauma_aid(medic, "Average", modifier)
        return tasks.best(aid, tasks.surgery(medic, "Average", modifier)) if medic.sheet.surgery else aid


def room(c: Character, fluid: Fluid) -> int:
    caps = [c.lost]
    if fluid in ("saline", "plasma"):
        caps.append(c.total_lost // 2 - c.saline_given - c.plasma_given)
    if fluid == "saline":
        caps.append(c.total_lost // 4 - c.saline_given)
    return max(0, min(caps))


def infuse(c: Character, fluid: Fluid) -> None:
    restored = min(STRENGTH[fluid], room(c, fluid))
    if fluid == "saline":
        c.saline_given += restored
    elif fluid == "plasma":
        c.plasma_given += restored
    blood.restore(c, restored)


def check_donor(donor: Character, amount: int) -> None:
    spare = body.floors(donor)[body.SERIOUS] - 1 - donor.damage("chest") - donor.lost
    if amount > spare:
        text = f"Giving that much would make {donor.name}'s chest serious."
        raise Refusal(
            f"{text} Ask for fewer units, or name someone else.",
            exact=(donor.id, f"{text} They can give {max(0, spare // drips.DONATED)} at most; or name someone else."),
        )
