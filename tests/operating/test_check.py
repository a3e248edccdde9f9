import shutil

import pytest

from bot.operating import databases
from bot.store import removals
from tests.operating.files import contents, sql
from tests.support.playing import table_in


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
    code, out, _ = corpsman("check")
    assert code == 0
    assert "There is no data to check" in out
    assert "All is well" not in out
    assert not list(tmp_path.iterdir())


@pytest.fixture
async def played(tmp_path):
    """The closed file of a game with some history."""
    async with table_in(tmp_path / "servers") as table:
        await table.start("morrow")
        await table.ref("damage", character="Kodiak", amount="4", location="head")
        for _ in range(8):
            await table.ref("round next")
    return tmp_path / "servers" / f"{table.guild.id}.sqlite3"


@pytest.mark.parametrize("garbage", [b"\x00" * 8, b"\xff" * 8], ids=["zeros", "ones"])
def test_damage_inside_any_stored_value_is_found(played, garbage):
    assert databases.verify(played, every_row=True) == 1
    sound = played.read_bytes()
    values = sql(
        played,
        "SELECT state FROM revisions UNION SELECT summary FROM revisions UNION SELECT cast(text AS BLOB) FROM history",
    )
    stretches = {value[len(value) // 2 :][:16] for (value,) in values if len(value) >= 32}
    stretches = {stretch for stretch in stretches if stretch in sound}  # and not cut by the end of a page
    assert len(stretches) > 12
    for stretch in stretches:
        played.write_bytes(sound.replace(stretch, garbage + stretch[8:]))
        with pytest.raises(databases.Unusable, match="is damaged"):
            databases.verify(played, every_row=True)


def test_a_bad_undo_step_fails_the_check_and_is_still_backed_up(played, corpsman, tmp_path):
    sql(played, "UPDATE revisions SET state = x'00' WHERE number = 3")
    code, out, _ = corpsman("check")
    assert code == 1
    assert f"{played.name} is damaged" in out
    assert corpsman("backup", tmp_path / "backup").code == 0
