"""Sharing the worker threads. Each long job here runs until the test ends it, so nothing is timed."""

import asyncio
import threading
import time

import pytest

from bot import pacing
from bot.game import workers
from bot.game.actions import characters, games
from bot.game.context import Caller
from bot.game.service import GameService
from bot.game.workers import Overloaded, Workers
from bot.rules.dice.expressions import all_ones
from bot.rules.model.figures import Figures
from bot.store.faults import Restarting
from bot.store.servers import Store
from bot.views.reports import narrate
from tests.support.standin import until

PATIENCE = 60


class Endless:
    def __init__(self):
        self.steps = 0
        self.ended = threading.Event()

    def __call__(self, *_):
        while not self.ended.is_set():
            self.steps += 1
            pacing.pause()


@pytest.fixture
def pool():
    pool = Workers()
    yield pool
    pool.close()


async def test_a_servers_jobs_run_one_at_a_time_and_hold_up_no_other_servers(pool):
    jobs = [Endless() for _ in range(workers.THREADS + 1)]
    queued = asyncio.gather(*(pool.run(1, job) for job in jobs))
    await until(lambda: jobs[0].steps, PATIENCE)
    assert await pool.run(2, lambda: "done") == "done"
    assert not any(job.steps for job in jobs[1:])
    for job in jobs:
        job.ended.set()
    await queued


async def test_long_jobs_all_advance_and_stand_still_for_a_new_one(pool, monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_WAIT", PATIENCE)
    jobs = [Endless() for _ in range(4)]
    running = asyncio.gather(*(pool.run(n, job) for n, job in enumerate(jobs)))

    def steps_after_a_wait():
        threading.Event().wait(0.2)
        return [job.steps for job in jobs]

    await until(lambda: all(job.steps for job in jobs), PATIENCE)
    before, after = await pool.run("new", lambda: (steps_after_a_wait(), steps_after_a_wait()))
    assert before == after
    await until(lambda: all(job.steps > old for job, old in zip(jobs, after, strict=True)), PATIENCE)
    for job in jobs:
        job.ended.set()
    await running


async def test_long_jobs_past_the_limit_are_refused_so_that_threads_stay_free(pool):
    job = Endless()
    running = [asyncio.create_task(pool.run(n, job)) for n in range(workers.THREADS + 4)]
    await until(lambda: sum(not task.done() for task in running) == workers.MOST_WAITING, PATIENCE)
    assert {type(task.exception()) for task in running if task.done()} == {Overloaded}
    assert await pool.run("short", lambda: "done") == "done"
    job.ended.set()
    await asyncio.wait(running)


async def test_closing_ends_a_long_job(pool):
    job = Endless()
    running = asyncio.create_task(pool.run(1, job))
    await until(lambda: job.steps, PATIENCE)
    pool.close()
    for refused in (running, pool.run(2, job)):
        with pytest.raises(Restarting):
            await refused


@pytest.mark.parametrize("way", ["act", "look"])
async def test_a_glance_waits_for_none_of_its_servers_long_work(tmp_path, way):
    service, job = GameService(Store(tmp_path), narrate, all_ones), Endless()
    caller = Caller(guild_id=1, channel_id=2, user_id=3, now=0)
    try:
        await games.start(service, caller, "morrow", "")
        await service.act(caller, lambda ctx: characters.add(ctx, "Ox", Figures(10, 10)))
        running = asyncio.create_task(getattr(service, way)(caller, job))
        await until(lambda: job.steps, PATIENCE)
        async with asyncio.timeout(PATIENCE):
            assert await service.glance(caller, lambda ctx: ctx.game.characters[0].name) == "Ox"
        job.ended.set()
        await running
    finally:
        await service.close()


async def test_a_crowd_of_middling_jobs_is_served_and_not_refused(pool):
    def middling():
        end = time.thread_time() + 1.5 * workers.SHORT
        while time.thread_time() < end:
            pacing.pause()
        return "done"

    assert set(await asyncio.gather(*(pool.run(n, middling) for n in range(workers.THREADS + 4)))) == {"done"}


async def test_a_job_on_much_data_waits_its_turn_before_it_begins(pool, monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_WAIT", PATIENCE)
    began, ended = threading.Event(), threading.Event()
    first = asyncio.create_task(pool.run(1, lambda: began.set() or ended.wait(PATIENCE), size=10**6))
    await until(began.is_set, PATIENCE)
    second = asyncio.create_task(pool.run(2, ended.is_set, size=2 * 10**6))
    assert await pool.run(3, lambda: "done", size=100) == "done"
    ended.set()
    assert await asyncio.gather(first, second) == [True, True]
