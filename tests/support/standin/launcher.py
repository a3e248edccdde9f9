"""Runs a bot as a real process, pointed at the stand-in."""

import asyncio
import contextlib
import os
import signal
import sys
import tempfile
from pathlib import Path

from tests.support.standin.waiting import PATIENCE, until
from tests.support.standin.world import TOKEN

CORPSMAN = (str(Path(sys.executable).with_name("corpsman")),)
FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))
INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH")
MAX_OUTPUT_BYTES = 4 * 2**20
LAST_REPLY_SECONDS = 0.05


class LaunchFailed(Exception):
    """The process exited, or was not ready in time. The message holds its output."""


class Bot:
    def __init__(self, discord, process, directory, environment):
        self.process = process
        self.directory = directory
        self._discord = discord
        self._earlier_sessions = discord.gateway.identifies
        self._shard_ids = {int(word) for word in environment.get("SHARD_IDS", "").split(",") if word.strip().isdigit()}
        self._output = bytearray()
        self._watcher = asyncio.create_task(self._watch())

    @property
    def output(self):
        """The end of what the process has written to stdout and stderr."""
        return self._output.decode(errors="replace")

    @property
    def sessions(self):
        """The live gateway sessions that began on this process's shards since its launch."""
        return [
            session
            for session in self._discord.gateway.sessions[self._earlier_sessions :]
            if not session.ended and (not self._shard_ids or session.shard_id in self._shard_ids)
        ]

    def resident_bytes(self, *, peak=False):
        """Resident memory now, or at its highest so far. Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]) * 1024

    def processor_seconds(self):
        """Used so far, by all its threads. Linux only."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    async def wait_ready(self, seconds=PATIENCE):
        """Wait until every shard has read its guilds. discord.py fires `on_ready` two seconds after that."""
        with contextlib.suppress(TimeoutError):
            await until(lambda: self._watcher.done() or self._is_ready(), seconds)
        if not self._is_ready():
            raise LaunchFailed(f"not ready (exit code {self.process.returncode}):\n{self.output}")

    @contextlib.asynccontextmanager
    async def frozen(self):
        """The process stands still meanwhile, so that what the block does seems to it to happen all at once."""
        stat = Path(f"/proc/{self.process.pid}/stat")
        self.send_signal(signal.SIGSTOP)
        await until(lambda: stat.read_text().rpartition(")")[2].split()[0] == "T")
        try:
            yield
        finally:
            self.send_signal(signal.SIGCONT)

    def send_signal(self, number):
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                # Process.send_signal can reap a child that has just died, and asyncio then reports 255 for it.
                os.kill(self.process.pid, number)

    async def wait(self, seconds=PATIENCE):
        """Return the exit code, negative for a signal, or raise TimeoutError."""
        await asyncio.wait_for(asyncio.shield(self._watcher), seconds)
        return self.process.returncode

    async def stop(self, number=signal.SIGTERM, seconds=PATIENCE):
        self.send_signal(number)
        return await self.wait(seconds)

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    def _is_ready(self):
        ready = [session for session in self.sessions if session.ready]
        if not ready:
            return False
        return {session.shard_id for session in ready} >= (self._shard_ids or set(range(ready[0].shard_count)))

    async def _watch(self):
        while chunk := await self.process.stdout.read(2**16):
            self._output += chunk
            del self._output[:-MAX_OUTPUT_BYTES]
        code = await self.process.wait()
        # A reply that was written just before the end may not have been read yet, and it counts as given.
        await asyncio.sleep(LAST_REPLY_SECONDS)
        sessions = self.sessions
        for session in sessions:
            session.end()
        self._discord.interactions.abandon(sessions, f"the process exited with {code}:\n{self.output[-2000:]}")


@contextlib.asynccontextmanager
async def launch(discord, command=CORPSMAN, *, env=None, dotenv=None, wait=True):
    """Start `command` in an empty temporary directory, yield it as a Bot, and kill it if it is still running after.

    `env` adds variables, or removes those given as None; the two URLs cannot be changed. Pass a DATA_DIR to keep data
    from one launch to the next. `dotenv` is the text of a .env file. Pass `wait=False` for a process that is not
    expected to connect. Processes are told apart by SHARD_IDS in `env`, and otherwise by the order of their launch.
    """
    with tempfile.TemporaryDirectory(prefix="standin-") as name:
        directory = Path(name)
        if dotenv is not None:
            (directory / ".env").write_text(dotenv)
        variables = {
            **{key: os.environ.get(key) for key in INHERITED},
            "HOME": directory,
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": TOKEN,
            "BACKUP_DAYS": 0,  # or a copy might be under way at any moment of a test; None gives the default
            "DATA_DIR": directory / "data",
            **(env or {}),
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway.url,
        }
        environment = {key: str(value) for key, value in variables.items() if value is not None}
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=directory,
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        bot = Bot(discord, process, directory, environment)
        try:
            if wait:
                await bot.wait_ready()
            yield bot
        finally:
            await bot.kill()
