"""Hits, and what players do about them."""

from typing import Literal, NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.game import names
from bot.game.boards import likely_medic
from bot.game.scenes import Stage, stage_of
from bot.game.table import Table
from bot.rules import advice, care, dice, drips, hits, rulings
from bot.rules.ruleset import Need
from bot.rules.state import Activity, BloodType, Character, DamageType, Drip, Fluid, Location

ACTIVITIES: dict[Activity, str] = {"resting": "is resting.", "moving": "is on the move.", "heavy": "is working hard."}


class Attempt(NamedTuple):
    """The options that every treatment shares."""

    patient: str | None = None
    medic: str | None = None
    modifier: int = 0
    roll: int | None = None


def damage(
    t: Table,
    character: str,
    amount: str,
    location: Location | None = None,
    kind: DamageType = "impaling",
    burst: int = 1,
    also: str = "",
    ignore_armor: bool = False,
    note: str = "",
) -> None:
    others = names.split(also, t.sight().characters) if also else []
    if len(others) >= limits.BATCH:
        raise Refusal(f"One command wounds at most {limits.BATCH} victims. Use a second for the rest.")
    victims = [t.find(name) for name in [character, *others]]
    for index, c in enumerate(victims):
        if any(c is earlier for earlier in victims[:index]):
            raise Refusal(f"{c.name} is named twice. For several hits on one victim, use the hits option.")
        if not (c.npc and t.game.settings.player_damage):
            t.require_control(c, "wound them")
    limits.within("hits", burst, 1, limits.BATCH)
    points, note = dice.parse(amount), names.note(note)
    for c in victims:
        for _ in range(burst):
            hits.hit(t.play, c, points, location, kind, ignore_armor=ignore_armor, note=note)


def _parties(t: Table, attempt: Attempt) -> tuple[Character, Character]:
    if attempt.roll is not None and not t.game.settings.player_rolls:
        t.require_referee(
            "enter a roll in this game, unless they turn on player_rolls. Leave roll out, and the bot rolls"
        )
    patient = None if attempt.patient is None else t.find(attempt.patient)
    medic = t.actor(attempt.medic, "medic", "make them the medic")
    return medic, patient or medic


def treat(t: Table, kind: str, attempt: Attempt, location: Location | None = None, wound: int | None = None) -> None:
    care.finder(t.rules, kind)  # a command of the other rule set hears that first
    medic, patient = _parties(t, attempt)
    care.treat(t.play, care.aim(t.play, kind, patient, location, wound), medic, attempt.modifier, attempt.roll)


def _stop_drip(t: Table, attempt: Attempt) -> None:
    """Stopping someone else's drip takes a medic who can act, and the table hears who it was."""
    patient = None if attempt.patient is None else t.find(attempt.patient)
    if attempt.medic is not None or not patient or not t.controls(patient):
        medic, patient = _parties(t, attempt)
        care.require_able(t.play, medic)
        if not patient.npc:
            t.say("stops a drip.", medic, veiled="stops a drip.")
    drips.stop(t.play, patient)


def drip(
    t: Table,
    attempt: Attempt,
    fluid: Fluid | Literal["stop"],
    units: int = 1,
    blood_type: BloodType | None = None,
    donor: str | None = None,
) -> None:
    if fluid == "stop":
        _stop_drip(t, attempt)
        return
    medic, patient = _parties(t, attempt)
    giver = None if donor is None else t.find(donor)
    if giver and not giver.donor and not t.controls(giver):
        raise Refusal(f"{giver.name} has not offered blood. Their player can, with /character edit donor:true.")
    bag = Drip(fluid, units, blood_type=blood_type, donor=giver.id if giver else None)
    drips.start(t.play, medic, patient, bag, attempt.modifier, attempt.roll)


def abandon(t: Table, medic: str | None) -> None:
    care.abandon(t.play, t.actor(medic, "medic", "make them stop"))


def activity(t: Table, level: Activity, character: str | None) -> None:
    if "activity" in t.rules.instead:
        raise care.not_here(t.rules, "activity")
    c = t.actor(character, "character", "say what they do")
    rulings.set_activity(t.play, c, level)
    harmless = " Without painkillers, that does no further harm." if level != "resting" and not c.dosed_until else ""
    t.say(ACTIVITIES[level] + harmless, c)


def _need(t: Table, patient: Character, kind: str) -> Need:
    """What a treatment button means now, which may not be what it meant when it was sent."""
    if fluid := next((fluid for fluid in drips.FLUID_NAMES if fluid == kind), None):
        if patient.drip:
            raise Refusal(f"{patient.name} is already on a drip. To change the bag, use /ivdrip.")
        care.aim(t.play, "line", patient)
        return Need("", True, fluid=fluid)
    listed = (need for need in t.rules.needs(t.game, patient) if need.kind == kind)
    return next(listed, None) or Need("", False, care.aim(t.play, kind, patient))


def treat_by_button(t: Table, patient_id: str, kind: str, medic_id: str | None = None) -> None:
    patient = t.pressed(patient_id)
    medic = t.pressed(medic_id) if medic_id else t.actor(None, "medic", "")
    t.require_control(medic, "make them the medic")
    need = _need(t, patient, kind)
    if need.fluid:
        drips.start(t.play, medic, patient, advice.bag_for(t.game, t.rules, patient, need.fluid))
    elif need.procedure:
        care.treat(t.play, need.procedure, medic)


def medics_for(t: Table, patient_id: str, kind: str) -> tuple[Stage, list[tuple[str, int | None]]] | None:
    """For a referee, who could give a button's treatment, and their odds. None for a player, who has a default."""
    if not t.referee:
        return None
    patient = t.pressed(patient_id)
    need = _need(t, patient, kind)
    offers = [offer for c in t.game.characters if (offer := advice.best_medic(t.game, t.rules, patient, need, [c]))]
    if not offers:
        raise Refusal(f"Nobody is free and fit to do that for {patient.name} now. /triage shows what else would help.")
    offers = [offer for offer in offers if patient.npc or likely_medic(offer.medic)] or offers
    offers.sort(key=lambda offer: (offer.medic.npc != patient.npc, -(offer.chance or 0)))
    return stage_of(t, t.sight()), [(offer.medic.id, offer.chance) for offer in offers]
