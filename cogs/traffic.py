"""The bot's share of Discord's 50 requests a second. Replies to interactions do not count toward those."""

import asyncio
from collections import deque

SPARE_BELOW = 45  # requests in the last second


class Traffic:
    """Reports are only counted, and never wait. Board edits take what they leave."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=SPARE_BELOW)

    def count(self) -> None:
        self._times.append(asyncio.get_running_loop().time())

    def wait(self) -> float:
        """Seconds until there is a request to spare."""
        if len(self._times) < SPARE_BELOW:
            return 0
        return max(0, self._times[0] + 1 - asyncio.get_running_loop().time())
