"""Reading, verifying and copying a server's file from outside the bot, which may be using it."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from bot.game.saves import document
from bot.operating import contents
from bot.store import schema

_STATES = "SELECT r.state FROM games g LEFT JOIN revisions r ON r.game_id = g.id AND r.number = g.revision"


class Unusable(Exception):
    """The text follows the file's name in a sentence."""


def journals(path: Path) -> list[Path]:
    """The files that SQLite keeps beside a database, and would apply to any other that took its name."""
    return [Path(f"{path}{ending}") for ending in ("-wal", "-shm", "-journal")]


@contextlib.contextmanager
def _explained(doing: str) -> Iterator[None]:
    try:
        yield
    except schema.NewerFile:
        raise Unusable("is from a newer Corpsman, so this one needs upgrading") from None
    except UnicodeError:
        raise Unusable("is damaged (its list of tables is garbled)") from None
    except OSError as error:
        raise Unusable(f"cannot be {doing} ({error.strerror})") from None
    except sqlite3.Error as error:
        damaged = type(error) is sqlite3.DatabaseError or getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR"
        raise Unusable(f"is damaged ({error})" if damaged else f"cannot be {doing} ({error})") from None


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if Path(f"{path}-wal").exists():
        mode = "mode=ro"  # any other would fold the log into the file as it closed
    elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        mode = "mode=rw"  # a read-only connection makes a log too, and cannot remove it afterwards
    else:
        mode = "immutable=1"
    with contextlib.closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as db:
        db.execute("PRAGMA query_only = ON")
        yield db


def verify(path: Path, *, every_row: bool = False) -> int | None:
    """The number of games in a sound file, or None for a blank one, which a failed first /game start can leave.

    Backups leave out `every_row`, since a game that can be played is worth keeping even with a bad line of history.
    """
    with _explained("read"), _reading(path) as db:
        db.execute("BEGIN")
        if not schema.version_of(*db.execute(schema.VERSION).fetchone()):
            return None
        if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        if db.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("it holds parts of a game that is missing")
        states = [state for (state,) in db.execute(_STATES)]
        for state in states:
            document.unpack(state or b"")
        if every_row:
            contents.decode_all(db)
        return len(states)


def copy(source: Path, target: Path) -> int | None:
    """Write the source as it stood at one moment to a single file, and verify that. A bad copy is not left behind."""
    try:
        with _explained("copied"), _reading(source) as db:
            discard(target)
            target.touch(mode=0o600)
            with contextlib.closing(sqlite3.connect(target)) as new:
                db.backup(new)
                new.execute("PRAGMA journal_mode = DELETE")
        return verify(target)
    except BaseException:
        discard(target)
        raise


def discard(path: Path) -> None:
    for each in (path, *journals(path)):
        each.unlink(missing_ok=True)
