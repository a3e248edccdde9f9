"""/supplies show."""

from bot.game.actions.stock import Inventory
from bot.game.messages import Answer, Line
from bot.views.pages import page
from bot.views.text import bold, escape, shared


def _rows(lead: str, pieces: list[str]) -> list[Line]:
    return shared(lead, [("", escape(piece)) for piece in pieces], ", ")


def _packs(carried: list[tuple[str, list[str]]]) -> list[Line]:
    return [line for name, pieces in carried for line in _rows(f"🎒 {bold(name)}: ", pieces)]


def _for_the_table(held: Inventory) -> list[Line]:
    lines = _rows(f"**{'Common stock' if held.carried else 'Supplies'}:** ", held.common or ["none"])
    lines += _rows("Kept for someone with a countdown: ", held.reserve)
    lines += _rows("Not in stock: ", held.lacking) + _packs(held.carried)
    if held.counting:
        return lines
    if not (held.common or held.carried or held.lacking):
        return [Line("Supplies are not being counted, so nothing runs out. `/supplies add` starts the count.")]
    return [*lines, Line("-# Supplies are not being counted, so only items of the referee's own run out.")]


def answer(held: Inventory, start: int = 0, *, secret: bool = False) -> Answer:
    """The table's list, and for a referee the packs of secret NPCs. A later page is of one or the other."""
    unseen = [Line("**Unseen by the table**"), *_packs(held.secret)]
    table = page(_for_the_table(held), start, "supplies", held.game_id, "table")
    aside = page(unseen, start, "supplies", held.game_id, "secret")
    if start:
        return Answer(aside if secret else table, private=True)
    return Answer(table, private=False, asides=[aside] if held.secret else [])
