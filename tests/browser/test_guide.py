"""The opening and its guide, on the demo's own table with simulated time. These need no browser."""

import random
import re

import pytest

from bot.demo.guide import next_hint
from bot.demo.opening import ambush, enact
from bot.demo.table import GUNNER, MEDIC, REFEREE, laid


def seeded(seed):
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


def worst(sides):
    """Every roll to succeed fails."""
    return sides


def dying(ctx):
    viewer = ctx.viewer()
    return [c.name for c in viewer.characters if c.side == "party" and viewer.forecaster.of(c).dies_in]


async def take(table, hint):
    if hint.press:
        outcome = await table.press(hint.seat, int(hint.message), hint.press.id, hint.picked, in_place=True)
    else:
        outcome = await table.type(hint.seat, hint.line)
    assert not outcome.refusal, hint


async def follow(table, until="free"):
    """Do only what the guide says, with no time for the board to catch up. Returns the hints taken."""
    taken = []
    while True:
        hint = await next_hint(table)
        in_danger = await table.look(dying)
        assert bool(in_danger) == bool(re.search("(?<!nobody) is (dying|past saving)", hint.text)), hint
        if hint.name == until:
            return taken
        taken.append(hint)
        assert len(taken) <= 30, taken
        await take(table, hint)


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
@pytest.mark.parametrize("seed", [2, 3])
async def test_the_guide_leads_through_the_whole_fight(rules, seed):
    async with laid(seeded(seed)) as table:
        await ambush(table, rules)
        taken = await follow(table)
    names = iter(hint.name for hint in taken)
    assert all(beat in names for beat in ("attack", "fall", "rescue", "end", "care", "rest")), taken
    assert len(taken) <= 12
    assert taken[0].seat == next(hint.seat for hint in taken if hint.name == "rescue") == MEDIC


async def test_the_guide_comes_to_a_true_end_when_every_roll_fails():
    async with laid(worst) as table:
        await ambush(table, "morrow")
        await follow(table)
        await enact(table, [(REFEREE, "/condition add character:Scout name:Venom lasts:24s fatal:true cure:first_aid")])
        assert (await follow(table, until="lost"))[0].name == "rescue"
        assert "Scout is" in (await next_hint(table)).text


async def test_reading_costs_no_time():
    async with laid(seeded(1)) as table:
        await ambush(table, "morrow")
        await follow(table, until="rescue")
        before = await table.look(lambda ctx: ctx.record.state)
        await enact(table, [(MEDIC, "/help"), (MEDIC, "/status character:Gunner")])
        await table.env.advance_time(180)
        assert await table.look(lambda ctx: ctx.record.state) == before


async def test_the_guide_follows_whatever_is_done_out_of_turn():
    async with laid(worst) as table:
        await ambush(table, "morrow")
        for line, name, seat in [
            ("/weapon remove name:Rifle character:Medic", "pass", MEDIC),
            ("/damage character:Scout amount:8 location:head", "rescue", MEDIC),
            ("/undo", "pass", MEDIC),
            ("/round next", "pass", MEDIC),
            ("/pass character:Medic", "attack", GUNNER),
            ("/weapon remove name:Carbine", "attack", GUNNER),
            ("/pass character:party", "pass", REFEREE),
            ("/damage character:foes amount:30 location:head", "end", REFEREE),
            ("/fight end", "free", None),
            ("/damage character:Gunner amount:8 location:head", "rescue", MEDIC),
            ("/round next count:6", "lost", REFEREE),
            ("/round next", "lost", REFEREE),
            ("/character remove character:Gunner", "free", None),
        ]:
            await enact(table, [(REFEREE, line)])
            hint = await next_hint(table)
            assert (hint.name, hint.seat) == (name, seat), line
