"""What would help a patient, and who is best placed to give it."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.rules import care, drips, supplies
from bot.rules.conditions import Deadline
from bot.rules.dice import all_ones
from bot.rules.play import Play
from bot.rules.procedure import Procedure, Target
from bot.rules.ruleset import Aim, RuleSet
from bot.rules.state import Character, Drip, Game
from bot.rules.terms import Fluid, Location, named

MOST_UNITS = 4  # in a drip that nobody chose the size of


@dataclass(frozen=True, slots=True)
class Need:
    """Something that would help: a procedure, a drip, or with neither, only advice."""

    text: str
    urgent: bool
    procedure: Procedure | None = None
    fluid: Fluid | None = None

    @property
    def kind(self) -> str | None:
        return self.fluid or (self.procedure.kind if self.procedure else None)


def procedure_need(aim: Aim, play: Play, c: Character, location: Location | None, *, urgent: bool) -> list[Need]:
    """A need for this procedure, if it could help."""
    try:
        procedure = aim(play, c, Target(location))
    except Refusal:
        return []
    location = procedure.target.location
    text = procedure.label + (f" ({c.body.name(location)})" if location else "")
    if procedure.supply and not supplies.at_hand(play.game, c, c, procedure.supply.item):
        return [Need(f"{text}, but there is no {named(procedure.supply.item)} in stock", urgent)] if urgent else []
    return [Need(text, urgent, procedure)]


def _stock(game: Game, c: Character, fluid: Fluid) -> int:
    return supplies.at_hand(game, c, c, supplies.key(fluid, drips.stocked_type(game, c, c, 1)))


def fluid_need(play: Play, c: Character, useful: list[Fluid]) -> list[Need]:
    """A need for the first of these fluids that is in stock."""
    if c.drip:
        return []
    if fluid := next((fluid for fluid in useful if _stock(play.game, c, fluid)), None):
        return [Need(f"a drip of {drips.FLUID_NAMES[fluid]}", True, fluid=fluid)]
    return [Need("blood from a donor (/ivdrip fluid:direct), as no useful fluid is in stock", True)]


def bag_for(game: Game, rules: RuleSet, c: Character, fluid: Fluid) -> Drip:
    wanted = -(-rules.room(c, fluid) // rules.strength[fluid])
    return Drip(fluid, max(1, min(wanted, _stock(game, c, fluid), MOST_UNITS)))


@dataclass(frozen=True, slots=True)
class Prospect:
    medic: Character
    chance: int | None  # of success, in per cent; None when there is no roll
    lands_in: int  # rounds until it first helps
    busy_for: int


def best_medic(game: Game, rules: RuleSet, patient: Character, need: Need, medics: list[Character]) -> Prospect | None:
    """Whoever could begin now with the best odds, by the very roll that they would make."""
    play = Play(game, rules, all_ones)
    procedure = rules.procedures["line"](play, patient) if need.fluid else need.procedure
    if not procedure:
        return None
    offers = []
    lands_in = busy_for = 0 if game.settings.instant_treatment else procedure.rounds
    if procedure.kind == "medicine" and procedure.target.location and patient.parts[procedure.target.location].flow:
        lands_in = 0
    for medic in medics:
        try:
            check = care.prepare(play, procedure, medic)
        except Refusal:
            continue
        chance = None if not check else 100 if procedure.cannot_fail else check.chance
        offers.append(Prospect(medic, chance, lands_in + (rules.drip_period if need.fluid else 0), busy_for))
    return max(offers, key=lambda offer: (offer.chance or 0, offer.medic is not patient), default=None)


def too_late(patient: Character, need: Need, lands_in: int, dies_in: int | None) -> bool:
    """Treatments land before a boundary's bleeding and deadlines. In surgery, only the deadlines keep running."""
    if need.procedure and need.procedure.surgical:
        dies_in = min((deadline.due - patient.now for deadline in patient.all_of(Deadline)), default=None)
    return dies_in is not None and lands_in > dies_in
