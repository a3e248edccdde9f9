"""A step of the plan, in one form for the search, the buttons and medics on duty; and the advice that holds it."""

from typing import Literal, NamedTuple

import msgspec

from bot import limits
from bot.rules.dice.expressions import Check
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Procedure, Target
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.state import Character, Drip
from bot.rules.model.types import Fluid, Location
from bot.rules.treatment import drips, supplies, treating

ABANDON = "abandon"
STOCKED_FLUIDS: tuple[Fluid, ...] = ("blood", "plasma", "saline")  # the most use first
_MOST_TARGETS = 8  # of one kind of treatment on one patient


class Step(NamedTuple):
    """A treatment for a patient. The medic, the odds and the time are filled in once it is given to someone."""

    patient: str
    kind: str  # a procedure's, or ABANDON
    location: Location | None = None
    wound: int | None = None
    fluid: Fluid | None = None
    units: int = 0
    donor: str | None = None
    medic: str = ""
    improvised: bool = False
    chance: int | None = None  # that the roll succeeds, in per cent; None when there is no roll to fail
    rounds: int = 0  # for which a plain success keeps the medic busy
    label: str = ""  # plain text, which may be a user's

    @property
    def aimed(self) -> tuple[str, Location | None, int | None]:
        """What a failure bars its medic from trying again."""
        return self.kind, self.location, self.wound


class Lack(NamedTuple):
    """Something other than a treatment that would make the difference."""

    kind: Literal["item", "carried", "hospital", "donor", "medic", "staunch", "last_resort", "referee"]
    what: str = ""  # the item; the treatment that nobody can give; the rule set's last resort; or conditions' names


class Wait(NamedTuple):
    """A patient's next step, which cannot begin yet."""

    step: Step
    rounds: int
    behind: str | None  # the patient whom its medic sees to first


class Advice(msgspec.Struct, array_like=True):
    """One patient's part of the plan."""

    patient: str
    urgent: bool = False
    step: Step | None = None
    rescue: bool = False  # the step bears on their life
    instead: Step | None = None  # the other side of a choice about a limb
    others: list[Step] = []  # would help too, and are no part of the plan
    wait: Wait | None = None
    life: float | None = None  # the chance of living under the plan, for a patient with a countdown
    hopeless: bool = False  # no faces of the dice would do
    lacks: list[Lack] = []
    kept: str = ""  # an item in stock that the step does without
    kept_for: str | None = None  # the patient who needs it more, or None for a better medic's try


def label(rules: RuleSet, step: Step) -> str:
    if step.fluid:
        return f"{drips.FLUID_NAMES[step.fluid].capitalize()} drip"
    return "Abandon" if step.kind == ABANDON else step.label or rules.procedures[step.kind].label


def needs_decision(rules: RuleSet, step: Step) -> bool:
    """Whether a medic on duty must leave it to the players."""
    return step.donor is not None or (step.kind != ABANDON and rules.procedures[step.kind].needs_decision)


def only_the_referee(rules: RuleSet, c: Character) -> Lack | None:
    """The dangers that no treatment ends."""
    held = [(rules.condition_rules[type(each)], each) for each in c.health.conditions]
    names = [rule.look(each) or "it" for rule, each in held if rule.disarmed(each)]
    return Lack("referee", ", ".join(names)) if names else None


def live_places(rules: RuleSet, c: Character) -> list[Location | None]:
    """The locations that bear on whether a patient lives, with None for the patient as a whole."""
    places = [rules.condition_rules[type(each)].location(each) for each in c.health.conditions]
    return [None, *places, *(location for location, part in c.health.parts.items() if part.bleed_rate)]


def treatments(ctx: RulesContext, c: Character) -> list[Step]:
    """What the rule set's procedures can be aimed at, drips aside. Of each kind, the most urgent comes first."""
    return [
        Step(c.id, kind, *target)
        for kind, procedure in ctx.rules.procedures.items()
        if procedure is not ctx.rules.line and procedure.on_the_dead == bool(c.health.death)
        for target in procedure.targets(ctx, c)[:_MOST_TARGETS]
    ]


def bags(ctx: RulesContext, c: Character, medic: Character, donors: list[Character], most: int) -> list[Step]:
    """A drip of each fluid that could work, with as many units as are at hand and would count, up to `most`."""
    rules = ctx.rules
    if c.health.death or not (c.health.lost or c.bleed_rates):
        return []
    sources: list[tuple[Fluid, Character | None]] = [(fluid, None) for fluid in STOCKED_FLUIDS]
    found = []
    for fluid, donor in [*sources, *(("direct", donor) for donor in donors)]:
        units = most if c.bleed_rates else min(most, rules.room(c, fluid) // rules.strength[fluid])
        units = max(units, 1 if rules.deadline_in(c) and rules.room(c, fluid) else 0)
        step = Step(c.id, rules.line.kind, fluid=fluid, donor=donor.id if donor else None)
        if donor:
            units = next((count for count in range(units, 0, -1) if drips.can_give(rules, donor, count)), 0)
        else:  # with none in stock it is listed all the same, so that the lack can be named
            units = min(units, supplies.at_hand(ctx.game, c, medic, item_of(ctx, step, c, medic)) or limits.BATCH)
        if units and (fluid != "blood" or c.body.kind == "human"):
            found.append(step._replace(units=units))
    return found


def item_of(ctx: RulesContext, bag: Step, c: Character, medic: Character) -> str:
    """The stock that a drip draws on."""
    assert bag.fluid
    if bag.fluid != "blood":
        return bag.fluid
    items = [supplies.key("blood", kind) for kind in reversed(drips.suitable(c))]
    return max(items, key=lambda item: supplies.at_hand(ctx.game, c, medic, item))


def aim(ctx: RulesContext, step: Step, patient: Character) -> Procedure:
    return treating.aim(ctx, step.kind, patient, Target(step.location, step.wound), improvise=step.improvised)


def _bag(step: Step) -> Drip:
    assert step.fluid
    return Drip(step.fluid, step.units, donor=step.donor)


def _chance(procedure: Procedure, medic: Character, check: Check | None) -> int | None:
    if not procedure.extent_die:
        return check.chance if check and not procedure.cannot_fail else None
    total = 0
    for extent in range(1, procedure.extent_die + 1):
        procedure.extent = extent
        total += rolled.chance if (rolled := procedure.check(medic, 0)) else 0
    return round(total / procedure.extent_die)


def prepare(ctx: RulesContext, step: Step) -> tuple[Step, Check | None]:
    """Refuse whatever would refuse the step, or return it with its odds and time, and its roll. It changes nothing."""
    patient = ctx.game.character(step.patient)
    medic = ctx.game.character(step.medic)
    if step.fluid:
        procedure, check, _ = drips.prepare(ctx, medic, patient, _bag(step))
        if patient.health.drip:  # a change of bag
            return step._replace(chance=None, rounds=0), None
    else:
        procedure = aim(ctx, step, patient)
        check = treating.prepare(ctx, procedure, medic)
    rounds = 0 if ctx.game.settings.instant_treatment else procedure.rounds
    return step._replace(chance=_chance(procedure, medic, check), rounds=rounds, label=procedure.label), check


def begin(ctx: RulesContext, step: Step, roll: int | None = None) -> None:
    medic = ctx.game.character(step.medic)
    if step.kind == ABANDON:
        treating.abandon(ctx, medic)
    elif step.fluid:
        drips.start(ctx, medic, ctx.game.character(step.patient), _bag(step), roll=roll)
    else:
        treating.treat(ctx, aim(ctx, step, ctx.game.character(step.patient)), medic, roll=roll)
