"""Games and their channels: starting, linking, moving and ending."""

import json

import discord

from tests.support.playing import text


async def thread_of(table):
    await table.env.bot.get_channel(table.channel.id).create_thread(
        name="scene", type=discord.ChannelType.public_thread
    )
    return table.channel.threads[-1]


async def test_start_says_what_to_type_and_which_permissions_are_lacking(table):
    await table.deny(attach_files=False, embed_links=False)
    started = await table.ref("game start", rules="morrow", name="Recon *7*")
    assert "Recon *7*" in started
    assert "/character add name:Sam con:12 siz:12" in started
    assert "lacks Embed Links here" in started
    assert "already has a game" in await table.ref.refused("game start", rules="twilight")


async def test_a_thread_uses_its_parents_game_until_it_has_its_own(morrow):
    home, morrow.channel = morrow.channel, await thread_of(morrow)
    await morrow.ref("round auto", every="10s")
    assert len(await morrow.wait(11)) == 1
    await morrow.ref("round pause")
    assert "no longer plays" in await morrow.ref("game start", rules="twilight")
    assert (await morrow.export())["characters"] == []
    morrow.channel = home
    assert (await morrow.export())["elapsed"] == 1


async def test_a_linked_channel_plays_the_same_game(morrow):
    home, morrow.channel = morrow.channel, morrow.guild.create_text_channel("annex")
    assert "Only a referee" in await morrow.ann.refused("game link", game_channel=home)
    await morrow.ref("game link", game_channel=home)
    assert "Kodiak" in (await morrow.ref("damage", character="Kodiak", amount="1")).public
    await morrow.ref("game unlink")
    assert "no game here" in await morrow.ref.refused("triage")
    annex, morrow.channel = morrow.channel, home
    assert "no game to join" in await morrow.ref.refused("game link", game_channel=annex)
    assert "no link" in await morrow.ref.refused("game unlink")


async def test_a_private_link_keeps_the_full_version_and_tells_the_table_its_own(morrow):
    home, morrow.channel = morrow.channel, morrow.guild.create_text_channel("screen")
    await morrow.ref("game link", game_channel=home, private=True)
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    hit = await morrow.ref("damage", character="Sniper", amount="4", location="head", also="Doc")
    assert not hit.private
    assert "Sniper takes 4" in hit
    assert "Doc takes 4" in text(home.history()[-1])
    assert not (await morrow.ref("status", character="Sniper")).private
    await morrow.ref("round auto", every="10s")
    assert not await morrow.wait(11)
    assert "Round 2" in text(home.history()[-1])
    assert not any("Sniper" in text(message) for message in home.history())


async def test_end_asks_first_and_hands_over_the_export(morrow):
    await morrow.ref("round auto", every="10s")
    question = await morrow.ref("game end")
    assert question.private
    assert json.loads(await question.message.attachments[0].read())["rules"] == "morrow"
    assert "Nothing was changed" in await morrow.ref.press("No, keep it")
    await morrow.ref("game end")
    await morrow.ref("round next")
    ended = await morrow.ref.press("Yes, end")
    assert json.loads(await ended.message.attachments[0].read())["elapsed"] == 1
    assert not await morrow.wait(30)
    assert b"Kodiak" not in b"".join(path.read_bytes() for path in morrow.folder.glob("*.sqlite3*"))


async def test_import_over_a_game_asks_first_and_players_claim_again(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    saved = await morrow.export_bytes()
    assert not any(str(person.id).encode() in saved for person in (morrow.ref, morrow.ann, morrow.bob))
    await morrow.ref("round next")
    assert "Only a referee" in await morrow.ann.refused("game import", file=("game.json", saved))
    first = await morrow.ref("game import", file=("game.json", saved))
    await morrow.ref("game import", file=("game.json", saved))
    assert (await morrow.export())["elapsed"] == 1
    await morrow.restart()
    replaced = await morrow.ref.press("Yes, replace")
    assert json.loads(await replaced.message.attachments[0].read())["elapsed"] == 1
    assert await morrow.export_bytes() == saved
    assert (await morrow.ref.press("Yes, replace", first.message)).refused
    await morrow.ann.refused("damage", character="Kodiak", amount="1")
    await morrow.ann("character claim", character="Kodiak")


async def test_an_import_is_answered_privately_since_its_file_holds_secrets(morrow):
    saved = await morrow.export_bytes()
    morrow.channel = morrow.guild.create_text_channel("new")
    imported = await morrow.ann("game import", file=("game.json", saved))
    assert imported.private
    assert "2 player characters" in imported.public
    await morrow.ann("round next")


async def test_a_roster_adds_players_characters_and_npcs_and_names_unused_columns(morrow):
    csv = "Name,CON,SIZ,Rank,Visibility\nScout,10,10,Cpl,\nSniper,,,,hidden\n"
    loaded = await morrow.ref("game roster", file=("party.csv", csv.encode()))
    assert loaded.private
    assert "Sniper" in loaded
    assert "“Rank”" in loaded
    assert loaded.public == "Waiting for `/character claim`: Scout"
    refusal = await morrow.ref.refused("game roster", file=("party.csv", b"name,con,siz\nNew,9,9\nscout,9,9"))
    assert "Row 3" in refusal
    assert "Nobody was added" in refusal


async def test_the_template_that_help_offers_loads(table):
    for rules in ("morrow", "twilight"):
        table.channel = table.guild.create_text_channel(rules)
        await table.ref("game start", rules=rules)
        await table.ref("help")
        (file,) = (await table.ref.press("Roster template")).message.attachments
        assert "not used" not in await table.ref("game roster", file=(file.filename, await file.read()))
        assert len((await table.export())["characters"]) == 3


async def test_an_appointment_made_elsewhere_is_announced_in_the_games_own_channel(morrow):
    home, morrow.channel = morrow.channel, await thread_of(morrow)
    await morrow.ref("game referee", action="add", who=morrow.ann)
    assert f"<@{morrow.ann.id}> now referees" in text(home.history()[-1])


async def test_a_thread_with_a_running_clock_cannot_be_taken_over(morrow):
    morrow.channel = await thread_of(morrow)
    await morrow.ref("round auto", every="10s")
    assert "clock running in this thread" in await morrow.ann.refused("game start", rules="twilight")
