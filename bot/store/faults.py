"""What to say when a server's file cannot be used."""

import contextlib
import errno
import logging
import os
import sqlite3
from collections.abc import Iterator

from bot.errors import Refusal
from bot.store import schema

log = logging.getLogger(__name__)

HANDLES_A_FILE = 3  # the database, its log and the log's index


class StorageFault(Refusal):
    """The server's file cannot be read or written now."""


class Restarting(StorageFault):
    def __init__(self) -> None:
        super().__init__("Corpsman is restarting, and nothing was changed. Try again in a moment.")


class Missing(StorageFault):
    def __init__(self) -> None:
        super().__init__(
            "This server's data file has gone missing, and nothing was changed. "
            "The bot's operator can put it back, or restore it from a backup with “corpsman restore”."
        )


def _out_of_handles() -> bool:
    """SQLite says only that it could not open a file, so ask the system whether it could open any."""
    try:
        with contextlib.ExitStack() as stack:
            for _ in range(HANDLES_A_FILE):
                stack.callback(os.close, os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        return error.errno in (errno.EMFILE, errno.ENFILE)
    return False


def _fault(error: BaseException) -> StorageFault | None:
    restore = "It has been left as it is. The bot's operator can restore it from a backup with “corpsman restore”."
    if isinstance(error, schema.NewerFile):
        return StorageFault(f"This server's data file is from a newer Corpsman, so the bot needs upgrading. {restore}")
    if type(error) is sqlite3.DatabaseError:
        return StorageFault(f"This server's data file is damaged. {restore}")
    name = getattr(error, "sqlite_errorname", "")
    if isinstance(error, OSError) or name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        no_handles = "the bot has as many files open as its system allows (ulimit -n)"
        cause = no_handles if _out_of_handles() else "the bot's data folder cannot be written to"
    elif name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        cause = "the bot's disk is full or failing"
    elif name.startswith("SQLITE_BUSY"):
        cause = "another program has locked this server's data file"
    else:
        return None
    return StorageFault(f"Nothing was saved: {cause}. Tell the bot's operator, and try again once that is fixed.")


@contextlib.contextmanager
def explained(guild_id: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if fault := _fault(error):
            log.error("Server %d: %s (%s)", guild_id, fault.text, error)
            raise fault from error
        raise
