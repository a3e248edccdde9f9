"""The folder of server files, and one transaction at a time on each."""

import asyncio
import contextlib
import errno
import logging
import os
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import NamedTuple

from bot.errors import Refusal
from bot.store import copies, faults, schema
from bot.store.faults import Missing, Restarting
from bot.store.queries import Queries
from bot.store.records import Clock, GameKey

log = logging.getLogger(__name__)

SUFFIX = ".sqlite3"
MISSING = ".missing"  # ends the name of the note that a lost file leaves
# Reopening a file costs several commits' time, so the busiest stay open. At three handles each, these fit macOS's 256.
KEPT_OPEN = 64
AT_ONCE = 32


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is no game here. Start one with /game start, or join this channel to one with /game link."
        )


class _Open(NamedTuple):
    queries: Queries
    inodes: list[int] | None


def _inodes(path: Path) -> list[int] | None:
    """SQLite goes on writing to a file that has been deleted, so each transaction checks that it has the real one."""
    try:
        return [os.stat(name).st_ino for name in (path, f"{path}-wal")]  # noqa: PTH116 - a third of Path's time
    except OSError:
        return None


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._readers: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._idle: dict[int, _Open] = {}  # least recently used first
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._in_use = 0
        self._known: set[int] = set()  # servers whose files this process has opened, and so would miss
        self._closed = False
        # Hears of each clock that a transaction has set or stopped, in the order of their commits.
        self.on_clock: Callable[[GameKey, Clock | None], None] = lambda _key, _clock: None
        # Hears of each board that needs an edit, by its server and its message.
        self.on_board: Callable[[int, int], None] = lambda _guild_id, _message_id: None

    def path(self, guild_id: int) -> Path:
        return self.folder / f"{guild_id}{SUFFIX}"

    def guild_ids(self, ending: str = "") -> list[int]:
        """The servers that have a file, or one beside it whose name has this further ending."""
        names = (path.name.removesuffix(SUFFIX + ending) for path in self.folder.glob(f"*{SUFFIX}{ending}"))
        return sorted(int(name) for name in names if name.isdecimal())

    @contextlib.asynccontextmanager
    async def transaction(self, guild_id: int, *, create: bool = False) -> AsyncIterator[Queries]:
        """Commits when the block ends, and rolls back if it raises. Never wait on Discord inside it."""
        async with self._locks[guild_id], self._slot():
            with faults.explained(guild_id):
                file = await self._take(guild_id, create)
                queries = file.queries
                queries.begin()
                try:
                    yield queries
                    if queries.wrote:
                        await queries.db.commit()
                except BaseException as error:
                    if isinstance(error, Refusal) and not queries.wrote:
                        self._idle[guild_id] = file
                    else:  # closing rolls back, and the next transaction starts from the file as it then is
                        await queries.db.close()
                    raise
            try:
                for game_id, clock in queries.rescheduled.items():
                    self.on_clock(GameKey(guild_id, game_id), clock)
                for message_id in queries.outdated:
                    self.on_board(guild_id, message_id)
                if queries.erased:
                    await schema.compact(queries.db)
            finally:
                self._idle[guild_id] = file

    @contextlib.asynccontextmanager
    async def reading(self, guild_id: int) -> AsyncIterator[Queries]:
        """For reads that cannot wait. If a transaction is under way, a second connection sees what came before it."""
        async with self._readers[guild_id]:
            if not (self._locks[guild_id].locked() and guild_id in self._known):
                async with self.transaction(guild_id) as queries:
                    yield queries
                return
            async with self._slot():
                with faults.explained(guild_id):
                    await self._make_room()
                    async with schema.connect_to_read(self.path(guild_id)) as db:
                        yield Queries(db)

    @contextlib.asynccontextmanager
    async def _slot(self) -> AsyncIterator[None]:
        async with self._slots:
            if self._closed:
                raise Restarting
            self._in_use += 1
            try:
                yield
            finally:
                self._in_use -= 1

    async def _take(self, guild_id: int, create: bool) -> _Open:
        path = self.path(guild_id)
        if file := self._idle.pop(guild_id, None):
            if file.inodes == _inodes(path):
                return file
            await file.queries.db.close()
        if not path.exists():
            if guild_id in self._known or self._mark(guild_id).exists():
                self.report_loss(guild_id)
                raise Missing
            if self._loss_note(guild_id).exists():
                raise Missing
            if not create:
                raise NoGame
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif not os.access(path, os.W_OK):
            # SQLite would open it read-only, and make journals that stay read-only after the file is put right.
            raise PermissionError(errno.EACCES, "the file is read-only")
        await self._make_room()
        db = await schema.connect(path)
        if guild_id not in self._known:
            self._known.add(guild_id)
            with contextlib.suppress(OSError):
                self._loss_note(guild_id).unlink(missing_ok=True)
                self._mark(guild_id).parent.mkdir(exist_ok=True)
                self._mark(guild_id).touch()
        return _Open(Queries(db), _inodes(path))

    async def _make_room(self) -> None:
        while len(self._idle) + self._in_use > KEPT_OPEN:
            oldest = self._idle.pop(next(iter(self._idle)))
            await oldest.queries.db.close()

    def _loss_note(self, guild_id: int) -> Path:
        return Path(f"{self.path(guild_id)}{MISSING}")

    def _mark(self, guild_id: int) -> Path:
        """An empty file which says that the server has had a database, so that no loss passes for a new server."""
        return self.folder / "known" / str(guild_id)

    def lost(self) -> dict[int, Path]:
        """The servers whose files have gone, each with the note whose deletion lets it start afresh."""
        marks = {int(path.name): path for path in self.folder.glob("known/*") if path.name.isdecimal()}
        notes = {guild_id: self._loss_note(guild_id) for guild_id in self.guild_ids(MISSING)}
        present = set(self.guild_ids())
        return {guild_id: path for guild_id, path in sorted((marks | notes).items()) if guild_id not in present}

    def how_to_restore(self, guild_id: int) -> str:
        daily = copies.folder(self.folder)
        source = f'"{daily}"' if any(daily.glob(f"{guild_id}{SUFFIX}.*Z")) else "BACKUP"
        return f"corpsman restore {source} --server {guild_id}"

    def report_loss(self, guild_id: int) -> None:
        """Log it, and leave a note in place of the server's mark. Until the note is deleted, commands are refused."""
        note = self._loss_note(guild_id)
        with contextlib.suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            note.touch()
            self._known.discard(guild_id)
            self._mark(guild_id).unlink(missing_ok=True)
        text = (
            "Server %d: its file has gone missing. Put it back, or stop the bot and run: %s  To start afresh, delete %s"
        )
        log.error(text, guild_id, self.how_to_restore(guild_id), str(note))

    async def note_losses(self) -> None:
        """Look for files that have gone, without waiting for their servers' next commands."""
        with contextlib.suppress(OSError):
            for guild_id in self._known - set(await asyncio.to_thread(self.guild_ids)):
                if guild_id in self._known and not self.path(guild_id).exists():
                    self.report_loss(guild_id)

    async def _release(self, guild_id: int, *, delete: bool = False) -> None:
        async with self._locks[guild_id]:
            if file := self._idle.pop(guild_id, None):
                await file.queries.db.close()
            if delete:
                self._known.discard(guild_id)
                self._mark(guild_id).unlink(missing_ok=True)
                for folder in (copies.folder(self.folder), self.folder):
                    for path in list(folder.glob(f"{guild_id}{SUFFIX}*")):
                        path.unlink(missing_ok=True)

    async def delete(self, guild_id: int) -> None:
        await self._release(guild_id, delete=True)

    async def close(self) -> None:
        """Let the transactions under way finish, and refuse any more."""
        self._closed = True
        busy = [guild_id for guild_id, lock in self._locks.items() if lock.locked()]
        await asyncio.gather(*map(self._release, {*self._idle, *busy}))
