"""What each button does. Its id names the verb, the game and the arguments."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Self

import discord

from bot.errors import Refusal
from bot.game.actions import attacks, games, history, looks, offers, ready, real_time, timing, weapons
from bot.game.audience.scenes import header_of
from bot.game.context import Caller
from bot.game.messages import Answer, Line, Message
from bot.game.service import GameService
from bot.runtime.respond import Interaction, respond
from bot.views import buttons, cards, guide, orders, replies
from bot.views.attacks import listing
from cogs.attacks import hit_form
from cogs.boards import by_its_edit
from cogs.forms import open_form


async def _treat(service: GameService, caller: Caller, *arguments: str) -> Answer:
    order = orders.read(*arguments)
    if not order.medic and (choice := await service.look(caller, lambda ctx: offers.choice_of_medic(ctx, order))):
        return replies.which_medic(order, choice)
    return await service.act(caller, lambda ctx: offers.carry_out(ctx, order))


async def _resume(service: GameService, caller: Caller, elapsed: str) -> Answer:
    return await service.act(caller, lambda ctx: real_time.resume(ctx, int(elapsed)))


async def _next(service: GameService, caller: Caller, elapsed: str) -> Answer:
    answer = await service.act(caller, lambda ctx: timing.next_by_button(ctx, int(elapsed)))
    return await by_its_edit(service, caller, answer)


async def _ready(service: GameService, caller: Caller, elapsed: str) -> Answer:
    async with service.open(caller) as (queries, ctx):
        answer = await service.perform(queries, ctx, lambda ctx: ready.press(ctx, int(elapsed)))
    answer.relabelled = next(iter(buttons.ready(header_of(ctx, ctx.viewer()))), None)
    return answer


async def _weapons(service: GameService, caller: Caller, start: str) -> Answer:
    return await service.look(caller, lambda ctx: listing(ctx.record.id, weapons.listing(ctx), int(start)))


async def _triage(service: GameService, caller: Caller, start: str) -> Answer:
    return await service.look(caller, lambda ctx: cards.answer(looks.triage_by_button(ctx, False, int(start))))


async def _full(service: GameService, caller: Caller, start: str) -> Answer:
    return await service.look(caller, lambda ctx: cards.answer(looks.triage_by_button(ctx, True, int(start))))


async def _card(service: GameService, caller: Caller, character: str, start: str) -> Answer:
    return await service.look(caller, lambda ctx: cards.answer(looks.card_by_button(ctx, character), start=int(start)))


async def _history(service: GameService, caller: Caller, character: str, start: str, anchor: str = "") -> Answer:
    return replies.history(await history.read(service, caller, None, character, int(start), anchor))


async def _more(service: GameService, caller: Caller, token: str, audience: str, start: str) -> Answer:
    return replies.rest_of(
        await history.rest_of(service, caller, token, int(audience), int(start)), token, int(audience)
    )


async def _template(service: GameService, caller: Caller) -> Answer:
    return guide.templates(await service.look(caller, lambda ctx: ctx.game.rules) if caller.game_id else None)


async def _end(service: GameService, caller: Caller) -> Answer:
    return replies.ended(caller.user_id, await games.end(service, caller))


async def _import(service: GameService, caller: Caller, token: str) -> Answer:
    answer, replaced = await games.confirm_import(service, caller, token)
    answer.message = Message([Line("The game is replaced. This file holds the old one, as it last was.")])
    answer.private = True
    answer.files = [replaced]
    return answer


async def _keep(_service: GameService, _caller: Caller) -> Answer:
    return replies.plain("Nothing was changed.")


async def _unknown(*_: object) -> Answer:
    raise Refusal("That button is from another version of Corpsman. /triage has fresh ones.")


VERBS: dict[str, Callable[..., Awaitable[Answer]]] = {
    "treat": _treat,
    "next": _next,
    "resume": _resume,
    "ready": _ready,
    "again": attacks.again,
    "weapons": _weapons,
    "triage": _triage,
    "full": _full,
    "card": _card,
    "history": _history,
    "more": _more,
    "template": _template,
    "end": _end,
    "import": _import,
    "keep": _keep,
}
FORMS = {"hit": hit_form}
IN_PLACE = ("history", "end", "import", "keep")  # these answer in the private message that they are on


class Press(discord.ui.DynamicItem[discord.ui.Button[Any]], template=buttons.PATTERN):
    def __init__(self, match: re.Match[str]) -> None:
        super().__init__(discord.ui.Button(custom_id=match[0]))
        self.verb = match["verb"]
        self.game_id = match["game"]
        self.arguments = match["arguments"].split(":")[1:]

    @classmethod
    async def from_custom_id(cls, _interaction: Any, _item: Any, match: re.Match[str], /) -> Self:
        return cls(match)

    async def callback(self, interaction: Interaction) -> None:  # type: ignore[override]
        if self.verb in FORMS:
            await open_form(interaction, FORMS[self.verb], self.game_id)
            return
        service = interaction.client.service
        handle = VERBS.get(self.verb, _unknown)
        await respond(
            interaction,
            lambda caller: handle(service, caller, *self.arguments),
            self.game_id or None,
            in_place=self.verb in IN_PLACE,
        )
