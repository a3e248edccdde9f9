"""The reply to an action, and the round report."""

from collections import defaultdict

from bot.game.audience.notices import Glimpsed, Told
from bot.game.audience.scenes import Change, GameHeader, Scene
from bot.game.audience.sight import FullPatient, VeiledPatient
from bot.game.messages import Line, Message, Tone
from bot.rules import durations
from bot.rules.events import Care, Died, Hit
from bot.views import buttons, patients
from bot.views.events import event_lines
from bot.views.patients import joined, who
from bot.views.text import escape, shared


def heading(header: GameHeader) -> str:
    return f"**Round {header.elapsed + 1:,}** · {durations.clock(header.elapsed * header.rules.round_seconds)}"


def _state(scene: Scene, change: Change, events: list[Told]) -> Line:
    header, patient = scene.header, change.patient
    if patient.dead:
        death = next((event for event in events if isinstance(event, Died)), None)
        fate = f"**dies** of {escape(death.cause)}" if death else "is dead"
        if death and scene.advanced > 1:
            fate += f", in round {death.elapsed + 1:,}"
        lost = patients.blood(patient, change.bled) if isinstance(patient, FullPatient) and change.bled else ""
        return Line(f"☠️ {who(header, patient.id)} {joined(lost, fate)}", (patient.id,))
    if isinstance(patient, VeiledPatient):
        return Line(patients.lead(header, patient, patients.words(patient)), (patient.id,))
    gained = ", ".join(patients.explained(header, change.gained))
    facts = (
        patients.blood(patient, change.bled),
        patients.bleeding(header, patient) or ("not bleeding" if patient.hurt else "unhurt"),
        f"{'better, ' if change.better else ''}now {gained}" if gained else "",
        *(escape(effect.ended) for effect in change.lifted),
    )
    lines = [patients.lead(header, patient, *facts), patients.outlook(header, patient)]
    lines += patients.under_way(header, patient) if scene.advanced else []
    return Line("\n".join(filter(None, lines)), patients.mentioned(patient) if scene.advanced else (patient.id,))


def _brief(header: GameHeader, change: Change) -> str:
    patient, name = change.patient, escape(header.names[change.patient.id])
    if isinstance(patient, VeiledPatient):
        return f"{name} ({'dying' if patient.dying else 'bleeding'})"
    dies_in = patient.forecast.dies_in
    facts = [f"lost {change.bled}" if change.bled else "", f"dies in {header.rules.span(dies_in)}" if dies_in else ""]
    return f"{name}: {', '.join(filter(None, facts)) or 'being treated'}"


def _report(scene: Scene, events: dict[str, list[Told]]) -> list[Line]:
    header = scene.header
    passed = f"{scene.advanced} rounds" if scene.advanced < 100 else header.rules.span(scene.advanced)
    passed = f"{passed} later" if scene.advanced > 1 else ""
    lines = [Line(joined(heading(header), passed, "" if scene.changes else "nothing to report"), deed=True)]
    crowd = []
    for change in scene.changes:
        own = events.get(change.patient.id, [])
        if change.patient.npc and not change.crossed and not own:
            crowd.append(change)
        else:
            lines.append(_state(scene, change, own))
            lines += event_lines(header, change.patient.id, own, last_roll_only=scene.advanced > 1)
    for line in shared("🩸 NPCs · ", [(change.patient.id, _brief(header, change)) for change in crowd], " · "):
        lines.append(Line(line.text, line.about, routine=not any(change.bled for change in crowd)))
    return lines + event_lines(header, "", events[""], last_roll_only=False)


def _news(scene: Scene, events: dict[str, list[Told]]) -> list[Line]:
    changes, lines = {change.patient.id: change for change in scene.changes}, []
    for character_id in dict.fromkeys([*events, *changes]):
        lines += event_lines(scene.header, character_id, events[character_id], last_roll_only=False)
        if change := changes.get(character_id):
            lines.append(_state(scene, change, events[character_id]))
    return lines


def _tone(scene: Scene) -> Tone:
    if scene.calls_referee or any(change.patient.urgent or change.patient.dead for change in scene.changes):
        return "grave"
    if any(isinstance(event, Care) for event in scene.events):
        return "good"
    return "hurt" if any(change.patient.hurt for change in scene.changes) else "plain"


def narrate(scene: Scene) -> Message:
    events: dict[str, list[Told]] = defaultdict(list)
    for event in scene.events:
        events[event.who].append(event)
    in_play = scene.advanced or scene.changes or scene.calls_referee
    in_play = in_play or any(isinstance(event, Hit | Glimpsed) for event in scene.events)
    due = f"Next round <t:{scene.next_round_at}:R>" if scene.advanced and scene.next_round_at else ""
    lines = (_report if scene.advanced else _news)(scene, events)
    return Message(
        lines,
        [*buttons.treatments(scene.header, scene.offers), *buttons.navigation(scene.header)] if in_play else [],
        _tone(scene),
        "\n".join(filter(None, [scene.footer, due])),
        ping_players_of=scene.pings,
        ping_referees=scene.calls_referee,
    )
