"""Where the daily backups are: one folder, whose files are named for their server and for when they were true."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

_NAME = re.compile(r"(\d+)\.sqlite3\.(\d{4}-\d\d-\d\dT\d{6}Z)")


class Copy(NamedTuple):
    made: float
    path: Path


def folder(data_dir: Path) -> Path:
    return data_dir / "backups" / "daily"


def name(guild_id: int, made: float) -> str:
    return f"{guild_id}.sqlite3.{datetime.fromtimestamp(made, UTC):%Y-%m-%dT%H%M%SZ}"


def by_server(folder: Path) -> dict[int, list[Copy]]:
    """Each server's copies, oldest first."""
    found = defaultdict(list)
    for path in sorted(folder.glob("*Z"), key=str):
        if named := _NAME.fullmatch(path.name):
            found[int(named[1])].append(Copy(datetime.fromisoformat(named[2]).timestamp(), path))
    return dict(found)
