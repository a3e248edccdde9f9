"""An advance with care, in brief: for each patient what was done, and where they stand."""

from collections import Counter, defaultdict

from bot.game.audience.advice import Offer, offers_of
from bot.game.audience.aftermath import Standing
from bot.game.audience.scenes import GameHeader
from bot.game.messages import Line
from bot.game.notices import AnyEvent
from bot.game.viewer import FullPatient, Patient
from bot.rules.dice.durations import counted
from bot.rules.model import events as e
from bot.rules.model.types import named
from bot.rules.treatment.drips import FLUID_NAMES
from bot.views import advice, patients
from bot.views.patients import who
from bot.views.text import escape

_MOST_NAMED = 8


def _done(header: GameHeader, events: list[AnyEvent]) -> str:
    treated = [event for event in events if isinstance(event, e.Treated)]
    tries = Counter(event.label for event in treated)
    failures = Counter(event.label for event in treated if event.failed)
    pieces = [
        label + (f" ×{count}" if count > 1 else "") + _failed(failures[label], count) for label, count in tries.items()
    ]
    units = Counter(event.fluid for event in events if isinstance(event, e.UnitRanIn))
    pieces += [f"{counted(count, 'unit')} of {FLUID_NAMES[fluid]}" for fluid, count in units.items()]
    medics = ", ".join(who(header, medic) for medic in dict.fromkeys(each.medic for each in treated) if medic)
    return f"⛑️ {f'By {medics}: ' if medics else ''}{', '.join(pieces)}" if pieces else ""


def _failed(failures: int, tries: int) -> str:
    if not failures:
        return ""
    return " (failed)" if failures == tries else f" ({failures} failed)"


def _where_they_stand(header: GameHeader, patient: FullPatient, standing: Standing) -> list[str]:
    facts = (
        patients.blood(patient),
        patients.diluted(patient),
        f"{counted(standing.damage, 'point')} of wounds" if standing.damage else "",
        patients.bleeding(header, patient),
        escape(", ".join(effect.name for effect in patient.effects)),
        patients.fitness(header, standing.fit_in) if not patient.forecast.dies_in else "",
    )
    return [
        patients.lead(header, patient, *facts),
        patients.outlook(header, patient),
        *patients.under_way(header, patient),
    ]


def comforts(header: GameHeader, offer: Offer) -> bool:
    procedure = header.rules.procedures.get(offer.move.kind)
    return procedure is not None and procedure.only_comforts


def patient_line(header: GameHeader, patient: Patient, standing: Standing, events: list[AnyEvent], death: str) -> Line:
    if death:
        rows = [death]
    elif isinstance(patient, FullPatient):
        rows = _where_they_stand(header, patient, standing)
    else:
        rows = [patients.lead(header, patient, patients.words(patient))]
    rows.append(_done(header, events))
    waiting = [offer for offer in standing.counsel.offers if offer.needs_decision and not comforts(header, offer)]
    rows += ["❓ Waiting for a decision:", *(advice.step(header, offer) for offer in waiting)] if waiting else []
    rows.append(advice.warning(standing.counsel))
    helpers = [event.medic for event in events if isinstance(event, e.Treated)]
    helpers += [each for offer in waiting for each in (offer.medic, offer.move.donor)]
    helpers += patients.mentioned(patient) if isinstance(patient, FullPatient) else []
    return Line("\n".join(filter(None, rows)), tuple(dict.fromkeys([patient.id, *filter(None, helpers)])))


def comfort_lines(header: GameHeader, standings: list[Standing]) -> list[Line]:
    """A painkiller could be given to most who are hurt, so it is named once for them all."""
    waiting = defaultdict(list)
    for offer in offers_of([standing.counsel for standing in standings]):
        if offer.needs_decision and comforts(header, offer):
            waiting[header.rules.procedures[offer.move.kind]].append(offer.patient)
    lines = []
    for procedure, ids in waiting.items():
        more = f" and {len(ids) - _MOST_NAMED} more" if ids[_MOST_NAMED:] else ""
        names = ", ".join(who(header, each) for each in ids[:_MOST_NAMED]) + more
        text = f"❓ Waiting for a decision: a {procedure.label.lower()} for {names}. It {procedure.caveat}"
        lines.append(Line(text, tuple(ids[:_MOST_NAMED])))
    return lines


def supplies_line(events: list[AnyEvent], stock: dict[str, int]) -> list[Line]:
    """`stock` is what the party has left, as far as this audience knows."""
    used = Counter[str]()
    for event in events:
        if isinstance(event, e.Supplied):
            used[event.item] += event.used
        elif isinstance(event, e.DripEnded) and event.item in used:
            used[event.item] -= event.returned
    pieces = [f"{count} × {named(item)} ({stock.get(item, 0)} left)" for item, count in used.items() if count > 0]
    return [Line(f"-# Used {', '.join(pieces)}")] if pieces else []
