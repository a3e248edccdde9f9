"""`corpsman restore`: putting servers' files back from a backup."""

import shutil
from pathlib import Path

from bot.operating import databases, locks
from bot.operating.backup import stamp
from bot.operating.exits import Exit, FatalError
from bot.operating.progress import counted, tracked
from bot.store import copies, removals
from bot.store.servers import SUFFIX, Store


def restore(folder: Path, source: Path, server: int | None) -> Exit:
    live = Store(folder)
    sources = _sources(source, server)
    if source.resolve() == folder.resolve():
        raise FatalError(Exit.PROBLEM, f"{source} is DATA_DIR itself: name the folder of a backup.")
    incoming = {guild_id: Path(f"{live.path(guild_id)}.incoming") for guild_id in sources}
    ending = f".replaced-{stamp()}"
    replaced = 0
    with locks.door(folder) as held:
        if any(shard.serves(guild_id) for shard in held for guild_id in sources):
            raise FatalError(
                Exit.IN_USE, f"Nothing was restored, because Corpsman is running on {folder}: stop it first."
            )
        try:
            for guild_id in tracked("Verifying", list(sources)):
                _fetch(sources[guild_id], incoming[guild_id])
            for guild_id in tracked("Restoring", list(sources)):
                _carry_removal(sources[guild_id], live, guild_id)
                replaced += _set_aside(live.path(guild_id), ending)
                incoming[guild_id].replace(live.path(guild_id))
        finally:
            for path in incoming.values():
                databases.discard(path)
    print(f"Restored {counted(len(sources), 'server')} to {folder}")
    if replaced:
        print(f"What was there is kept as <server>{SUFFIX}{ending}")
    return Exit.OK


def _sources(source: Path, server: int | None) -> dict[int, Path]:
    if source.is_file():
        owner, suffix, _ = source.name.partition(SUFFIX)
        if server is None and not (suffix and owner.isdecimal()):
            raise FatalError(Exit.PROBLEM, f"The name of {source} does not say whose it is: add --server ID.")
        if server is not None and owner.isdecimal() and int(owner) != server:
            raise FatalError(Exit.PROBLEM, f"{source} belongs to another server than {server}.")
        return {int(owner) if server is None else server: source}
    backup = Store(source)
    files = {each: daily[-1].path for each, daily in copies.by_server(source).items()}
    files |= {each: backup.path(each) for each in backup.guild_ids()}
    if found := {each: path for each, path in files.items() if server in (None, each)}:
        return found
    raise FatalError(Exit.PROBLEM, f"There is no backup{'' if server is None else f' of server {server}'} in {source}.")


def _fetch(source: Path, target: Path) -> None:
    try:
        if databases.copy(source, target) is None:
            raise databases.Unusable("is blank")
    except databases.Unusable as problem:
        raise FatalError(Exit.PROBLEM, f"Nothing was restored, because {source} {problem}.") from None


def _carry_removal(source: Path, live: Store, guild_id: int) -> None:
    """A restore does not put off a deletion. The folder knows better than the backup whether the bot was removed."""
    marker = removals.marker(live, guild_id)
    saved = Path(f"{source}{removals.ENDING}")
    if saved.exists() and not live.path(guild_id).exists() and not marker.exists():
        shutil.copy2(saved, marker)
    if due := removals.deletion_date(live, guild_id):
        print(f"Server {guild_id} removed the bot: its data is deleted from {due}, unless the bot is invited back.")


def _set_aside(path: Path, ending: str) -> bool:
    """With its journals, which hold the last changes before a crash."""
    existed = path.exists()
    kept = Path(f"{path}{ending}")
    for old, new in zip((path, *databases.journals(path)), (kept, *databases.journals(kept)), strict=True):
        if old.exists():
            old.rename(new)
    return existed
