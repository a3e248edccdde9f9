"""The bot's share of Discord's 50 requests a second. Replies to interactions do not count toward those."""

from collections import deque

from cogs.background import now

SPARE_BELOW = 45  # requests in the last second


class Traffic:
    """Reports are only counted, and never wait. Board edits take what they leave."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=SPARE_BELOW)

    def count(self) -> None:
        self._times.append(now())

    def wait(self) -> float:
        """Seconds until there is a request to spare."""
        if len(self._times) < SPARE_BELOW:
            return 0
        age = now() - self._times[0]
        return 1 - age if 0 <= age < 1 else 0  # the machine's clock may have been set back
