"""Playing on the stand-in, and looking at what the bot stored."""

import contextlib
import json
import re
import sqlite3

from tests.runtime.alongside import PATIENCE
from tests.support import standin
from tests.support.standin.launcher import CORPSMAN

REFEREE = standin.User("referee")


async def until(condition):
    return await standin.until(condition, PATIENCE)


async def finished(discord, *arguments, command=CORPSMAN, **options):
    """Run the command to its end, and give its exit code and output."""
    async with standin.launch(discord, (*command, *map(str, arguments)), wait=False, **options) as process:
        code = await process.wait(PATIENCE)
    assert "Traceback" not in process.output
    return code, process.output


def rounds_in(texts):
    return [int(found[1]) for text in texts if (found := re.search(r"\*\*Round (\d+)\*\*", text))]


def hurry_clocks(folder):
    """With the bot stopped, make every running clock tick each second, which is faster than a command allows."""
    for path in folder.glob("*.sqlite3"):
        with contextlib.closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE clocks SET every = 1, due_ms = 0")


class Game:
    def __init__(self, discord, channel=None):
        self.discord = discord
        self.channel = channel or discord.add_guild().channel
        self.guild = self.channel.guild

    def path(self, folder):
        return folder / f"{self.guild.id}.sqlite3"

    async def attempt(self, command, /, where=None, **options):
        """The reply once it is final: a busy machine makes the bot defer, and a deferral confirms nothing."""
        reply = await self.discord.slash(where or self.channel, REFEREE, command, **options)
        if reply.deferred:
            await until(lambda: reply.session.ended or reply.followups or (reply.edits and _said(reply) != "…"))
            if not reply.edits:
                raise standin.NoReply("the process ended after deferring")
        return reply

    async def __call__(self, command, /, **options):
        reply = await self.attempt(command, **options)
        assert "🚫" not in _said(reply)
        return reply

    async def says(self, command, /, **options):
        return _said(await self(command, **options))

    async def refused(self, command, /, **options):
        reply = await self.attempt(command, **options)
        assert reply.ephemeral
        assert "🚫" in _said(reply)
        return _said(reply)

    async def start(self):
        """Ox has lost 1 point of blood, and loses 1 more in each of some thousands of rounds."""
        await self("game start", rules="morrow")
        await self("character add", name="Ox", con=100, siz=100, mass=10_000.0)
        await self("damage", character="Ox", amount="33", location="head", type="buffeting")
        await self("damage", character="Ox", amount="1", location="head")
        return self

    async def export(self):
        return json.loads((await self("game export")).message.files[0].data)

    async def saline(self):
        return (await self.export())["supplies"].get("saline", 0)

    async def owe_post(self):
        """Act in a private channel, which makes the bot post to the game's own with no wait for a clock."""
        screen = self.discord.add_channel(self.guild)
        await self("game link", where=screen, game_channel=self.channel, private=True)
        await self("round next", where=screen)

    @property
    def reported(self):
        """The rounds that the bot has posted, in order."""
        return rounds_in(message.text for message in self.channel.messages)


def _said(reply):
    return "\n".join(message.text for message in (reply.message, *reply.followups))
