"""A server's data outlasts the bot's removal from it by 30 days, and so does a game the deletion of its channels.

A removal's date is kept in a file beside the database, so that a damaged database is deleted on time too.
"""

import logging
import os
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.store import copies
from bot.store.servers import Store

log = logging.getLogger(__name__)

GRACE_DAYS = 30
_GRACE = GRACE_DAYS * 86_400
ENDING = ".removed"


def marker(store: Store, guild_id: int) -> Path:
    return Path(f"{store.path(guild_id)}{ENDING}")


def deletion_date(store: Store, guild_id: int) -> date | None:
    if not (path := marker(store, guild_id)).exists():
        return None
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).date() + timedelta(days=GRACE_DAYS)


def note_removed(store: Store, guild_id: int, now: float) -> None:
    path = marker(store, guild_id)
    if not path.exists():
        path.touch()
        os.utime(path, (now, now))


def note_present(store: Store, guild_id: int) -> None:
    if (path := marker(store, guild_id)).exists():
        path.unlink()


def stored(store: Store) -> list[int]:
    """The servers of which anything is kept. One whose file is lost may still have copies."""
    return sorted({*store.guild_ids(), *store.lost(), *copies.by_server(copies.folder(store.folder))})


async def reconcile(store: Store, guild_ids: Iterable[int], present: set[int], now: float) -> None:
    """Among these servers' files, date those that the bot has left, and delete those past their grace."""
    for guild_id in guild_ids:
        if guild_id in present:
            note_present(store, guild_id)
            continue
        note_removed(store, guild_id, now)
        if now - marker(store, guild_id).stat().st_mtime >= _GRACE:
            await store.delete(guild_id)
            log.info("Server %d: deleted its data, %d days after the bot was removed", guild_id, GRACE_DAYS)


async def expire_games(store: Store, guild_id: int, deleted_channels: list[int], now: float) -> int | None:
    """Date these channels' deletion, delete the games past their grace, and return when the next one will be."""
    async with store.transaction(guild_id) as queries:
        for channel_id in deleted_channels:
            await queries.note_deleted(channel_id, int(now))
        waiting = []
        for game_id, since in (await queries.stranded_games()).items():
            if now < since + _GRACE:
                waiting.append(since + _GRACE)
            else:
                await queries.delete_game(game_id)
                log.info("Server %d: deleted a game, %d days after its channel was deleted", guild_id, GRACE_DAYS)
    return min(waiting, default=None)
