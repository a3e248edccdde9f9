"""The settings: from the environment, or else from `.env` in the working directory."""

import logging
import os
import re
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

import dotenv
from yarl import URL

from bot.operating.exits import Exit, FatalError
from bot.store.schema import OLDEST_SQLITE

ENV_FILE = Path(".env")
ENV_ENCODING = "utf-8-sig"  # Notepad may begin the file with a byte order mark
LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
NO_TOKEN = "DISCORD_TOKEN is not set: put the bot's token in .env or the environment, or run corpsman at a terminal."


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)  # empty if there is none yet
    data_dir: Path
    shard_ids: list[int] | None
    shard_count: int | None
    log_level: int
    backup_days: int
    api_url: URL | None
    gateway_url: URL | None


def load() -> Settings:
    """An empty value counts as unset. No refusal repeats a value, which might be a misplaced token."""
    require_sqlite()
    try:
        saved = dotenv.dotenv_values(ENV_FILE, encoding=ENV_ENCODING)
    except UnicodeError:
        raise _bad(".env cannot be read: save it as UTF-8.") from None
    except OSError as error:
        raise _bad(f".env cannot be read: {error.strerror}.") from None

    def value(name: str) -> str:
        return os.environ.get(name, "").strip() or (saved.get(name) or "").strip()

    token = value("DISCORD_TOKEN")
    if token and not re.fullmatch(r"[!-~]+", token):
        raise _bad("DISCORD_TOKEN holds spaces or other characters that no token has: copy it again.")
    shard_count = _shard_count(value("SHARD_COUNT"))
    return Settings(
        token=token,
        data_dir=_data_dir(value("DATA_DIR") or "data/servers"),
        shard_ids=_shard_ids(value("SHARD_IDS"), shard_count),
        shard_count=shard_count,
        log_level=_log_level(value("LOG_LEVEL").upper() or "INFO"),
        backup_days=_backup_days(value("BACKUP_DAYS") or "7"),
        api_url=_url("DISCORD_API_URL", value("DISCORD_API_URL"), "http"),
        gateway_url=_url("DISCORD_GATEWAY_URL", value("DISCORD_GATEWAY_URL"), "ws"),
    )


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise _bad(f"Corpsman needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}.")


def _bad(text: str) -> FatalError:
    return FatalError(Exit.SETTINGS, text)


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,6}", text))


def _data_dir(text: str) -> Path:
    folder = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 - Path's own raises for an unknown user
    if os.path.isfile(folder):  # noqa: PTH113 - and here for a parent that may not be entered
        raise _bad("DATA_DIR must name a folder, and it names a file.")
    return folder


def _shard_count(text: str) -> int | None:
    if text and not (_is_number(text) and int(text)):
        raise _bad("SHARD_COUNT must be a whole number, 1 or more.")
    return int(text) if text else None


def _shard_ids(text: str, count: int | None) -> list[int] | None:
    if not text:
        return None
    if count is None:
        raise _bad("SHARD_IDS needs SHARD_COUNT, the number of shards in all the processes together.")
    words = [word.strip() for word in text.split(",")]
    if not all(_is_number(word) and int(word) < count for word in words):
        raise _bad(f"SHARD_IDS must be numbers from 0 to {count - 1}, with commas between them.")
    return sorted({int(word) for word in words})


def _backup_days(text: str) -> int:
    if not _is_number(text):
        raise _bad("BACKUP_DAYS must be a whole number of days, or 0 for no daily backups.")
    return int(text)


def _log_level(text: str) -> int:
    if text not in LEVELS:
        raise _bad(f"LOG_LEVEL must be one of {', '.join(LEVELS)}.")
    return logging.getLevelNamesMapping()[text]


def _url(name: str, text: str, scheme: str) -> URL | None:
    if not text:
        return None
    try:
        url = URL(text)
    except ValueError:
        url = URL()
    if url.scheme not in (scheme, f"{scheme}s") or not url.host:
        raise _bad(f"{name} must be an address that begins with {scheme}:// or {scheme}s://.")
    return url
