"""An advance with care, in brief: for each patient what was done, and where they stand."""

from collections import Counter

from bot.game.audience.scenes import GameHeader
from bot.game.messages import Line
from bot.game.notices import AnyEvent
from bot.game.viewer import FullPatient, Patient
from bot.rules.advice.steps import Advice, needs_decision
from bot.rules.dice.durations import counted
from bot.rules.model import events as e
from bot.rules.model.types import named
from bot.views import advice, patients
from bot.views.events import event_lines
from bot.views.patients import who
from bot.views.text import escape, sentence

_MOST_NAMED = 8


def _done(header: GameHeader, events: list[AnyEvent]) -> str:
    treated = [event for event in events if isinstance(event, e.Treated)]
    tries = Counter(event.label for event in treated)
    failures = Counter(event.label for event in treated if event.failed)
    pieces = [
        escape(label) + (f" ×{count}" if count > 1 else "") + _failed(failures[label], count)
        for label, count in tries.items()
    ]
    medics = ", ".join(who(header, medic) for medic in dict.fromkeys(each.medic for each in treated) if medic)
    return f"⛑️ {f'By {medics}: ' if medics else ''}{', '.join(pieces)}" if pieces else ""


def _failed(failures: int, tries: int) -> str:
    if not failures:
        return ""
    return " (failed)" if failures == tries else f" ({failures} failed)"


def _not_summed_up(header: GameHeader, events: list[AnyEvent]) -> list[AnyEvent]:
    """All that a skip without care would tell. Of a treatment that ended again and again, the last time."""
    last: dict[object, AnyEvent] = {}
    for place, event in enumerate(events):
        if isinstance(event, e.Finished) and event.label == header.rules.line.label:
            continue  # its drip is told
        if isinstance(event, e.Finished | e.Interrupted):
            last[type(event), event.label, event.location] = event
        elif isinstance(event, e.DripEnded):
            last[e.DripEnded] = event
        elif not isinstance(event, e.Treated | e.Supplied | e.BagHung | e.Caution):
            last[place] = event
    return list(last.values())


def _where_they_stand(patient: FullPatient) -> str:
    facts = patients.joined(
        f"{counted(patient.damage, 'point')} of wounds" if patient.damage else "",
        patients.diluted(patient),
    )
    return f"-# {sentence(facts)}" if facts and patient.hurt and not patient.dead else ""


def as_before(header: GameHeader, patient: Patient) -> Line:
    """The state of someone in whom nothing has changed."""
    if not isinstance(patient, FullPatient):
        return Line(patients.lead(header, patient, patients.words(patient)), (patient.id,))
    effects = patients.with_times(header, patient.effects) or ("lightly hurt" if patient.hurt else "unhurt")
    return Line(patients.lead(header, patient, "", effects), (patient.id,))


def awaits_a_decision(header: GameHeader, advised: Advice) -> bool:
    return advised.step is not None and needs_decision(header.rules, advised.step)


def patient_lines(header: GameHeader, patient: Patient, events: list[AnyEvent], advised: Advice | None) -> list[Line]:
    """What follows the line of a patient's state."""
    medics = [event.medic for event in events if isinstance(event, e.Treated) and event.medic]
    rows = [_where_they_stand(patient)] if isinstance(patient, FullPatient) else []
    before = Line("\n".join(filter(None, [*rows, _done(header, events)])), (patient.id, *dict.fromkeys(medics)))
    lines = [before, *event_lines(header, patient.id, _not_summed_up(header, events), last_roll_only=True)]
    if advised:
        rows = [advice.warning(advised)]
        if awaits_a_decision(header, advised):
            rows.append("❓ Waiting for a decision:")
        if advised.urgent or awaits_a_decision(header, advised):
            rows += advice.planned(header, advised)
        lines.append(Line("\n".join(filter(None, rows)), advice.mentioned(advised)))
    return [line for line in lines if line.text]


def undone_line(header: GameHeader, plan: list[Advice]) -> list[Line]:
    """What was left undone for want of an item, once for all the patients."""
    wanting = [each for each in plan if each.lacks and not each.urgent][:_MOST_NAMED]
    lacks = list(dict.fromkeys(lack for each in wanting for lack in each.lacks))
    names = ", ".join(escape(header.names[each.patient]) for each in wanting)
    text = f"-# More could be done for {names} with {advice.any_of(lacks)}"
    return [Line(text, tuple(each.patient for each in wanting))] if wanting else []


def supplies_line(events: list[AnyEvent], stock: dict[str, int]) -> list[Line]:
    """`stock` is what the party has left, as far as this audience knows."""
    used = Counter[str]()
    for event in events:
        if isinstance(event, e.Supplied):
            used[event.item] += event.used
        elif isinstance(event, e.DripEnded) and event.item in used:
            used[event.item] -= event.returned
    pieces = [
        f"{count} × {escape(named(item))} ({stock.get(item, 0)} left)" for item, count in used.items() if count > 0
    ]
    return [Line(f"-# Used {', '.join(pieces)}")] if pieces else []
