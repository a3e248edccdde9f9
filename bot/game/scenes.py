"""What an action did, as one audience sees it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.sight import Chart, Outline, Patient, Sight
from bot.game.table import Table
from bot.rules import status
from bot.rules.drips import FLUID_NAMES
from bot.rules.events import Event, Hit
from bot.rules.ruleset import Effect, Need, RuleSet
from bot.rules.state import Character

MOST_OFFERS = 5


class Offer(NamedTuple):
    """A treatment to put on a button."""

    patient: str
    kind: str
    label: str


@dataclass(frozen=True, slots=True)
class Stage:
    """What every view needs to know of the game."""

    game_id: str
    rules: RuleSet
    elapsed: int
    names: dict[str, str]


@dataclass(frozen=True, slots=True)
class Change:
    patient: Patient
    crossed: bool  # their effects, or their plain words, are not what they were
    bled: int = 0
    gained: tuple[Effect, ...] = ()
    lifted: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Scene:
    stage: Stage
    advanced: int
    next_round_at: int | None
    events: list[Event]
    changes: list[Change]  # most urgent first
    offers: list[Offer]
    pings: list[str]
    calls_referee: bool
    footer: str


def stage_of(t: Table, sight: Sight) -> Stage:
    return Stage(t.record.id, t.rules, t.game.elapsed, sight.names())


def offer_for(patient: str, need: Need) -> Offer | None:
    if need.fluid:
        return Offer(patient, need.fluid, f"{FLUID_NAMES[need.fluid].capitalize()} drip")
    return Offer(patient, need.procedure.kind, need.procedure.label) if need.procedure else None


def offers_for(sight: Sight, patient: Patient, *, urgent_only: bool) -> list[Offer]:
    c = sight.get(patient.id)
    if not c or patient.dead or not patient.hurt:
        return []
    if isinstance(patient, Outline):
        return [Offer(c.id, "firstaid", "First aid")] if patient.urgent or not urgent_only else []
    needs = [need for need in sight.rules.needs(sight.game, c) if need.urgent or not urgent_only]
    return list(dict.fromkeys(filter(None, (offer_for(c.id, need) for need in needs))))


def first_offers(sight: Sight, patients: list[Patient], *, urgent_only: bool) -> list[Offer]:
    """The first thing that each patient needs, for players' characters before NPCs."""
    found: list[Offer] = []
    for patient in sorted(patients, key=lambda patient: patient.npc):
        if len(found) < MOST_OFFERS:
            found += offers_for(sight, patient, urgent_only=urgent_only)[:1]
    return found


def _change(t: Table, patient: Patient, was: Character | None) -> Change:
    if isinstance(patient, Outline):
        return Change(patient, patient.words != (status.plain_words(t.before, t.rules, was) if was else []))
    old = status.effects(t.before, t.rules, was) if was else []
    if old == patient.effects:
        return Change(patient, False, t.play.bled[patient.id])
    known, slots = {effect[:2] for effect in old}, {effect.slot for effect in patient.effects}
    gained = tuple(effect for effect in patient.effects if effect[:2] not in known)
    lifted = () if patient.dead else tuple(effect for effect in old if effect.slot not in slots)
    return Change(patient, bool(gained or lifted), t.play.bled[patient.id], gained, lifted)


def _newsworthy(change: Change, mentioned: bool, report: bool) -> bool:
    patient = change.patient
    if change.crossed or change.bled or (mentioned and (patient.hurt or report)):
        return True
    return report and (patient.urgent or (isinstance(patient, Chart) and bool(patient.treatments or patient.bag)))


def scene_of(t: Table, sight: Sight) -> Scene:
    was = {c.id: c for c in t.before.characters}
    cast = was | {c.id: c for c in t.game.characters}
    events = [seen for event in t.play.events if (seen := sight.event(event, cast))]
    advanced = t.game.elapsed - t.before.elapsed
    mentioned = {event.who for event in events}
    touched = [c for c in sight.characters if c.id in mentioned or c != was.get(c.id)]
    found = [_change(t, patient, was.get(patient.id)) for patient in sight.by_urgency(touched)]
    found = [change for change in found if _newsworthy(change, change.patient.id in mentioned, advanced > 0)]

    patients = [change.patient for change in found]
    hit = any(isinstance(event, Hit) for event in t.play.events)
    if len(patients) == 1:
        offers = offers_for(sight, patients[0], urgent_only=not hit)[:3]
    else:
        offers = first_offers(sight, patients, urgent_only=not hit)
    pinged = advanced > 0 and t.game.settings.pings
    return Scene(
        stage=Stage(t.record.id, t.rules, t.game.elapsed, {c.id: c.name for c in cast.values() if sight.knows(c)}),
        advanced=advanced,
        next_round_at=t.clock.due_ms // 1000 if t.clock else None,
        events=events,
        changes=found,
        offers=offers,
        pings=[change.patient.id for change in found if pinged and change.crossed and not change.patient.npc],
        calls_referee=t.calls_referee,
        footer=t.footer,
    )
