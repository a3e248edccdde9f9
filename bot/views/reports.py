"""The reply to an action, and the round report."""

from collections import defaultdict
from itertools import groupby

from msgspec.structs import replace

from bot import pacing
from bot.game.audience.scenes import Change, GameHeader, Scene, is_news
from bot.game.messages import Button, Line, Message, Tone
from bot.game.notices import AnyEvent, VeiledHit
from bot.game.viewer import FullPatient, VeiledPatient
from bot.rules.dice.durations import counted
from bot.rules.model.events import Care, Died, Harmed, Healed, Hit, Missed
from bot.views import advice, aftermath, buttons, party, patients, turns
from bot.views.events import event_lines, misses
from bot.views.patients import joined, who
from bot.views.text import escape, sentence, shared

MOST_EXPLAINED = 2
SOON = 3  # rounds, within which even a short line names the next threshold


def heading(header: GameHeader) -> str:
    timeline = header.timeline
    stopwatch = "" if timeline.today and timeline.round == 1 else timeline.stopwatch
    return joined(f"**Round {timeline.round:,}**", stopwatch, timeline.today)


def _death(scene: Scene, change: Change, events: list[AnyEvent]) -> str:
    patient = change.patient
    death = next((event for event in events if isinstance(event, Died)), None)
    fate = f"**dies** of {escape(death.cause)}" if death else "is dead"
    if death and scene.advanced > 1:
        fate += f" ({scene.header.timeline.name(death.elapsed)})"
    lost = patients.blood(patient, change.bled) if isinstance(patient, FullPatient) and change.bled else ""
    window = patients.countdown(scene.header, patient) if isinstance(patient, FullPatient) else ""
    return f"☠️ {who(scene.header, patient.id)} {joined(lost, fate, window)}"


def _facts(scene: Scene, change: Change, chart: FullPatient, events: list[AnyEvent]) -> tuple[str, ...]:
    """A report says where they stand, and a reply only what has changed."""
    header = scene.header
    lost = change.bled + sum(event.blood for event in events if isinstance(event, Hit | Harmed))
    bleeding = patients.bleeding(header, chart)
    if change.bleeding_changed and not bleeding:
        untold = scene.advanced and not any(isinstance(event, Care) for event in events)
        bleeding = "bleeding stopped" if untold or scene.result.cared else ""
    # Of many conditions at once, only the first few are explained, so that the line fits a message.
    unexplained = [effect for effect in change.gained if effect.watched][MOST_EXPLAINED:]
    explained = [effect for effect in change.gained if effect not in unexplained]
    gained = ", ".join(patients.explained(header, explained))
    return (
        patients.blood(chart, lost if lost != chart.missing or scene.advanced else 0)
        if scene.advanced or change.blood_moved
        else "",
        bleeding if scene.advanced or change.bleeding_changed else "",
        f"{'better, ' if change.better else ''}now {gained}" if gained else "",
        patients.with_times(header, [effect for effect in chart.watched if effect not in explained and scene.advanced]),
        *(escape(effect.ended) for effect in change.lifted if scene.advanced or not effect.watched),
        "fit again" if change.blood_moved and not chart.hurt else "",
    )


def _state(scene: Scene, change: Change, events: list[AnyEvent]) -> list[Line]:
    header = scene.header
    patient = change.patient
    if patient.dead:
        return [Line(_death(scene, change, events), (patient.id,))]
    # Straight after the line of a hit, there is no need to name them again.
    struck = not scene.advanced and bool(events) and isinstance(events[-1], Hit | VeiledHit)
    if isinstance(patient, VeiledPatient):
        if struck:
            signs = escape(sentence(", ".join(change.new_signs)))
            return [Line(f"{patients.icon(patient)} {signs}", (patient.id,))] if signs else []
        news = f"now {escape(', '.join(change.new_signs))}" if change.new_signs else patients.words(patient)
        return [Line(patients.lead(header, patient, news), (patient.id,))] if change.crossed else []
    facts = _facts(scene, change, patient, events)
    outlook = patients.outlook(header, patient)
    if change.hastened:
        outlook = f"⚠️ That brings death nearer. {outlook}"
    if not any(facts):
        facts = ("", outlook)
        outlook = ""
    lead = f"{patients.icon(patient)} {sentence(joined(*facts))}" if struck else patients.lead(header, patient, *facts)
    rows = [lead if any(facts) else "", outlook, *(patients.under_way(header, patient) if scene.advanced else [])]
    text = "\n".join(filter(None, rows))
    return [Line(text, patients.mentioned(patient) if scene.advanced else (patient.id,))] if text else []


def _unchanged(header: GameHeader, change: Change) -> Line:
    """The one line of a casualty to whom nothing new happened."""
    patient = change.patient
    if isinstance(patient, VeiledPatient):
        signs = escape(", ".join(patient.signs))
        return Line(patients.lead(header, patient, signs), (patient.id,), routine=True, steady=True)
    threshold = patient.forecast.threshold
    facts = [
        patients.blood(patient, change.bled) if change.bled else "",
        patients.bleeding(header, patient) if change.bled else "bleeding" if patient.bleeds else "",
        f"{threshold[1]} in {counted(threshold[0], 'round')}" if threshold and threshold[0] <= SOON else "",
        patients.with_times(header, patient.watched),
        patients.fate(header, patient),
        *patients.under_way(header, patient),
    ]
    text = patients.lead(header, patient, *facts)
    return Line(text, patients.mentioned(patient), routine=not change.bled, steady=True)


def _foe(header: GameHeader, change: Change) -> str:
    patient = change.patient
    name = escape(header.names[patient.id])
    if isinstance(patient, VeiledPatient):
        signs = escape(", ".join([*patient.watched, *(["dying"] if patient.dying else [])]))
        return f"{name} ({signs})" if signs else name
    facts = [f"lost {change.bled}" if change.bled else "", patients.death(header, patient.forecast, brief=True)]
    facts.append(patients.with_times(header, patient.watched))
    return f"{name} ({', '.join(filter(None, facts)) or 'being treated'})"


def _foes(header: GameHeader, changes: list[Change]) -> list[Line]:
    """All those to whom nothing new happened, together."""
    foes = [change.patient for change in changes]
    bleeding = all(isinstance(foe, VeiledPatient) and not foe.dying and not foe.watched for foe in foes)
    pieces = [(change.patient.id, _foe(header, change)) for change in changes]
    routine = not any(change.bled for change in changes)
    lead = "🩸 Foes bleeding: " if bleeding else "🩸 Foes: "
    return [Line(line.text, line.about, routine=routine, steady=True) for line in shared(lead, pieces, ", ")]


def _title(scene: Scene) -> Line:
    header = scene.header
    text = heading(header)
    if scene.advanced == 1:
        idle = "" if scene.changes else "nothing to report"
        return Line(joined(text, idle), steady=True, deed=True)
    passed = f"{scene.advanced} rounds" if scene.advanced < 100 else header.rules.span(scene.advanced)
    if scene.result.rested:
        return Line(joined(f"**Rested {patients.wait(header, scene.advanced)}**", header.timeline.today), deed=True)
    return Line(joined(text, f"{passed} later"), recalled=f"⏩ {passed} went by", deed=True)


def _has_news(scene: Scene, change: Change, events: list[AnyEvent]) -> bool:
    if change.crossed or change.bleeding_changed or any(map(is_news, events)):
        return True
    worn = change.bled > 0 or any(isinstance(event, Harmed) for event in events)
    return scene.advanced > 1 and worn and not change.patient.foe


def _advised(scene: Scene, patient_id: str) -> list[Line]:
    """What must be said of the advice that a patient's buttons give."""
    found = next((each for each in scene.advice if each.patient == patient_id), None)
    rows = advice.beside_buttons(scene.header, found) if found else []
    return [Line("\n".join(rows), advice.mentioned(found), steady=True)] if found and rows else []


def _care_report(scene: Scene, events: dict[str, list[AnyEvent]]) -> tuple[list[Line], list[Line]]:
    """The report, and every roll for the history."""
    header = scene.header
    lines = [_title(scene)] if scene.advanced else []
    lines += event_lines(header, "", events[""], last_roll_only=False)
    plan = {each.patient: each for each in scene.advice}
    foes = []
    for change in scene.changes:
        pacing.pause()
        patient = change.patient
        own = events.get(patient.id, [])
        if not patient.foe or _has_news(scene, change, own):
            lines += _state(scene, change, own) or [aftermath.as_before(header, patient)]
            lines += aftermath.patient_lines(header, patient, own, plan.get(patient.id))
        else:
            foes.append(change)
    told = [event for event in scene.events if event.who and not isinstance(event, Missed)]
    rolls = [
        line
        for patient, own in groupby(told, lambda event: event.who)
        for line in event_lines(
            header, patient, [each for each in own if not isinstance(each, Healed)], last_roll_only=False
        )
    ]
    undone = [] if scene.result.rested else aftermath.undone_line(header, scene.advice)
    return lines + _foes(header, foes) + undone + aftermath.supplies_line(scene.events, scene.stock), rolls


def _by_character(events: list[AnyEvent]) -> dict[str, list[AnyEvent]]:
    found: dict[str, list[AnyEvent]] = defaultdict(list)
    for event in events:
        if not isinstance(event, Missed):
            found[event.who].append(event)
    return found


def _last_turn(scene: Scene) -> list[Line]:
    """What was done just before a fight's boundary. The report that follows says where it leaves everyone."""
    events = scene.events[: scene.boundary_at]
    groups = _by_character(events).items()
    lines = [line for who, own in groups for line in event_lines(scene.header, who, own, last_roll_only=False)]
    return [replace(line, last_round=True) for line in lines + misses(scene.header, events)]


def _report(scene: Scene, events: dict[str, list[AnyEvent]]) -> list[Line]:
    header = scene.header
    lines = [*_last_turn(scene), _title(scene)]
    untold = _by_character(scene.events[scene.boundary_at :])
    foes = []
    for change in scene.changes:
        pacing.pause()
        own = events.get(change.patient.id, [])
        told = event_lines(header, change.patient.id, untold[change.patient.id], last_roll_only=scene.advanced > 1)
        if _has_news(scene, change, own):
            lines += [*_state(scene, change, own), *told, *_advised(scene, change.patient.id)]
        elif scene.news_only and not scene.unposted and not change.near_death:
            continue
        elif change.patient.foe:
            foes.append(change)
        else:
            lines += [_unchanged(header, change), *told]
    return lines + _foes(header, foes) + event_lines(header, "", untold[""], last_roll_only=False)


def _news(scene: Scene, events: dict[str, list[AnyEvent]]) -> list[Line]:
    changes = {change.patient.id: change for change in scene.changes}
    lines = []
    for character_id in dict.fromkeys([*events, *changes]):
        lines += event_lines(scene.header, character_id, events[character_id], last_roll_only=False)
        if change := changes.get(character_id):
            lines += [*_state(scene, change, events[character_id]), *_advised(scene, character_id)]
    return lines + misses(scene.header, scene.events)


def _tone(scene: Scene) -> Tone:
    if scene.result.calls_referee or any(change.patient.urgent or change.patient.dead for change in scene.changes):
        return "grave"
    if any(isinstance(event, Care) for event in scene.events):
        return "good"
    return "hurt" if any(change.patient.hurt for change in scene.changes) else "plain"


def _buttons(scene: Scene, lines: list[Line]) -> list[Button]:
    header = scene.header
    advised = scene.advice
    if scene.news_only and not scene.result.calls_referee and not scene.controls:  # none for those whom it leaves out
        named = {each for line in lines for each in line.about}
        advised = [each for each in advised if each.patient in named]
    elif scene.result.cared:
        advised = [each for each in advised if each.urgent or aftermath.awaits_a_decision(header, each)]
    row = buttons.treatments(header, advised)
    row += turns.row(header, scene.controls) + turns.after_fight(header, scene.ending)
    waits = scene.controls is not None and not scene.controls.up
    if scene.result.again:
        row.append(buttons.again(header, scene.result.again))
    if scene.advanced or scene.result.again:
        row.append(buttons.hit(header))
    if scene.result.can_resume:
        row.append(buttons.resume(header))
    elif waits or scene.advanced or scene.result.again or scene.result.calls_referee or scene.result.cared:
        row.append(buttons.next_round(header, scene.controls))
    if scene.asks_ready:
        row += buttons.ready(header)
    return buttons.packed(row)


def narrate(scene: Scene) -> Message:
    events = _by_character(scene.events)
    due = f"Next round <t:{scene.next_round_at}:R>" if scene.advanced and scene.next_round_at else ""
    if not scene.result.cared:
        lines = (_report if scene.advanced else _news)(scene, events)
        rolls: list[Line] = []
    else:
        lines, rolls = _care_report(scene, events)
    hint = ""
    if scene.march:
        lines += party.lines(scene.header, scene.march)
        leads = scene.march.able_in and scene.result.cared and not scene.result.footer
        hint = "-# `/round rest` passes the time until all the party are able." if leads else ""
    if not lines and scene.turn_moved:  # by something that this audience may not see
        lines = [Line("The turn moves on.")]
    return Message(
        lines,
        _buttons(scene, lines),
        _tone(scene),
        "\n".join(filter(None, [scene.result.footer, hint, due])),
        ping_players_of=scene.pings,
        ping_referees=scene.pings_referee,
        gist=2,
        unabridged=rolls,
        menu=turns.menu(scene.header, scene.controls),
        call=turns.call(scene.header, scene.controls) if scene.controls or scene.asks_ready else "",
    )
