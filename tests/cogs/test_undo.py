"""Undo, redo and history."""

import random
import re

import pytest

from bot import limits
from tests.cogs import scripts

BOOKKEEPING = [
    ("ref", "supplies add", {"item": "aid_bag"}),
    ("ref", "game settings", {"facility": "hospital"}),
    ("ref", "npc add", {"name": "Guard", "count": 2}),
    ("ref", "npc clear", {"dead_only": True}),
    ("ref", "npc visibility", {"character": "Raider", "visibility": "hidden"}),
    ("ref", "character edit", {"character": "Kodiak", "frozen": True, "helmet": 2}),
    ("ref", "character remove", {"character": "Raider"}),
]


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
@pytest.mark.parametrize("seed", range(3))
async def test_undo_restores_the_state_before_any_action_and_redo_the_state_after(table, rules, seed):
    rng = random.Random(seed)
    await table.start(rules)
    await table.ref("npc add", name="Raider")
    table.env.bot.service.dice = lambda sides: rng.randint(1, sides)
    states = [await table.export_bytes()]
    for _ in range(30):
        step = (
            rng.choice(BOOKKEEPING) if rng.random() < 0.2 else scripts.action(rng, rules, ["Kodiak", "Doc", "Raider"])
        )
        reply = await scripts.play(table, step)
        state = await table.export_bytes()
        assert not (reply.refused and state != states[-1])
        if not reply.refused:
            states.append(state)
    assert len(states) > 12
    await table.restart()
    for state in reversed(states[:-1]):
        await table.ref("undo")
        assert await table.export_bytes() == state
    for state in states[1:]:
        await table.ref("redo")
        assert await table.export_bytes() == state


async def test_undo_names_what_it_took_back_and_a_new_action_ends_redo(morrow):
    await morrow.ref("damage", character="Kodiak", amount="2", location="chest")
    assert "Undone: 💥 Kodiak takes 2 impaling to the chest" in (await morrow.ref("undo")).public
    await morrow.ref("round next")
    assert "nothing to redo" in await morrow.ref.refused("redo")


async def test_undo_goes_100_deep(morrow):
    for _ in range(limits.UNDO + 1):
        await morrow.ref.member.slash(morrow.channel, "round next")
    for _ in range(limits.UNDO):
        await morrow.ref.member.slash(morrow.channel, "undo")
    assert (await morrow.export())["elapsed"] == 1
    assert "100" in await morrow.ref.refused("undo")


async def test_a_character_brought_back_by_undo_still_has_their_player(morrow):
    await morrow.ann("character remove", character="Kodiak")
    await morrow.ref("undo")
    assert "Kodiak · Round" in await morrow.ann("status")


async def test_history_reads_down_the_page_turns_both_ways_and_filters_by_character(morrow):
    for number in range(1, 61):
        await morrow.ref("damage", character="Kodiak", amount="1", type="buffeting", note=f"blow {number}.")
    await morrow.bob("firstaid", patient="Kodiak")
    page = await morrow.ann("history")
    assert page.labels == ["Older"]
    back = [page.text]
    while "Older" in page.labels:
        back.insert(0, (page := await morrow.ann.press("Older")).text)
    forward = [page.text]
    while "Newer" in page.labels:
        forward.append((page := await morrow.ann.press("Newer")).text)
    for pages in (back, forward):
        whole = "\n".join(pages)
        assert len(pages) > 2
        assert re.findall(r"blow (\d+)\.", whole) == [str(number) for number in range(1, 61)]
        assert whole.index("Kodiak joins") < whole.index("blow 1.") < whole.index("by Doc")
    assert "<@" not in whole
    docs = await morrow.ann("history", character="Doc")
    assert "by Doc" in docs
    assert "blow" not in docs


async def test_undo_takes_back_a_hit_that_armour_stopped_and_not_the_one_before(morrow):
    await morrow.ref("character edit", character="Kodiak", armor=5)
    await morrow.ref("damage", character="Doc", amount="2", location="chest")
    await morrow.ref("damage", character="Kodiak", amount="3", location="chest")
    assert "armour stops it" in await morrow.ref("undo")
    assert (await morrow.status("Doc"))["blood_lost"] == 2


async def test_undo_hands_a_character_back_and_redo_hands_them_over(morrow):
    async def players():
        return [not (await each.attempt("character use", character="Doc")).refused for each in (morrow.ann, morrow.bob)]

    await morrow.ref("character edit", character="Doc", player=morrow.ann)
    assert await players() == [True, False]
    await morrow.ref("undo")
    assert await players() == [False, True]
    await morrow.ref("redo")
    assert await players() == [True, False]
    await morrow.ref("undo")
    await morrow.ref("round next")  # which takes the hand-over's place
    assert await players() == [False, True]


async def test_undo_leaves_the_referees_as_they_are(morrow):
    await morrow.ref("round next")
    await morrow.ref("game referee", action="add", who=morrow.ann)
    assert "Round 2" in await morrow.ann("undo")
    await morrow.ann("round next")


async def test_undo_names_every_hit_of_an_attack(morrow):
    await morrow.ref("damage", character="Kodiak", also="Doc", amount="1", location="chest", hits=2)
    undone = await morrow.ref("undo")
    assert [undone.text.count(f"{name} takes") for name in ("Kodiak", "Doc")] == [2, 2]


async def test_a_new_game_has_nothing_to_undo(table):
    await table.ref("game start", rules="morrow")
    assert "as it began" in await table.ref.refused("undo")


async def test_history_marks_what_is_undone_until_it_is_redone(morrow):
    async def marks():
        lines = (await morrow.ann("history")).text.splitlines()
        return [line.endswith("undone") for line in lines if line.startswith("💥")]

    for amount in ("1", "2"):
        await morrow.ref("damage", character="Kodiak", amount=amount)
    await morrow.ref("undo")
    assert await marks() == [False, True]
    await morrow.ref("redo")
    assert await marks() == [False, False]
