"""What the tests of the operator's tools share."""

import contextlib
import sqlite3

NAMES = (
    "DISCORD_TOKEN",
    "DATA_DIR",
    "SHARD_IDS",
    "SHARD_COUNT",
    "LOG_LEVEL",
    "BACKUP_DAYS",
    "DISCORD_API_URL",
    "DISCORD_GATEWAY_URL",
)


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
