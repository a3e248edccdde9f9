"""What players do about wounds."""

from typing import Literal, NamedTuple

from bot.game import groups
from bot.game.context import GameContext
from bot.rules.interface.procedure import Target
from bot.rules.model.state import Character, Drip
from bot.rules.model.types import Activity, BloodType, Fluid, Location
from bot.rules.referee import rulings
from bot.rules.treatment import drips, treating

ACTIVITIES: dict[Activity, str] = {"resting": "is resting.", "moving": "is on the move.", "heavy": "is working hard."}


class Attempt(NamedTuple):
    """The options that every treatment shares."""

    patient: str | None = None
    medic: str | None = None
    modifier: int = 0
    roll: int | None = None
    improvise: bool = False


def parties(ctx: GameContext, attempt: Attempt) -> tuple[Character, Character]:
    ctx.require_own_dice(attempt.roll)
    patient = None if attempt.patient is None else ctx.find(attempt.patient)
    medic = ctx.actor(attempt.medic, "medic", "make them the medic")
    return medic, patient or medic


def treat(
    ctx: GameContext, kind: str, attempt: Attempt, location: Location | None = None, wound: int | None = None
) -> None:
    treating.finder(ctx.rules, kind)  # a command of the other rule set hears that first
    medic, patient = parties(ctx, attempt)
    procedure = treating.aim(ctx.rules_ctx, kind, patient, Target(location, wound), improvise=attempt.improvise)
    treating.treat(ctx.rules_ctx, procedure, medic, attempt.modifier, attempt.roll)


def _stop_drip(ctx: GameContext, attempt: Attempt) -> None:
    """Stopping someone else's drip takes a medic who can act, and the table hears who it was."""
    patient = None if attempt.patient is None else ctx.find(attempt.patient)
    if attempt.medic is not None or not patient or not ctx.controls(patient):
        medic, patient = parties(ctx, attempt)
        treating.require_able(ctx.rules_ctx, medic)
        if not patient.npc:
            ctx.say("stops a drip.", medic, veiled="stops a drip.")
    drips.stop(ctx.rules_ctx, patient)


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
    medic, patient = parties(ctx, attempt)
    giver = None if donor is None else ctx.find(donor)
    if giver:
        ctx.require_donor(giver)
    bag = Drip(fluid, units, blood_type=blood_type, donor=giver.id if giver else None)
    drips.start(ctx.rules_ctx, medic, patient, bag, attempt.modifier, attempt.roll)


def abandon(ctx: GameContext, medic: str | None) -> None:
    treating.abandon(ctx.rules_ctx, ctx.actor(medic, "medic", "make them stop"))


def activity(ctx: GameContext, level: Activity, character: str | None) -> None:
    if "activity" in ctx.rules.instead:
        raise ctx.rules.lacks("activity")

    def set_activity(c: Character) -> None:
        counts = rulings.set_activity(ctx.rules_ctx, c, level)
        harmless = " Without painkillers, that does no further harm." if level != "resting" and not counts else ""
        ctx.say(ACTIVITIES[level] + harmless, c)

    groups.each(ctx, groups.actors(ctx, character, "character", "say what they do"), set_activity)
