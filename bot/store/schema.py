"""Opening a server's file, and bringing it up to date through the numbered migrations."""

import contextlib
import sqlite3
from functools import cache
from importlib import resources
from pathlib import Path

import aiosqlite

OLDEST_SQLITE = (3, 38)  # strict tables, and JSON built in
WORTH_A_REWRITE = 0.1  # of a file's pages, free
VERSION = "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version"


class NewerFile(Exception):
    """Written by a later version of Corpsman."""


@cache
def migrations() -> list[str]:
    files = sorted((resources.files("data") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in files if file.name.endswith(".sql")]


def version_of(version: int, tables: int) -> int:
    """Judge what `VERSION` selected. A blank file is at version 0."""
    if version > len(migrations()):
        raise NewerFile
    if version < 0 or (tables and not version):
        raise sqlite3.DatabaseError("this is some other program's database")
    return version


async def connect(path: Path) -> aiosqlite.Connection:
    """A connection whose first write begins a transaction. A file that is not ours is left as it is."""
    db = await aiosqlite.connect(path, isolation_level="IMMEDIATE")
    try:
        (row,) = await db.execute_fetchall(VERSION)
        version = version_of(*row)
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA cache_size = -512;"
        )
        for number, script in enumerate(migrations()[version:], version + 1):
            await db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
    except BaseException:
        await db.close()
        raise
    return db


def connect_to_read(path: Path) -> aiosqlite.Connection:
    """A second connection, to a file that `connect` has brought up to date."""
    return aiosqlite.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


async def compact(db: aiosqlite.Connection) -> None:
    """After an erasure, give back the free space if it is worth a rewrite, and clear old copies out of the log."""
    with contextlib.suppress(sqlite3.Error):  # such as a full disk: the space is still there to be used again
        ((free, pages),) = await db.execute_fetchall("SELECT * FROM pragma_freelist_count, pragma_page_count")
        if free >= pages * WORTH_A_REWRITE:
            await db.execute_fetchall("VACUUM")
    with contextlib.suppress(sqlite3.Error):
        await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
