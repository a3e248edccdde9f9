"""What an action did, as one audience sees it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

from bot.game import readiness
from bot.game.audience import advice, party, turns
from bot.game.audience.advice import Stakes
from bot.game.context import GameContext
from bot.game.notices import AnyEvent, SkillRolled, VeiledHit
from bot.game.result import Result
from bot.game.viewer import FullPatient, Patient, VeiledPatient, Viewer
from bot.rules import status
from bot.rules.advice.steps import Advice
from bot.rules.interface.condition_rule import Effect
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.bodies import BodyPlan
from bot.rules.model.events import Care, ConRoll, Harmed, Hit, Missed
from bot.rules.model.state import Character
from bot.rules.model.types import Location
from bot.rules.sets.catalog import rules_for
from bot.rules.time.calendar import Timeline
from bot.rules.time.forecast import Forecaster
from bot.rules.treatment import supplies

NEAR_DEATH = 5  # rounds


@dataclass(frozen=True, slots=True)
class GameHeader:
    """What every view needs to know of the game."""

    game_id: str
    rules: RuleSet
    elapsed: int
    names: dict[str, str]
    bodies: dict[str, BodyPlan]
    timeline: Timeline
    awaited: list[str] | None  # characters whose players have yet to press Ready, on a clock that waits for it
    stakes: Callable[[], Stakes]  # of the next round; worked out only for a message that has its button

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
    hastened: bool = False  # the action, which was no hit, has brought their death nearer

    @property
    def near_death(self) -> bool:
        """Never so of a veiled NPC, whose count is a secret."""
        dies_in = self.patient.forecast.soonest if isinstance(self.patient, FullPatient) else None
        return dies_in is not None and dies_in <= NEAR_DEATH


@dataclass(frozen=True, slots=True)
class Scene:
    header: GameHeader
    result: Result
    advanced: int
    next_round_at: int | None
    events: list[AnyEvent]
    boundary_at: int  # how many of them came before the end of a fight's round
    changes: list[Change]  # most urgent first
    advice: list[Advice]
    pings: list[str]
    pings_referee: bool
    controls: turns.Controls | None
    turn_moved: bool
    ending: turns.Ending | None
    asks_ready: bool
    news_only: bool  # a report leaves out those to whom nothing new happened
    unposted: bool  # a report with no news, in a game that wants none such
    stock: dict[str, int]  # what the party has left, after an advance with care
    march: party.March | None  # after a skip


def header_of(ctx: GameContext, viewer: Viewer, cast: Iterable[Character] | None = None) -> GameHeader:
    known = [c for c in cast or ctx.game.characters if viewer.knows(c)]
    names = {c.id: c.name for c in known}
    bodies = {c.id: c.body for c in known}
    awaited = readiness.awaited(ctx)
    stakes = cache(partial(advice.stakes, viewer))
    return GameHeader(ctx.record.id, ctx.rules, ctx.game.elapsed, names, bodies, ctx.timeline, awaited, stakes)


def _harm(c: Character) -> int:
    return c.missing + sum(part.damage for part in c.health.parts.values())


def _rates(c: Character) -> dict[Location, tuple[int, int] | None]:
    return {location: status.rate_at(c, location) for location, part in c.health.parts.items() if part.bleed_rate}


def _change(ctx: GameContext, viewer: Viewer, patient: Patient, was: Character | None) -> Change:
    if isinstance(patient, VeiledPatient):
        words, signs = status.appearance(ctx.before, ctx.rules, was) if was else ([], [])
        return Change(patient, patient.words != words, new_signs=tuple(s for s in patient.signs if s not in signs))
    c = ctx.game.character(patient.id)
    old = status.felt(ctx.rules, was, viewer.effects(ctx.before, was)) if was else []
    known = {effect[:2] for effect in old}
    slots = {effect.slot for effect in viewer.effects(ctx.game, c)}
    gained = tuple(effect for effect in patient.effects if effect[:2] not in known)
    lifted = () if patient.dead else tuple(effect for effect in old if effect.slot not in slots)
    return Change(
        patient,
        crossed=bool(gained or lifted),
        bled=ctx.rules_ctx.bled[patient.id],
        gained=gained,
        lifted=lifted,
        better=bool(gained) and was is not None and _harm(c) < _harm(was),
        blood_moved=c.missing != (was.missing if was else 0),
        bleeding_changed=_rates(c) != (_rates(was) if was else {}),
    )


def is_news(event: AnyEvent) -> bool:
    """Someone who fails to wake is as they were, and a condition's harm is as steady as bleeding."""
    if isinstance(event, Harmed):
        return False
    return not (isinstance(event, ConRoll) and event.out_for is None and event.throw.failed)


def _worth_a_post(ctx: GameContext, header: GameHeader, events: list[AnyEvent], changes: list[Change]) -> bool:
    if any(map(is_news, events)) or any(change.crossed or change.near_death for change in changes):
        return True
    if ctx.game.fight or ctx.game.calendar != ctx.before.calendar:
        return True
    # Each round needs its own Ready, and a board can carry the button but no ping.
    return header.awaited is not None and (ctx.game.settings.pings or all(b.private for b in ctx.record.boards))


def _newsworthy(change: Change, mentioned: bool, report: bool) -> bool:
    patient = change.patient
    if change.crossed or change.bled or change.hastened or (mentioned and (patient.hurt or report)):
        return True
    at_work = isinstance(patient, FullPatient) and (patient.treatments or patient.bag)
    return report and bool(patient.urgent or patient.watched or at_work)


def _with_hastening(ctx: GameContext, changes: list[Change]) -> list[Change]:
    before = Forecaster(ctx.before, rules_for(ctx.before))
    living = {c.id: c for c in ctx.before.characters if not c.health.death and not c.frozen}

    def hastened(patient: Patient) -> bool:
        if not isinstance(patient, FullPatient) or not patient.forecast.dies_in or patient.id not in living:
            return False
        return patient.forecast.dies_in < (before.of(living[patient.id]).dies_in or ctx.rules.horizon + 1)

    return [replace(change, hastened=hastened(change.patient)) for change in changes]


def _advice(
    ctx: GameContext, result: Result, viewer: Viewer, events: list[AnyEvent], changes: list[Change]
) -> list[Advice]:
    about = list(result.in_peril) or [change.patient.id for change in changes if not change.patient.foe]
    if result.cared:
        return list(advice.whole(viewer).values())
    # A medic who has done with one patient wants to know who is next, and in a fight a step is how they take a turn.
    if not (about or ctx.game.fight or any(isinstance(event, Care) for event in events)):
        return []
    news = any(map(is_news, events)) or any(
        each.crossed or each.near_death or each.bleeding_changed for each in changes
    )
    steady = ctx.game.elapsed - ctx.before.elapsed == 1 and not (news or ctx.game.fight)  # one step is reminder enough
    found = advice.for_reply(viewer, about, 1 if steady else advice.MOST_STEPS)
    return found + advice.to_begin_again(viewer, result.begin_again, found)


def scene_of(ctx: GameContext, result: Result, viewer: Viewer) -> Scene:
    was = {c.id: c for c in ctx.before.characters}
    cast = was | {c.id: c for c in ctx.game.characters}
    seen = [viewer.event(event, cast) for event in ctx.events]
    events = [event for event in seen if event]
    advanced = ctx.game.elapsed - ctx.before.elapsed
    hit = {event.who for event in events if isinstance(event, Hit | VeiledHit)}
    mentioned = {event.who for event in events if not isinstance(event, SkillRolled | Missed)} | set(result.in_peril)
    if result.cared:
        mentioned |= {c.id for c in viewer.characters if c.side == "party" and c.hurt and not c.health.death}
    touched = [c for c in viewer.characters if c.id in mentioned or c != was.get(c.id)]
    found = [_change(ctx, viewer, patient, was.get(patient.id)) for patient in viewer.by_urgency(touched)]
    if not advanced and not hit:
        found = _with_hastening(ctx, found)
    found = [change for change in found if _newsworthy(change, change.patient.id in mentioned, advanced > 0)]

    crossed = [change.patient.id for change in found if advanced > 0 and change.crossed]
    pinged = [c.id for c in viewer.characters if not c.npc and (c.id in hit or c.id in crossed)]
    header = header_of(ctx, viewer, cast.values())
    news_only = advanced > 0 and ctx.game.settings.reports == "changes" and not result.cared
    asks_ready = advanced > 0 or (ctx.clock != ctx.record.clock and not result.private)
    is_skip = not ctx.game.fight and (advanced > 1 or result.cared)
    called = turns.to_ping(ctx)
    pinged += called.players_of + ((header.awaited or []) if asks_ready else [])
    return Scene(
        header=header,
        result=result if hit else replace(result, again=""),
        advanced=advanced,
        next_round_at=ctx.clock.due_ms // 1000 if ctx.clock else None,
        events=events,
        boundary_at=sum(event is not None for event in seen[: result.boundary_at]),
        changes=found,
        advice=_advice(ctx, result, viewer, events, found),
        pings=pinged if ctx.game.settings.pings else [],
        pings_referee=result.calls_referee or (called.referee and ctx.game.settings.pings),
        controls=None if result.private else turns.controls(ctx),
        turn_moved=turns.has_moved(ctx),
        ending=turns.ending(ctx) if result.after_fight else None,
        asks_ready=asks_ready,
        news_only=news_only,
        unposted=news_only and not _worth_a_post(ctx, header, events, found),
        stock=supplies.party_stock(ctx.game) if result.cared else {},
        march=party.march(viewer, milestones=True) if is_skip else None,
    )
