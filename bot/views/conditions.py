"""/condition list."""

from bot.game.actions.conditions import described
from bot.game.messages import Answer, Line
from bot.rules.model.conditions import Definition
from bot.views.pages import page
from bot.views.text import bold, escape


def listing(game_id: str, kept: list[Definition], start: int = 0) -> Answer:
    title = "**Kept conditions**" if kept else "No condition is kept yet. `/condition define` keeps one by name."
    lines = [Line(title), *(Line(f"{bold(each.name)} · {escape(described(each))}") for each in kept)]
    return Answer(page(lines, start, "conditions", game_id), private=True)
