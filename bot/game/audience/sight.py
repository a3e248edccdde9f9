"""What one audience may see of a game. Secrecy is decided here and nowhere else.

Views get a FullPatient for a character whose numbers the audience may see, a VeiledPatient for a veiled NPC, and
nothing at all for a hidden one.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.game.audience.notices import Confided, Listed, Recalled, Said, Summary
from bot.rules import events, status
from bot.rules.dice import Throw
from bot.rules.events import Event
from bot.rules.forecast import Forecast, Forecaster
from bot.rules.ruleset import Effect, RuleSet
from bot.rules.state import Character, Fluid, Game, Location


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
    dying: bool
    missing: int
    blood_max: int | None
    bleeds: list[tuple[Location, int, int]]  # points, every so many rounds
    clamped: bool
    effects: list[Effect]
    forecast: Forecast
    treatments: list[TreatmentUnderWay]
    bag: Bag | None

    @property
    def urgent(self) -> bool:
        return not self.frozen and bool(self.bleeds or self.dying or self.forecast.dies_in)


@dataclass(frozen=True, slots=True)
class VeiledPatient:
    id: str
    dead: bool
    urgent: bool
    words: list[str]
    npc: bool = True

    @property
    def hurt(self) -> bool:
        return bool(self.words)


Patient = FullPatient | VeiledPatient


@dataclass(frozen=True, slots=True)
class Glimpsed(Event):
    """A hit on a veiled NPC. No seriousness means that it did no harm."""

    location: Location
    seriousness: str


@dataclass(frozen=True, slots=True)
class BlindThrow(Throw):
    """A roll whose target is a secret."""


def is_secret(c: Character) -> bool:
    return c.visibility in ("veiled", "hidden")


def _urgency(patient: Patient) -> tuple[int, float]:
    """Sort key. A veiled NPC's place depends on their words alone."""
    if patient.dead or not patient.hurt:
        return (5 if patient.dead else 4, 0)
    if isinstance(patient, VeiledPatient):
        return (1 if patient.urgent else 3, -("dying" in patient.words))
    if patient.forecast.dies_in:
        return (0, patient.forecast.dies_in)
    return (1 if patient.urgent else 2, -2 - len(patient.effects))


class Sight:
    """Made after the action that it shows: it remembers what it has worked out."""

    def __init__(self, game: Game, rules: RuleSet, *, referee: bool, forecaster: Forecaster | None = None) -> None:
        self.game = game
        self.rules = rules
        self.referee = referee
        self.forecaster = forecaster or Forecaster(game, rules)
        self.characters = [c for c in game.characters if self.knows(c)]
        self._by_id = {c.id: c for c in self.characters}

    def knows(self, c: Character) -> bool:
        return self.referee or c.visibility != "hidden"

    def reads(self, c: Character) -> bool:
        """Whether this audience may see the character's numbers."""
        return self.referee or not is_secret(c)

    def get(self, character_id: str | None) -> Character | None:
        return self._by_id.get(character_id or "")

    def character(self, character_id: str) -> Character:
        return self._by_id[character_id]

    def named(self, character_id: str | None) -> str | None:
        return character_id if character_id in self._by_id else None

    def names(self) -> dict[str, str]:
        return {c.id: c.name for c in self.characters}

    def patient(self, c: Character) -> Patient:
        return self.chart(c) if self.reads(c) else self.outline(c)

    def outline(self, c: Character) -> VeiledPatient:
        return VeiledPatient(
            c.id, bool(c.death), c.bleeding or bool(c.deadlines), status.plain_words(self.game, self.rules, c)
        )

    def chart(self, c: Character) -> FullPatient:
        assert self.reads(c)
        rules, drip = self.rules, c.drip
        return FullPatient(
            id=c.id,
            npc=c.npc,
            dead=bool(c.death),
            hurt=bool(c.hurt or c.deadlines),
            frozen=c.frozen,
            dying=bool(c.deadlines),
            missing=c.missing,
            blood_max=rules.blood_max(c),
            bleeds=[(place, part.flow.amount, part.flow.every) for place, part in c.parts.items() if part.flow],
            clamped=c.clamped_until > c.now,
            effects=status.effects(self.game, rules, c),
            forecast=self.forecaster.of(c),
            treatments=[
                TreatmentUnderWay(self.named(t.medic), rules.procedures[t.kind].label, t.location, t.due - c.now)
                for t in c.treatments
            ],
            bag=Bag(drip.fluid, drip.units, None if drip.due is None else max(0, drip.due - c.now)) if drip else None,
        )

    def by_urgency(self, characters: list[Character]) -> list[Patient]:
        return sorted(map(self.patient, characters), key=_urgency)

    def wording(self, refusal: Refusal) -> str:
        if refusal.exact and (c := self.get(refusal.exact[0])) and self.reads(c):
            return refusal.exact[1]
        return refusal.text

    def history_tags(self, ids: tuple[str, ...]) -> str:
        """For a line told to this audience: whom it names, each marked "#" if it may hold their numbers."""
        return " ".join(f"{each}{'#' if (c := self.get(each)) and self.reads(c) else ''}" for each in ids)

    def barred_tags(self) -> list[str]:
        """Lines told before an NPC became a secret are a secret now."""
        return [f"{c.id}#" if self.knows(c) else c.id for c in self.game.characters if not self.reads(c)]

    def event(self, event: Event, cast: dict[str, Character]) -> Event | None:
        """An event as this audience sees it, if at all. `cast` includes those who have just left the game."""
        if self.referee:
            return event
        match event:
            case Listed():
                ids = tuple(each for each in event.ids if self.knows(cast[each]))
                return replace(event, ids=ids) if ids else None
            case Recalled():
                return replace(event, summary=Summary(event.summary.public, None)) if event.summary.public else None
            case Confided():
                return None
            case Event(who=""):
                return event
        if not self.knows(cast[event.who]):
            return None
        seen = self._without_helpers(event, cast)
        return seen if self.reads(cast[event.who]) else _veiled(seen)

    def _without_helpers(self, event: Event, cast: dict[str, Character]) -> Event:
        if isinstance(event, events.BagHung) and event.donor and not self.knows(cast[event.donor]):
            return replace(event, donor=None)
        if not isinstance(event, events.Care) or not event.medic or self.reads(medic := cast[event.medic]):
            return event
        if isinstance(event, events.Treated) and (throw := event.throw):
            blind = BlindThrow(replace(throw.check, target=0, working=""), throw.face, throw.grade, throw.given)
            event = replace(event, throw=blind)
        return event if self.knows(medic) else replace(event, medic=None)


def _veiled(event: Event) -> Event | None:
    """Whatever is not listed here stays unseen. Where a treatment went would tell which wound is the worse."""
    match event:
        case events.Hit():
            return Glimpsed(event.who, event.location, event.seriousness)
        case events.Treated(throw=throw):
            throw = replace(throw, check=replace(throw.check, working="")) if throw else None
            return replace(event, location=None, wound=None, throw=throw, rolls=(), outcome="")
        case events.Finished():
            return replace(event, location=None, outcome="")
        case events.Interrupted():
            return replace(event, location=None)
        case events.BagHung() | events.Died():
            return event
        case Said(veiled=str(text)):
            return Said(event.who, text)
    return None
