"""Things that happen at once, at the game layer, on real SQLite."""

import asyncio
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.game.actions import attacks, characters, games, history, real_time, timing, treatments
from bot.game.actions.treatments import Attempt
from bot.game.background import clock, outbox
from bot.game.context import Caller
from bot.game.service import GameService
from bot.rules.dice.expressions import all_ones
from bot.rules.model.figures import Figures
from bot.store import servers
from bot.store.records import GameKey
from bot.store.servers import Store
from bot.views.reports import narrate

REF, ANN, BOB = (Caller(guild_id=1, channel_id=2, user_id=user, now=1000.0) for user in (10, 11, 12))
DUE = 1010.0


@pytest.fixture
async def service(tmp_path):
    service = GameService(Store(tmp_path), narrate, all_ones)
    await games.start(service, REF, "morrow", "")
    for caller, name in ((REF, "Patient"), (ANN, "Ann"), (BOB, "Bob")):
        await service.act(caller, lambda t, name=name: characters.add(t, name, Figures(18, 18, 125)))
    await attacks.make(service, REF, lambda t: attacks.damage(t, "Patient", attacks.HitOptions("6", "head")))
    yield service
    await service.store.close()


async def together(*actions):
    """How many were carried out. The others must have been refused."""
    results = await asyncio.gather(*actions, return_exceptions=True)
    failures = [result for result in results if isinstance(result, BaseException)]
    assert all(type(failure) is Refusal for failure in failures), failures
    return len(results) - len(failures)


async def state(service):
    return await service.look(REF, lambda t: (t.game.elapsed, t.game.characters[0].health.lost))


async def running(service):
    await service.act(REF, lambda t: real_time.auto(t, "10s"))
    return await service.look(REF, lambda t: GameKey(1, t.record.id))


@pytest.mark.parametrize("kind", ["firstaid", "medkit", "medicine"])
async def test_two_medics_on_one_wound_treat_it_once(service, kind):
    await service.act(REF, lambda t: t.game.supplies.update(dressing=5, med_kit=1))
    treat = [service.act(caller, lambda t: treatments.treat(t, kind, Attempt("Patient"))) for caller in (ANN, BOB)]
    assert await together(*treat) == 1


async def test_a_double_press_advances_one_round(service):
    assert await together(*(service.act(REF, lambda t: timing.next_by_button(t, 0)) for _ in range(5))) == 1
    assert await state(service) == (1, 12)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_press_against_a_timed_round_advances_one_round(service, order):
    key = await running(service)
    press = service.act(replace(REF, now=DUE), lambda t: timing.next_by_button(t, 0))
    await together(*[press, clock.tick(service, key, DUE), clock.tick(service, key, DUE)][::order])
    assert await state(service) == (1, 12)


@pytest.mark.parametrize(("order", "expected"), [(1, (1, 8)), (-1, (1, 14))])
async def test_a_command_against_a_timed_round_loses_neither(service, order, expected):
    key = await running(service)

    def hit_and_aid(t):
        attacks.damage(t, "Patient", attacks.HitOptions("2", "left_leg"))
        treatments.treat(t, "firstaid", Attempt("Patient", "Ann"))

    assert await together(*[service.act(REF, hit_and_aid), clock.tick(service, key, DUE)][::order]) == 2
    assert await state(service) == expected


async def test_a_pause_that_comes_first_stops_the_round_that_was_due(service):
    key = await running(service)
    await together(service.act(REF, real_time.pause), clock.tick(service, key, DUE))
    assert await state(service) == (0, 6)


async def test_undo_against_a_pending_post_drops_that_post_and_no_later_one(service):
    key = await running(service)
    await clock.tick(service, key, DUE)
    in_flight = await outbox.next_post(service, key)
    await history.step(service, REF, back=True)
    assert await outbox.next_post(service, key) is None
    assert await state(service) == (0, 6)
    await running(service)
    await clock.tick(service, key, DUE)
    following = await outbox.next_post(service, key, done=in_flight)
    assert following.nonce != in_flight.nonce


async def test_two_starts_in_one_channel_make_one_game(service):
    assert (
        await together(*(games.start(service, replace(caller, guild_id=9), "morrow", "") for caller in (ANN, BOB))) == 1
    )


async def test_more_servers_at_once_than_files_kept_open(service):
    callers = [replace(REF, guild_id=100 + n) for n in range(servers.KEPT_OPEN + servers.AT_ONCE + 10)]
    await together(*(games.start(service, caller, "morrow", "") for caller in callers))
    await together(*(service.act(caller, timing.next_round) for caller in callers * 2))
    assert {await service.look(caller, lambda t: t.game.elapsed) for caller in callers} == {2}
    assert len(list(service.store.folder.glob("*-wal"))) <= servers.KEPT_OPEN
