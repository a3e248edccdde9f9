"""The daily backups, on real files, with the passes made by hand."""

import os
import shutil

import pytest

from bot.operating import daily, databases
from bot.operating.daily import DAY, EVERY, DailyBackups
from bot.operating.restore import restore
from bot.store import copies, removals
from bot.store.faults import Missing
from bot.store.servers import Store
from tests.operating.files import sql

START = 2_000_000_000


@pytest.fixture(autouse=True)
def _no_rests(monkeypatch):
    monkeypatch.setattr(daily, "REST", 0)


async def make_pass(store, day, days=7, serves=lambda _: True):
    await DailyBackups(store.folder, days, serves).make_pass(lambda: START + round(day * DAY))


def change(store, guild_id, text):
    """With a time of its own, since two writes may fall in one tick of the file system's clock."""
    path = store.path(guild_id)
    later = path.stat().st_mtime + 60
    sql(path, f"UPDATE games SET notice = '{text}'")
    os.utime(path, (later, later))


def kept(store, guild_id):
    """What each of its copies holds, oldest first."""
    found = copies.by_server(copies.folder(store.folder)).get(guild_id, [])
    return [sql(copy.path, "SELECT notice FROM games")[0][0] for copy in found]


async def test_a_changed_server_is_copied_once_a_day_and_seven_days_are_kept(store):
    for day in range(10):
        for part in (0, 0.5):
            change(store, 1, f"{day + part:g}")
            await make_pass(store, day + part)
    assert kept(store, 1) == ["3", "4", "5", "6", "7", "8", "9"]
    assert kept(store, 2) == [""]


async def test_an_unchanged_server_is_not_opened_even_if_the_bot_has_read_it(store, monkeypatch):
    await make_pass(store, 0)
    reader = Store(store.folder)
    async with reader.transaction(1) as queries:
        await queries.count_games()
    opened = []
    monkeypatch.setattr(databases, "copy", lambda source, _: opened.append(source))
    await make_pass(store, 1)
    await reader.close()
    await make_pass(store, 2)
    assert opened == []


async def test_a_change_that_is_only_in_the_log_is_copied(store):
    for guild_id in store.guild_ids():
        os.utime(store.path(guild_id), (1000, 1000))
    await make_pass(store, 0)
    running = Store(store.folder)
    async with running.transaction(1) as queries:
        await queries.set_notice("game", "logged")
    await make_pass(store, 1)
    await running.close()
    assert kept(store, 1) == ["", "logged"]


@pytest.mark.parametrize("days", [2, 7])
async def test_what_is_erased_can_be_restored_until_shortly_before_the_days_are_up_and_not_after(store, days):
    change(store, 1, "erased")
    for day in (0, 30):  # after a month without play
        await make_pass(store, day, days)
    change(store, 1, "")
    for day in (31, 30 + days - 2 * EVERY / DAY):
        await make_pass(store, day, days)
    assert kept(store, 1) == ["erased", ""]
    await make_pass(store, 30 + days - EVERY / DAY, days)
    assert kept(store, 1) == [""]


async def test_the_last_copy_outlives_a_damaged_or_lost_file_and_the_operators_own_are_left(store, caplog):
    await make_pass(store, 0)
    own = [copies.folder(store.folder) / "1.sqlite3", store.folder / "backups/2001-01-01T000000.000Z/1.sqlite3"]
    for path in own:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    store.path(1).write_bytes(b"junk" * 500)
    store.path(2).unlink()
    change(store, 3, "new")
    await make_pass(store, 100)
    assert [kept(store, guild_id) for guild_id in (1, 2, 3)] == [[""], [""], ["new"]]
    assert "Server 1: its daily backup FAILED: it is damaged" in caplog.text
    assert all(path.exists() for path in own)


async def test_a_full_disk_fails_the_backup_loudly_and_its_last_room_is_left_to_the_games(store, monkeypatch, caplog):
    await make_pass(store, 0)
    change(store, 1, "new")
    with monkeypatch.context() as patch:
        patch.setattr(daily, "SPARE_BYTES", shutil.disk_usage(store.folder).total)
        await make_pass(store, 10)
    assert [(each.levelname, each.getMessage()) for each in caplog.records] == [
        ("ERROR", "Server 1: its daily backup FAILED: the disk is nearly full")
    ]
    assert kept(store, 1) == [""]
    await make_pass(store, 10 + EVERY / DAY)
    assert kept(store, 1) == ["new"]


async def test_a_copy_dated_by_a_clock_that_was_ahead_does_not_pass_for_the_newest(store):
    await make_pass(store, 365)
    change(store, 1, "new")
    await make_pass(store, 0)
    assert (kept(store, 1), kept(store, 2)) == (["new"], [""])


async def test_a_process_keeps_to_its_own_shards_and_zero_days_turn_it_off(store):
    await DailyBackups(store.folder, 0, lambda _: True).run()
    assert not copies.folder(store.folder).exists()
    await make_pass(store, 0, serves=lambda guild_id: guild_id == 2)
    assert [kept(store, guild_id) for guild_id in (1, 2, 3)] == [[], [""], []]


async def test_a_restore_takes_the_newest_copy_or_the_one_that_is_named(store):
    for day, text in enumerate(["old", "newest", "unsaved"]):
        change(store, 1, text)
        await make_pass(store, min(day, 1))
    folder = copies.folder(store.folder)
    for source, text in ((folder, "newest"), (folder / copies.name(1, START), "old")):
        assert restore(store.folder, source, None) == 0
        assert sql(store.path(1), "SELECT notice FROM games") == [(text,)]


async def test_a_removed_servers_copies_go_with_it_even_if_its_file_is_lost(store):
    await make_pass(store, 0)
    store.path(2).unlink()
    for day in (0, 30):
        await removals.reconcile(store, removals.stored(store), {3}, START + day * DAY)
    assert {path.name.partition(".")[0] for path in store.folder.rglob("*") if path.is_file()} == {"3"}


async def test_a_file_lost_while_the_bot_was_stopped_is_no_new_server_until_its_note_is_deleted(store, corpsman):
    store.path(1).unlink()
    code, out, _ = corpsman("check")
    assert code == 1
    assert "1.sqlite3 has gone missing. Put it back, or run: corpsman restore BACKUP --server 1" in out
    later = Store(store.folder)
    for _ in range(2):
        with pytest.raises(Missing):
            async with later.transaction(1, create=True):
                pass
    later.lost()[1].unlink()
    async with later.transaction(1, create=True) as queries:
        assert await queries.count_games() == 0
    await later.close()
