"""What an action did, as one audience sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.game import readiness
from bot.game.audience.notices import Checked, Glimpsed, Told
from bot.game.audience.sight import FullPatient, Patient, Sight, VeiledPatient, is_secret
from bot.game.context import GameContext
from bot.rules import status
from bot.rules.advice import Need
from bot.rules.bodies import BodyPlan
from bot.rules.calendar import Timeline
from bot.rules.condition_rule import Effect
from bot.rules.dice import all_ones
from bot.rules.drips import FLUID_NAMES
from bot.rules.events import ConRoll, Harmed, Hit
from bot.rules.play import Play
from bot.rules.ruleset import RuleSet
from bot.rules.state import Character
from bot.rules.terms import Location

MOST_OFFERS = 5
NEAR_DEATH = 5  # rounds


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
    timeline: Timeline
    awaited: int | None  # players who have yet to press Ready, on a clock that waits for it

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
    new_signs: tuple[str, ...] = ()  # of a veiled NPC
    blood_moved: bool = False
    bleeding_changed: bool = False

    @property
    def near_death(self) -> bool:
        """Never so of a veiled NPC, whose count is a secret."""
        dies_in = self.patient.forecast.dies_in if isinstance(self.patient, FullPatient) else None
        return dies_in is not None and dies_in <= NEAR_DEATH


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
    again: str  # the token of an attack
    sets_clock: bool
    news_only: bool  # a report leaves out those to whom nothing new happened
    unposted: bool  # a report with no news, in a game that wants none such


def header_of(ctx: GameContext, sight: Sight, cast: Iterable[Character] | None = None) -> GameHeader:
    known = [c for c in cast or ctx.game.characters if sight.knows(c)]
    names = {c.id: c.name for c in known}
    bodies = {c.id: c.body for c in known}
    return GameHeader(ctx.record.id, ctx.rules, ctx.game.elapsed, names, bodies, ctx.timeline, readiness.awaited(ctx))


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


def _rates(c: Character) -> dict[Location, tuple[int, int] | None]:
    return {location: status.rate_at(c, location) for location, part in c.parts.items() if part.flow}


def _change(ctx: GameContext, patient: Patient, was: Character | None) -> Change:
    if isinstance(patient, VeiledPatient):
        words = status.plain_words(ctx.before, ctx.rules, was) if was else []
        signs = status.signs(ctx.before, ctx.rules, was) if was else []
        return Change(patient, patient.words != words, new_signs=tuple(s for s in patient.signs if s not in signs))
    c = ctx.game.character(patient.id)
    old = status.effects(ctx.before, ctx.rules, was) if was else []
    known = {effect[:2] for effect in old}
    slots = {effect.slot for effect in patient.effects}
    gained = tuple(effect for effect in patient.effects if effect[:2] not in known)
    lifted = () if patient.dead else tuple(effect for effect in old if effect.slot not in slots)
    return Change(
        patient,
        crossed=bool(gained or lifted),
        bled=ctx.play.bled[patient.id],
        gained=gained,
        lifted=lifted,
        better=bool(gained) and was is not None and _harm(c) < _harm(was),
        blood_moved=c.missing != (was.missing if was else 0),
        bleeding_changed=_rates(c) != (_rates(was) if was else {}),
    )


def is_news(event: Told) -> bool:
    """Someone who fails to wake is as they were, and a condition's harm is as steady as bleeding."""
    if isinstance(event, Harmed):
        return False
    return not (isinstance(event, ConRoll) and event.out_for is None and event.throw.failed)


def _worth_a_post(ctx: GameContext, header: GameHeader, events: list[Told], changes: list[Change]) -> bool:
    if any(map(is_news, events)) or any(change.crossed or change.near_death for change in changes):
        return True
    if ctx.game.calendar != ctx.before.calendar:
        return True
    # Each round needs its own Ready, and only a board that players see can carry it otherwise.
    return header.awaited is not None and all(board.private for board in ctx.record.boards)


def _newsworthy(change: Change, mentioned: bool, report: bool) -> bool:
    patient = change.patient
    if change.crossed or change.bled or (mentioned and (patient.hurt or report)):
        return True
    at_work = isinstance(patient, FullPatient) and (patient.treatments or patient.bag)
    return report and bool(patient.urgent or patient.watched or at_work)


def scene_of(ctx: GameContext, sight: Sight) -> Scene:
    was = {c.id: c for c in ctx.before.characters}
    cast = was | {c.id: c for c in ctx.game.characters}
    events = [seen for event in ctx.events if (seen := sight.event(event, cast))]
    advanced = ctx.game.elapsed - ctx.before.elapsed
    mentioned = {event.who for event in events if not isinstance(event, Checked)}
    touched = [c for c in sight.characters if c.id in mentioned or c != was.get(c.id)]
    found = [_change(ctx, patient, was.get(patient.id)) for patient in sight.by_urgency(touched)]
    found = [change for change in found if _newsworthy(change, change.patient.id in mentioned, advanced > 0)]

    party = [change.patient for change in found if not change.patient.foe]
    hit = {event.who for event in events if isinstance(event, Hit | Glimpsed)}
    offers = first_offers(sight, party, urgent_only=not hit)
    crossed = [change.patient.id for change in found if advanced > 0 and change.crossed]
    pinged = [c.id for c in sight.characters if not c.npc and (c.id in hit or c.id in crossed)]
    header = header_of(ctx, sight, cast.values())
    news_only = advanced > 0 and ctx.game.settings.reports == "changes"
    return Scene(
        header=header,
        advanced=advanced,
        next_round_at=ctx.clock.due_ms // 1000 if ctx.clock else None,
        events=events,
        changes=found,
        offers=offers,
        pings=pinged if ctx.game.settings.pings else [],
        calls_referee=ctx.calls_referee,
        footer=ctx.footer,
        again=ctx.again if hit else "",
        sets_clock=ctx.clock != ctx.record.clock and not ctx.quiet,
        news_only=news_only,
        unposted=news_only and not _worth_a_post(ctx, header, events, found),
    )
