"""Logging that holds neither the token nor anything that a user typed."""

import copy
import logging
import sys
import threading
import traceback
from typing import Any

log = logging.getLogger(__name__)

OURS = ("bot", "cogs")


class Discreet(logging.Formatter):
    """An exception's message or an object's repr can quote a user, so both are told by their type alone."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        record.exc_text = None
        if isinstance(record.args, tuple):
            record.args = tuple(arg if isinstance(arg, str | int | float | None) else _kind(arg) for arg in record.args)
        if record.name == "asyncio":  # which writes the reprs of tasks, callbacks and arguments into its message
            record.msg = record.getMessage().partition("\n")[0].partition("(")[0]
            record.args = None
        return super().format(record).replace(self._token, "[token]")

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return "\n".join(_trace(ei[1], set()))


def _kind(thing: object) -> str:
    """Its type, and whichever of the codes that SQLite, the system and Discord give it has."""
    codes = [getattr(thing, name, None) for name in ("sqlite_errorname", "errno", "status", "code")]
    known = [str(code) for code in codes if isinstance(code, int) or str(code).startswith("SQLITE_")]
    return type(thing).__qualname__ + (f" [{', '.join(known)}]" if known else "")


def _trace(error: BaseException | None, seen: set[int]) -> list[str]:
    if error is None or id(error) in seen:
        return []
    seen.add(id(error))
    lines = _trace(error.__cause__ or error.__context__, seen)
    for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        lines += _trace(member, seen)
    frames = "".join(traceback.format_tb(error.__traceback__))
    return [*lines, f"Traceback (most recent call last):\n{frames}{_kind(error)}"]


def set_up(level: int, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    # The libraries' debug logs hold whole payloads and SQL parameters.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    for name in OURS:
        logging.getLogger(name).setLevel(level)
    logging.raiseExceptions = False  # or a record that cannot be written is printed raw
    sys.excepthook = lambda _type, error, _frames: _uncaught(error)
    sys.unraisablehook = lambda raised: _uncaught(raised.exc_value)
    threading.excepthook = lambda raised: _uncaught(raised.exc_value)


def _uncaught(error: BaseException | None) -> None:
    log.critical("An error was not handled", exc_info=error)
