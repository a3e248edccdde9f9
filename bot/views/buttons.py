"""Buttons. An id holds all that its press needs, as cm:verb:game:arguments, so it works after any restart."""

from msgspec.structs import replace

from bot.game.actions.offers import Order
from bot.game.audience.advice import Offer
from bot.game.audience.scenes import GameHeader
from bot.game.messages import Button, Style
from bot.rules.advice.moves import ABANDON
from bot.views import orders


def press(verb: str, game_id: str, *arguments: object) -> str:
    """The id of a button, menu or form: up to 100 characters, with no : or # in an argument."""
    return ":".join(["cm", verb, game_id, *map(str, arguments)])


def parsed(custom_id: str) -> tuple[str, str, list[str]]:
    """An id's verb, game and arguments. What follows a # only makes the id unique."""
    match custom_id.partition("#")[0].split(":"):
        case ["cm", verb, game_id, *arguments]:
            return verb, game_id, arguments
    return "", "", []


def _treatment(header: GameHeader, offer: Offer) -> Button:
    """Anyone's medic may give a treatment, and only the one who is at work can abandon it."""
    abandoning = offer.medic if offer.move.kind == ABANDON else None
    order = Order(offer.patient, offer.move, offer.units, abandoning)
    label = (
        f"{offer.label}{' (improvised)' if offer.move.improvised else ''}: {header.names[abandoning or offer.patient]}"
    )
    label += f", by {header.names[offer.medic]}" if offer.anothers_turn and offer.medic else ""
    return Button(label, press("treat", header.game_id, *orders.written(order)), "success")


def treatments(header: GameHeader, offers: list[Offer]) -> list[Button]:
    return [_treatment(header, offer) for offer in offers[:5]]


def _whose(header: GameHeader, ids: list[str]) -> str:
    return header.names[ids[0]] + (f" and {len(ids) - 1} more" if ids[1:] else "")


def at_stake(header: GameHeader) -> str:
    """What the next round would do, if it is red. Plain text."""
    deaths, last_chances = header.stakes()
    if deaths:
        return f"kills {_whose(header, deaths)}"
    return f"ends last chance for {_whose(header, last_chances)}" if last_chances else ""


def next_round(header: GameHeader) -> Button:
    stake = at_stake(header)
    style: Style = "danger" if stake else "primary"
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
