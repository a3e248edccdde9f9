"""The benchmark's floor: a bare discord.py bot whose one command, /commit, makes a durable commit and replies.

It takes the same environment variables as `corpsman`, and runs only against a stand-in.
"""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

import aiosqlite
import discord
import yarl


class Floor(discord.AutoShardedClient):
    def __init__(self, database, **shards):
        super().__init__(intents=discord.Intents(guilds=True), **shards)
        self.tree = discord.app_commands.CommandTree(self)

        @self.tree.command(description="Make one durable commit")
        async def commit(interaction: discord.Interaction):
            # In autocommit mode one statement is one transaction: the least that a commit can cost.
            cursor = await database.execute("INSERT INTO commits (guild) VALUES (?)", (interaction.guild_id,))
            await interaction.response.send_message(f"Commit {cursor.lastrowid}")

    async def setup_hook(self):
        registered = await self.tree.fetch_commands()
        if [command.name for command in registered] != ["commit"]:
            await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the five seconds between shards, which the stand-in does not ask for."""


async def run(token, path, shards):
    async with aiosqlite.connect(path, isolation_level=None) as database:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS commits (id INTEGER PRIMARY KEY, guild INTEGER NOT NULL);"
        )
        async with Floor(database, **shards) as bot:
            running = asyncio.create_task(bot.start(token))
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, running.cancel)
            with contextlib.suppress(asyncio.CancelledError):
                await running


def main():
    env = os.environ
    if not (env.get("DISCORD_API_URL") and env.get("DISCORD_GATEWAY_URL")):
        sys.exit("The floor runs only against a stand-in: set DISCORD_API_URL and DISCORD_GATEWAY_URL.")
    discord.http.Route.BASE = env["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(env["DISCORD_GATEWAY_URL"])
    shards = {}
    if env.get("SHARD_COUNT"):
        shards["shard_count"] = int(env["SHARD_COUNT"])
    if env.get("SHARD_IDS"):
        shards["shard_ids"] = [int(word) for word in env["SHARD_IDS"].split(",")]
    folder = Path(env["DATA_DIR"])
    folder.mkdir(parents=True, exist_ok=True)
    discord.utils.setup_logging()
    try:
        asyncio.run(run(env["DISCORD_TOKEN"], folder / "floor.sqlite3", shards))
    except discord.LoginFailure:
        sys.exit("The token was rejected.")


if __name__ == "__main__":
    main()
