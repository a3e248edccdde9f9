"""Files, pastes and typed figures, through the real bot."""

import json

from tests.readers.test_stat_blocks import INVESTIGATOR, UNSPACED, generated
from tests.readers.test_workbooks import PARTY, xlsx


async def open_paste(person):
    return await person.member.slash(person.table.channel, "npc paste")


async def submit(person, shown, text):
    return await person._reply(person.member.submit_modal(shown, {"blocks": text}))


async def paste(person, text):
    return await submit(person, await open_paste(person), text)


async def cast(table):
    return [c["name"] for c in (await table.export())["characters"]]


async def test_a_paste_tells_the_referee_the_figures_and_the_table_the_names(morrow):
    reply = await paste(morrow.ref, UNSPACED)
    assert reply.private
    assert "Lock Keeper CON 10 · SIZ 12 · First Aid 31 · Armour: head 1; chest, abdomen 2; elsewhere 0" in reply
    assert "Passed over: DEX, hit points, other skills" in reply
    assert reply.public == "New NPCs: Lock Keeper, Eel catcher, Bailiff (Mounted)"
    assert "First Aid 31" not in await morrow.ann("history")
    await morrow.ref("damage", character="Lock", amount="5", location="chest")
    assert (await morrow.status("Lock Keeper"))["locations"]["chest"]["damage"] == 3


async def test_one_undo_takes_a_paste_back(morrow):
    await paste(morrow.ref, UNSPACED)
    assert "CON" not in (await morrow.ref("undo")).public
    assert await cast(morrow) == ["Kodiak", "Doc"]


async def test_only_a_referee_gets_the_form_or_may_send_it(morrow):
    assert "Only a referee" in await morrow.ann.refused("npc paste")
    await morrow.ref("game referee", action="add", who=morrow.ann)
    shown = await open_paste(morrow.ann)
    await morrow.ref("game referee", action="remove", who=morrow.ann)
    assert (await submit(morrow.ann, shown, UNSPACED)).refused


async def test_a_form_outlives_a_restart_but_not_its_game(morrow):
    first = await open_paste(morrow.ref)
    second = await open_paste(morrow.ref)
    await morrow.restart()
    assert "Guard" in await submit(morrow.ref, first, "Guard CON 12")
    await morrow.ref("game end")
    await morrow.ref.press("Yes, end")
    await morrow.ref("game start", rules="morrow")
    reply = await submit(morrow.ref, second, "Guard CON 12")
    assert reply.refused
    assert "has ended" in reply


async def test_a_paste_is_added_whole_or_not_at_all(morrow):
    reply = await paste(morrow.ref, "Guard CON 12\nOgre CON 12 SIZ 400")
    assert reply.refused
    assert "Line 2, “Ogre”" in reply
    assert await cast(morrow) == ["Kodiak", "Doc"]


async def test_a_paste_that_fills_the_form_may_have_lost_its_end(morrow):
    reply = await paste(morrow.ref, (UNSPACED * 10)[:4_000])
    assert reply.refused
    assert "cut off" in reply


async def test_pasted_cells_are_npcs_too(morrow):
    await paste(morrow.ref, "name\tcon\nGuard\t12")
    assert (await morrow.export())["characters"][-1]["visibility"] == "veiled"


async def test_taken_names_are_numbered_and_long_ones_shortened(morrow):
    long = "Warden of the Drowned Causeway and Gates"
    data = json.dumps([generated(name) for name in ("Doc", "Doc", "Doc 3", long, long)]).encode()
    await morrow.ref("game roster", file=("party.json", data))
    assert (await cast(morrow))[2:] == ["Doc 2", "Doc 4", "Doc 3", long, "Warden of the Drowned Causeway and 2"]


async def test_figures_of_another_scale_draw_a_warning(table):
    await table.start("twilight")
    assert "five times too large" in await paste(table.ref, INVESTIGATOR)
    assert "another game's" in await paste(table.ref, "Guard CON 14 SIZ 13")
    assert "⚠️" not in await paste(table.ref, "Sentry CON 7 AGL 5")


async def test_a_workbooks_secret_stays_secret(twilight):
    file = ("party.xlsx", xlsx(PARTY))
    assert "Only a referee" in await twilight.ann.refused("game roster", file=file)
    reply = await twilight.ref("game roster", file=file)
    assert "Hidden from the players: Lurker" in reply
    assert "Müller" in reply.public
    assert "Lurker" not in reply.public


async def test_a_skip_rolls_its_dice_and_shows_them(morrow):
    morrow.dice.faces = [3]
    assert "1d4 hours → 3" in await morrow.ref("round skip", duration="1d4 hours")
    assert (await morrow.export())["elapsed"] == 900
    assert "can be more" in await morrow.ref.refused("round skip", duration="1d100 weeks")


async def test_double_zero_is_a_hundred_on_percentile_dice(morrow):
    await morrow.ref("damage", character="Kodiak", amount="4", location="chest")
    assert "d100 100" in await morrow.ref("firstaid", patient="Kodiak", medic="Doc", roll=0)


async def test_a_d20_has_no_zero(twilight):
    await twilight.ref("damage", character="Kodiak", amount="12", location="chest")
    assert "1 to 20" in await twilight.ref.refused("firstaid", patient="Kodiak", medic="Doc", roll=0)
