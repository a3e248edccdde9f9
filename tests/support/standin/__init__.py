"""A stand-in for Discord's REST API and gateway on loopback, for testing a bot as a real process.

    async with StandIn() as discord:
        channel = discord.add_guild().channel
        referee = User("referee", permissions=ADMINISTRATOR)
        async with launch(discord) as bot:
            reply = await discord.slash(channel, referee, "round next", count=3)
            print(reply.text, reply.ephemeral, reply.seconds)
            await discord.click(reply.message, referee, "Undo")

            channel.fail(faults.UNAVAILABLE, times=2)
            await until(lambda: channel.messages)

            assert await bot.stop(signal.SIGTERM) == 0

It follows Discord's documentation and discord.py's source, and has never been compared with Discord itself. It has
no direct messages, modals or Components V2, and its gateway does not compress. A request for a route that it
lacks gets a 404 and, like every other refusal, is listed in `StandIn.refusals`.
"""

from tests.support.standin import faults
from tests.support.standin.interactions import NoReply, Reply
from tests.support.standin.launcher import FLOOR, Bot, LaunchFailed, launch
from tests.support.standin.messages import File, Message
from tests.support.standin.server import StandIn
from tests.support.standin.waiting import PATIENCE, until
from tests.support.standin.world import ADMINISTRATOR, BOT_PERMISSIONS, TOKEN, Channel, Guild, Role, User

__all__ = [
    "ADMINISTRATOR",
    "BOT_PERMISSIONS",
    "FLOOR",
    "PATIENCE",
    "TOKEN",
    "Bot",
    "Channel",
    "File",
    "Guild",
    "LaunchFailed",
    "Message",
    "NoReply",
    "Reply",
    "Role",
    "StandIn",
    "User",
    "faults",
    "launch",
    "until",
]
