"""Forms as plain data, and as discord.py sends them."""

from typing import Any, NamedTuple

import discord

from bot.views import buttons

LONGEST_TEXT = 4_000  # Discord's limit


class Text(NamedTuple):
    key: str
    label: str  # up to 45 characters
    hint: str | None = None  # under the label, up to 100
    example: str | None = None  # greyed in the empty box, up to 100
    default: str | None = None
    required: bool = True
    long: bool = False


class Pick(NamedTuple):
    key: str
    label: str
    choices: dict[str, str]  # value -> label, up to 25
    hint: str | None = None
    default: tuple[str, ...] = ()
    required: bool = True
    most: int = 1


class Form(NamedTuple):
    verb: str  # of its submission, which is not that of the button that opens it
    game_id: str
    title: str  # up to 45 characters
    fields: list[Text | Pick]  # up to 5
    arguments: tuple[str, ...] = ()  # without colons; they come back with the submission


def _control(field: Text | Pick) -> discord.ui.Item[Any]:
    if isinstance(field, Text):
        return discord.ui.TextInput(
            custom_id=field.key,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            placeholder=field.example,
            default=field.default,
            required=field.required,
            max_length=LONGEST_TEXT,
        )
    return discord.ui.Select(
        custom_id=field.key,
        options=[
            discord.SelectOption(label=label, value=value, default=value in field.default)
            for value, label in field.choices.items()
        ],
        required=field.required,
        min_values=int(field.required),
        max_values=min(field.most, len(field.choices)),
    )


def modal(form: Form, interaction_id: int) -> discord.ui.Modal:
    """Each opening has its own id, or a phone shows what it first saw under that id (discord-api-docs #7554)."""
    custom_id = f"{buttons.press(form.verb, form.game_id, *form.arguments)}#{interaction_id}"
    shown = discord.ui.Modal(title=form.title, custom_id=custom_id)
    for field in form.fields:
        shown.add_item(discord.ui.Label(text=field.label, description=field.hint, component=_control(field)))
    shown.stop()  # keeps it out of the library's store, where a form that is never sent would stay for ever
    return shown
