"""Keeping two processes from serving the same servers out of one folder.

A running bot holds a lock file for each of its shards. The system releases them however the process ends.
"""

import contextlib
import errno
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from bot.operating.exits import Exit, FatalError

DOOR_WAIT = 10  # seconds


class Shard(NamedTuple):
    number: int
    of: int

    def overlaps(self, other: "Shard") -> bool:
        return (self.number - other.number) % math.gcd(self.of, other.of) == 0

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.of == self.number


def _lock(folder: Path, shard: Shard) -> FileLock:
    return FileLock(folder / "locks" / f"{shard.number}-of-{shard.of}.lock", blocking=False)


def _is_held(lock: FileLock) -> bool:
    try:
        with lock:
            return False
    except Timeout:
        return True


def _held(folder: Path) -> list[Shard]:
    names = (re.fullmatch(r"(\d+)-of-(\d+)\.lock", path.name) for path in (folder / "locks").iterdir())
    shards = [Shard(int(name[1]), int(name[2])) for name in names if name]
    return [shard for shard in shards if _is_held(_lock(folder, shard))]


@contextlib.contextmanager
def door(folder: Path) -> Iterator[list[Shard]]:
    """Gives the shards that are being served, and lets no bot start on this folder until the block ends."""
    with contextlib.ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / "locks").mkdir(exist_ok=True)
            stack.enter_context(FileLock(folder / "locks" / "door.lock", timeout=DOOR_WAIT))
            held = _held(folder)
        except Timeout:
            raise FatalError(
                Exit.IN_USE, f"A restore is under way in {folder}: try again when it has finished."
            ) from None
        except OSError as error:
            raise _unwritable(folder, error) from None
        yield held


@contextlib.contextmanager
def serving(folder: Path, shard_ids: list[int] | None, shard_count: int | None) -> Iterator[None]:
    """With no `shard_ids`, the process serves every server, however many shards that takes."""
    ours = [Shard(number, shard_count) for number in shard_ids] if shard_ids and shard_count else [Shard(0, 1)]
    with contextlib.ExitStack() as stack:
        with door(folder) as held:
            if any(shard.overlaps(other) for shard in ours for other in held):
                raise FatalError(
                    Exit.IN_USE,
                    f"Another Corpsman is already serving these servers from {folder}: "
                    "stop it first, or give the two different SHARD_IDS of one SHARD_COUNT.",
                )
            try:
                for shard in ours:
                    stack.enter_context(_lock(folder, shard))
            except OSError as error:
                raise _unwritable(folder, error) from None
        yield


def _unwritable(folder: Path, error: OSError) -> FatalError:
    code = Exit.PROBLEM if error.errno == errno.ENOSPC else Exit.SETTINGS
    return FatalError(code, f"DATA_DIR ({folder}) cannot be written to: {error.strerror}.")
