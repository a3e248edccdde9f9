"""The threads that do the games' work, shared so that no server keeps another waiting.

Python runs one thread at a time, and each that is busy slows the event loop further. So jobs take turns: at each
`pacing.pause`, a job that has had its slice waits until no other has had less of the processor. A short job overtakes
every long one, and long ones advance together, one at a time.
"""

import asyncio
import contextvars
import sys
import threading
import time
import weakref
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from bot import pacing
from bot.errors import Refusal
from bot.store.faults import Restarting

T = TypeVar("T")

SLICE = 0.004  # seconds
LONGEST_WAIT = 0.5  # after which a job gets a slice anyway, so that a stream of short ones cannot starve it
LONG = 0.25  # seconds of processor, from which a job counts as long
MOST_LONG = 12  # fewer than the threads and the store's transactions, so that some of each are left for short jobs
THREADS = 24
# The event loop waits this long for a busy thread after every system call, and a reply takes dozens. Python's is 5 ms.
SWITCH_INTERVAL = 0.0005


class Overloaded(Refusal):
    def __init__(self) -> None:
        super().__init__("Corpsman has too much long work under way, and nothing was changed. Try again in a minute.")


@dataclass(eq=False, slots=True)
class _Job:
    began: float  # by its thread's own processor clock
    slice_ends: float
    used: float = 0


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "worker")
        self._queues: weakref.WeakValueDictionary[Hashable, asyncio.Lock] = weakref.WeakValueDictionary()
        self._jobs: list[_Job] = []
        self._changed = threading.Condition()
        self._closed = False
        sys.setswitchinterval(SWITCH_INTERVAL)

    async def run(self, owner: Hashable, work: Callable[[], T]) -> T:
        """Each owner's jobs run one at a time, in order."""
        async with self._queues.setdefault(owner, asyncio.Lock()):
            if self._closed:
                raise Restarting
            context = contextvars.copy_context()
            return await asyncio.get_running_loop().run_in_executor(self._threads, context.run, self._paced, work)

    def close(self) -> None:
        """Refuse new jobs, and end those under way at their next pause."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._threads.shutdown(wait=False)

    def _paced(self, work: Callable[[], T]) -> T:
        job = _Job(time.thread_time(), time.perf_counter() + SLICE)

        def give_way() -> None:
            if time.perf_counter() >= job.slice_ends:
                self._await_turn(job)

        pacing.pacer.set(give_way)
        with self._changed:
            self._jobs.append(job)
        try:
            return work()
        finally:
            with self._changed:
                self._jobs.remove(job)
                self._changed.notify_all()

    def _await_turn(self, job: _Job) -> None:
        def may_go_on() -> bool:
            return self._closed or job is min(self._jobs, key=lambda each: each.used)

        used = time.thread_time() - job.began
        with self._changed:
            if job.used < LONG <= used and sum(each.used >= LONG for each in self._jobs) >= MOST_LONG:
                raise Overloaded
            job.used = used
            if not may_go_on():
                self._changed.notify_all()
                self._changed.wait_for(may_go_on, LONGEST_WAIT)
            if self._closed:
                raise Restarting
        job.slice_ends = time.perf_counter() + SLICE
