"""What one audience may see of a game. Secrecy is decided here and nowhere else.

Views get a FullPatient for a character whose numbers the audience may see, a VeiledPatient for a veiled NPC, and
nothing at all for a hidden one.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.game.notices import (
    AnyEvent,
    NameList,
    Note,
    RefereeNote,
    SkillRolled,
    Summary,
    Undone,
    VeiledHit,
    WeaponChanged,
)
from bot.rules import status
from bot.rules.advice.plan import Plan, Planner, by_urgency
from bot.rules.dice.expressions import Roll, Throw, all_ones
from bot.rules.interface.condition_rule import Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model import events
from bot.rules.model.events import EndReason
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Fluid, Location
from bot.rules.time.forecast import Forecast, Forecaster


class TreatmentUnderWay(NamedTuple):
    """A treatment under way. `other` is the other party's id, if they may be named."""

    other: str | None
    label: str
    location: Location | None
    rounds_left: int


class Bag(NamedTuple):
    fluid: Fluid
    units: int
    next_in: int | None  # None while the line is placed; 0 while a unit waits until all of it counts


@dataclass(frozen=True, slots=True)
class FullPatient:
    id: str
    npc: bool
    dead: bool
    hurt: bool
    frozen: bool
    deadline_in: int | None  # the nearest, which a treatment under way may yet lift
    revival_within: int | None
    missing: int
    damage: int
    blood_max: int | None
    bleeds: list[tuple[Location, int, int]]  # points, every so many rounds
    clamped: bool
    effects: list[Effect]
    forecast: Forecast
    treatments: list[TreatmentUnderWay]
    bag: Bag | None
    foe: bool = False
    down: bool = False  # unconscious
    real_loss: int = 0  # of blood, when expander hides some of it

    @property
    def watched(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.watched]

    @property
    def urgent(self) -> bool:
        return not self.frozen and bool(self.bleeds or self.deadline_in or self.forecast.soonest)


@dataclass(frozen=True, slots=True)
class VeiledPatient:
    id: str
    dead: bool
    dying: bool
    urgent: bool
    words: list[str]
    signs: list[str]  # the same at a glance
    foe: bool
    watched: list[str]  # the names of their conditions
    down: bool
    npc: bool = True

    @property
    def hurt(self) -> bool:
        return bool(self.words)


Patient = FullPatient | VeiledPatient


@dataclass(frozen=True, slots=True)
class BlindThrow(Throw):
    """A roll whose target is a secret."""


def _urgency(patient: Patient) -> tuple[int, float]:
    """Sort key. A veiled NPC's place depends on their words alone."""
    if patient.dead or not patient.hurt:
        return (5 if patient.dead else 4, 0)
    if isinstance(patient, VeiledPatient):
        return (1 if patient.urgent else 3, -patient.dying)
    if patient.forecast.soonest:
        return (0, patient.forecast.dies_in or patient.forecast.soonest)
    return (1 if patient.urgent else 2, -2 - len(patient.effects))


class Viewer:
    """Made after the action that it shows: it remembers what it has worked out."""

    def __init__(self, game: Game, rules: RuleSet, *, referee: bool, beside: "Viewer | None" = None) -> None:
        """One made `beside` another audience's shares its forecasts and effects."""
        self.game = game
        self.rules = rules
        self.referee = referee
        self.forecaster: Forecaster = beside.forecaster if beside else Forecaster(game, rules)
        self._effects: dict[tuple[int, str], list[Effect]] = beside._effects if beside else {}
        self.characters = [c for c in game.characters if self.knows(c)]
        self._by_id = {c.id: c for c in self.characters}
        self._planner: Planner | None = None
        self._plan: Plan | None = None

    @property
    def planner(self) -> Planner:
        """For the party and its prisoners. Nobody of whom this audience does not know is a patient, medic or donor."""
        if self._planner is None:  # not cached_property, whose one lock would make servers wait for each other
            ctx = RulesContext(self.game, self.rules, all_ones)
            patients = by_urgency(ctx, self.forecaster, [c for c in self.characters if c.side != "foes"])
            self._planner = Planner(ctx, self.forecaster, [c for c in self.characters if c.side == "party"], patients)
        return self._planner

    @property
    def plan(self) -> Plan:
        if self._plan is None:
            self._plan = self.planner.plan()
        return self._plan

    def knows(self, c: Character) -> bool:
        return self.referee or not c.hidden

    def reads(self, c: Character) -> bool:
        """Whether this audience may see the character's numbers."""
        return self.referee or not c.secret

    def get(self, character_id: str | None) -> Character | None:
        return self._by_id.get(character_id or "")

    def character(self, character_id: str) -> Character:
        return self._by_id[character_id]

    def named(self, character_id: str | None) -> str | None:
        return character_id if character_id in self._by_id else None

    def names(self) -> dict[str, str]:
        return {c.id: c.name for c in self.characters}

    def effects(self, game: Game, c: Character) -> list[Effect]:
        """Those on a character of this game, or of the game as it was."""
        if (key := (id(game), c.id)) not in self._effects:
            self._effects[key] = status.effects(game, self.rules, c)
        return self._effects[key]

    def patient(self, c: Character) -> Patient:
        return self.full(c) if self.reads(c) else self.veiled(c)

    def veiled(self, c: Character) -> VeiledPatient:
        dying = bool(self.rules.deadline_in(c))
        words, signs = status.appearance(self.game, self.rules, c)
        looks = status.looks(self.rules, c)
        dead = bool(c.health.death)
        down = self.rules.unconscious(c)
        return VeiledPatient(c.id, dead, dying, c.bleeding or dying, words, signs, c.side == "foes", looks, down)

    def full(self, c: Character) -> FullPatient:
        assert self.reads(c)
        rules = self.rules
        drip = c.health.drip
        effects = status.felt(rules, c, self.effects(self.game, c))
        return FullPatient(
            id=c.id,
            npc=c.npc,
            dead=bool(c.health.death),
            hurt=c.hurt or (not c.health.death and bool(effects)),
            frozen=c.frozen,
            deadline_in=rules.deadline_in(c),
            revival_within=rules.revival_window(c),
            missing=c.missing,
            damage=sum([part.damage for part in c.health.parts.values()]),
            blood_max=rules.blood_max(c),
            bleeds=[
                (place, part.bleed_rate.amount, part.bleed_rate.every)
                for place, part in c.health.parts.items()
                if part.bleed_rate
            ],
            clamped=c.clamped_until > c.now,
            effects=effects,
            forecast=self.forecaster.of(c),
            treatments=[
                TreatmentUnderWay(self.named(t.medic), rules.procedures[t.kind].label, t.location, t.due - c.now)
                for t in c.health.treatments
            ],
            bag=Bag(drip.fluid, drip.units, None if drip.due is None else max(0, drip.due - c.now)) if drip else None,
            foe=c.side == "foes",
            down=rules.unconscious(c),
            real_loss=c.health.lost if c.health.expander else 0,
        )

    def by_urgency(self, characters: list[Character]) -> list[Patient]:
        return sorted(map(self.patient, characters), key=_urgency)

    def history_tags(self, ids: tuple[str, ...]) -> str:
        """For a line told to this audience: whom it names, each marked "#" if it may hold their numbers."""
        return " ".join(f"{each}{'#' if (c := self.get(each)) and self.reads(c) else ''}" for each in ids)

    def barred_tags(self) -> list[str]:
        """Lines told before an NPC became a secret are a secret now."""
        if self.referee:
            return []
        secrecy = self.game.made_secret | {c.id: c.visibility for c in self.game.characters}
        return [
            who if level == "hidden" else f"{who}#" for who, level in secrecy.items() if level in ("veiled", "hidden")
        ]

    def event(self, event: AnyEvent, cast: dict[str, Character]) -> AnyEvent | None:
        """An event as this audience sees it, if at all. `cast` includes those who have just left the game."""
        if self.referee:
            return event
        match event:
            case NameList():
                ids = tuple(each for each in event.ids if self.knows(cast[each]))
                return replace(event, ids=ids) if ids else None
            case Undone():
                public = Summary(event.summary.public, None, event.summary.public_rest)
                return replace(event, summary=public) if public.public else None
            case RefereeNote() | WeaponChanged():
                return None
            case events.BaseEvent(who=""):
                return event
        if not self.knows(cast[event.who]):
            return None
        seen = self._without_attacker(event, cast)
        seen = seen and self._without_helpers(seen, cast)
        return seen if seen is None or self.reads(cast[event.who]) else _veiled(seen, self.rules, cast[event.who])

    def _without_attacker(self, event: AnyEvent, cast: dict[str, Character]) -> AnyEvent | None:
        """A veiled attacker's rolls are secrets. A hidden one's hit comes from nowhere, and their miss goes unseen."""
        if not isinstance(event, events.Hit | events.Missed) or not (shot := event.shot):
            return event
        attacker = cast[shot.attacker]
        if self.reads(attacker):
            return event
        if not self.knows(attacker):
            return replace(event, shot=None) if isinstance(event, events.Hit) else None
        if isinstance(event, events.Hit):
            event = replace(event, location_roll=None, amount=Roll(str(event.amount.total), event.amount.total))
        return replace(event, shot=shot._replace(throw=None))

    def _without_helpers(self, event: AnyEvent, cast: dict[str, Character]) -> AnyEvent | None:
        if isinstance(event, events.BagHung) and event.donor and not self.knows(cast[event.donor]):
            return replace(event, donor=None)
        if isinstance(event, events.Interrupted | events.DripEnded) and event.loss.about:
            event = event if self.knows(cast[event.loss.about]) else replace(event, loss=EndReason("it was broken off"))
        if isinstance(event, events.Supplied) and event.holder and not self.reads(cast[event.holder]):
            return None
        if not isinstance(event, events.Care) or not event.medic or self.reads(medic := cast[event.medic]):
            return event
        if isinstance(event, events.Treated) and (throw := event.throw):
            event = replace(event, throw=_blind(throw)) if self.knows(medic) else replace(event, throw=None, rolls=())
        return event if self.knows(medic) else replace(event, medic=None)


def _blind(throw: Throw) -> BlindThrow:
    return BlindThrow(replace(throw.check, target=0, working=""), throw.face, throw.grade, throw.given)


def _veiled(event: AnyEvent, rules: RuleSet, c: Character) -> AnyEvent | None:
    """Whatever is not listed here stays unseen. Where a treatment went would tell which wound is the worse."""
    match event:
        case events.Hit():
            look = rules.wound_look(c, event.location, event.points) if event.points else ""
            return VeiledHit(event.who, event.location, look, shot=event.shot)
        case SkillRolled():
            return replace(event, throw=_blind(event.throw), rolls=())
        case events.Treated(throw=throw):
            throw = replace(throw, check=replace(throw.check, working="")) if throw else None
            return replace(event, location=None, wound=None, throw=throw, rolls=(), outcome="")
        case events.Finished():
            return replace(event, location=None, outcome="")
        case events.Interrupted():
            return replace(event, location=None)
        case events.BagHung():
            return replace(event, units=None)
        case events.Died() | events.Missed():
            return event
        case Note(veiled=str(text)):
            return Note(event.who, text, quoted=event.quoted if "{}" in text else "")
    return None
