"""What an action did, as one audience sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.game.audience.notices import Glimpsed, Told
from bot.game.audience.sight import FullPatient, Patient, Sight, VeiledPatient, is_secret
from bot.game.context import GameContext
from bot.rules import status
from bot.rules.advice import Need
from bot.rules.bodies import BodyPlan
from bot.rules.condition_rule import Effect
from bot.rules.dice import all_ones
from bot.rules.drips import FLUID_NAMES
from bot.rules.events import Hit
from bot.rules.play import Play
from bot.rules.ruleset import RuleSet
from bot.rules.state import Character
from bot.rules.terms import Location

MOST_OFFERS = 5


class Offer(NamedTuple):
    """A treatment to put on a button."""

    patient: str
    kind: str
    label: str


@dataclass(frozen=True, slots=True)
class GameHeader:
    """What every view needs to know of the game."""

    game_id: str
    rules: RuleSet
    elapsed: int
    names: dict[str, str]
    bodies: dict[str, BodyPlan]

    def place(self, character_id: str, location: Location) -> str:
        return self.bodies[character_id].name(location)


@dataclass(frozen=True, slots=True)
class Change:
    patient: Patient
    crossed: bool  # their effects, or their plain words, are not what they were
    bled: int = 0
    gained: tuple[Effect, ...] = ()
    lifted: tuple[Effect, ...] = ()
    better: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    header: GameHeader
    advanced: int
    next_round_at: int | None
    events: list[Told]
    changes: list[Change]  # most urgent first
    offers: list[Offer]
    pings: list[str]
    calls_referee: bool
    footer: str


def header_of(ctx: GameContext, sight: Sight, cast: Iterable[Character] | None = None) -> GameHeader:
    known = [c for c in cast or ctx.game.characters if sight.knows(c)]
    names = {c.id: c.name for c in known}
    return GameHeader(ctx.record.id, ctx.rules, ctx.game.elapsed, names, {c.id: c.body for c in known})


def offer_for(patient: str, need: Need) -> Offer | None:
    if need.fluid:
        return Offer(patient, need.fluid, f"{FLUID_NAMES[need.fluid].capitalize()} drip")
    return Offer(patient, need.procedure.kind, need.procedure.label) if need.procedure else None


def offers_for(sight: Sight, patient: Patient, *, urgent_only: bool) -> list[Offer]:
    c = sight.character(patient.id)
    if patient.dead or not patient.hurt:
        return []
    needs = [
        need for need in sight.rules.needs(Play(sight.game, sight.rules, all_ones), c) if need.urgent or not urgent_only
    ]
    offers = list(dict.fromkeys(filter(None, (offer_for(c.id, need) for need in needs))))
    # What else a veiled NPC needs, and in what order, would tell more than their plain words do.
    return [offer for offer in offers if offer.kind == "firstaid"] if isinstance(patient, VeiledPatient) else offers


def first_offers(sight: Sight, patients: list[Patient], *, urgent_only: bool) -> list[Offer]:
    """The first thing that each patient needs, then the next. Secret NPCs, likely enemies, get what is left: nothing
    while anyone else needs help."""
    for secret in (False, True):
        group = [p for p in sorted(patients, key=lambda p: p.npc) if is_secret(sight.character(p.id)) == secret]
        lists = (offers for p in group if (offers := offers_for(sight, p, urgent_only=urgent_only)))
        if chosen := list(islice(lists, MOST_OFFERS)):
            return [offers[n] for n in range(1 if secret else 3) for offers in chosen if n < len(offers)][:MOST_OFFERS]
    return []


def _harm(c: Character) -> int:
    return c.missing + sum(part.damage for part in c.parts.values())


def _change(ctx: GameContext, patient: Patient, was: Character | None) -> Change:
    if isinstance(patient, VeiledPatient):
        return Change(patient, patient.words != (status.plain_words(ctx.before, ctx.rules, was) if was else []))
    old = status.effects(ctx.before, ctx.rules, was) if was else []
    if old == patient.effects:
        return Change(patient, False, ctx.play.bled[patient.id])
    known = {effect[:2] for effect in old}
    slots = {effect.slot for effect in patient.effects}
    gained = tuple(effect for effect in patient.effects if effect[:2] not in known)
    lifted = () if patient.dead else tuple(effect for effect in old if effect.slot not in slots)
    better = was is not None and _harm(ctx.game.character(patient.id)) < _harm(was)
    return Change(patient, bool(gained or lifted), ctx.play.bled[patient.id], gained, lifted, better)


def _newsworthy(change: Change, mentioned: bool, report: bool) -> bool:
    patient = change.patient
    if change.crossed or change.bled or (mentioned and (patient.hurt or report)):
        return True
    return report and (patient.urgent or (isinstance(patient, FullPatient) and bool(patient.treatments or patient.bag)))


def scene_of(ctx: GameContext, sight: Sight) -> Scene:
    was = {c.id: c for c in ctx.before.characters}
    cast = was | {c.id: c for c in ctx.game.characters}
    events = [seen for event in ctx.events if (seen := sight.event(event, cast))]
    advanced = ctx.game.elapsed - ctx.before.elapsed
    mentioned = {event.who for event in events}
    touched = [c for c in sight.characters if c.id in mentioned or c != was.get(c.id)]
    found = [_change(ctx, patient, was.get(patient.id)) for patient in sight.by_urgency(touched)]
    found = [change for change in found if _newsworthy(change, change.patient.id in mentioned, advanced > 0)]

    patients = [change.patient for change in found]
    hit = any(isinstance(event, Hit | Glimpsed) for event in events)
    offers = first_offers(sight, patients, urgent_only=not hit)
    pinged = advanced > 0 and ctx.game.settings.pings
    return Scene(
        header=header_of(ctx, sight, cast.values()),
        advanced=advanced,
        next_round_at=ctx.clock.due_ms // 1000 if ctx.clock else None,
        events=events,
        changes=found,
        offers=offers,
        pings=[change.patient.id for change in found if pinged and change.crossed and not change.patient.npc],
        calls_referee=ctx.calls_referee,
        footer=ctx.footer,
    )
