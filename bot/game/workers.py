"""The threads that do the games' work, shared so that no server keeps another waiting.

Python runs one thread at a time, and each that is busy slows the event loop further. So jobs take turns: at each
`pacing.pause`, a job that has had its slice waits until no other has had less of the processor. A short job never
waits, and long ones advance together, one at a time. A job on much data counts as long from its start, since decoding
and encoding cannot pause.
"""

import asyncio
import contextlib
import contextvars
import queue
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

SLICE = 0.006  # seconds
SHORT = 0.02  # seconds of processor, until which a job does not wait
SECONDS_A_BYTE = 4e-7  # about what it takes to read and check a game's JSON
LONGEST_WAIT = 0.5  # after which a job gets a slice anyway, so that a stream of short ones cannot starve it
LONG = 0.1  # seconds of processor, from which a job is refused in a crowd
MOST_WAITING = 16  # fewer than the threads and the store's transactions, so that some of each are left for short jobs
THREADS = 24
IDLE_PASS = 0.001  # seconds of processor: a pass of the event loop that takes more had work to do
MOST_PASSES = 10  # that a long job waits for between two slices
# The event loop waits this long for a busy thread after every system call, and a reply takes dozens. Python's is 5 ms.
SWITCH_INTERVAL = 0.0005


class Overloaded(Refusal):
    def __init__(self) -> None:
        super().__init__("Corpsman has too much long work under way, and nothing was changed. Try again in a minute.")


@dataclass(eq=False, slots=True)
class _Job:
    handicap: float
    began: float  # by its thread's own processor clock
    slice_ends: float = 0
    used: float = 0
    loop_used: float = 0  # the event loop's processor clock, when the job last stood aside

    @property
    def rank(self) -> float:
        return self.handicap + self.used


def _let_catch_up(loop: asyncio.AbstractEventLoop, job: _Job) -> None:
    """Stand aside until the event loop makes a pass with little to do. Unless it is behind, that is its next."""
    readings: queue.SimpleQueue[float] = queue.SimpleQueue()
    with contextlib.suppress(queue.Empty):
        for _ in range(MOST_PASSES):
            loop.call_soon_threadsafe(lambda: readings.put(time.thread_time()), context=contextvars.Context())
            before = job.loop_used
            job.loop_used = readings.get(timeout=LONGEST_WAIT)
            if job.loop_used - before < IDLE_PASS:
                return


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "worker")
        self._queues: weakref.WeakValueDictionary[Hashable, asyncio.Lock] = weakref.WeakValueDictionary()
        self._jobs: set[_Job] = set()
        self._changed = threading.Condition()
        self._closed = False
        sys.setswitchinterval(SWITCH_INTERVAL)

    async def run(self, owner: Hashable, work: Callable[[], T], size: int = 0) -> T:
        """Each owner's jobs run one at a time, in order. `size` is roughly the bytes of JSON that it works on."""
        async with self._queues.setdefault(owner, asyncio.Lock()):
            if self._closed:
                raise Restarting
            context = contextvars.copy_context()
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, context.run, self._paced, work, size, loop)

    def close(self) -> None:
        """Refuse new jobs, and end those under way at their next pause."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._threads.shutdown(wait=False)

    def _paced(self, work: Callable[[], T], size: int, loop: asyncio.AbstractEventLoop) -> T:
        job = _Job(size * SECONDS_A_BYTE, time.thread_time())

        def give_way() -> None:
            if time.perf_counter() >= job.slice_ends:
                if job.rank >= SHORT and not self._closed:
                    _let_catch_up(loop, job)
                self._await_turn(job)

        pacing.pacer.set(give_way)
        with self._changed:
            self._jobs.add(job)
        try:
            self._await_turn(job)
            return work()
        finally:
            with self._changed:
                self._jobs.discard(job)
                self._changed.notify_all()

    def _crowded(self) -> bool:
        return sum(job.rank >= SHORT for job in self._jobs) > MOST_WAITING

    def _may_go_on(self, job: _Job) -> bool:
        """In a crowd, the job that is furthest on goes first, so that its thread is soon free, one way or the other."""
        if self._closed or job.rank < SHORT:
            return True
        return job is (max if self._crowded() else min)(self._jobs, key=lambda each: each.rank)

    def _await_turn(self, job: _Job) -> None:
        with self._changed:
            job.used = time.thread_time() - job.began
            if job.used >= LONG and self._crowded():
                self._jobs.discard(job)  # at once, or others would be refused for the same crowd
                raise Overloaded
            if not self._may_go_on(job):
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._may_go_on(job), LONGEST_WAIT)
            if self._closed:
                raise Restarting
        job.slice_ends = time.perf_counter() + SLICE
