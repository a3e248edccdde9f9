"""The patient card and the triage board."""

from bot.game.actions.looks import Look
from bot.game.audience.cards import Card, Casualty, Others, Triage, VeiledCard
from bot.game.audience.scenes import GameHeader
from bot.game.messages import Answer, Attachment, Line, Message, Tone
from bot.game.viewer import Patient, VeiledPatient
from bot.views import advice, buttons, party, patients
from bot.views.patients import joined, who
from bot.views.pictures import blood_chart, body_diagram
from bot.views.reports import heading
from bot.views.text import escape, fitting, sentence, shared


def _tone(patient: Patient) -> Tone:
    return "grave" if patient.urgent or patient.dead else "hurt" if patient.hurt else "good"


def _armed(weapons: list[str]) -> list[str]:
    return [f"🎯 {escape(', '.join(weapons))}"] if weapons else []


def _card_lines(card: Card) -> list[Line]:
    header = card.header
    chart = card.chart
    kind = "" if card.visibility == "player" else f"{card.visibility} NPC"
    kind = joined(kind, "a foe" if chart.foe else "")
    lines = [joined(f"{patients.icon(chart)} {who(header, chart.id)}", kind, heading(header).replace("**", ""))]
    if chart.dead:
        lines.append(f"**Dead**, of {escape(card.fate)}.")
        lines.append(sentence(patients.countdown(header, chart)))
    else:
        lines.append(patients.outlook(header, chart))
        lines += [card.ability, *(f"• {effect}" for effect in patients.explained(header, chart.effects))]
    volume = patients.blood(chart) or f"no {'volume' if chart.real_loss else 'blood'} missing"
    expander = patients.diluted(chart)
    lines.append(sentence(joined(volume, expander, patients.bleeding(header, chart))))
    lines += [
        *patients.under_way(header, chart),
        *(patients.work(header, each.other or "", each, "for") for each in card.giving),
    ]
    if not chart.frozen and (milestones := party.milestones(header, card.mending)):
        lines.append(f"🌿 {sentence(milestones)}")
    if advised := advice.lines(header, card.advice):
        lines += ["\n**Needs next**", *advised]
    if card.fit_in != 0 and not chart.dead and not chart.frozen and not chart.forecast.dies_in:
        fit = patients.fitness(header, card.fit_in, about=chart.forecast.rolled)
        resting = card.fit_in and not (advised or chart.treatments or chart.bag or chart.watched)
        lines.append(f"➜ Needs only rest: {fit}" if resting else f"With no more care: {fit}")
    lines += _armed(card.weapons)
    lines += [line.text for line in shared("🎒 Carries ", [("", escape(each)) for each in card.carried], ", ")]
    lines.append("\n".join(["", *(f"-# {line}" for line in card.sheet)]))
    lines.append(f"📝 {escape(card.note)}" if card.note else "")
    lines.append("\n**Wounds**" if card.wounds else "")
    for location, seriousness, wound in card.wounds:
        marks = (
            ("first aid", wound.first_aid),
            ("Med Kit", wound.med_kit),
            ("Medicine", wound.medicine_at is not None),
        )
        had = ", ".join(name for name, given in marks if given)
        lines.append(
            joined(
                f"`{wound.number}` {header.place(chart.id, location)} **{wound.points}** {wound.kind}, {seriousness}",
                header.timeline.name(wound.round - 1),
                f"was {wound.hit}" if wound.hit != wound.points else "",
                f"had {had}" if had else "",
                escape(wound.note),
            )
        )
    return [Line(text) for text in lines if text]


def _card(card: Card, start: int, players_own: bool) -> Message:
    header = card.header
    lines = _card_lines(card)
    start = start if start < len(lines) else 0
    if start:
        lines[start - 1] = Line(f"{who(header, card.chart.id)}, continued")
    rest = lines[max(0, start - 1) :]
    shown = fitting(rest)
    message = Message(
        rest[:shown],
        [*buttons.treatments(header, [card.advice]), *buttons.navigation(header, players_own)],
        _tone(card.chart),
    )
    message.gist = 2
    if left := len(rest) - shown:
        message.footer = f"-# {left:,} more lines"
        message.buttons.append(buttons.more(buttons.press("card", header.game_id, card.chart.id, len(lines) - left)))
    return message


def _veiled_card(card: VeiledCard, players_own: bool) -> Message:
    header = card.header
    lines = [patients.lead(header, card.outline, patients.words(card.outline)), *_armed(card.weapons)]
    lines += advice.lines(header, card.advice)
    row = [*buttons.treatments(header, [card.advice]), *buttons.navigation(header, players_own)]
    return Message([Line(text) for text in lines], row, _tone(card.outline))


def _row(header: GameHeader, row: Casualty | Others) -> Line:
    if isinstance(row, Others):
        return Line(f"\n{'☠️ Dead' if row.dead else '✅ Unhurt'}: {', '.join(escape(header.names[i]) for i in row.ids)}")
    patient = row.patient
    advised = advice.lines(header, row.advice) if row.advice else []
    if isinstance(patient, VeiledPatient):
        return Line("\n".join(["", patients.lead(header, patient, patients.words(patient)), *advised]))
    effects = patients.with_times(header, patient.effects)
    facts = (patients.blood(patient), patients.bleeding(header, patient), effects)
    lead = patients.lead(header, patient, *(facts if any(facts) else ("", "lightly hurt")))
    lines = [lead, patients.outlook(header, patient)]
    lines += [*patients.under_way(header, patient), *advised]
    return Line("\n" + "\n".join(filter(None, lines)))


def _triage(board: Triage, players_own: bool = False) -> Message:
    header = board.header
    title = Line(joined(f"**{'Referee view' if board.full else 'Triage'}**", heading(header).replace("**", "")))
    lines = [title, *(_row(header, row) for row in board.rows)]
    if not board.total:
        lines.append(Line("Nobody is here yet. `/character add` makes a character."))
    march = [Line(f"\n{line.text}") for line in party.lines(header, board.march)]
    lines = lines[: max(2, fitting([*march, *lines]) - len(march))]
    urgent = any(isinstance(row, Casualty) and row.patient.urgent for row in board.rows)
    message = Message(
        [*lines, *march],
        [*buttons.treatments(header, board.advice), *buttons.navigation(header, players_own)],
        "grave" if urgent else "plain",
    )
    message.gist = 2
    if (end := board.start + len(lines) - 1) < board.total:
        message.footer = f"-# Rows {board.start + 1} to {end} of {board.total}"
        message.buttons.append(buttons.more(buttons.press("full" if board.full else "triage", header.game_id, end)))
    return message


def answer(look: Look, *, pictures: bool = False, start: int = 0) -> Answer:
    shown = look.shown
    if isinstance(shown, Triage):
        message = _triage(shown, look.players_own)
        asides = [_triage(look.aside)] if look.aside else []
        message.footer = "\n".join(filter(None, [message.footer, look.hint]))
        return Answer(message, look.private, asides=[each for each in asides if each.lines[1:] != message.lines[1:]])
    if isinstance(shown, VeiledCard):
        return Answer(_veiled_card(shown, look.players_own), look.private)
    body = shown.header.bodies[shown.chart.id].kind
    drawn = [body_diagram(shown.spots, body), *([blood_chart(shown.curve)] if shown.curve else [])] if pictures else []
    return Answer(
        _card(shown, start, look.players_own), look.private, files=[Attachment(p.name, p.png, p.alt) for p in drawn]
    )
