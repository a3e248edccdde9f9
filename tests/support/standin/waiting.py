"""A bounded wait for something to become true."""

import asyncio
import math

POLL_SECONDS = 0.01
PATIENCE = 90  # seconds, for anything that should take a few


async def until(condition, seconds=PATIENCE):
    """Return the first true value of `condition()`, or raise TimeoutError. It polls, so do not time it."""
    for _ in range(math.ceil(seconds / POLL_SECONDS) + 1):
        if value := condition():
            return value
        await asyncio.sleep(POLL_SECONDS)
    raise TimeoutError(f"still not true after {seconds} s")
