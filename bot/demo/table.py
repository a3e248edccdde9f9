"""The real bot in one simulated channel, and what its three people can do there."""

import contextlib
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import discord
import simcord

from bot.client import Corpsman
from bot.demo import completion
from bot.demo.line import Reader
from bot.errors import Refusal
from bot.game.context import Caller, GameContext
from bot.rules.dice.expressions import Dice
from bot.store.servers import NoGame

MEDIC = "Medic's player"
GUNNER = "Gunner's player"
REFEREE = "Referee"
SEATS = (MEDIC, GUNNER, REFEREE)
REFUSED = "🚫"  # opens the bot's refusals, and nothing else
SETTLE_TIMEOUT = 60.0  # SimCord's own 5 seconds are too few on a busy machine

T = TypeVar("T")
Act = Callable[[], Awaitable[simcord.InteractionResult]]


@dataclass(frozen=True, slots=True)
class OpenForm:
    member: simcord.MemberActor
    opener: Act
    shown: simcord.InteractionResult


@dataclass(frozen=True, slots=True)
class Outcome:
    refusal: str = ""  # the bot's, in Markdown
    form: OpenForm | None = None


class Table:
    """SimCord does one thing at a time, so no two of these calls may overlap."""

    def __init__(self, env: simcord.Env, bot: Corpsman, synced: list[discord.app_commands.AppCommand]) -> None:
        self.env = env
        self._bot = bot
        self._guild = env.create_guild("Corpsman demo")
        # SimCord wants Manage Messages for a pin.
        may_pin = discord.PermissionOverwrite(pin_messages=True, manage_messages=True)
        self.channel = self._guild.create_text_channel("ambush", overwrites={self._guild.default_role: may_pin})
        self.people = {name: self._guild.add_member(env.create_user(name)) for name in SEATS}
        self.reader = Reader(synced, self.people, {"ambush": self.channel})
        self.captions: dict[int, str] = {}  # by message: who did what to bring it
        self.left_out: set[int] = set()  # of the channel: the setting up, and refusals that were shown in place

    async def type(self, seat: str, line: str, file: tuple[str, bytes] | None = None) -> Outcome:
        name, options = self.reader.read(line, file)
        act = partial(self.people[seat].slash, self.channel, name, **options)
        return await self._do(seat, act, f"{seat} used {' '.join(line.split())}")

    async def press(
        self, seat: str, message_id: int, custom_id: str, picked: str | None = None, in_place: bool = False
    ) -> Outcome:
        """Press a button, or pick from a menu."""
        member = self.people[seat]
        for message in self.history(seat):
            control = controls_of(message).get(custom_id) if message.id == message_id else None
            if isinstance(control, discord.Button):
                act = partial(member.click, message, custom_id=custom_id)
                return await self._do(seat, act, f"{seat} pressed {control.label}", in_place)
            for option in control.options if control else []:
                if option.value == picked:
                    act = partial(member.select, message, [option.value], custom_id=custom_id)
                    return await self._do(seat, act, f"{seat} picked {option.label.partition(' · ')[0]}", in_place)
        raise Refusal("That button changed just as you pressed it. Look again.")

    async def submit(self, form: OpenForm, values: dict[str, str | list[str]]) -> Outcome:
        """A form can be sent only once, so one that is refused is opened anew, for the visitor to mend."""
        act = partial(form.member.submit_modal, form.shown, values)
        outcome = await self._do(form.member.name, act, f"{form.member.name} sent a form")
        if outcome.refusal and (shown := await form.opener()).modal:
            return Outcome(outcome.refusal, OpenForm(form.member, form.opener, shown))
        return outcome

    async def _do(self, seat: str, act: Act, caption: str, in_place: bool = True) -> Outcome:
        """`in_place` hands a refusal back, rather than leave it in the channel."""
        try:
            result = await act()
        except simcord.SetupError as error:  # what Discord's own client would not have sent
            raise Refusal(f"{error}.") from None
        if result.modal:
            return Outcome(form=OpenForm(self.people[seat], act, result))
        if not (reply := next(filter(None, [result.response, *result.followups]), None)):
            return Outcome()
        if reply.message.interaction_metadata:  # a board that a press has redrawn has none
            self.captions.setdefault(reply.id, caption)
        if not (in_place and reply.content.startswith(REFUSED)):
            return Outcome()
        if not reply.components:
            self.left_out.add(reply.id)
        return Outcome("\n".join([reply.content, *(embed.description or "" for embed in reply.embeds)]))

    def history(self, seat: str) -> list[discord.Message]:
        posted = self.channel.history(viewer=self.people[seat])
        return [message for message in posted if not message.is_system() and message.id not in self.left_out]

    def clear_channel(self) -> None:
        """Leave out all that has been posted so far."""
        self.left_out |= {message.id for seat in SEATS for message in self.history(seat)}

    async def complete(self, seat: str, line: str) -> completion.Completion:
        async def ask(command: str, option: str, typed: str, filled: dict[str, object]) -> list[dict[str, Any]]:
            return await self.people[seat].autocomplete(self.channel, command, option, typed, **filled)

        return await completion.complete(self.reader, line, ask)

    async def look(self, query: Callable[[GameContext], T]) -> T | None:
        """At the game, if there is one. This does not count as anyone's use of it."""
        caller = Caller(self._guild.id, self.channel.id, self.people[REFEREE].id, self.env.now().timestamp())
        try:
            return await self._bot.service.glance(caller, query)
        except NoGame:
            return None


def controls_of(message: discord.Message) -> dict[str, discord.Button | discord.SelectMenu]:
    parts = [each for row in message.components if isinstance(row, discord.ActionRow) for each in row.children]
    return {each.custom_id or "": each for each in parts if isinstance(each, discord.Button | discord.SelectMenu)}


@contextlib.asynccontextmanager
async def laid(dice: Dice) -> AsyncIterator[Table]:
    """A fresh bot and an empty channel, of which nothing is left afterwards."""
    with tempfile.TemporaryDirectory(prefix="corpsman-demo-") as folder:
        bot = Corpsman(Path(folder), dice=dice)
        # The bot logs its own errors as they happen; SimCord would raise them again on the way out.
        async with simcord.run(bot, settle_timeout=SETTLE_TIMEOUT, check_errors=False) as env:
            try:
                yield Table(env, bot, await bot.tree.fetch_commands())
            finally:
                await bot.close()  # SimCord never does
