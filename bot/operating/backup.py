"""`corpsman backup`: a verified copy of every server's file."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from bot.operating import databases
from bot.operating.exits import Exit, FatalError
from bot.operating.progress import counted, tracked
from bot.store import removals
from bot.store.servers import Store


def stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H%M%S.%f}"[:-3] + "Z"


def back_up(folder: Path, destination: Path | None) -> Exit:
    live = Store(folder)
    backup = Store(destination or folder / "backups" / stamp())
    if not (guild_ids := live.guild_ids()):
        raise FatalError(Exit.PROBLEM, f"There is nothing to back up: DATA_DIR ({folder}) holds no server's file.")
    backup.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if backup.guild_ids():
        raise FatalError(Exit.PROBLEM, f"{backup.folder} already holds servers' files: name a new folder.")
    failed = 0
    for guild_id in tracked("Copying", guild_ids):
        try:
            _copy(live, backup, guild_id)
        except (databases.Unusable, OSError) as problem:
            failed += 1
            print(f"{live.path(guild_id).name} is not in the backup: {cause(problem)}.")
    print(f"Backed up {counted(len(backup.guild_ids()), 'server')} to {backup.folder}")
    return Exit.PROBLEM if failed else Exit.OK


def cause(problem: Exception) -> str:
    return str(problem.strerror) if isinstance(problem, OSError) else f"it {problem}"


def copy_whole(source: Path, target: Path) -> bool:
    """Copy a server's file, unless it is blank. The copy gets its name once verified, so a kill leaves no bad one."""
    partial = target.with_name(f"{source.name}.partial")
    if databases.copy(source, partial) is None:
        partial.unlink()
        return False
    partial.replace(target)
    return True


def _copy(live: Store, backup: Store, guild_id: int) -> None:
    if copy_whole(live.path(guild_id), backup.path(guild_id)) and (marker := removals.marker(live, guild_id)).exists():
        shutil.copy2(marker, removals.marker(backup, guild_id))
