"""The patient card and the triage board, as one audience sees them."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.actions.characters import sheet_of
from bot.game.audience.scenes import GameHeader, Offer, first_offers, header_of, offers_for
from bot.game.audience.sight import FullPatient, Patient, Sight, TreatmentUnderWay, VeiledPatient
from bot.game.context import GameContext
from bot.rules import advice, supplies
from bot.rules.diagrams import Curve, Spot
from bot.rules.dice import all_ones
from bot.rules.play import Play
from bot.rules.state import Character, Wound
from bot.rules.terms import Location

TRIAGE_ROWS = 12  # worked out for one page; fewer may fit
NAMES_A_ROW = 20


class Help(NamedTuple):
    """Something that would help, and the best free medic for it."""

    text: str
    doable: bool  # False for plain advice
    medic: str | None = None
    chance: int | None = None
    lands_in: int = 0
    too_late: bool = False
    busy_for: int = 0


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
    expander: int
    giving: list[TreatmentUnderWay]
    helps: list[Help]
    offers: list[Offer]
    wounds: list[WoundLine]
    sheet: list[str]
    note: str
    carried: str
    spots: list[Spot]
    curve: Curve | None


@dataclass(frozen=True, slots=True)
class VeiledCard:
    """The card of a veiled NPC."""

    header: GameHeader
    outline: VeiledPatient
    offers: list[Offer]


class Casualty(NamedTuple):
    patient: Patient
    helps: list[Help]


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
    offers: list[Offer]


def likely_medic(c: Character) -> bool:
    """An NPC with no medical skill is more likely an enemy."""
    return not c.npc or bool(c.sheet.first_aid or c.sheet.medicine or c.sheet.surgery)


def _helps(sight: Sight, c: Character, chart: FullPatient, *, brief: bool) -> list[Help]:
    medics = [m for m in sight.characters if sight.reads(m) and (likely_medic(m) or m is c)]
    needs = list({need.text: need for need in sight.rules.needs(Play(sight.game, sight.rules, all_ones), c)}.values())
    found = []
    for need in ([need for need in needs if need.urgent][:2] or needs[:1]) if brief else needs[:5]:
        if offer := advice.best_medic(sight.game, sight.rules, c, need, medics):
            late = advice.too_late(c, need, offer.lands_in, chart.forecast.dies_in)
            found.append(Help(need.text, True, offer.medic.id, offer.chance, offer.lands_in, late, offer.busy_for))
        else:
            found.append(Help(need.text, need.kind is not None))
    return found


def card(ctx: GameContext, sight: Sight, c: Character) -> Card | VeiledCard:
    patient, game, rules = sight.patient(c), ctx.game, ctx.rules
    offers = offers_for(sight, patient, urgent_only=False)
    if isinstance(patient, VeiledPatient):
        return VeiledCard(header_of(ctx, sight), patient, offers)
    past = (*((at - c.now, lost) for at, lost in c.trail), (0, c.missing))
    forecast = patient.forecast
    curve = Curve(past, tuple(forecast.path), rules.thresholds(c), forecast.dies_in, rules.round_seconds)
    wounds = [
        WoundLine(location, rules.seriousness(c, location, wound.points), wound)
        for location, part in c.parts.items()
        for wound in part.wounds
    ]
    return Card(
        header=header_of(ctx, sight),
        chart=patient,
        visibility=c.visibility,
        ability="" if c.death else rules.ability(game, c),
        fate=rules.cause_of(c.death) if c.death else "",
        expander=c.expander,
        giving=[
            TreatmentUnderWay(other.id, rules.procedures[each.kind].label, None, each.due - other.now)
            for other, each in game.work_of(c)
            if other is not c and sight.knows(other)
        ],
        helps=_helps(sight, c, patient, brief=False),
        offers=offers,
        wounds=sorted(wounds, key=lambda line: line.wound.number),
        sheet=sheet_of(ctx, c),
        note=c.note,
        carried=supplies.listed(c.supplies),
        spots=[rules.spot(game, c, location) for location in rules.locations],
        curve=curve if (c.lost or c.flows) and not c.death else None,
    )


def board(ctx: GameContext, sight: Sight, start: int = 0) -> Triage:
    patients = sight.by_urgency(sight.characters)
    savable = {
        p.id
        for p in patients
        if isinstance(p, FullPatient) and p.dead and ctx.rules.needs(ctx.play, sight.character(p.id))
    }
    hurt = [p for p in patients if p.id in savable] + [p for p in patients if p.hurt and not p.dead]
    rows: list[Casualty | Others] = [Casualty(patient, []) for patient in hurt]
    for dead in (False, True):
        ids = [p.id for p in patients if p.dead == dead and (dead or not p.hurt) and p.id not in savable]
        rows += [Others(dead, tuple(ids[at : at + NAMES_A_ROW])) for at in range(0, len(ids), NAMES_A_ROW)]
    start = start if start < len(rows) else 0
    shown = rows[start : start + TRIAGE_ROWS]
    casualties = [row for row in shown if isinstance(row, Casualty)]
    for patient, helps in casualties:
        if isinstance(patient, FullPatient):
            helps += _helps(sight, sight.character(patient.id), patient, brief=True)
    offers = first_offers(sight, [row.patient for row in casualties], urgent_only=False)
    return Triage(header_of(ctx, sight), sight.referee, shown, start, len(rows), offers)
