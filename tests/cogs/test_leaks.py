"""What refusals, the stock, the clock and a series' numbers could tell players of a secret NPC."""

import itertools

import pytest

from tests.support.playing import Table, text

FLUIDS = [{"fluid": "saline"}, {"fluid": "plasma"}, {"fluid": "blood"}]
FLUIDS += [{"fluid": "blood", "blood_type": kind} for kind in ("O-", "A+", "B-")]
PROBES = [
    *(("ivdrip", {"patient": "Ally", "units": n, **fluid}) for fluid, n in itertools.product(FLUIDS, (1, 5))),
    *(("ivdrip", {"patient": "Kodiak", "fluid": "direct", "donor": "Giver", "units": n}) for n in (1, 4, 20)),
    *(("supplies give", {"item": "dressing", "count": n, "from": "Ally"}) for n in (1, 7, 8)),
    *(("supplies give", {"item": "saline", "count": n, "to": "Ally"}) for n in (1, 1_000_000)),
    *((command, {"patient": "Ally"}) for command in ("firstaid", "medkit", "medicine", "stabilize", "painkiller")),
    ("surgery", {"patient": "Ally"}),
]
TWINS = {  # two sets of figures, each with a hit that looks the same, the blood lost and what is carried
    "morrow": [
        ({"con": 12, "siz": 12, "mass": 60.0, "blood_type": "A+"}, 5, 0, 7),
        ({"con": 30, "siz": 30, "mass": 900.0, "blood_type": "B-"}, 10, 30, 0),
    ],
    "twilight": [({"con": 10, "blood_type": "A+"}, 41, 0, 7), ({"con": 50}, 205, 9, 0)],
}


async def with_an_ally(table, rules, figures, points, lost, carried):
    ref = (await table.start(rules)).ref
    await ref("npc add", name="Ally", side="party", **figures)
    await ref("npc add", name="Giver", side="party", **figures)
    await ref("character edit", character="Giver", donor=True)
    await ref("character edit", character="Kodiak", blood_type="A+")
    await ref("referee blood", character="Kodiak", lost=4)
    table.dice.usual = 20
    await ref(
        "damage", character="Ally", amount=str(points), location="head" if rules == "morrow" else "abdomen", type="burn"
    )
    table.dice.usual = 2
    await ref("referee blood", character="Ally", lost=lost)
    await ref("supplies add", item="saline", count=2)
    for kind in ("A+", "B-"):
        await ref("supplies add", item="blood", blood_type=kind)
    for item in ("dressing", "saline") if carried else ():
        await ref("supplies add", item=item, count=carried, holder="Ally")
    return table


async def refusal(table, command, options):
    reply = await table.bob.attempt(command, **options)
    if not reply.refused:
        await table.ref("undo")
    return reply.text if reply.refused else None


@pytest.mark.parametrize("rules", TWINS)
async def test_games_that_differ_only_in_a_veiled_npcs_figures_give_players_the_same_refusals(table, rules):
    tables = (table, Table(table.env, table.folder, table.dice))
    one, other = [await with_an_ally(each, rules, *twin) for each, twin in zip(tables, TWINS[rules], strict=True)]
    words = [(await each.bob("status", character="Ally")).text.splitlines()[0] for each in tables]
    assert words[0] == words[1]
    assert "down and out" in words[0]
    found = [await refusal(one, *probe) for probe in PROBES]
    assert found == [await refusal(other, *probe) for probe in PROBES]
    assert 8 <= found.count(None) <= len(found) - 8


async def test_a_referee_is_still_refused_the_wrong_blood_for_a_veiled_npc(morrow):
    await morrow.ref("npc add", name="Bear", blood_type="AB-")
    await morrow.ref("referee blood", character="Bear", lost=10)
    options = {"patient": "Bear", "medic": "Doc", "fluid": "blood", "blood_type": "O+"}
    assert "who is AB-" in await morrow.ref.refused("ivdrip", **options)


async def test_a_veiled_npcs_drip_is_told_without_its_units(morrow):
    await morrow.ref("npc add", name="Ally", side="party")
    await morrow.ref("referee blood", character="Ally", lost=15)
    hung = await morrow.ref("ivdrip", patient="Ally", medic="Doc", fluid="saline", units=3)
    assert "3 units of saline" in hung
    assert "is to get saline" in hung.public


async def test_undoing_a_hidden_hit_leaves_the_clock_running_and_tells_the_table_nothing(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("round auto", every="10s")
    await morrow.ref("damage", character="Sniper", amount="2")
    assert not (await morrow.ref("undo")).public
    assert "Round 2" in text((await morrow.wait(11))[0])


async def test_finishing_waits_for_no_hidden_npc(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("damage", character="Sniper", amount="2", type="burn")
    await morrow.ref("medicine", patient="Sniper", medic="Doc")
    assert "that players can see" in await morrow.ref.refused("round finish")


async def test_a_hidden_medic_shows_no_roll_and_moves_no_stock(morrow):
    await morrow.ref("supplies add", item="dressing", count=3)
    await morrow.ref("npc add", name="Angel", visibility="hidden", side="party", first_aid=90)
    await morrow.ref("supplies add", item="dressing", holder="Angel")
    await morrow.ref("damage", character="Kodiak", amount="3", also="Angel", location="chest")
    assert "d100" in await morrow.ref("firstaid", patient="Kodiak", medic="Angel")
    await morrow.ref("firstaid", patient="Angel", medic="Doc")
    await morrow.ref("character remove", character="Angel")
    assert "d100" not in await morrow.ann("history")
    assert (await morrow.export())["supplies"] == {"dressing": 3}


async def test_a_hidden_npc_leaves_no_gap_in_a_series(morrow):
    await morrow.ref("npc add", name="Guard 2", visibility="hidden")
    assert "Guard 1, Guard 2, Guard 3" in (await morrow.ref("npc add", name="Guard", count=3)).public
    assert "Guard 2 (NPC)" in [c["name"] for c in (await morrow.export())["characters"]]
