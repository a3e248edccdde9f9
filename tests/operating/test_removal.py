"""Thirty days in one run of the bot, in virtual time."""

from tests.support.playing import table_in

DAY = 86_400


async def test_a_running_bot_deletes_a_servers_files_30_days_after_its_removal(tmp_path):
    async with table_in(tmp_path) as table:
        await table.start("morrow")
        path = tmp_path / f"{table.guild.id}.sqlite3"
        path.with_suffix(".sqlite3.replaced-earlier").touch()
        table.env.backend.remove_guild(table.guild.id)
        await table.env.settle()
        await table.env.advance_time(30 * DAY - 60)
        assert path.exists()
        await table.env.advance_time(DAY / 2)
        assert not list(tmp_path.glob(f"{table.guild.id}*"))


async def test_an_outage_of_any_length_deletes_nothing(tmp_path):
    async with table_in(tmp_path) as table:
        await table.start("morrow")
        table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
        await table.env.settle()
        assert table.env.bot.get_guild(table.guild.id).unavailable
        await table.env.advance_time(32 * DAY)
        assert (tmp_path / f"{table.guild.id}.sqlite3").exists()
        assert not list(tmp_path.glob("*.removed"))
