import contextlib
import shutil
import sqlite3
import stat
from pathlib import Path

import pytest

from bot.operating.backup import back_up
from bot.operating.exits import FatalError
from bot.operating.locks import serving
from bot.operating.restore import restore
from bot.store import removals
from bot.store.servers import Store
from tests.operating.files import contents, sql


@pytest.fixture
def backup(store, tmp_path):
    assert back_up(store.folder, tmp_path / "backup") == 0
    return Store(tmp_path / "backup")


def notice(path):
    return sql(path, "SELECT notice FROM games")[0][0]


def crash(path, text):
    """Leave a change that is only in the write-ahead log."""
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE games SET notice = ?", (text,))
        left = {each: each.read_bytes() for each in path.parent.glob(f"{path.name}*")}
    for each, data in left.items():
        each.write_bytes(data)


def test_a_backup_holds_the_log_and_passes_over_a_bad_file(store, corpsman):
    store.path(1).write_bytes(b"junk" * 500)
    crash(store.path(2), "latest")
    code, out, err = corpsman("backup")
    assert code == 1
    assert "1.sqlite3 is not in the backup: it is damaged" in out
    assert "Copying 1 of 3" in err
    (folder,) = (store.folder / "backups").iterdir()
    assert f"Backed up 2 servers to {folder}" in out
    assert sorted(contents(folder)) == ["2.sqlite3", "3.sqlite3"]
    assert notice(folder / "2.sqlite3") == "latest"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, folder / "2.sqlite3")] == [0o700, 0o600]


def test_a_backup_overwrites_nothing(store, backup, tmp_path, corpsman):
    for destination in (backup.folder, store.folder):
        with pytest.raises(FatalError, match="name a new folder"):
            back_up(store.folder, destination)
    with pytest.raises(FatalError, match="nothing to back up"):
        back_up(tmp_path / "elsewhere", None)
    assert corpsman("backup", backup.path(1)) == (1, "", f"{backup.path(1)}: File exists.\n")


def test_a_restore_keeps_what_it_replaces_with_its_log(store, backup, corpsman):
    crash(store.path(1), "latest")
    store.path(2).write_bytes(b"junk")
    store.path(3).unlink()
    before = contents(backup.folder)
    code, out, err = corpsman("restore", backup.folder)
    assert code == 0
    assert "Restored 3 servers" in out
    assert "Verifying 1 of 3" in err
    assert not [*store.folder.glob("*.sqlite3-*"), *store.folder.glob("*.incoming*")]
    assert [notice(store.path(n)) for n in (1, 2, 3)] == [""] * 3
    assert next(store.folder.glob("2.sqlite3.replaced-*")).read_bytes() == b"junk"
    assert contents(backup.folder) == before

    restore(store.folder, next(store.folder.glob("1.sqlite3.replaced-*Z")), 1)
    assert notice(store.path(1)) == "latest"


@pytest.mark.parametrize("junk", [b"junk" * 500, b""], ids=["damaged", "blank"])
def test_one_bad_source_restores_nothing(store, backup, junk):
    backup.path(3).write_bytes(junk)
    before = contents(store.folder)
    with pytest.raises(FatalError, match=r"Nothing was restored, because .*3\.sqlite3 is"):
        restore(store.folder, backup.folder, None)
    assert contents(store.folder) == before
    assert restore(store.folder, backup.folder, 1) == 0


def test_a_source_must_say_whose_it_is(store, backup, tmp_path):
    renamed = Path(shutil.copy(backup.path(1), tmp_path / "copy.db"))
    for source, server, why in (
        (renamed, None, "add --server"),
        (backup.path(1), 2, "another server"),
        (backup.folder, 9, "no backup of server 9"),
        (tmp_path / "missing", None, "no backup in"),
        (store.folder, None, "DATA_DIR itself"),
    ):
        with pytest.raises(FatalError, match=why):
            restore(store.folder, source, server)
    assert restore(store.folder, renamed, 1) == restore(store.folder, backup.path(2), None) == 0


def test_only_the_bot_that_serves_a_server_prevents_its_restore(store, backup):
    with serving(store.folder, [1], 2):
        assert restore(store.folder, backup.folder, None) == 0
        with serving(store.folder, [0], 2), pytest.raises(FatalError, match="stop it first"):
            restore(store.folder, backup.folder, 1)


def test_a_restore_neither_puts_off_a_deletion_nor_revives_one(store, tmp_path, capsys):
    for guild_id in (1, 2):
        removals.note_removed(store, guild_id, now=1000)
    back_up(store.folder, tmp_path / "backup")
    for guild_id in (1, 2):
        removals.note_present(store, guild_id)
    store.path(2).unlink()
    removals.note_removed(store, 3, now=2000)
    restore(store.folder, tmp_path / "backup", None)
    dates = {path.name[0]: path.stat().st_mtime for path in store.folder.glob("*.removed")}
    assert dates == {"2": 1000, "3": 2000}
    assert "Server 2 removed the bot" in capsys.readouterr().out
