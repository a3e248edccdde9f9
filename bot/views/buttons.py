"""Buttons. An id holds all that its press needs, as cm:verb:game:arguments, so it works after any restart."""

from bot.game.messages import Button
from bot.game.scenes import Offer, Stage

PATTERN = r"cm:(?P<verb>[a-z]+):(?P<game>[0-9a-f]*)(?P<arguments>(?::[0-9a-z]*)*)"


def press(verb: str, game_id: str, *arguments: object) -> str:
    return ":".join(["cm", verb, game_id, *map(str, arguments)])


def treatments(stage: Stage, offers: list[Offer]) -> list[Button]:
    return [
        Button(f"{label}: {stage.names[patient]}", press("treat", stage.game_id, patient, kind), "success")
        for patient, kind, label in offers[:5]
    ]


def navigation(stage: Stage) -> list[Button]:
    return [
        Button("Triage", press("triage", stage.game_id, 0), row=1),
        Button("Referee view", press("full", stage.game_id, 0), row=1),
        Button("Next round", press("next", stage.game_id, stage.elapsed), "primary", row=1),
    ]


def more(custom_id: str, label: str = "More") -> Button:
    return Button(label, custom_id, row=2)
