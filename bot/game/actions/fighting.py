"""What players do about wounds."""

from typing import Literal, NamedTuple

from bot.errors import Refusal
from bot.game.audience.cards import likely_medic
from bot.game.audience.scenes import GameHeader, header_of
from bot.game.context import GameContext
from bot.rules import advice, care, drips, rulings
from bot.rules.advice import Need
from bot.rules.procedure import Target
from bot.rules.state import Character, Drip
from bot.rules.terms import Activity, BloodType, Fluid, Location

ACTIVITIES: dict[Activity, str] = {"resting": "is resting.", "moving": "is on the move.", "heavy": "is working hard."}


class Attempt(NamedTuple):
    """The options that every treatment shares."""

    patient: str | None = None
    medic: str | None = None
    modifier: int = 0
    roll: int | None = None
    improvise: bool = False


def _parties(ctx: GameContext, attempt: Attempt) -> tuple[Character, Character]:
    ctx.require_own_dice(attempt.roll)
    patient = None if attempt.patient is None else ctx.find(attempt.patient)
    medic = ctx.actor(attempt.medic, "medic", "make them the medic")
    return medic, patient or medic


def treat(
    ctx: GameContext, kind: str, attempt: Attempt, location: Location | None = None, wound: int | None = None
) -> None:
    care.finder(ctx.rules, kind)  # a command of the other rule set hears that first
    medic, patient = _parties(ctx, attempt)
    procedure = care.aim(ctx.play, kind, patient, Target(location, wound), improvise=attempt.improvise)
    care.treat(ctx.play, procedure, medic, attempt.modifier, attempt.roll)


def _stop_drip(ctx: GameContext, attempt: Attempt) -> None:
    """Stopping someone else's drip takes a medic who can act, and the table hears who it was."""
    patient = None if attempt.patient is None else ctx.find(attempt.patient)
    if attempt.medic is not None or not patient or not ctx.controls(patient):
        medic, patient = _parties(ctx, attempt)
        care.require_able(ctx.play, medic)
        if not patient.npc:
            ctx.say("stops a drip.", medic, veiled="stops a drip.")
    drips.stop(ctx.play, patient)


def drip(
    ctx: GameContext,
    attempt: Attempt,
    fluid: Fluid | Literal["stop"],
    units: int = 1,
    blood_type: BloodType | None = None,
    donor: str | None = None,
) -> None:
    if fluid == "stop":
        _stop_drip(ctx, attempt)
        return
    medic, patient = _parties(ctx, attempt)
    giver = None if donor is None else ctx.find(donor)
    if giver and not giver.donor and not ctx.controls(giver):
        raise Refusal(f"{giver.name} has not offered blood. Their player can, with /character edit donor:true.")
    bag = Drip(fluid, units, blood_type=blood_type, donor=giver.id if giver else None)
    drips.start(ctx.play, medic, patient, bag, attempt.modifier, attempt.roll)


def abandon(ctx: GameContext, medic: str | None) -> None:
    care.abandon(ctx.play, ctx.actor(medic, "medic", "make them stop"))


def activity(ctx: GameContext, level: Activity, character: str | None) -> None:
    if "activity" in ctx.rules.instead:
        raise ctx.rules.lacks("activity")
    c = ctx.actor(character, "character", "say what they do")
    counts = rulings.set_activity(ctx.play, c, level)
    harmless = " Without painkillers, that does no further harm." if level != "resting" and not counts else ""
    ctx.say(ACTIVITIES[level] + harmless, c)


def _need(ctx: GameContext, patient: Character, kind: str) -> Need:
    """What a treatment button means now, which may not be what it meant when it was sent."""
    if fluid := next((fluid for fluid in drips.FLUID_NAMES if fluid == kind), None):
        if patient.drip:
            raise Refusal(f"{patient.name} is already on a drip. To change the bag, use /ivdrip.")
        care.aim(ctx.play, "line", patient)
        return Need("", True, fluid=fluid)
    listed = (need for need in ctx.rules.needs(ctx.play, patient) if need.kind == kind)
    return next(listed, None) or Need("", False, care.aim(ctx.play, kind, patient))


def treat_by_button(ctx: GameContext, patient_id: str, kind: str, medic_id: str | None = None) -> None:
    patient = ctx.pressed(patient_id)
    medic = ctx.pressed(medic_id) if medic_id else ctx.actor(None, "medic", "")
    ctx.require_control(medic, "make them the medic")
    need = _need(ctx, patient, kind)
    if need.fluid:
        drips.start(ctx.play, medic, patient, advice.bag_for(ctx.game, ctx.rules, patient, need.fluid))
    elif need.procedure:
        care.treat(ctx.play, need.procedure, medic)


def medics_for(ctx: GameContext, patient_id: str, kind: str) -> tuple[GameHeader, list[tuple[str, int | None]]] | None:
    """For a referee, who could give a button's treatment, and their odds. None for a player, who has a default."""
    if not ctx.referee:
        return None
    patient = ctx.pressed(patient_id)
    need = _need(ctx, patient, kind)
    offers = [
        offer for c in ctx.game.characters if (offer := advice.best_medic(ctx.game, ctx.rules, patient, need, [c]))
    ]
    if not offers:
        raise Refusal(f"Nobody is free and fit to do that for {patient.name} now. /triage shows what else would help.")
    offers = [offer for offer in offers if patient.npc or likely_medic(offer.medic)] or offers
    offers.sort(key=lambda offer: (offer.medic.npc != patient.npc, -(offer.chance or 0)))
    return header_of(ctx, ctx.sight()), [(offer.medic.id, offer.chance) for offer in offers]
