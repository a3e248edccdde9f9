"""Back up each changed server once a day while the bot runs, and expire the old copies."""

import asyncio
import errno
import logging
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from bot.operating import backup, databases
from bot.runtime.background import now
from bot.store import copies
from bot.store.copies import Copy
from bot.store.servers import Store

log = logging.getLogger(__name__)

DAY = 86_400
EVERY = 3600  # seconds between passes. Each does what would fall due before the next.
REST = 0.5  # after each copy, so that thousands of them are spread over the hour
SPARE_BYTES = 32 * 2**20  # that a copy must leave on the disk, for the games


def _changed_at(path: Path) -> int:
    """When a server's data last changed, in nanoseconds. Merely opening its file makes an empty log beside it."""
    try:
        logged = Path(f"{path}-wal").stat()
    except FileNotFoundError:
        return path.stat().st_mtime_ns
    return max(path.stat().st_mtime_ns, logged.st_mtime_ns if logged.st_size else 0)


class DailyBackups:
    """A copy's own time is set to that of the last change in it, so no file is opened to learn whether it is behind."""

    def __init__(self, data_dir: Path, days: int, serves: Callable[[int], bool]) -> None:
        self._store = Store(data_dir)
        self._folder = copies.folder(data_dir)
        self._days = days
        self._serves = serves

    async def run(self) -> None:
        while self._days:
            next_pass = time.monotonic() + EVERY
            try:
                await self.make_pass(now)
            except Exception:
                log.exception("The daily backups FAILED, and will be tried again in an hour")
            await asyncio.sleep(next_pass - time.monotonic())

    async def make_pass(self, clock: Callable[[], float]) -> None:
        made = 0
        for guild_id, older in await asyncio.to_thread(self._survey, clock()):
            try:
                made += await asyncio.to_thread(self._copy, guild_id, older, clock())
            except (databases.Unusable, OSError) as problem:
                log.error("Server %d: its daily backup FAILED: %s", guild_id, backup.cause(problem))
            await asyncio.sleep(REST)
        if made:
            log.info("Daily backups: copied %d to %s", made, str(self._folder))

    def _survey(self, moment: float) -> list[tuple[int, list[Copy]]]:
        """Expire old copies, and list the servers that need a new one, each with the copies that it has."""
        kept = copies.by_server(self._folder)
        live = set(self._store.guild_ids())
        due = []
        for guild_id in filter(self._serves, sorted(live | set(kept))):
            own = kept.get(guild_id, [])
            self._expire(own[:-1], moment)  # never the last
            if guild_id not in live or (own and 0 <= moment - own[-1].made < DAY - EVERY):
                continue
            if own and own[-1].path.stat().st_mtime_ns == _changed_at(self._store.path(guild_id)):
                # It is still true today. With its old date, it would expire as soon as it had a successor.
                own[-1].path.replace(self._folder / copies.name(guild_id, moment))
            else:
                due.append((guild_id, own))
        return due

    def _copy(self, guild_id: int, older: list[Copy], moment: float) -> bool:
        source = self._store.path(guild_id)
        changed_at = _changed_at(source)
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if shutil.disk_usage(self._folder).free < source.stat().st_size + SPARE_BYTES:
            raise OSError(errno.ENOSPC, "the disk is nearly full")
        target = self._folder / copies.name(guild_id, moment)
        if not backup.copy_whole(source, target):
            return False
        os.utime(target, ns=(changed_at, changed_at))
        self._expire(older, moment)
        return True

    def _expire(self, some: list[Copy], moment: float) -> None:
        """One that is dated ahead, by a clock that was wrong, must not pass for the newest."""
        for copy in some:
            if not 0 <= moment - copy.made < self._days * DAY - EVERY:
                copy.path.unlink(missing_ok=True)
