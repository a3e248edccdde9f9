"""The folder of server files: one transaction at a time on each, and what to say when one cannot be used."""

import asyncio
import contextlib
import errno
import logging
import os
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import aiosqlite

from bot.errors import Refusal
from bot.store import schema
from bot.store.ledger import Ledger
from bot.store.records import Clock, GameKey

log = logging.getLogger(__name__)

SUFFIX = ".sqlite3"
KEPT_OPEN = 64  # reopening a file costs several commits' time, so the busiest stay open
AT_ONCE = 32


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is no game here. Start one with /game start, or join this channel to one with /game link."
        )


class StorageFault(Refusal):
    """The server's file cannot be read or written now."""


def _fault(error: Exception) -> StorageFault | None:
    restore = "It has been left as it is. The bot's operator can restore it from a backup with “corpsman restore”."
    if isinstance(error, schema.NewerFile):
        return StorageFault(f"This server's data file is from a newer Corpsman, so the bot needs upgrading. {restore}")
    if type(error) is sqlite3.DatabaseError:
        return StorageFault(f"This server's data file is damaged. {restore}")
    name = getattr(error, "sqlite_errorname", "")
    if isinstance(error, OSError) or name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        cause = "the bot's data folder cannot be written to"
    elif name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        cause = "the bot's disk is full or failing"
    elif name.startswith("SQLITE_BUSY"):
        cause = "another program has locked this server's data file"
    else:
        return None
    return StorageFault(f"Nothing was saved: {cause}. Tell the bot's operator, and try again once that is fixed.")


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._idle: dict[int, Ledger] = {}  # least recently used first
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._closed = False
        # Hears of each clock that a transaction has set or stopped, in the order of their commits.
        self.on_clock: Callable[[GameKey, Clock | None], None] = lambda _key, _clock: None

    def path(self, guild_id: int) -> Path:
        return self.folder / f"{guild_id}{SUFFIX}"

    def guild_ids(self) -> list[int]:
        return sorted(int(path.stem) for path in self.folder.glob(f"*{SUFFIX}") if path.stem.isdecimal())

    @contextlib.asynccontextmanager
    async def transaction(self, guild_id: int, *, create: bool = False) -> AsyncIterator[Ledger]:
        """Commits when the block ends, and rolls back if it raises. Never wait on Discord inside it."""
        async with self._locks[guild_id], self._slots:
            if self._closed:
                raise StorageFault("Corpsman is restarting, and nothing was changed. Try again in a moment.")
            ledger = self._idle.pop(guild_id, None)
            try:
                ledger = ledger or Ledger(await self._open(guild_id, create))
                ledger.begin()
                yield ledger
                if ledger.wrote:
                    await ledger.db.commit()
            except BaseException as error:
                # Closing rolls back, and the next transaction starts from the file as it then is.
                if ledger and (ledger.wrote or not isinstance(error, Refusal)):
                    doubtful = ledger.db
                    ledger = None
                    await doubtful.close()
                if isinstance(error, Exception) and (fault := _fault(error)):
                    log.error("Server %d: %s (%s)", guild_id, fault.text, error)
                    raise fault from error
                raise
            else:
                for game_id, clock in ledger.rescheduled.items():
                    self.on_clock(GameKey(guild_id, game_id), clock)
                if ledger.erased:
                    with contextlib.suppress(sqlite3.Error):
                        await ledger.db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                if ledger:
                    self._idle[guild_id] = ledger
        if len(self._idle) > KEPT_OPEN:
            await self._release(next(iter(self._idle)))

    async def _open(self, guild_id: int, create: bool) -> aiosqlite.Connection:
        path = self.path(guild_id)
        if create:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif not path.exists():
            raise NoGame
        if path.exists() and not os.access(path, os.W_OK):
            # SQLite would open it read-only, and make journals that stay read-only after the file is put right.
            raise PermissionError(errno.EACCES, "the file is read-only")
        return await schema.connect(path)

    async def _release(self, guild_id: int, *, delete: bool = False) -> None:
        # Taken before waiting, so that transactions which end together each release a different file.
        taken = None if self._locks[guild_id].locked() else self._idle.pop(guild_id, None)
        async with self._locks[guild_id]:
            for ledger in (taken, self._idle.pop(guild_id, None)):
                if ledger:
                    await ledger.db.close()
            if delete:
                for path in self.folder.glob(f"{guild_id}{SUFFIX}*"):
                    path.unlink()

    async def delete(self, guild_id: int) -> None:
        await self._release(guild_id, delete=True)

    async def close(self) -> None:
        """Let the transactions under way finish, and refuse any more."""
        self._closed = True
        busy = [guild_id for guild_id, lock in self._locks.items() if lock.locked()]
        await asyncio.gather(*map(self._release, {*self._idle, *busy}))
