"""Run jobs that nobody is waiting for, now or after a delay."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

import discord
from discord.ext import tasks

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]


def now() -> float:
    return discord.utils.utcnow().timestamp()


class TaskSet:
    """Tasks that a shutdown waits for. An error ends only its own task, and is logged."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._timers: dict[Hashable, tasks.Loop[Job]] = {}
        self._finishing = False

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def adopt_current(self) -> None:
        if task := asyncio.current_task():
            self._track(task)

    def start(self, job: Job) -> None:
        async def logged() -> None:
            try:
                await job()
            except Exception:
                log.exception("A background job failed")

        self._track(asyncio.create_task(logged()))

    def schedule(self, name: Hashable, seconds: float, job: Job) -> None:
        """Start a job later, in place of any other of that name. A change of the machine's time does not move it."""

        # Not `call_later`: the simulator behind the demo and the tests would sit that wait out in real time.
        @tasks.loop(seconds=max(0, seconds))
        async def timer() -> None:
            if timer.current_loop:  # a loop's first pass comes at once
                self._timers.pop(name).stop()
                self.start(job)

        self.unschedule(name)
        if not self._finishing:
            self._timers[name] = timer
            timer.start()

    def unschedule(self, name: Hashable) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()

    async def finish(self, seconds: float) -> None:
        """Drop what is scheduled. Wait this long for the tasks, and for those that they start; then cancel the rest."""
        self._finishing = True
        for name in list(self._timers):
            self.unschedule(name)
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._tasks and (left := deadline - loop.time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()
