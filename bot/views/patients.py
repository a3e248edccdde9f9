"""A patient's state in a few words, for reports, triage and cards alike."""

from collections.abc import Iterable

from bot.game.audience.scenes import GameHeader
from bot.game.audience.sight import FullPatient, Patient, TreatmentUnderWay, VeiledPatient
from bot.rules.drips import FLUID_NAMES
from bot.rules.durations import counted
from bot.rules.ruleset import Effect
from bot.rules.state import Location, named
from bot.views.text import bold, sentence


def who(header: GameHeader, character_id: str | None) -> str:
    return bold(header.names[character_id]) if character_id else "Someone"


def icon(patient: Patient) -> str:
    return "☠️" if patient.dead else "🩸" if patient.urgent else "🩹" if patient.hurt else "✅"


def at(label: str, location: Location | None) -> str:
    return f"{label} ({named(location)})" if location else label


def words(outline: VeiledPatient) -> str:
    return ", ".join(outline.words) or "unhurt"


def blood(chart: FullPatient, bled: int = 0) -> str:
    total = f"{chart.missing} of {chart.blood_max}" if chart.blood_max else f"{chart.missing} in all"
    if bled:
        return f"lost {bled} ({total})"
    return f"has lost {total if chart.blood_max else chart.missing} blood" if chart.missing else ""


def bleeding(chart: FullPatient) -> str:
    treated = {each.location for each in chart.treatments}
    rates = "; ".join(
        f"{named(place)}, {amount} {'a round' if every == 1 else f'every {every} rounds'}"
        + (" (paused for surgery)" if chart.clamped else " (being treated)" if place in treated else "")
        for place, amount, every in chart.bleeds
    )
    return rates and f"bleeding: {rates}"


def ended(effect: Effect) -> str:
    if effect.slot == "blood":
        return "blood loss no longer has an effect"
    place = f"{named(effect.slot)} "
    return (
        effect.name.replace(place, f"{place}no longer ")
        if effect.name.startswith(place)
        else f"no longer {effect.name}"
    )


def lead(header: GameHeader, patient: Patient, facts: str) -> str:
    """The name, then the facts: a sentence if they open with blood, else a list."""
    verbs = {"lost ": " ", "has lost ": " ", "bleeding": " is ", "not bleeding": " is "}
    joint = next((verb for opening, verb in verbs.items() if facts.startswith(opening)), ": ")
    return f"{icon(patient)} {who(header, patient.id)}{joint}{facts}"


def explained(effects: Iterable[Effect]) -> list[str]:
    return [f"**{effect.name}**" + (f" ({effect.detail})" if effect.detail else "") for effect in effects]


def outlook(header: GameHeader, chart: FullPatient) -> str:
    """The forecast: the next threshold, and death."""
    if chart.frozen and not chart.dead:
        return "Frozen: time stands still for them"
    forecast, pieces = chart.forecast, []
    if forecast.threshold:
        rounds, label = forecast.threshold
        pieces.append(f"{label} in {counted(rounds, 'round') if rounds < 100 else header.rules.span(rounds)}")
    if forecast.dies_in:
        pieces.append(f"**{'dies' if pieces else 'Dies'} in {header.rules.span(forecast.dies_in)}**")
    return sentence(" · ".join(pieces))


def work(header: GameHeader, each: TreatmentUnderWay, preposition: str) -> str:
    return (
        f"⏳ {at(each.label, each.location)} {preposition} {who(header, each.other)}, "
        f"ends in {header.rules.span(each.rounds_left)}"
    )


def under_way(header: GameHeader, chart: FullPatient) -> list[str]:
    lines = [work(header, each, "by") for each in chart.treatments]
    if (bag := chart.bag) and bag.next_in is not None:
        when = f"next in {header.rules.span(bag.next_in)}" if bag.next_in else "the next waits until all of it counts"
        lines.append(f"💧 {counted(bag.units, 'unit')} of {FLUID_NAMES[bag.fluid]} to go, {when}")
    return lines


def mentioned(chart: FullPatient) -> tuple[str, ...]:
    """Whom the lines about this patient name."""
    return (chart.id, *(each.other for each in chart.treatments if each.other))


def joined(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))
