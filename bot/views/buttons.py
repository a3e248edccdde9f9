"""Buttons. An id holds all that its press needs, as cm:verb:game:arguments, so it works after any restart."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from bot.game.audience.scenes import GameHeader
from bot.game.audience.turns import Controls
from bot.game.messages import Button, Style
from bot.rules.advice.steps import ABANDON, Advice, Step, label
from bot.rules.care.last_chance import Stake

_STAKES = {"death": "kills", "may_die": "may kill", "last_chance": "ends last chance for"}


def press(verb: str, game_id: str, *arguments: object) -> str:
    """The id of a button, menu or form: up to 100 characters, with no : or # in an argument."""
    return ":".join(["cm", verb, game_id, *map(str, arguments)])


def parsed(custom_id: str) -> tuple[str, str, list[str]]:
    """An id's verb, game and arguments. What follows a # only makes the id unique."""
    match custom_id.partition("#")[0].split(":"):
        case ["cm", verb, game_id, *arguments]:
            return verb, game_id, arguments
    return "", "", []


def treatment(header: GameHeader, step: Step, style: Style = "secondary", *, placed: bool = False) -> Button:
    """Its id holds the whole step, but for the odds, the time and the label."""
    names = header.names
    details = [header.place(step.patient, step.location)] if placed and step.location else []
    details += ["improvised"] if step.improvised else []
    text = label(header.rules, step) + (f" ({', '.join(details)})" if details else "")
    text += f": {names[step.medic if step.kind == ABANDON else step.patient]}"
    if step.medic and step.kind != ABANDON and not header.rules.procedures[step.kind].by_patient:
        text += f", by {names[step.medic]}"
    fields = [int(each) if each is True else each or "" for each in step[:-3]]
    return Button(text, press("step", header.game_id, *fields), style)


def step_of(*fields: str) -> Step:
    """The step that a button's id holds."""
    given = [text or Step._field_defaults[name] for name, text in zip(Step._fields[:-3], fields, strict=True)]
    return msgspec.convert(given, Step, strict=False)


def treatments(header: GameHeader, advice: list[Advice]) -> list[Button]:
    """The plan's steps in green, then the others in grey. Where one patient's differ in place, each names it."""
    found: list[tuple[Step, Style]] = []
    for each in advice:
        found += [(each.step, "success")] if each.step else []
        found += [(each.instead, "secondary")] if each.instead else []
    found = [*found, *((step, "secondary") for each in advice for step in each.others)][:5]
    places = {(step.patient, step.location) for step, _ in found if step.location}
    patients = [patient for patient, _ in places]
    row = [treatment(header, step, style, placed=patients.count(step.patient) > 1) for step, style in found]
    return list({button.id: button for button in row}.values())


def on_duty(game_id: str) -> Button:
    return Button("Put the party on duty", press("duty", game_id), "primary")


def _whose(header: GameHeader, ids: list[str]) -> str:
    return header.names[ids[0]] + (f" and {len(ids) - 1} more" if ids[1:] else "")


def at_stake(header: GameHeader) -> str:
    """What the next round would do, if it is red. Plain text."""
    stakes = header.stakes()
    return next((f"{_STAKES[each]} {_whose(header, stakes[each])}" for each in get_args(Stake) if each in stakes), "")


def next_round(header: GameHeader, controls: Controls | None = None) -> Button:
    """It is grey while a fight has turns to come, which it would cut short."""
    stake = at_stake(header)
    style: Style = "danger" if stake else "secondary" if controls and controls.up else "primary"
    return Button(
        f"Next round: {stake}" if stake else "Next round", press("next", header.game_id, header.elapsed), style, row=1
    )


def resume(header: GameHeader) -> Button:
    stake = at_stake(header)
    return Button(
        f"Resume: {stake}" if stake else "Resume", press("resume", header.game_id, header.elapsed), "danger", row=1
    )


def hit(header: GameHeader) -> Button:
    return Button("Hit", press("hit", header.game_id), row=1)


def again(header: GameHeader, token: str) -> Button:
    return Button("Again", press("again", header.game_id, token), row=1)


def triage(header: GameHeader) -> Button:
    return Button("Triage", press("triage", header.game_id, 0), row=1)


def ready(header: GameHeader) -> list[Button]:
    """None unless the clock waits for it."""
    if header.awaited is None:
        return []
    label = f"Ready · {_whose(header, header.awaited)} awaited" if header.awaited else "Ready"
    return [Button(label, press("ready", header.game_id, header.elapsed), "primary", row=1)]


def packed(row: list[Button]) -> list[Button]:
    """As many as a phone shows side by side share one row."""
    return [replace(button, row=0) for button in row] if len(row) <= 3 else row


def navigation(header: GameHeader, players_own: bool) -> list[Button]:
    if players_own:
        return [triage(header)]
    return [
        triage(header),
        Button("Referee view", press("full", header.game_id, 0), row=1),
        next_round(header),
    ]


def more(custom_id: str, label: str = "More") -> Button:
    return Button(label, custom_id, row=2)
