"""What reports leave for boards: of Discord's 50 requests a second, and of the processor.

Replies to interactions do not count toward those requests.
"""

import contextlib
import time
from collections import deque
from collections.abc import Iterator

SPARE_BELOW = 45  # requests in the last second
BEHIND_FROM = 3  # servers with a timed round under way at once; one server's long rounds hold up no other's board
_LOOK_AGAIN = 0.05  # seconds


class Traffic:
    """Reports are only counted, and never wait. Board edits take what they leave."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=SPARE_BELOW)
        self._playing: list[int] = []

    def count(self, requests: int = 1) -> None:
        self._times.extend([time.monotonic()] * requests)

    @contextlib.contextmanager
    def timed_round(self, guild_id: int) -> Iterator[None]:
        self._playing.append(guild_id)
        try:
            yield
        finally:
            self._playing.remove(guild_id)

    def wait(self) -> float:
        """Seconds until there may be a request, and the time, to spare."""
        if len(set(self._playing)) >= BEHIND_FROM:
            return _LOOK_AGAIN
        if len(self._times) < SPARE_BELOW:
            return 0
        return max(0, self._times[0] + 1 - time.monotonic())
