"""Each option's description and autocomplete, declared once for every command that takes it."""

import inspect
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.game import suggestions
from bot.game.actions import stock
from bot.game.context import GameContext
from bot.names import Named, holds
from bot.rules.model.bodies import location_named
from bot.rules.model.types import Location
from bot.runtime.host import Host
from bot.runtime.respond import Interaction, suggest

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]

DESCRIPTIONS = {
    "name": "Up to 40 characters, and unique in this game",
    "con": "Constitution",
    "siz": "Size (Morrow)",
    "mass": "In kg, for Blood Points; worked out from SIZ if left out (Morrow)",
    "strength": "Strength; 5 if left out (Twilight)",
    "agl": "Agility; 5 if left out (Twilight)",
    "edu": "Education; 5 if left out (Twilight)",
    "first_aid": "First Aid skill in Morrow (30 if left out), Trauma Aid in Twilight",
    "medicine": "Medicine skill; 5 if left out (Morrow)",
    "surgery": "Surgery skill",
    "blood_type": "Blood type",
    "armor": "Armour points everywhere but the head",
    "vest": "Further armour points on the chest and abdomen",
    "helmet": "Armour points on the head",
    "body": "human if left out; a quadruped or a bird has its own locations, and treats nobody",
    "side": "Players' characters start in the party, and NPCs among the foes (referee only)",
    "player": "Who plays them (referee only)",
    "character": "A name, or a group: names with commas, Raider 1-3, party, foes or prisoners",
    "location": "Where; the worst that it can help if left out",
    "patient": "Who is treated; the medic if left out",
    "medic": "Who gives the treatment; your own character if left out",
    "wound": "The wound's number, as /status shows it; the largest that it can help if left out",
    "modifier": "Added to the skill in Morrow, and to the asset in Twilight",
    "roll": "A d100 (Morrow) or d20 (Twilight) thrown at the table; the bot rolls if left out",
    "force": "Go on even if a player's character dies",
    "visibility": "open: all is shown. veiled: name and plain words. hidden: players see nothing",
    "item": "One of these, or a name of your own. An aid bag is 20 dressings, 4 trauma packs and 12 saline",
}
RENAMED = {"strength": "str", "kind": "type"}


class _LocationName(app_commands.Transformer[Host]):
    async def transform(self, _interaction: Interaction, value: str, /) -> Location:
        return location_named(value)


LocationName = app_commands.Transform[Location, _LocationName]


def _completer(query: Callable[[GameContext, Interaction, str], list[Choice[Any]]]) -> Completer:
    """Autocomplete runs no checks of its own and cannot refuse, so it asks the game as the caller."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        return await suggest(interaction, lambda ctx: query(ctx, interaction, str(typed)))

    return complete


def texts(query: Callable[[GameContext, app_commands.Namespace, str], list[str]]) -> Completer:
    """Suggestions that are their own values. `query` is given the options filled in so far, and what is typed."""

    def choices(ctx: GameContext, interaction: Interaction, typed: str) -> list[Choice[Any]]:
        found = query(ctx, interaction.namespace, typed)
        return [Choice(name=text, value=text) for text in found[: suggestions.MOST_SUGGESTIONS]]

    return _completer(choices)


def names(among: str) -> Completer:
    return texts(lambda ctx, _, typed: suggestions.characters(ctx, typed, among))


def group(among: str) -> Completer:
    return texts(lambda ctx, _, typed: suggestions.group(ctx, typed, among))


def weapon_names(among: Callable[[GameContext, app_commands.Namespace], Sequence[Named]]) -> Completer:
    """Bare names, for those who may not see a weapon's figures."""
    return texts(lambda ctx, given, typed: [each.name for each in among(ctx, given) if holds(each.name, typed)])


def _wounds(ctx: GameContext, interaction: Interaction, typed: str) -> list[Choice[Any]]:
    """Bare numbers: Discord for Android checks an integer option's label, not its value (discord-api-docs #5433)."""
    name = interaction.namespace.patient or interaction.namespace.character or interaction.namespace.medic
    return [Choice(name=str(number), value=number) for number in suggestions.wounds(ctx, name, typed)]


def _locations(ctx: GameContext, interaction: Interaction, typed: str) -> list[Choice[Any]]:
    given = interaction.namespace
    found = suggestions.locations(ctx, given.patient or given.character or given.target or given.medic, typed)
    return [Choice(name=name, value=location) for location, name in found.items()]


COMPLETERS = {
    "location": _completer(_locations),
    "uses": _completer(_locations),
    "character": group("all"),
    "patient": names("all"),
    "medic": names("controlled"),
    "also": group("all"),
    "wound": _completer(_wounds),
    "item": texts(lambda ctx, _, typed: stock.suggestions(ctx, typed)),
}


def options(complete: dict[str, Completer] | None = None, **descriptions: str) -> Callable[[Callback], Callback]:
    """Declare a command's options from the tables above, and from what is particular to this command."""

    def declare(callback: Callback) -> Callback:
        taken = list(inspect.signature(callback).parameters)[2:]

        def chosen(table: dict[str, Any]) -> dict[str, Any]:
            return {name: table[name] for name in taken if name in table}

        for decorator in (
            app_commands.describe(**chosen(DESCRIPTIONS | descriptions)),
            app_commands.rename(**chosen(RENAMED)),
            app_commands.autocomplete(**chosen(COMPLETERS | (complete or {}))),
        ):
            decorator(callback)
        return callback

    return declare
