"""Rate limits on the channel routes. Interactions are exempt, as on Discord."""

import time
from dataclasses import dataclass

from tests.support.standin import faults


@dataclass
class Window:
    ends: float = 0
    used: int = 0

    def roll(self, now, seconds):
        if now >= self.ends:
            self.ends, self.used = now + seconds, 0


class RateLimits:
    def __init__(self):
        # Each is (requests, seconds). Discord publishes the second; the first is what bots usually observe.
        self.per_channel = (5, 5.0)
        self.overall = (50, 1.0)
        self._windows = {}
        self._overall = Window()
        self._closed_until = 0

    def close_all(self, seconds):
        self._closed_until = time.monotonic() + seconds

    def spend(self, method, channel_id, headers):
        """Count a request or refuse it with a 429, and put its bucket's state in `headers`."""
        now = time.monotonic()
        self._overall.roll(now, self.overall[1])
        opens = max(self._closed_until, self._overall.ends if self._overall.used >= self.overall[0] else 0)
        if now < opens:
            raise faults.Refused(faults.rate_limited(opens - now, is_global=True))
        self._overall.used += 1

        limit, seconds = self.per_channel
        window = self._windows.setdefault((method, channel_id), Window())
        window.roll(now, seconds)
        window.used += 1
        reset_after = window.ends - now + 0.001  # so that rounding never makes it too short
        headers |= {
            "X-RateLimit-Bucket": f"messages-{method.lower()}",
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(limit - window.used, 0)),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{reset_after:.3f}",
        }
        if window.used > limit:
            raise faults.Refused(faults.rate_limited(reset_after))
