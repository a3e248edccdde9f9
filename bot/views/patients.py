"""A patient's state in a few words, for reports, triage and cards alike."""

from collections.abc import Iterable

from bot.game.audience.scenes import GameHeader
from bot.game.viewer import FullPatient, Patient, TreatmentUnderWay, VeiledPatient
from bot.rules.dice.durations import counted, enough
from bot.rules.interface.condition_rule import Effect
from bot.rules.model.types import Location
from bot.rules.time.forecast import Forecast
from bot.rules.treatment.drips import FLUID_NAMES
from bot.views.text import bold, escape, sentence, some


def who(header: GameHeader, character_id: str | None) -> str:
    return bold(header.names[character_id]) if character_id else "Someone"


def whom(header: GameHeader, ids: list[str]) -> str:
    return some([who(header, each) for each in ids])


def icon(patient: Patient) -> str:
    return "☠️" if patient.dead else "🩸" if patient.urgent else "🩹" if patient.hurt else "✅"


def at(header: GameHeader, patient: str, label: str, location: Location | None) -> str:
    label = escape(label)
    return f"{label} ({header.place(patient, location)})" if location else label


def words(outline: VeiledPatient) -> str:
    return escape(", ".join(outline.words)) or "unhurt"


def blood(chart: FullPatient, bled: int = 0) -> str:
    total = f"{chart.missing} of {chart.blood_max}" if chart.blood_max else f"{chart.missing} in all"
    if bled > chart.missing:  # some has been put back meanwhile
        return f"lost {bled}, " + (f"and is still short {total}" if chart.missing else "all of it made up")
    if bled:
        return f"lost {bled} ({total})" if bled < chart.missing else f"lost {total}"
    return f"has lost {total if chart.blood_max else chart.missing} blood" if chart.missing else ""


def diluted(chart: FullPatient) -> str:
    """Plasma that has come back by itself counts too, so no drip is implied."""
    return f"{chart.real_loss} real blood still to regain" if chart.real_loss else ""


def bleeding(header: GameHeader, chart: FullPatient) -> str:
    treated = {each.location for each in chart.treatments}
    rates = "; ".join(
        f"{header.place(chart.id, place)}, {amount} {'a round' if every == 1 else f'every {every} rounds'}"
        + (" (paused for surgery)" if chart.clamped else " (being treated)" if place in treated else "")
        for place, amount, every in chart.bleeds
    )
    return rates and f"bleeding: {rates}"


def lead(header: GameHeader, patient: Patient, *facts: str) -> str:
    """The name, then the facts. Those of a full patient open with their blood, which makes a sentence of it."""
    name = f"{icon(patient)} {who(header, patient.id)}"
    return f"{name} {joined(*facts)}" if isinstance(patient, FullPatient) and facts[0] else f"{name}: {joined(*facts)}"


def _left(header: GameHeader, effect: Effect) -> str:
    return f"{brief_span(header, effect.left)} {effect.countdown}" if effect.left else ""


def timed(header: GameHeader, effect: Effect) -> str:
    """Its name and its time, as plain text."""
    return f"{effect.name} ({_left(header, effect)})" if effect.left else effect.name


def with_times(header: GameHeader, effects: Iterable[Effect]) -> str:
    return some([escape(timed(header, effect)) for effect in effects], room=600)


def explained(header: GameHeader, effects: Iterable[Effect]) -> list[str]:
    found = []
    for effect in effects:
        detail = ", ".join(filter(None, [escape(effect.detail), _left(header, effect)]))
        found.append(bold(effect.name) + (f" ({detail})" if detail else ""))
    return found


def brief_span(header: GameHeader, rounds: int) -> str:
    """In rounds or in minutes, but not both."""
    return counted(rounds, "round") if rounds < 100 else header.rules.span(rounds)


def wait(header: GameHeader, rounds: int) -> str:
    """A time to recover, which never reads shorter than it is."""
    return counted(rounds, "round") if rounds < 100 else enough(rounds * header.rules.round_seconds)


def _as_soon_as(header: GameHeader, likely: int, soonest: int) -> str:
    if brief_span(header, soonest) == brief_span(header, likely):
        return ""
    return f" (as soon as {soonest if likely < 100 else brief_span(header, soonest)})"


def death(header: GameHeader, forecast: Forecast, *, brief: bool = False) -> str:
    """When they die, if they may. Where a condition's dice decide it, the mean and the soonest."""
    if not forecast.soonest:
        return ""
    if not forecast.dies_in:
        return f"could die in {brief_span(header, forecast.soonest)}"
    when = brief_span(header, forecast.dies_in)
    if forecast.soonest != forecast.latest:
        return f"likely dies in {when}{_as_soon_as(header, forecast.dies_in, forecast.soonest)}"
    return f"dies in {when if brief else header.rules.span(forecast.dies_in)}"


def _limb(header: GameHeader, forecast: Forecast) -> str:
    if not forecast.limb_soonest:
        return ""
    soonest, words = forecast.limb_soonest
    if not forecast.limb:
        return f"{words} in {brief_span(header, soonest)} at worst"
    likely, words = forecast.limb
    sooner = _as_soon_as(header, likely, min(likely, soonest))
    return f"{words} in {'about ' if sooner else ''}{brief_span(header, likely)}{sooner}"


def fate(header: GameHeader, chart: FullPatient) -> str:
    """The forecast at its shortest."""
    if chart.frozen:
        return "frozen"
    if dies := death(header, chart.forecast):
        return joined(_limb(header, chart.forecast), f"**{dies}**")
    rest = "too much is going on for a forecast" if chart.forecast.cut_short else countdown(header, chart)
    return joined(_limb(header, chart.forecast), rest)


def countdown(header: GameHeader, chart: FullPatient) -> str:
    """For a deadline that the forecast does not end in, and for the time left to revive the dead."""
    if chart.revival_within is not None:
        when = f"within {header.rules.span(chart.revival_within)}" if chart.revival_within else "this round"
        return f"a revival must begin **{when}**"
    if chart.deadline_in and not chart.forecast.dies_in and not any(effect.left for effect in chart.watched):
        return f"would die in {header.rules.span(chart.deadline_in)} but for the care under way"
    return ""


def fitness(header: GameHeader, fit_in: int | None, *, about: bool = False) -> str:
    if fit_in is None:
        return "not fit within a year, as things stand"
    return f"fit in {'about ' if about else ''}{wait(header, fit_in)}" if fit_in else "fit"


def outlook(header: GameHeader, chart: FullPatient) -> str:
    """The forecast: the next threshold, and death."""
    if chart.frozen and not chart.dead:
        return "Frozen: time stands still for them"
    forecast = chart.forecast
    pieces = []
    if forecast.threshold:
        rounds, label = forecast.threshold
        pieces.append(f"{label} in {'about ' if forecast.rolled else ''}{brief_span(header, rounds)}")
    if limb := _limb(header, forecast):
        pieces.append(limb)
    if dies := death(header, forecast):
        pieces.append(f"**{dies if pieces else sentence(dies)}**")
    if forecast.cut_short:
        pieces.append("too much is going on for a full forecast")
    return sentence(joined(*pieces, countdown(header, chart)))


def work(header: GameHeader, patient: str, each: TreatmentUnderWay, preposition: str) -> str:
    return (
        f"⏳ {at(header, patient, each.label, each.location)} {preposition} {who(header, each.other)}, "
        f"ends in {header.rules.span(each.rounds_left)}"
    )


def under_way(header: GameHeader, chart: FullPatient) -> list[str]:
    lines = [work(header, chart.id, each, "by") for each in chart.treatments]
    if (bag := chart.bag) and bag.next_in is not None:
        when = f"next in {header.rules.span(bag.next_in)}" if bag.next_in else "the next waits until all of it counts"
        lines.append(f"💧 {counted(bag.units, 'unit')} of {FLUID_NAMES[bag.fluid]} to go, {when}")
    return lines


def mentioned(chart: FullPatient) -> tuple[str, ...]:
    """Whom the lines about this patient name."""
    return (chart.id, *(each.other for each in chart.treatments if each.other))


def joined(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))
