"""Buttons. An id holds all that its press needs, as cm:verb:game:arguments, so it works after any restart."""

from bot.game.audience.scenes import GameHeader, Offer
from bot.game.messages import Button

PATTERN = r"cm:(?P<verb>[a-z]+):(?P<game>[0-9a-f]*)(?P<arguments>(?::[0-9a-z]*)*)"


def press(verb: str, game_id: str, *arguments: object) -> str:
    return ":".join(["cm", verb, game_id, *map(str, arguments)])


def treatments(header: GameHeader, offers: list[Offer]) -> list[Button]:
    return [
        Button(f"{label}: {header.names[patient]}", press("treat", header.game_id, patient, kind), "success")
        for patient, kind, label in offers[:5]
    ]


def navigation(header: GameHeader) -> list[Button]:
    return [
        Button("Triage", press("triage", header.game_id, 0), row=1),
        Button("Referee view", press("full", header.game_id, 0), row=1),
        Button("Next round", press("next", header.game_id, header.elapsed), "primary", row=1),
    ]


def more(custom_id: str, label: str = "More") -> Button:
    return Button(label, custom_id, row=2)
