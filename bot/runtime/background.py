"""Work that goes on with nobody waiting for it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

import discord
from discord.ext import tasks

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]
LONGEST_SLEEP = 3600.0


def now() -> float:
    return discord.utils.utcnow().timestamp()


class TaskSet:
    """Tasks that a shutdown waits for. An error ends only its own task, and is logged."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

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

    async def finish(self, seconds: float) -> None:
        """Wait this long for the tasks, and for those that they start; then cancel what is left."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._tasks and (left := deadline - loop.time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()


class Schedule:
    """One task that starts each job when it falls due. The files are the real schedule, and this is their index."""

    def __init__(self, task_set: TaskSet) -> None:
        self._task_set = task_set
        self._jobs: dict[Hashable, tuple[float, Job]] = {}
        self._loop: tasks.Loop[Job] | None = None

    def start(self) -> None:
        self._loop = tasks.loop(seconds=LONGEST_SLEEP)(self._start_due)
        self._loop.start()

    def stop(self) -> None:
        if self._loop:
            self._loop.cancel()

    def set(self, name: Hashable, when: float, job: Job) -> None:
        self._jobs[name] = (when, job)
        if self._loop and (waking := self._loop.next_iteration) and when < waking.timestamp():
            self._wake_at(when)

    def time_jumped(self, seconds: float) -> None:
        """The machine slept, or its clock was set. The loop's own timer knows of neither, so start a new loop."""
        if seconds < 0:
            self._jobs = {name: (when + seconds, job) for name, (when, job) in self._jobs.items()}
        self.stop()
        self.start()

    def cancel(self, name: Hashable) -> None:
        self._jobs.pop(name, None)

    def _wake_at(self, when: float) -> None:
        # The loop counts its interval from when its last pass was due, so shift that interval by the difference.
        if self._loop and (waking := self._loop.next_iteration):
            self._loop.change_interval(seconds=max(0.0, (self._loop.seconds or 0) + when - waking.timestamp()))

    async def _start_due(self) -> None:
        moment = now()
        for name in [name for name, (when, _) in self._jobs.items() if when <= moment + 0.001]:
            self._task_set.start(self._jobs.pop(name)[1])
        self._wake_at(min([moment + LONGEST_SLEEP, *(when for when, _ in self._jobs.values())]))
