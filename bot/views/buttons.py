"""Buttons. An id holds all that its press needs, as cm:verb:game:arguments, so it works after any restart."""

from msgspec.structs import replace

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


def next_round(header: GameHeader) -> Button:
    return Button("Next round", press("next", header.game_id, header.elapsed), "primary", row=1)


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
    label = f"Ready · {header.awaited} awaited" if header.awaited else "Ready"
    return [Button(label, press("ready", header.game_id, header.elapsed), "primary", row=1)]


def packed(row: list[Button]) -> list[Button]:
    """As many as a phone shows side by side share one row."""
    return [replace(button, row=0) for button in row] if len(row) <= 3 else row


def navigation(header: GameHeader) -> list[Button]:
    return [
        triage(header),
        Button("Referee view", press("full", header.game_id, 0), row=1),
        next_round(header),
    ]


def more(custom_id: str, label: str = "More") -> Button:
    return Button(label, custom_id, row=2)
