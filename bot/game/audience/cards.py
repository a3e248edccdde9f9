"""The patient card and the triage board, as one audience sees them."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.audience import advice, party
from bot.game.audience.scenes import GameHeader, header_of
from bot.game.audience.sheets import sheet_of
from bot.game.context import GameContext
from bot.game.viewer import FullPatient, Patient, TreatmentUnderWay, VeiledPatient, Viewer
from bot.rules.advice.steps import Advice
from bot.rules.combat.attacking import skill_with
from bot.rules.interface.diagrams import Curve, Spot
from bot.rules.model.state import Character, Wound
from bot.rules.model.types import Location
from bot.rules.treatment import supplies

TRIAGE_ROWS = 6  # on one page, which is about a phone's screen
NAMES_A_ROW = 20


class WoundLine(NamedTuple):
    location: Location
    seriousness: str
    wound: Wound


@dataclass(frozen=True, slots=True)
class Card:
    header: GameHeader
    chart: FullPatient
    visibility: str
    ability: str
    fate: str  # for the dead, the cause
    giving: list[TreatmentUnderWay]
    advice: Advice
    fit_in: int | None
    mending: party.Mending
    wounds: list[WoundLine]
    sheet: list[str]
    note: str
    carried: list[str]
    weapons: list[str]  # each with its skill
    spots: list[Spot]
    curve: Curve | None


@dataclass(frozen=True, slots=True)
class VeiledCard:
    """The card of a veiled NPC."""

    header: GameHeader
    outline: VeiledPatient
    weapons: list[str]
    advice: Advice


class Casualty(NamedTuple):
    patient: Patient
    advice: Advice | None = None


class Others(NamedTuple):
    dead: bool  # else unhurt
    ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Triage:
    header: GameHeader
    full: bool  # holds what only a referee may see
    rows: list[Casualty | Others]
    start: int
    total: int
    advice: list[Advice]  # for the buttons, most urgent first
    march: party.March


def card(ctx: GameContext, viewer: Viewer, c: Character, own_medic: Character | None = None) -> Card | VeiledCard:
    game = ctx.game
    rules = ctx.rules
    patient = viewer.patient(c)
    advised = advice.for_card(viewer, c, own_medic)
    if isinstance(patient, VeiledPatient):
        return VeiledCard(header_of(ctx, viewer), patient, [each.name for each in c.weapons], advised)
    past = (*((at - c.now, lost) for at, lost in c.health.trail), (0, c.missing))
    forecast = patient.forecast
    curve = Curve(
        past, tuple(forecast.path), rules.thresholds(c), forecast.dies_in, rules.round_seconds, forecast.rolled
    )
    wounds = [
        WoundLine(location, rules.seriousness(c, location, wound.points), wound)
        for location, part in c.health.parts.items()
        for wound in part.wounds
    ]
    return Card(
        header=header_of(ctx, viewer),
        chart=patient,
        visibility=c.visibility,
        ability="" if c.health.death else rules.ability(game, c),
        fate=rules.cause_of(c.health.death) if c.health.death else "",
        giving=[
            TreatmentUnderWay(other.id, rules.procedures[each.kind].label, None, each.due - other.now)
            for other, each in game.work_of(c)
            if other is not c and viewer.knows(other)
        ],
        advice=advised,
        fit_in=viewer.forecaster.recovery(c).fit_in,
        mending=party.mending(viewer, c),
        wounds=sorted(wounds, key=lambda line: line.wound.number),
        sheet=sheet_of(ctx, c),
        note=c.note,
        carried=supplies.entries(c.supplies),
        weapons=[f"{each.name} (skill {skill_with(game, each)})" for each in c.weapons],
        spots=[rules.spot(game, c, location) for location in rules.locations],
        curve=curve if (c.health.lost or c.bleed_rates) and not c.health.death else None,
    )


def triage(ctx: GameContext, viewer: Viewer, start: int = 0) -> Triage:
    patients = viewer.by_urgency(viewer.characters)
    revivable = {p.id for p in patients if isinstance(p, FullPatient) and p.revival_within is not None}
    casualties = [p for p in patients if p.hurt and not p.dead and p.urgent]
    casualties += [p for p in patients if p.id in revivable]
    casualties += [p for p in patients if p.hurt and not p.dead and not p.urgent]
    others: list[Others] = []
    for dead in (False, True):
        ids = [p.id for p in patients if p.dead == dead and (dead or not p.hurt) and p.id not in revivable]
        others += [Others(dead, tuple(ids[at : at + NAMES_A_ROW])) for at in range(0, len(ids), NAMES_A_ROW)]
    total = len(casualties) + len(others)
    start = start if start < total else 0
    end = start + TRIAGE_ROWS
    plan = advice.whole(viewer)
    rows: list[Casualty | Others] = [*(Casualty(p, plan.get(p.id)) for p in casualties), *others]
    shown = {patient.id for patient in casualties[start:end]}
    on_page = [each for each in plan.values() if each.patient in shown or (not start and each.urgent)]
    return Triage(header_of(ctx, viewer), viewer.referee, rows[start:end], start, total, on_page, party.march(viewer))
