"""Playing on the stand-in, and looking at what the bot stored."""

import asyncio
import contextlib
import json
import re
import sqlite3
import sys

from tests.support import standin
from tests.support.standin import PATIENCE, until
from tests.support.standin.launcher import CORPSMAN

REFEREE = standin.User("referee")


async def finished(discord, *arguments, command=CORPSMAN, **options):
    """Run the command to its end, and give its exit code and output."""
    async with standin.launch(discord, (*command, *map(str, arguments)), wait=False, **options) as process:
        code = await process.wait()
    assert "Traceback" not in process.output
    return code, process.output


def patched(*lines):
    """The command, after these lines of Python."""
    return (sys.executable, "-c", "; ".join([*lines, "import bot.cli", "raise SystemExit(bot.cli.main())"]))


# SQLite gives up on a lock after five seconds, which a busy test may need before it lets go.
WAITS_FOR_LOCKS = patched(
    "import functools, sqlite3", "sqlite3.connect = functools.partial(sqlite3.connect, timeout=600)"
)


async def resumed(bot):
    """Wait until the bot has opened its servers' files, which it does some seconds after it starts to answer."""
    await until(lambda: "Ready: resumed" in bot.output)


def shown(reply):
    """The answer and what followed it, so far, without the placeholder of a deferral."""
    unanswered = reply.deferred and (not reply.edits or reply.message.content == "…")
    return [*([] if unanswered else [reply.message]), *reply.followups]


def answer(reply):
    return shown(reply)[0]


async def _final(reply):
    """A busy machine makes the bot defer, and a deferral confirms nothing."""
    await until(lambda: shown(reply) or reply.session.ended)
    if not shown(reply):
        raise standin.NoReply("the process ended after deferring")
    return reply


def run_sql(path, sql):
    """Closing the last connection also folds the write-ahead log into the file."""
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


@contextlib.contextmanager
def locked(path):
    """As by another program. The bot's next write waits for it."""
    with contextlib.closing(sqlite3.connect(path, timeout=PATIENCE)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def rounds_in(texts):
    return [int(found[1]) for text in texts if (found := re.search(r"\*\*Round (\d+)\*\*", text))]


def hurry_clocks(folder):
    """With the bot stopped, make every running clock tick each second, which is faster than a command allows."""
    for path in folder.glob("*.sqlite3"):
        run_sql(path, "UPDATE clocks SET every = 1, due_ms = 0")


class Game:
    def __init__(self, discord, channel=None):
        self.discord = discord
        self.channel = channel or discord.add_guild().channel
        self.guild = self.channel.guild

    def path(self, folder):
        return folder / f"{self.guild.id}.sqlite3"

    async def attempt(self, command, /, where=None, user=REFEREE, **options):
        return await _final(await self.discord.slash(where or self.channel, user, command, **options))

    async def press(self, message, label):
        return await _final(await self.discord.click(message, REFEREE, label))

    async def __call__(self, command, /, **options):
        reply = await self.attempt(command, **options)
        assert "🚫" not in answer(reply).text
        return reply

    async def says(self, command, /, **options):
        return answer(await self(command, **options)).text

    async def refused(self, command, /, **options):
        refusal = answer(await self.attempt(command, **options))
        assert refusal.ephemeral
        assert "🚫" in refusal.text
        return refusal.text

    async def notice(self):
        """What the referee is told aside at a command, once the bot has noted it."""
        replies = []
        async with asyncio.timeout(PATIENCE):
            while not (asides := [aside for reply in replies for aside in shown(reply)[1:]]):
                replies.append(await self("supplies show"))
                await asyncio.sleep(0.25)
        (notice,) = asides
        assert notice.ephemeral
        return notice.text

    async def start(self):
        """Ox has lost 1 point of blood, and loses 1 more in each of some thousands of rounds."""
        await self("game start", rules="morrow")
        await self("character add", name="Ox", con=100, siz=100, mass=10_000.0)
        await self("damage", character="Ox", amount="33", location="head", type="buffeting")
        await self("damage", character="Ox", amount="1", location="head")
        return self

    async def export(self):
        return json.loads(answer(await self("game export")).files[0].data)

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
