"""Files, pastes and typed figures, through the real bot."""

import json

import pytest

from bot import limits
from bot.game.messages import Button, Line, Message
from bot.views.payload import payload
from tests.cogs.test_limits import assert_fits
from tests.readers.test_stat_blocks import INVESTIGATOR, UNSPACED, generated
from tests.readers.test_workbooks import PARTY, xlsx
from tests.support.playing import buttons, source, text


async def open_paste(person):
    return await person.member.slash(person.table.channel, "npc paste")


async def submit(person, shown, text, key="blocks"):
    return await person._reply(person.member.submit_modal(shown, {key: text}))


async def paste(person, text):
    return await submit(person, await open_paste(person), text)


async def cast(table):
    return [c["name"] for c in (await table.export())["characters"]]


async def correct(person, draft, lines):
    """The draft's message as it then reads."""
    (button,) = (each for each in buttons(draft) if each.label == "Correct")
    await person.member.submit_modal(await person.member.click(draft, custom_id=button.custom_id), {"lines": lines})
    return next(each for each in person.sees() if each.id == draft.id)


async def visibilities(table):
    return {c["name"]: c["visibility"] for c in (await table.export())["characters"][2:]}


async def test_a_paste_waits_as_a_draft_and_then_tells_the_table_only_the_names(morrow):
    before = await morrow.stored()
    draft = await paste(morrow.ref, UNSPACED)
    assert (draft.private, draft.public, draft.labels) == (True, "", ["Add", "Add hidden", "Correct"])
    assert "Lock Keeper: CON 10, SIZ 12, First Aid 31, armour 0, head 1, chest 2, abdomen 2" in draft
    assert "Not used: DEX, hit points, other skills" in draft
    assert "Attacks are not read" in draft
    assert "Each is human, unless" in draft
    assert await morrow.stored() == before
    await morrow.restart()
    added = await morrow.ref.press("Add")
    assert added.public == "New NPCs: Lock Keeper, Eel catcher, Bailiff (Mounted)"
    assert (added.message.id, added.labels) == (draft.message.id, [])
    assert "First Aid 31" not in await morrow.ann("history")
    await morrow.ref("damage", character="Lock", amount="5", location="chest")
    assert (await morrow.status("Lock Keeper"))["locations"]["chest"]["damage"] == 3


async def press_again(table, button, person):
    """Press a draft's button from a screen that has not caught up."""
    message = await table.env.bot.get_channel(table.channel.id).send(
        "Stale", view=payload(Message([Line("Stale")], [button]))["view"]
    )
    return await person.press(button.label, message)


@pytest.mark.parametrize("first", ["Add", "Correct"])
async def test_a_draft_adds_once_and_only_the_lines_that_were_shown(morrow, first):
    draft = (await paste(morrow.ref, "Guard CON 12")).message
    add = Button("Add", buttons(draft)[0].custom_id)
    assert "Only a referee" in await press_again(morrow, add, morrow.ann)
    await (morrow.ref.press("Add", draft) if first == "Add" else correct(morrow.ref, draft, "Dog: CON 9"))
    assert "added or corrected already" in await press_again(morrow, add, morrow.ref)
    assert list(await visibilities(morrow)) == (["Guard"] if first == "Add" else [])


async def test_only_the_latest_drafts_are_kept(morrow, monkeypatch):
    monkeypatch.setattr(limits, "DRAFTS", 2)
    first, second, _ = [(await paste(morrow.ref, f"Guard {n} CON 12")).message for n in (1, 2, 3)]
    assert (await morrow.ref.press("Add", first)).refused
    assert (await morrow.ref.press("Add", second)).public == "New NPCs: Guard 2"


async def test_add_hidden_hides_the_npcs_and_posts_nothing_of_them(morrow):
    csv = b"name,con,siz,Faction\nScout,9,9,\nSpy,9,,enemy"
    draft = await morrow.ref("game roster", file=("party.csv", csv))
    assert "Scout: CON 9, SIZ 9, player\nSpy: CON 9, SIZ 13?" in draft
    assert (await morrow.ref.press("Add hidden")).public == "Waiting for `/character claim`: Scout"
    assert await visibilities(morrow) == {"Scout": "player", "Spy": "hidden"}


async def test_correct_opens_the_lines_and_shows_the_draft_again(morrow):
    draft = (await paste(morrow.ref, "Marauder (x3)\nCON 12\nArmour: thick")).message
    assert "Passed over: the armour “thick”" in text(draft)
    form = await morrow.ref.member.click(draft, custom_id=buttons(draft)[-1].custom_id)
    assert form.modal["components"][0]["component"]["value"] == "Marauder x3: CON 12, SIZ 13?, armour 0?"

    slip = await correct(morrow.ref, draft, "Marauder x2: CON 12, armuor 3")
    assert text(slip).startswith("🚫 Line 1 has “armuor 3”")
    assert "Marauder x2: CON 12, armuor 3" in text(slip)
    assert [button.label for button in buttons(slip)] == ["Correct"]

    mended = await correct(morrow.ref, slip, "Marauder x2: CON 12, armour 3, open\n**@everyone**: hidden")
    assert "**@everyone" not in source(mended)
    assert (await morrow.ref.press("Add", mended)).public == "New NPCs: Marauder 1, Marauder 2"
    assert await visibilities(morrow) == {"Marauder 1": "open", "Marauder 2": "open", "**@everyone**": "hidden"}


async def test_a_paste_is_added_whole_or_not_at_all(morrow):
    reply = await paste(morrow.ref, "Guard CON 12\nOgre CON 12 SIZ 400")
    assert (reply.refused, reply.labels) == (True, ["Correct"])
    assert "Line 2, “Ogre”" in reply
    assert await cast(morrow) == ["Kodiak", "Doc"]


async def test_a_draft_that_no_longer_fits_is_refused_and_kept(morrow):
    draft = (await morrow.ref("game roster", file=("a.csv", b"name,con,siz\nAna,60,60\nBo,60,60"))).message
    await morrow.ref("npc add", name="Bo")
    assert "taken. Nobody was added" in await morrow.ref.press("Add", draft)
    await morrow.ref("undo")
    assert (await morrow.ref.press("Add", draft)).public == "Waiting for `/character claim`: Ana, Bo"


async def test_a_draft_too_long_for_a_form_comes_as_a_file_that_reads_back(morrow):
    blocks = "".join(f"Guard_{n} of the Gate\nCON 12 SIZ 14\nArmour: thick\n" for n in range(150))
    draft = await morrow.ref("game roster", file=("blocks.txt", blocks.encode()))
    assert draft.labels == ["Add", "Add hidden"]
    assert_fits(draft.message)
    lines, notes = [await file.read() for file in draft.message.attachments]
    assert b"Guard_149" in notes
    await morrow.ref("game roster", file=("draft.txt", lines.replace(b"Guard_149", b"Last")))
    await morrow.ref.press("Add")
    assert (await cast(morrow))[151:] == ["Last of the Gate"]


@pytest.mark.parametrize(("label", "con"), [("Add", 11), ("Add as written", 55)])
async def test_figures_five_times_too_large_may_be_added_either_way(morrow, label, con):
    assert "CON 11, SIZ 12, EDU 18" in await paste(morrow.ref, INVESTIGATOR)
    await morrow.ref.press(label)
    assert (await morrow.export())["characters"][-1]["sheet"]["con"] == con


async def test_figures_of_another_scale_draw_a_warning(twilight):
    assert "another game's" in await paste(twilight.ref, "Guard CON 14 SIZ 13")
    assert "⚠️" not in await paste(twilight.ref, "Sentry CON 7 AGL 5")


async def test_the_generators_file_is_added_at_once_with_taken_names_numbered(morrow):
    long = "Warden of the Drowned Causeway and Gates"
    data = json.dumps([generated(name) for name in ("Doc", "Doc", "Doc 3", long, long)]).encode()
    assert "Doc 2 CON 14, SIZ 16, First Aid 40" in await morrow.ref("game roster", file=("party.json", data))
    assert (await cast(morrow))[2:] == ["Doc 2", "Doc 4", "Doc 3", long, "Warden of the Drowned Causeway and 2"]


async def test_a_hidden_npc_leaves_no_gap_in_a_pasted_series(morrow):
    await morrow.ref("npc add", name="Guard 2", visibility="hidden")
    await morrow.ref("npc add", name="Spy", visibility="hidden")
    draft = await paste(morrow.ref, "Guard x3: CON 12\nSpy: CON 9")
    assert "A hidden NPC is called “Guard 2”" in draft
    assert "“Spy” is taken" in draft
    assert (await morrow.ref.press("Add")).public == "New NPCs: Guard 1, Guard 2, Guard 3, Spy 2"
    assert (await visibilities(morrow))["Spy"] == "hidden"


async def test_a_roster_arms_its_characters(morrow):
    await morrow.ref("weapon add", name="Rifle", damage="2d6")
    csv = b"name,visibility,Weapon,Skill,Initiative\nA,veiled,rifle,45%,1d6+10\nB,veiled,Bow,30,\nC,veiled,Rifle,,3"
    reply = await morrow.ref("game roster", file=("foes.csv", csv))
    assert "“Bow” is passed over, since this game has no such weapon. “Rifle” is passed over, since it needs" in reply
    found = [(c.get("weapons"), c.get("initiative")) for c in (await morrow.export())["characters"][2:]]
    assert found == [([{"name": "Rifle", "skill": 45}], 12), (None, None), (None, 3)]


async def test_one_undo_takes_a_paste_back(morrow):
    await paste(morrow.ref, UNSPACED)
    await morrow.ref.press("Add")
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


async def test_a_paste_that_fills_the_form_may_have_lost_its_end(morrow):
    reply = await paste(morrow.ref, (UNSPACED * 10)[:4_000])
    assert reply.refused
    assert "cut off" in reply


async def test_pasted_cells_are_npcs_too(morrow):
    await paste(morrow.ref, "name\tcon\nGuard\t12")
    await morrow.ref.press("Add")
    assert (await morrow.export())["characters"][-1]["visibility"] == "veiled"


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
