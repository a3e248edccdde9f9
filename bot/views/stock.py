"""/supplies show."""

from bot.game.actions.stock import Inventory
from bot.game.messages import Answer, Line, Message
from bot.views.text import bold, fitting


def _with_carriers(lead: str, carried: list[tuple[str, str]]) -> Message:
    lines = [Line(lead), *(Line(f"🎒 {bold(name)}: {items}") for name, items in carried)]
    shown = fitting(lines)
    rest = f"-# {len(lines) - shown:,} more carry supplies, which `/status` shows on their cards"
    return Message(lines[:shown], footer=rest if shown < len(lines) else "")


def answer(held: Inventory) -> Answer:
    if held.counting:
        lead = f"**{'Common stock' if held.carried else 'Supplies'}:** {held.common or 'none'}"
        lead += f"\nNot in stock: {', '.join(held.lacking)}" if held.lacking else ""
    else:
        listed = f"On the list: {held.common}." if held.common else "`/supplies add` starts the count."
        lead = f"Supplies are not being counted, so nothing runs out. {listed}"
    asides = [_with_carriers("**Unseen by the table**", held.secret)] if held.secret else []
    return Answer(_with_carriers(lead, held.carried), private=False, asides=asides)
