"""C6: lines, bags and donors."""

from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.rules import blood, care, supplies
from bot.rules.events import BagHung, Caution, UnitRanIn
from bot.rules.ruleset import Play, Procedure, RuleSet, Supply
from bot.rules.settle import end_drip, settle
from bot.rules.state import BLOOD_TYPES, BloodType, Character, Drip, Fluid, Game, Treatment

DONATED = 5  # what a donor loses for each unit, in both rule sets
FLUID_NAMES: dict[Fluid, str] = {
    "saline": "saline",
    "plasma": "plasma",
    "blood": "whole blood",
    "direct": "donor blood",
}


class PlaceLine(Procedure):
    """Placing a line. Each rule set supplies the roll."""

    kind = "line"
    label = "IV line"

    def aim(self) -> None:
        self.location = self.wound = None

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        if patient.drip:
            patient.drip.due = patient.now + play.rules.drip_period
        return "the line is in"


def suits(given: BloodType, patient: BloodType) -> bool:
    return set(given[:-1]) <= {"O", *patient[:-1]} and (given[-1] == "-" or patient[-1] == "+")


def stocked_type(game: Game, patient: Character, units: int) -> BloodType | None:
    """The stored blood to give when no type is named: the patient's own if there is enough, and O- last."""
    own = patient.sheet.blood_type
    fits: list[BloodType] = [own, *(t for t in reversed(BLOOD_TYPES) if suits(t, own))] if own else list(BLOOD_TYPES)
    return next((t for t in fits if game.supplies.get(supplies.key("blood", t), 0) >= units), None)


def start(
    play: Play,
    medic: Character,
    patient: Character,
    bag: Drip,
    modifier: int = 0,
    roll: int | None = None,
) -> None:
    """Place a line and hang a bag, or change the bag on a running line."""
    rules, running = play.rules, patient.drip
    limits.within("units", bag.units, 1, limits.BATCH)
    line = care.aim(play, "line", patient)
    if running and running.due is None:
        raise Refusal(f"{patient.name}'s line is still being placed. Change the bag once it is in.")
    if not patient.flows and not rules.room(patient, bag.fluid):
        why = "it has no room to work, so only whole blood helps" if patient.lost else "no blood is missing"
        raise Refusal(f"{FLUID_NAMES[bag.fluid].capitalize()} can do nothing for {patient.name}: {why}.")
    rules.check_fluid(patient, bag.fluid)
    cautions = _check_source(play, patient, bag)
    check = care.prepare(play, line, medic, modifier, roll)

    if running:
        end_drip(play, patient, "the bag was changed")
        bag.due = running.due
    patient.drip = bag
    if bag.stocked:
        line.supply = Supply(supplies.key(bag.fluid, bag.blood_type), bag.units)
    if not running:
        care.carry_out(play, line, medic, check, roll)
    elif line.supply:
        supplies.spend(play, patient, line.supply)
    placing = [t for t in patient.treatments if t.kind == "line"]
    if patient.drip and not any(t.result == "failed" for t in placing):
        first = bag.due if bag.due is not None else placing[0].due + rules.drip_period
        play.events.append(BagHung(patient.id, bag.fluid, bag.units, bag.donor, max(1, first - patient.now)))
        play.events += cautions


def _check_source(play: Play, patient: Character, bag: Drip) -> list[Caution]:
    """Refuse a bag that cannot be had or must not be given, and complete its type and whether it is from stock."""
    game, cautions = play.game, []
    if bag.fluid == "direct":
        donor = _check_donor(game, patient, bag)
        bag.blood_type = donor.sheet.blood_type
        if warning := play.rules.check_donor(donor, bag.units * DONATED):
            cautions.append(Caution(donor.id, warning))
    elif bag.donor:
        raise Refusal("A donor gives blood only with fluid:direct. Choose that, or leave donor out.")
    elif bag.fluid != "blood":
        bag.blood_type = None

    # What is left of the bag being changed is as good as in stock.
    shelf = Game(game.format, game.rules, 0, dict(game.supplies), [], settings=game.settings)
    if (old := patient.drip) and old.stocked:
        item = supplies.key(old.fluid, old.blood_type)
        shelf.supplies[item] = shelf.supplies.get(item, 0) + old.units
    bag.stocked = bool(game.settings.count_supplies) and bag.fluid != "direct"
    if bag.stocked and bag.fluid == "blood":
        bag.blood_type = bag.blood_type or stocked_type(shelf, patient, bag.units)
        if not bag.blood_type:
            raise Refusal(
                f"The supplies do not hold {bag.units} × whole blood of a type that suits {patient.name}. "
                "Ask for fewer units, use fluid:direct, or have the referee use /supplies add."
            )
    if bag.fluid in ("blood", "direct"):
        cautions += _check_type(patient, bag)
    if bag.stocked:
        supplies.require(shelf, supplies.key(bag.fluid, bag.blood_type), bag.units)
    return cautions


def _check_donor(game: Game, patient: Character, bag: Drip) -> Character:
    if not bag.donor:
        raise Refusal("A direct transfusion needs a donor. Name one with the donor option.")
    donor = game.character(bag.donor)
    if donor is patient:
        raise Refusal(f"{patient.name} cannot be their own donor. Name someone else.")
    if donor.death or donor.frozen:
        raise Refusal(
            f"{donor.name} is {'dead' if donor.death else 'frozen'} and cannot give blood. Name someone else."
        )
    if any(other is not patient for other in game.drawing_from(donor)):
        raise Refusal(f"{donor.name} is already giving blood on another line. Wait, or name someone else.")
    return donor


def _check_type(patient: Character, bag: Drip) -> list[Caution]:
    given, own = bag.blood_type, patient.sheet.blood_type
    if not given or not own:
        whose = "The patient's blood type" if given else "The type of this blood"
        return [Caution(patient.id, f"{whose} is not known, so the match is unchecked.")]
    if not suits(given, own):
        fits = ", ".join(kind for kind in BLOOD_TYPES if suits(kind, own))
        what = "That donor's" if bag.donor else given
        raise Refusal(
            f"{what} blood is the wrong type for {patient.name}. O- suits everyone, as do saline and plasma.",
            exact=(patient.id, f"{what} blood is the wrong type for {patient.name}, who is {own} and takes {fits}."),
        )
    return []


def stop(play: Play, patient: Character) -> None:
    if not patient.drip:
        raise Refusal(f"{patient.name} has no drip to stop.")
    for treatment in patient.treatments:
        if treatment.kind == "line":
            care.bar_until_due(patient, treatment)
    end_drip(play, patient, "it was stopped")


def _verdict(rules: RuleSet, c: Character, fluid: Fluid) -> Literal["run", "wait", "end"]:
    room = rules.room(c, fluid)
    if not c.bleeding:
        return "run" if room else "end"
    fatal = c.lost + blood.due_by(c.flows, c.now) >= rules.fatal_loss(c)
    return "run" if room >= (1 if c.deadlines or fatal else rules.strength[fluid]) else "wait"


def due(rules: RuleSet, c: Character) -> int | None:
    """When the drip next needs a look. One that is waiting can change its mind only when blood is lost."""
    if not c.drip or c.drip.due is None:
        return None
    if c.drip.due <= c.now and _verdict(rules, c, c.drip.fluid) == "wait":
        return min(flow.due for flow in c.flows)
    return c.drip.due


def deliver(play: Play, c: Character) -> None:
    rules, drip = play.rules, c.drip
    if not drip or drip.due is None or drip.due > c.now:
        return
    verdict = _verdict(rules, c, drip.fluid)
    if verdict == "end":
        end_drip(play, c, "it can restore no more")
    if verdict != "run":
        return
    donor = play.game.character(drip.donor) if drip.donor else None
    if donor:
        try:
            rules.check_donor(donor, DONATED)
        except Refusal:
            end_drip(play, c, "the donor can give no more")
            return
        blood.lose(play, donor, DONATED)
    missing, lost = c.missing, c.lost
    rules.infuse(c, drip.fluid)
    play.events.append(UnitRanIn(c.id, drip.fluid, max(missing - c.missing, lost - c.lost)))
    drip.units -= 1
    drip.due = c.now + rules.drip_period
    if not drip.units:
        end_drip(play, c, "the last unit is in")
    settle(play, c)
    if donor:
        settle(play, donor)
