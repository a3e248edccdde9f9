"""Everything that could be done for a patient, in one form for the search, the buttons and medics on duty."""

from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.dice.expressions import Check, Faces
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Procedure, Target
from bot.rules.model.state import Character, Drip
from bot.rules.model.types import Fluid, Location
from bot.rules.treatment import drips, supplies, treating

ABANDON = "abandon"
LINE = "line"
STOCKED_FLUIDS: tuple[Fluid, ...] = ("blood", "plasma", "saline")  # the most use first
_NO_ROLL = (Faces("success", 1, 1.0),)


class Move(NamedTuple):
    kind: str  # a procedure's, or ABANDON
    location: Location | None = None
    wound: int | None = None
    fluid: Fluid | None = None
    donor: str | None = None
    improvised: bool = False

    @property
    def target(self) -> Target:
        return Target(self.location, self.wound)


class Attempt(NamedTuple):
    """A move that one medic can begin now."""

    move: Move
    medic: str
    check: Check | None = None
    rounds: int = 0  # for which a plain success keeps the medic busy
    units: int = 0
    supplies: int = 0  # items used up
    cannot_fail: bool = False
    free: bool = False  # it takes no time, and nothing that another move might need

    @property
    def grades(self) -> tuple[Faces, ...]:
        return self.check.grades() if self.check else _NO_ROLL


def label(ctx: RulesContext, move: Move) -> str:
    if move.fluid:
        return f"{drips.FLUID_NAMES[move.fluid].capitalize()} drip"
    return "Abandon" if move.kind == ABANDON else ctx.rules.procedures[move.kind].label


def needs_decision(ctx: RulesContext, move: Move) -> bool:
    """Whether a medic on duty must leave it to the players."""
    return move.donor is not None or (move.kind != ABANDON and ctx.rules.procedures[move.kind].needs_decision)


def treatments(ctx: RulesContext, patient: Character) -> list[Move]:
    """What the rule set's procedures can be aimed at, drips aside."""
    return [
        Move(kind, *target)
        for kind, procedure in ctx.rules.procedures.items()
        if kind != LINE and procedure.on_the_dead == bool(patient.health.death)
        for target in procedure.targets(ctx, patient)
    ]


def fluids(patient: Character, donors: list[str]) -> list[Move]:
    if patient.health.death or not (patient.health.lost or patient.bleed_rates):
        return []
    stocked = [Move(LINE, fluid=fluid) for fluid in STOCKED_FLUIDS]
    direct = [Move(LINE, fluid="direct", donor=donor) for donor in donors]
    running = patient.health.drip and patient.health.drip.fluid
    return [move for move in stocked + direct if move.fluid != running]


def units_that_count(ctx: RulesContext, patient: Character, fluid: Fluid, *, part_units: bool) -> int:
    room = ctx.rules.room(patient, fluid)
    strength = ctx.rules.strength[fluid]
    return max(1, -(-room // strength) if part_units else room // strength)


def _units_at_hand(ctx: RulesContext, move: Move, medic: Character, patient: Character, wanted: int) -> int:
    """At least 1, so that the bag's own refusal says what is lacking."""
    assert move.fluid
    wanted = min(wanted, limits.BATCH)
    if move.donor:
        donor = ctx.game.character(move.donor)
        return next((units for units in range(wanted, 1, -1) if drips.can_give(ctx.rules, donor, units)), 1)
    if not supplies.counted(ctx.game, patient, medic):
        return wanted
    items = [supplies.key("blood", kind) for kind in drips.suitable(patient)] if move.fluid == "blood" else [move.fluid]
    return max(1, min(wanted, max(supplies.at_hand(ctx.game, patient, medic, item) for item in items)))


def aim(ctx: RulesContext, move: Move, patient: Character) -> Procedure:
    return treating.aim(ctx, move.kind, patient, move.target, improvise=move.improvised)


def attempt(ctx: RulesContext, move: Move, procedure: Procedure, medic: Character, units: int = 1) -> Attempt:
    """Refuses whatever would refuse the move itself. It changes nothing."""
    patient = procedure.patient
    rounds = 0 if ctx.game.settings.instant_treatment else procedure.rounds
    if not move.fluid:
        check = treating.prepare(ctx, procedure, medic)
        used = procedure.supply.used if procedure.supply else 0
        scarce = used and supplies.counted(ctx.game, patient, medic)
        free = not (rounds or scarce or ctx.rules.house.treatments_per_round or procedure.needs_decision)
        return Attempt(move, medic.id, check, rounds, supplies=used, cannot_fail=procedure.cannot_fail, free=free)
    units = _units_at_hand(ctx, move, medic, patient, units)
    _, check, _ = drips.prepare(ctx, medic, patient, Drip(move.fluid, units, donor=move.donor))
    if patient.health.drip:  # a change of bag
        return Attempt(move, medic.id, None, 0, units, units)
    return Attempt(move, medic.id, check, rounds, units, units)


def attempts(
    ctx: RulesContext,
    move: Move,
    patient: Character,
    medics: list[Character],
    units: int = 1,
    lacking: set[str] | None = None,
) -> list[Attempt]:
    """One for each medic who can begin it. Those without its supplies improvise if they can, and `lacking` hears."""
    try:
        procedure = aim(ctx, move, patient)
    except Refusal:
        return []
    found = []
    for medic in medics:
        try:
            found.append(attempt(ctx, move, procedure, medic, units))
        except supplies.OutOfStock as shortage:
            if lacking is not None:
                lacking.add(shortage.item)
            if procedure.can_improvise:
                found += attempts(ctx, move._replace(improvised=True), patient, [medic])
        except Refusal:
            continue
    return found


def odds(attempt: Attempt) -> tuple[int, int]:
    """Sort key: the surer first, then the likelier to do especially well."""
    return (attempt.check.chance, attempt.check.target) if attempt.check and not attempt.cannot_fail else (100, 0)


def begin(
    ctx: RulesContext, move: Move, medic: Character, patient: Character, units: int = 1, roll: int | None = None
) -> None:
    if move.kind == ABANDON:
        treating.abandon(ctx, medic)
    elif move.fluid:
        drips.start(ctx, medic, patient, Drip(move.fluid, units, donor=move.donor), roll=roll)
    else:
        treating.treat(ctx, aim(ctx, move, patient), medic, roll=roll)
