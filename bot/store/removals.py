"""A server's data outlasts the bot's removal from it by 30 days.

The date is kept in a file beside the database, so that a damaged database is deleted on time too.
"""

import logging
import os
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.store.servers import Store

log = logging.getLogger(__name__)

GRACE_DAYS = 30
ENDING = ".removed"


def marker(store: Store, guild_id: int) -> Path:
    return Path(f"{store.path(guild_id)}{ENDING}")


def deletion_date(store: Store, guild_id: int) -> date | None:
    if not (path := marker(store, guild_id)).exists():
        return None
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).date() + timedelta(days=GRACE_DAYS)


def note_removed(store: Store, guild_id: int, now: float) -> None:
    path = marker(store, guild_id)
    if store.path(guild_id).exists() and not path.exists():
        path.touch()
        os.utime(path, (now, now))


def note_present(store: Store, guild_id: int) -> None:
    if (path := marker(store, guild_id)).exists():
        path.unlink()


async def reconcile(store: Store, guild_ids: list[int], present: set[int], now: float) -> None:
    """Among these servers' files, date those that the bot has left, and delete those past their grace."""
    for guild_id in guild_ids:
        if guild_id in present:
            note_present(store, guild_id)
            continue
        note_removed(store, guild_id, now)
        if now - marker(store, guild_id).stat().st_mtime >= GRACE_DAYS * 86_400:
            await store.delete(guild_id)
            log.info("Server %d: deleted its data, %d days after the bot was removed", guild_id, GRACE_DAYS)
