"""`corpsman check`: a report on the settings and on every server's file. It changes nothing."""

import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from bot.operating import databases
from bot.operating.exits import Exit
from bot.operating.progress import counted, tracked
from bot.operating.settings import NO_TOKEN, Settings
from bot.store import copies, removals
from bot.store.servers import Store

NO_DATA = "There is no data to check. If games have been played, DATA_DIR is the wrong folder, or has been emptied."


def check(settings: Settings) -> Exit:
    shards = ", ".join(map(str, settings.shard_ids or [])) or "all"
    print(f"DATA_DIR: {settings.data_dir}")
    print(f"Shards: {shards} of {settings.shard_count or 'as many as Discord recommends'}")
    kept = f"kept for {counted(settings.backup_days, 'day')}" if settings.backup_days else "off"
    copied = len(copies.by_server(copies.folder(settings.data_dir)))
    print(f"Daily backups: {kept}, with copies of {counted(copied, 'server')}")
    print(f"SQLite: {sqlite3.sqlite_version}")
    store = Store(settings.data_dir)
    found = 0
    for problems in (_of_settings(settings), _of_losses(store), _of_files(store)):
        for problem in problems:
            found += 1
            print(f"Problem: {problem}")
    if found:
        print(f"Found {counted(found, 'problem')}.")
    else:
        print("All is well." if store.guild_ids() else NO_DATA)
    return Exit.PROBLEM if found else Exit.OK


def _of_settings(settings: Settings) -> Iterator[str]:
    if not settings.token:
        yield NO_TOKEN
    folder = settings.data_dir
    nearest = next(filter(os.path.exists, (folder, *folder.parents)))
    if not (nearest.is_dir() and os.access(nearest, os.R_OK | os.W_OK | os.X_OK)):
        yield f"DATA_DIR ({folder}) cannot be written to."


def _of_losses(store: Store) -> Iterator[str]:
    for guild_id, note in store.lost().items():
        yield (
            f"{store.path(guild_id).name} has gone missing. Put it back, or run: {store.how_to_restore(guild_id)}\n"
            f"To let that server start afresh, delete {note}"
        )


def _of_files(store: Store) -> Iterator[str]:
    guild_ids = store.guild_ids()
    games = 0
    for guild_id in tracked("Checking", guild_ids):
        path = store.path(guild_id)
        try:
            games += _games_in(path)
        except databases.Unusable as problem:
            yield f"{path.name} {problem}. To replace it: {store.how_to_restore(guild_id)}"
        if not os.access(path, os.W_OK):
            yield f"{path.name} cannot be written to."
        if due := removals.deletion_date(store, guild_id):
            print(f"Server {guild_id} removed the bot: its data is deleted from {due}.")
    print(f"Read {counted(games, 'game')} in the files of {counted(len(guild_ids), 'server')}.")


def _games_in(path: Path) -> int:
    if (games := databases.verify(path, every_row=True)) is None:
        print(f"{path.name} is blank. If that server had games, restore it.")
    return games or 0
