"""The opening and its guide, on the demo's own table with simulated time. These need no browser."""

import random

import pytest

from bot.demo import guide
from bot.demo.opening import ambush, enact
from bot.demo.table import MEDIC, REFEREE, buttons_of, laid


class Dice:
    """Seeded, after the faces that a test puts first."""

    def __init__(self, seed):
        self.faces = []
        self._generator = random.Random(seed)

    def __call__(self, sides):
        return min(self.faces.pop(0), sides) if self.faces else self._generator.randint(1, sides)


async def step_of(table):
    return await guide.next_step(table, begun=True)


async def follow_guide(table):
    """Do only what the guide says, to its end. Returns the names of its steps."""
    taken = []
    while (step := await step_of(table)).name != "free":
        taken.append(step.name)
        assert len(taken) < 12, taken
        if step.on_board:
            (board,) = table.channel.pinned_messages()
            await table.press(step.seat, board.id, next(iter(buttons_of(board))))
        elif step.line:
            await enact(table, [(step.seat or MEDIC, step.line)])
        await table.env.advance_time(20 if step.name == "watch" else 4)
    return taken


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
@pytest.mark.parametrize("roll", [10, 100], ids=["success", "failure"])
async def test_one_press_saves_gunner_and_the_guide_leads_on_to_its_end(rules, roll):
    async with laid(dice := Dice(1)) as table:
        await ambush(table, rules)
        dice.faces = [roll]
        taken = await follow_guide(table)
    assert [name for name in taken if name not in ("watch", "wait")] == ["rescue", "aftermath", "card", "attack"]


async def test_a_visitor_who_only_reads_can_still_save_gunner():
    async with laid(dice := Dice(2)) as table:
        await ambush(table, "morrow")
        await table.env.advance_time(180)
        assert await table.look(lambda ctx: ctx.clock is None)
        dice.faces = [10, 100, 10, 10]  # the Med Kit works, and stabilising takes a second try
        taken = await follow_guide(table)
    assert taken[:4] == ["rescue", "rescue", "next", "rescue"]
    assert taken[-3:] == ["aftermath", "card", "attack"]


async def test_the_guide_follows_whatever_is_done_out_of_turn():
    async with laid(Dice(3)) as table:
        await ambush(table, "morrow")
        for line, name in [
            ("/medkit patient:Gunner medic:Medic", "aftermath"),
            ("/undo", "rescue"),
            ("/board close:true", "rescue"),
            ("/round next count:7", "lost"),
            ("/round next", "dead"),
            ("/character remove character:Gunner", "free"),
        ]:
            await enact(table, [(REFEREE, line)])
            assert (await step_of(table)).name == name, line
