"""Things that happen at once, at the game layer, on real SQLite."""

import asyncio
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.game import characters, fighting, games, history, timed, timing
from bot.game.characters import Figures
from bot.game.desk import Desk
from bot.game.fighting import Attempt
from bot.game.table import Caller
from bot.rules.dice import all_ones
from bot.store import servers
from bot.store.records import GameKey
from bot.store.servers import Store
from bot.views.narration import narrate

REF, ANN, BOB = (Caller(guild_id=1, channel_id=2, user_id=user, now=1000.0) for user in (10, 11, 12))
DUE = 1010.0


@pytest.fixture
async def desk(tmp_path):
    desk = Desk(Store(tmp_path), narrate, all_ones)
    await games.start(desk, REF, "morrow", "", [])
    for caller, name in ((REF, "Patient"), (ANN, "Ann"), (BOB, "Bob")):
        await desk.act(caller, lambda t, name=name: characters.add(t, name, Figures(18, 18, 125)))
    await desk.act(REF, lambda t: fighting.damage(t, "Patient", "6", "head"))
    yield desk
    await desk.store.close()


async def together(*actions):
    """How many were carried out. The others must have been refused."""
    results = await asyncio.gather(*actions, return_exceptions=True)
    failures = [result for result in results if isinstance(result, BaseException)]
    assert all(type(failure) is Refusal for failure in failures), failures
    return len(results) - len(failures)


async def state(desk):
    return await desk.look(REF, lambda t: (t.game.elapsed, t.game.characters[0].lost))


async def running(desk):
    await desk.act(REF, lambda t: timing.auto(t, "10s"))
    return await desk.look(REF, lambda t: GameKey(1, t.record.id))


@pytest.mark.parametrize("kind", ["firstaid", "medkit", "medicine"])
async def test_two_medics_on_one_wound_treat_it_once(desk, kind):
    await desk.act(REF, lambda t: t.game.supplies.update(dressing=5, med_kit=1))
    treat = [
        desk.act(caller, lambda t: fighting.treat(t, kind, Attempt("Patient")), heavy=True) for caller in (ANN, BOB)
    ]
    assert await together(*treat) == 1


async def test_a_double_press_advances_one_round(desk):
    assert await together(*(desk.act(REF, lambda t: timing.next_by_button(t, 0), heavy=True) for _ in range(5))) == 1
    assert await state(desk) == (1, 12)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_press_against_a_timed_round_advances_one_round(desk, order):
    key = await running(desk)
    press = desk.act(replace(REF, now=DUE), lambda t: timing.next_by_button(t, 0))
    await together(*[press, timed.tick(desk, key, DUE), timed.tick(desk, key, DUE)][::order])
    assert await state(desk) == (1, 12)


@pytest.mark.parametrize(("order", "expected"), [(1, (1, 8)), (-1, (1, 14))])
async def test_a_command_against_a_timed_round_loses_neither(desk, order, expected):
    key = await running(desk)

    def hit_and_aid(t):
        fighting.damage(t, "Patient", "2", "left_leg")
        fighting.treat(t, "firstaid", Attempt("Patient", "Ann"))

    assert await together(*[desk.act(REF, hit_and_aid, heavy=True), timed.tick(desk, key, DUE)][::order]) == 2
    assert await state(desk) == expected


async def test_a_pause_that_comes_first_stops_the_round_that_was_due(desk):
    key = await running(desk)
    await together(desk.act(REF, timing.pause), timed.tick(desk, key, DUE))
    assert await state(desk) == (0, 6)


async def test_undo_against_a_pending_post_drops_that_post_and_no_later_one(desk):
    key = await running(desk)
    await timed.tick(desk, key, DUE)
    in_flight = await timed.next_post(desk, key)
    await history.step(desk, REF, back=True)
    assert await timed.next_post(desk, key) is None
    assert await state(desk) == (0, 6)
    await running(desk)
    await timed.tick(desk, key, DUE)
    following = await timed.next_post(desk, key, done=in_flight)
    assert following.nonce != in_flight.nonce


async def test_two_starts_in_one_channel_make_one_game(desk):
    assert (
        await together(*(games.start(desk, replace(caller, guild_id=9), "morrow", "", []) for caller in (ANN, BOB)))
        == 1
    )


async def test_more_servers_at_once_than_files_kept_open(desk):
    callers = [replace(REF, guild_id=100 + n) for n in range(servers.KEPT_OPEN + servers.AT_ONCE + 10)]
    await together(*(games.start(desk, caller, "morrow", "", []) for caller in callers))
    await together(*(desk.act(caller, timing.next_round) for caller in callers * 2))
    assert {await desk.look(caller, lambda t: t.game.elapsed) for caller in callers} == {2}
    assert len(list(desk.store.folder.glob("*-wal"))) <= servers.KEPT_OPEN
