"""A table of three people around the real bot, on a simulated Discord."""

import contextlib
import json
import logging
import re

import discord
import simcord

from bot import create_bot


class Dice:
    """Faces set by the test, then `usual` (cut down to the die) for ever."""

    def __init__(self, usual=2):
        self.usual = usual
        self.faces = []

    def __call__(self, sides):
        return self.faces.pop(0) if self.faces else min(self.usual, sides)


def source(message):
    """A message's Markdown."""
    return "\n".join(filter(None, [message.content, *(embed.description for embed in message.embeds)]))


def text(message):
    """What a reader sees: no escapes, no bold, and a command's name for its mention."""
    return re.sub(r"\\(\W|_)|\u200b|\*\*|<(/[a-z ]+):\d+>", r"\1\2", source(message))


def buttons(message):
    return [button for row in message.components for button in row.children if isinstance(button, discord.Button)]


def menu(message):
    found = [each for row in message.components for each in row.children if isinstance(each, discord.SelectMenu)]
    return next(iter(found), None)


class Reply:
    def __init__(self, result, new_public):
        self.messages = [each.message for each in [result.response, *result.followups] if each]
        self.message = self.messages[0]
        self.private = self.message.flags.ephemeral
        self.text = "\n".join(map(text, self.messages))
        self.public = "\n".join(map(text, new_public))
        self.labels = [button.label for button in buttons(self.message)]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<Reply {self.text!r}>"

    @property
    def refused(self):
        return self.private and self.text.startswith("🚫") and not self.public


class Person:
    def __init__(self, table, member):
        self.table = table
        self.member = member
        self.id = member.id

    async def _reply(self, action):
        channel = self.table.channel
        before = {message.id for message in channel.history()}
        result = await action
        return Reply(result, [message for message in channel.history() if message.id not in before])

    async def attempt(self, command, /, **options):
        options = {name: value.member if isinstance(value, Person) else value for name, value in options.items()}
        return await self._reply(self.member.slash(self.table.channel, command, **options))

    async def __call__(self, command, /, **options):
        """Run a command that must be carried out."""
        reply = await self.attempt(command, **options)
        assert not reply.refused, reply
        return reply

    async def refused(self, command, /, **options):
        """Run a command that must be refused and change nothing, and return the refusal."""
        before = await self.table.stored()
        reply = await self.attempt(command, **options)
        assert reply.refused, reply
        assert await self.table.stored() == before
        return reply.text

    def sees(self):
        return self.table.channel.history(viewer=self.member)

    async def press(self, label, message=None):
        """Press the newest button with this in its label."""
        for candidate in [message] if message else reversed(self.sees()):
            for button in buttons(candidate):
                if label in button.label:
                    return await self._reply(self.member.click(candidate, custom_id=button.custom_id))
        raise AssertionError(f"no button says {label}")

    async def pick(self, label, message=None):
        """Pick from the newest menu that has an option beginning with this."""
        for candidate in filter(menu, [message] if message else reversed(self.sees())):
            for option in menu(candidate).options:
                if option.label.startswith(label):
                    custom_id = menu(candidate).custom_id
                    return await self._reply(self.member.select(candidate, [option.value], custom_id=custom_id))
        raise AssertionError(f"no menu offers {label}")

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.member.autocomplete(self.table.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]


class Table:
    def __init__(self, env, folder, dice):
        self.env, self.folder, self.dice = env, folder, dice
        self.expected_errors = 0  # that reach discord.py's own handlers
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.ref, self.ann, self.bob = map(self.join, ("ref", "ann", "bob"))

    def join(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options))

    async def start(self, rules):
        """Ann plays Kodiak and Bob plays Doc."""
        await self.ref("game start", rules=rules)
        if rules == "morrow":
            await self.ann("character add", name="Kodiak", con=18, siz=18, mass=125.0)
            await self.bob(
                "character add", name="Doc", con=12, siz=12, mass=75.0, first_aid=70, medicine=60, surgery=50
            )
        else:
            await self.ann("character add", name="Kodiak", con=5, str=6, agl=6)
            await self.bob("character add", name="Doc", con=6, first_aid=3, surgery=2)
        return self

    async def deny(self, **permissions):
        """Change what the bot may do in this channel."""
        overwrite = discord.PermissionOverwrite(**permissions)
        channel = self.env.bot.get_channel(self.channel.id)
        await channel.set_permissions(channel.guild.me, overwrite=overwrite)

    async def stored(self):
        """This channel's game as the file holds it."""
        store = self.env.bot.service.store
        if store.path(self.guild.id).exists():
            async with store.transaction(self.guild.id) as queries:
                return await queries.game_in(self.channel.id)
        return None

    async def export_bytes(self):
        return await (await self.ref("game export")).message.attachments[0].read()

    async def export(self):
        return json.loads(await self.export_bytes())

    async def status(self, name):
        return next(c["status"] for c in (await self.export())["characters"] if c["name"] == name)

    async def wait(self, seconds):
        """Let real time pass, and return what the bot posted meanwhile."""
        before = {message.id for message in self.channel.history()}
        await self.env.advance_time(seconds)
        return [message for message in self.channel.history() if message.id not in before]

    async def restart(self, down_for=0):
        await self.env.bot.close()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot(self.folder, dice=self.dice))


class Faults(logging.Handler):
    """What the bot only logged, as it does with a crash behind a reply."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.records = []

    def emit(self, record):
        if record.exc_info:
            self.records.append(self.format(record))


@contextlib.asynccontextmanager
async def table_in(folder):
    dice, faults = Dice(), Faults()
    env = simcord.Env(create_bot(folder, dice=dice), settle_timeout=60)
    async with contextlib.AsyncExitStack() as stack:
        logging.getLogger().addHandler(faults)
        stack.callback(logging.getLogger().removeHandler, faults)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(lambda: env.bot.close())  # the bot of the last restart
        table = Table(env, folder, dice)
        table.faults = faults.records
        yield table
    assert env.error_cursor == table.expected_errors, env.errors
    assert not faults.records, "\n".join(faults.records)
