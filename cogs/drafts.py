"""What a pasted stat block and a draft's buttons do."""

from bot.errors import Refusal
from bot.game.actions import drafts
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer
from bot.runtime import forms
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, respond
from bot.views import drafts as views
from bot.views.forms import LONGEST_TEXT, Form
from bot.views.text import length

_TRIMMED = 4  # room for white space lost at the end of a text that was cut at the limit


def _whole_text(interaction: Interaction, key: str) -> str:
    text = forms.typed(interaction, key)
    if length(text) >= LONGEST_TEXT - _TRIMMED:
        raise Refusal(
            f"That fills the form's {LONGEST_TEXT:,} characters, so its end may be cut off. Nobody was added. "
            "Paste fewer at a time, or attach a .txt file to /game roster."
        )
    return text


async def open_paste(interaction: Interaction) -> None:
    def build(ctx: GameContext) -> Form:
        ctx.require_referee("add NPCs")
        return views.paste_form(ctx.record.id)

    await forms.open_form(interaction, lambda caller: interaction.client.service.glance(caller, build))


@pressed("paste")
async def _pasted(interaction: Interaction) -> None:
    async def work(caller: Caller) -> Answer:
        return views.answer(await drafts.paste(interaction.client.service, caller, _whole_text(interaction, "blocks")))

    await respond(interaction, work)


@pressed("draft")
async def _add(interaction: Interaction, token: str, way: drafts.Way) -> None:
    await respond(interaction, lambda caller: drafts.add(interaction.client.service, caller, token, way))


@pressed("correct")
async def _correct(interaction: Interaction, token: str) -> None:
    async def build(caller: Caller) -> Form:
        text = await drafts.text_of(interaction.client.service, caller, token)
        return views.correction_form(caller.game_id or "", token, text)

    await forms.open_form(interaction, build)


@pressed("corrected")
async def _corrected(interaction: Interaction, token: str) -> None:
    async def work(caller: Caller) -> Answer:
        text = _whole_text(interaction, "lines")
        answer = views.answer(await drafts.correct(interaction.client.service, caller, token, text))
        answer.redraws = bool(interaction.message)
        return answer

    await respond(interaction, work)
