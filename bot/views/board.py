"""The board: the whole fight in one message, which always fits."""

from collections import defaultdict
from collections.abc import Callable
from typing import Literal

from bot.game.audience.board import Overview
from bot.game.audience.scenes import GameHeader
from bot.game.audience.turns import MOST_OPTIONS
from bot.game.messages import Line, Menu, Message, Tone
from bot.game.viewer import FullPatient, Patient, VeiledPatient
from bot.views import buttons, patients, turns
from bot.views.patients import joined, who
from bot.views.reports import heading
from bot.views.text import escape, size, some

Group = Literal["hurt", "unhurt", "down", "dead"]

MOST_ROWS = 12  # of each side
# With the lists of names and the heading, these fill no more than a page.
PARTY_ROOM = 1_500
FOES_ROOM = 700
LONGEST_LIST = 200


def _listed(words: list[str]) -> str:
    """Users' words among them, so there may be many."""
    shown: list[str] = []
    for word in map(escape, words):
        if size(", ".join([*shown, word])) > LONGEST_LIST and shown:
            return f"{', '.join(shown)} and {len(words) - len(shown)} more"
        shown.append(word)
    return ", ".join(shown)


def _in_full(header: GameHeader, patient: Patient) -> str:
    if isinstance(patient, VeiledPatient):
        return _in_brief(header, patient)
    effects = [patients.timed(header, effect) for effect in patient.effects]
    lost = f"{patient.missing} of {patient.blood_max}" if patient.blood_max else f"{patient.missing} blood"
    facts = joined(
        patients.fate(header, patient),
        _listed(effects),
        f"lost {lost}" if patient.missing else "",
    )
    rows = [f"{patients.icon(patient)} {who(header, patient.id)}: {facts or 'lightly hurt'}"]
    return "\n".join([*rows, *patients.under_way(header, patient)[:3]])


def _in_brief(header: GameHeader, patient: Patient) -> str:
    if isinstance(patient, VeiledPatient):
        facts = _listed(patient.signs or patient.words)
    else:
        watched = [effect for effect in patient.effects if effect.left or effect.watched] or patient.effects[:1]
        names = [patients.timed(header, each) for each in watched]
        facts = joined(patients.fate(header, patient), _listed(names)) or "wounded"
        facts = "\n".join([facts, *patients.under_way(header, patient)[:3]])
    return f"{patients.icon(patient)} {escape(header.names[patient.id])}: {facts}"


def _casualties(
    header: GameHeader, hurt: list[Patient], row_of: Callable[[GameHeader, Patient], str], room: int
) -> list[str]:
    rows = []
    for patient in hurt[:MOST_ROWS]:
        row = row_of(header, patient)
        room -= size(row) + 1
        if room < 0:
            break
        rows.append(row)
    left = len(hurt) - len(rows)
    return [*rows, f"-# and {left} more hurt, less urgent: see **Triage**"] if left else rows


def _group(patient: Patient, full: bool) -> Group:
    """Those who are hurt get a row each, and every other group one line. A referee's board has every number."""
    if isinstance(patient, FullPatient) and (patient.treatments or patient.bag):
        return "hurt"
    if patient.dead:
        return "dead"
    if patient.foe and patient.down and not full:
        return "down"
    return "hurt" if patient.hurt else "unhurt"


def _grouped(side: list[Patient], full: bool) -> dict[Group, list[Patient]]:
    groups: dict[Group, list[Patient]] = defaultdict(list)
    for patient in side:
        groups[_group(patient, full)].append(patient)
    return groups


def _names(header: GameHeader, lead: str, group: list[Patient]) -> str:
    return f"{lead}: {some([escape(header.names[patient.id]) for patient in group])}" if group else ""


def _gist(board: Overview) -> str:
    header = board.header
    first = next(iter(board.party), None)
    worst = ""
    if isinstance(first, FullPatient) and first.urgent and (dies := patients.death(header, first.forecast, brief=True)):
        worst = f"{escape(header.names[first.id])} {dies}"
    return joined(f"📌 {heading(header)}", "referee's board" if board.full else "", worst)


def _tone(party: list[Patient]) -> Tone:
    if any(patient.urgent for patient in party):
        return "grave"
    return "hurt" if any(patient.hurt for patient in party) else "good"


def _cards(board: Overview) -> Menu | None:
    """The most urgent casualties, the party's first."""
    header = board.header
    hurt = [each.id for each in board.party + board.foes if each.hurt and not each.dead][:MOST_OPTIONS]
    options = {each: header.names[each] for each in hurt}
    return Menu("Open a card…", buttons.press("opencard", header.game_id), options) if options else None


def message(board: Overview) -> Message:
    header = board.header
    party = _grouped(board.party, board.full)
    foes = _grouped(board.foes, board.full)
    rows = [
        _gist(board),
        turns.order(header, board.controls) if board.controls else "",
        "" if board.party else "The party is empty. `/character add` makes a character.",
        *_casualties(header, party["hurt"], _in_full, PARTY_ROOM),
        _names(header, "✅ Unhurt", [each for each in party["unhurt"] if each.id not in board.prisoners]),
        _names(header, "⛓️ Prisoners", [each for each in board.party if each.id in board.prisoners and not each.dead]),
        _names(header, "☠️ Dead", party["dead"]),
        joined("__Foes__", f"{len(foes['unhurt'])} unhurt" if foes["unhurt"] else "") if board.foes else "",
        *_casualties(header, foes["hurt"], _in_full if board.full else _in_brief, FOES_ROOM),
        _names(header, "💤 Down", foes["down"]),
        _names(header, "☠️ Dead", foes["dead"]),
    ]
    row = [
        *buttons.treatments(header, board.advice),
        *turns.row(header, board.controls),
        buttons.hit(header),
        buttons.triage(header),
        buttons.next_round(header, board.controls),
        *buttons.ready(header),
    ]
    due = f"Next round <t:{board.next_round_at}:R>" if board.next_round_at else ""
    due = "⏸️ The clock is paused. `/round auto` starts it again." if board.paused else due
    lines = [Line(text) for text in rows if text]
    return Message(
        lines,
        row,
        _tone(board.party),
        due,
        boxed=True,
        menu=turns.menu(header, board.controls),
        last_menu=_cards(board),
        call=turns.call(header, board.controls),
    )
