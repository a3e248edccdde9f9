"""Commands that only read: the card, triage, history, the rules, help and privacy."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game.actions import history, looks, privacy
from bot.game.context import Caller
from bot.game.messages import Answer
from bot.runtime.options import names, options
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, look, respond, suggest
from bot.store.servers import NoGame
from bot.views import cards, guide, manual, replies
from bot.views.text import bold


async def _topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    rules = await suggest(interaction, lambda ctx: [ctx.game.rules])
    found = manual.search(rules[0] if rules else None, typed, unfinished=True)
    return [Choice(name=f"{section.title} ({section.number})", value=section.number) for section in found[:25]]


class Looking(commands.Cog):
    @app_commands.command(description="A character's card: what they can do, and what they need")
    @options(
        {"character": names("all")}, character="Whose; your own character if left out", private="Show it to you alone"
    )
    async def status(self, interaction: Interaction, character: str | None = None, private: bool = False) -> None:
        await look(interaction, lambda ctx: cards.answer(looks.status(ctx, character, private), pictures=True))

    @app_commands.command(description="Everyone, most urgent first, with what would help and who should give it")
    @options(private="Show it to you alone")
    async def triage(self, interaction: Interaction, private: bool = False) -> None:
        await look(interaction, lambda ctx: cards.answer(looks.triage(ctx, private)))

    @app_commands.command(description="Look back over what has happened")
    @options({"character": names("all")}, character="Only what concerns this character")
    async def history(self, interaction: Interaction, character: str | None = None) -> None:
        async def work(caller: Caller) -> Answer:
            return replies.history(await history.read(interaction.client.service, caller, character))

        await respond(interaction, work)

    @app_commands.command(description="Look up a rule")
    @options({"topic": _topics}, topic="A word like bleeding, or a rule's number like M5")
    async def rules(self, interaction: Interaction, topic: str) -> None:
        async def work(caller: Caller) -> Answer:
            try:
                rules, house = await interaction.client.service.look(
                    caller, lambda ctx: (ctx.game.rules, ctx.rules.house)
                )
            except NoGame:
                return manual.answer(None, None, topic)
            return manual.answer(rules, house, topic)

        await respond(interaction, work)

    @app_commands.command(description="What to type next, for your role and this game's rules")
    async def help(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Answer:
            try:
                return await interaction.client.service.look(caller, guide.in_game)
            except NoGame:
                return guide.without_game()

        await respond(interaction, work)


def _contact(application: discord.AppInfo | None) -> str:
    """As the application's page had it when the bot logged in."""
    assert application
    if application.privacy_policy_url:
        return f"Their privacy policy, with how to reach them: <{application.privacy_policy_url}>"
    owner = application.team.owner if application.team else application.owner
    return f"For anything else, write to {bold(owner.name) if owner else 'them'} on Discord."


async def _privacy(interaction: Interaction, *, erase: bool) -> None:
    client = interaction.client

    async def work(caller: Caller) -> Answer:
        holdings = await privacy.holdings(client.service, caller, erase=erase)
        return replies.privacy(holdings, client.backup_days, _contact(client.application), erased=erase)

    await respond(interaction, work)


class Privacy(commands.GroupCog, group_name="privacy", description="What Corpsman stores about you"):
    @app_commands.command(description="See what is stored about you on this server")
    async def show(self, interaction: Interaction) -> None:
        await _privacy(interaction, erase=False)

    @app_commands.command(description="Erase your Discord id from this server's games. Your characters stay")
    async def forget(self, interaction: Interaction) -> None:
        await _privacy(interaction, erase=True)


@pressed("triage")
async def _triage(interaction: Interaction, start: int) -> None:
    await look(interaction, lambda ctx: cards.answer(looks.triage_by_button(ctx, False, start)))


@pressed("full")
async def _referee_view(interaction: Interaction, start: int) -> None:
    await look(interaction, lambda ctx: cards.answer(looks.triage_by_button(ctx, True, start)))


@pressed("opencard")
async def _open_card(interaction: Interaction, character: str) -> None:
    pictures = interaction.app_permissions.attach_files
    await look(interaction, lambda ctx: cards.answer(looks.card_by_button(ctx, character), pictures=pictures))


@pressed("card")
async def _rest_of_card(interaction: Interaction, character: str, start: int) -> None:
    await look(interaction, lambda ctx: cards.answer(looks.card_by_button(ctx, character), start=start))


@pressed("history")
async def _history_page(interaction: Interaction, character: str, start: int, anchor: str, newer: bool) -> None:
    async def work(caller: Caller) -> Answer:
        return replies.history(
            await history.read(interaction.client.service, caller, None, character, start, anchor, newer)
        )

    await respond(interaction, work, in_place=True)


@pressed("more")
async def _rest_of_reply(interaction: Interaction, token: str, audience: int, start: int) -> None:
    async def work(caller: Caller) -> Answer:
        page = await history.rest_of(interaction.client.service, caller, token, audience, start)
        return replies.rest_of(page, token, audience)

    await respond(interaction, work)


@pressed("template")
async def _template(interaction: Interaction) -> None:
    async def work(caller: Caller) -> Answer:
        service = interaction.client.service
        return guide.templates(await service.look(caller, lambda ctx: ctx.game.rules) if caller.game_id else None)

    await respond(interaction, work)
