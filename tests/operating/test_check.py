import shutil

from bot.store import removals
from tests.operating.files import contents, sql


def test_sound_files_pass_untouched(store, corpsman):
    removals.note_removed(store, 2, now=0)
    store.path(4).touch()
    before = contents(store.folder)
    code, out, err = corpsman("check")
    assert code == 0
    assert "Read 3 games in the files of 4 servers" in out
    assert "Server 2 removed the bot: its data is deleted from 1970-01-31" in out
    assert "4.sqlite3 is blank" in out
    assert "Checking 1 of 4" in err
    assert "a.token" not in out
    assert contents(store.folder) == before


def test_every_problem_is_named(store, corpsman):
    for guild_id in range(4, 9):
        shutil.copy(store.path(1), store.path(guild_id))
    store.path(2).write_bytes(b"junk" * 500)
    sql(store.path(3), "PRAGMA user_version = 999")
    sql(store.path(4), "UPDATE revisions SET state = x'00'")
    sql(store.path(5), "DELETE FROM revisions")
    sql(store.path(6), "DROP TABLE games")
    sql(store.path(7), "PRAGMA user_version = 0")
    store.path(8).write_bytes(store.path(8).read_bytes()[:-4096] + b"\xff" * 4096)
    before = contents(store.folder)
    code, out, _ = corpsman("check", DISCORD_TOKEN="")
    assert code == 1
    assert "DISCORD_TOKEN is not set" in out
    assert "3.sqlite3 is from a newer Corpsman" in out
    assert [n for n in range(1, 9) if f"{n}.sqlite3 is damaged" in out] == [2, 4, 5, 6, 7, 8]
    assert "Found 8 problems" in out
    assert contents(store.folder) == before


def test_a_new_installation_passes_and_no_folder_is_made(corpsman, tmp_path):
    assert corpsman("check").code == 0
    assert not list(tmp_path.iterdir())
