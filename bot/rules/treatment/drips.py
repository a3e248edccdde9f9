"""C6: lines, bags and donors."""

from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.rules.dice.expressions import Check
from bot.rules.injury import blood
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Procedure, Supply
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.events import BagHung, Caution, DripEnded, EndReason, Supplied, UnitRanIn
from bot.rules.model.state import Character, Drip, Game, Treatment
from bot.rules.model.types import BLOOD_TYPES, BloodType, Fluid
from bot.rules.treatment import supplies, treating
from bot.rules.treatment.settle import end_drip, settle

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

    @classmethod
    def has_purpose(cls, ctx: RulesContext, patient: Character, treatment: Treatment) -> bool:
        return bool(patient.health.lost or patient.bleed_rates)

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        if patient.health.drip:
            patient.health.drip.due = patient.now + ctx.rules.drip_period
        return "the line is in"


def suits(given: BloodType, patient: BloodType) -> bool:
    return set(given[:-1]) <= {"O", *patient[:-1]} and (given[-1] == "-" or patient[-1] == "+")


def suitable(patient: Character) -> list[BloodType]:
    """The types that a patient can take: their own first, and O- last."""
    own = patient.sheet.blood_type
    return [own, *(kind for kind in reversed(BLOOD_TYPES) if suits(kind, own))] if own else list(BLOOD_TYPES)


def _known_type(ctx: RulesContext, c: Character) -> BloodType | None:
    return c.sheet.blood_type if ctx.knows_figures(c) else None


def stocked_type(ctx: RulesContext, patient: Character, medic: Character, units: int) -> BloodType | None:
    """The stored blood to give when no type is named."""
    fits = suitable(patient) if ctx.knows_figures(patient) else BLOOD_TYPES
    return next(
        (t for t in fits if supplies.at_hand(ctx.game, patient, medic, supplies.key("blood", t)) >= units), None
    )


def could_donate(donor: Character, patient: Character) -> bool:
    return donor.body is patient.body and donor.sheet.blood_type in (None, *suitable(patient))


def can_give(rules: RuleSet, donor: Character, units: int) -> bool:
    try:
        rules.check_donor(donor, units * DONATED)
    except Refusal:
        return False
    return True


def _require_room(rules: RuleSet, patient: Character, fluid: Fluid) -> None:
    if not patient.bleed_rates and not rules.room(patient, fluid):
        why = "it has no room to work, so only whole blood helps" if patient.health.lost else "no blood is missing"
        raise Refusal(f"{FLUID_NAMES[fluid].capitalize()} can do nothing for {patient.name}: {why}.")
    rules.check_fluid(patient, fluid)


def prepare(
    ctx: RulesContext, medic: Character, patient: Character, bag: Drip, modifier: int = 0, roll: int | None = None
) -> tuple[Procedure, Check | None, list[Caution]]:
    """Refuse a bag that cannot be had or must not be given, and complete its blood type. It changes nothing else."""
    limits.within("units", bag.units, 1, limits.BATCH)
    line = treating.aim(ctx, ctx.rules.line.kind, patient)
    if patient.health.drip and patient.health.drip.due is None:
        raise Refusal(f"{patient.name}'s line is still being placed. Change the bag once it is in.")
    if ctx.knows_figures(patient):  # otherwise a drip that has no room ends by itself, and its units go back
        _require_room(ctx.rules, patient, bag.fluid)
    cautions = _check_source(ctx, patient, medic, bag)
    return line, treating.prepare(ctx, line, medic, modifier, roll), cautions


def start(
    ctx: RulesContext, medic: Character, patient: Character, bag: Drip, modifier: int = 0, roll: int | None = None
) -> None:
    """Place a line and hang a bag, or change the bag on a running line."""
    line, check, cautions = prepare(ctx, medic, patient, bag, modifier, roll)
    running = patient.health.drip
    if running:
        end_drip(ctx, patient, EndReason("the bag was changed"))
        bag.due = running.due
        treating.count_treatment(ctx, medic)
    place = len(ctx.events)
    if bag.fluid != "direct":
        bag.sources = supplies.spend(ctx, patient, medic, Supply(supplies.key(bag.fluid, bag.blood_type), bag.units))
    spent = len(ctx.events) - place
    patient.health.drip = bag
    if not running:
        treating.carry_out(ctx, line, medic, check, roll)
        ctx.events.insert(place, ctx.events.pop(place + spent))  # the roll is told before what it used
        if not patient.health.drip:  # it failed at once, so no bag was hung and none was used
            ctx.events[place:] = [e for e in ctx.events[place:] if not isinstance(e, Supplied | DripEnded)]
    placing = ctx.rules.placing(patient)
    if patient.health.drip and not (placing and placing.result == "failed"):
        first = placing.due + ctx.rules.drip_period if placing else bag.due or 0
        ctx.events.append(BagHung(patient.id, bag.fluid, bag.units, bag.donor, max(1, first - patient.now)))
        ctx.events += cautions


def _check_source(ctx: RulesContext, patient: Character, medic: Character, bag: Drip) -> list[Caution]:
    game = ctx.game
    if bag.fluid == "direct":
        donor = _check_donor(game, patient, bag)
        bag.blood_type = _known_type(ctx, donor)
        warning = ctx.knows_figures(donor) and ctx.rules.check_donor(donor, bag.units * DONATED)
        return ([Caution(donor.id, warning)] if warning else []) + _check_type(ctx, patient, bag)
    if bag.donor:
        raise Refusal("A donor gives blood only with fluid:direct. Choose that, or leave donor out.")
    if bag.fluid != "blood":
        bag.blood_type = None
    elif patient.body.kind != "human":
        raise Refusal(f"Stored blood is human. {patient.name} takes saline, plasma, or blood from a like donor.")
    elif supplies.counted(game, patient, medic):
        bag.blood_type = bag.blood_type or stocked_type(ctx, patient, medic, bag.units)
        if not bag.blood_type:
            raise supplies.OutOfStock(
                f"The supplies do not hold {bag.units} × whole blood of a type that suits {patient.name}. "
                "Ask for fewer units, use fluid:direct, or have the referee use /supplies add.",
                "blood",
            )
    cautions = _check_type(ctx, patient, bag) if bag.fluid == "blood" else []
    supplies.require(game, patient, medic, Supply(supplies.key(bag.fluid, bag.blood_type), bag.units))
    return cautions


def _check_donor(game: Game, patient: Character, bag: Drip) -> Character:
    if not bag.donor:
        raise Refusal("A direct transfusion needs a donor. Name one with the donor option.")
    donor = game.character(bag.donor)
    if donor is patient:
        raise Refusal(f"{patient.name} cannot be their own donor. Name someone else.")
    if donor.health.death or donor.frozen:
        raise Refusal(
            f"{donor.name} is {'dead' if donor.health.death else 'frozen'} and cannot give blood. Name someone else."
        )
    if donor.body is not patient.body:
        raise Refusal(f"Blood passes only between like bodies, so {donor.name} cannot give {patient.name} any.")
    if patient.frozen:
        raise Refusal(f"{patient.name} is frozen, so a donor would be tied to them for ever. Unfreeze them first.")
    if any(other is not patient for other in game.drawing_from(donor)):
        raise Refusal(f"{donor.name} is already giving blood on another line. Wait, or name someone else.")
    return donor


def _check_type(ctx: RulesContext, patient: Character, bag: Drip) -> list[Caution]:
    given = bag.blood_type
    own = _known_type(ctx, patient)
    if not given or not own:
        whose = "The patient's blood type" if given else "The type of this blood"
        return [Caution(patient.id, f"{whose} is not known, so the match is unchecked.")]
    if not suits(given, own):
        fits = ", ".join(kind for kind in BLOOD_TYPES if suits(kind, own))
        what = "That donor's" if bag.donor else given
        raise Refusal(f"{what} blood is the wrong type for {patient.name}, who is {own} and takes {fits}.")
    return []


def stop(ctx: RulesContext, patient: Character) -> None:
    if not patient.health.drip:
        raise Refusal(f"{patient.name} has no drip to stop.")
    if placing := ctx.rules.placing(patient):
        treating.block_retry(patient, placing, placing.due)
    end_drip(ctx, patient, EndReason("it was stopped"))


def _room_needed(rules: RuleSet, c: Character, fluid: Fluid) -> int:
    fatal = c.health.lost + blood.due_by(c.bleed_rates, c.now) >= rules.fatal_loss(c)
    return 1 if fatal or rules.deadline_in(c) else rules.strength[fluid]


def _verdict(rules: RuleSet, c: Character, fluid: Fluid) -> Literal["run", "wait", "end"]:
    room = rules.room(c, fluid)
    if not c.bleeding:
        return "run" if room else "end"
    return "run" if room >= _room_needed(rules, c, fluid) else "wait"


def held(rules: RuleSet, c: Character) -> bool:
    """Whether a unit is due, and waits until all of it would count."""
    drip = c.health.drip
    return bool(drip and drip.due is not None and drip.due <= c.now and _verdict(rules, c, drip.fluid) == "wait")


def due(rules: RuleSet, c: Character) -> int | None:
    """When the drip next needs a look. One that is waiting needs none until enough blood is lost to make its room."""
    if not c.health.drip or c.health.drip.due is None:
        return None
    if not held(rules, c):
        return c.health.drip.due
    return blood.when_lost(
        c.bleed_rates, _room_needed(rules, c, c.health.drip.fluid) - rules.room(c, c.health.drip.fluid)
    )


def deliver(ctx: RulesContext, c: Character) -> None:
    rules = ctx.rules
    drip = c.health.drip
    if not drip or drip.due is None or drip.due > c.now:
        return
    verdict = _verdict(rules, c, drip.fluid)
    if verdict == "end":
        end_drip(ctx, c, EndReason("it can restore no more"))
    if verdict != "run":
        return
    donor = ctx.game.character(drip.donor) if drip.donor else None
    if donor:
        if not can_give(rules, donor, 1):
            end_drip(ctx, c, EndReason("the donor can give no more", donor.id))
            return
        blood.lose(ctx, donor, DONATED)
    missing = c.missing
    lost = c.health.lost
    rules.infuse(c, drip.fluid)
    ctx.events.append(UnitRanIn(c.id, drip.fluid, missing - c.missing, lost - c.health.lost))
    drip.units -= 1
    del drip.sources[:1]
    drip.due = c.now + rules.drip_period
    if not drip.units:
        end_drip(ctx, c, EndReason("the last unit is in"))
    settle(ctx, c)
    if donor:
        settle(ctx, donor)
