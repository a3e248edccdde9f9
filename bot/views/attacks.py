"""The Hit form, and the list of weapons."""

from bot import limits
from bot.game.actions.attacks import Choices
from bot.game.messages import Answer, Line
from bot.rules.model.state import Weapon
from bot.rules.model.types import named
from bot.views.forms import Form, Pick, Text
from bot.views.pages import page
from bot.views.text import bold, escape

MOST_CHOICES = 25


def figures(weapon: Weapon) -> str:
    extras = [
        f"{weapon.hits} hits" if weapon.hits > 1 else "",
        "" if weapon.skill is None else f"skill {weapon.skill}",
        f"with {weapon.attribute.upper()}" if weapon.attribute else "",
    ]
    return ", ".join([f"{weapon.damage} {weapon.kind}", *filter(None, extras)])


def described(weapon: Weapon) -> str:
    return f"{bold(weapon.name)} · {escape(figures(weapon))}"


def label(weapon: Weapon) -> str:
    """For a menu, which takes 100 UTF-16 units and no Markdown."""
    return f"{weapon.name} · {figures(weapon)}".encode("utf-16-le")[:200].decode("utf-16-le", "ignore")


def listing(game_id: str, weapons: list[Weapon], start: int = 0) -> Answer:
    title = "**Weapons**" if weapons else "There are no weapons yet. The referee names them with `/weapon add`."
    lines = [Line(title), *(Line(described(weapon)) for weapon in weapons)]
    return Answer(page(lines, start, "weapons", game_id), private=True)


def hit_form(game_id: str, choices: Choices) -> Form:
    victims = {c.id: c.name + (" (dead)" if c.health.death else "") for c in choices.victims[:MOST_CHOICES]}
    crowd = len(choices.victims) > MOST_CHOICES
    alone = tuple(victims) if len(victims) == 1 else ()
    fields: list[Text | Pick] = [
        Pick("victims", "Who is hit", victims, default=alone, required=not crowd, most=limits.BATCH)
    ]
    if crowd:
        fields.append(Text("others", "Anyone not in that list", example="Raider 24-26, Dog", required=False))
    if choices.weapons:
        weapons = {weapon.name: label(weapon) for weapon in choices.weapons[:MOST_CHOICES]}
        last = (choices.last_weapon.name,) if choices.last_weapon else ()
        hint = "Replaces the dice of the weapon above. Any weapon's name will do too."
        fields.append(Pick("weapon", "Weapon", weapons, default=last, required=False))
        fields.append(Text("amount", "Or an amount", hint, "2d6+1", required=False))
    else:
        fields.append(Text("amount", "Amount", "Points before armour: a number, or dice", "2d6+1"))
    locations: dict[str, str] = {location: named(location) for location in choices.locations}
    fields.append(Pick("location", "Location", locations, "Rolled if left empty", required=False))
    return Form("hitform", game_id, "Record a hit", fields)
