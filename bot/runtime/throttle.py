"""How much one person, and one server, may ask of the bot."""

import contextlib
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator

from bot import limits
from bot.errors import Refusal
from bot.rules.dice.durations import counted

HOUR = 3600


class Allowance:
    """So many waiting at once, and so many an hour. The hour's may be spent together, and comes back evenly."""

    def __init__(self, whose: str, at_once: int, hourly: int, what: str = "commands") -> None:
        self._what = what
        self._whose = whose
        self._at_once = at_once
        self._hourly = hourly
        self._cost = HOUR / hourly  # seconds
        self._waiting: Counter[int] = Counter()
        self._whole_at: OrderedDict[int, float] = OrderedDict()  # when each allowance is whole again; latest user last

    def require(self, key: int, now: float) -> None:
        if self._waiting[key] >= self._at_once:
            raise Refusal(
                f"{self._whose} {self._at_once} {self._what} waiting for an answer, which is the limit. "
                "Nothing was changed: try again in 10 seconds."
            )
        wait = self._whole_at.get(key, now) + self._cost - HOUR - now
        if wait > 0.001:
            raise Refusal(
                f"{self._whose} reached the limit of {self._hourly:,} {self._what} an hour. "
                f"Nothing was changed: try again in {counted(math.ceil(wait), 'second')}."
            )

    @contextlib.contextmanager
    def spent(self, key: int, now: float) -> Iterator[None]:
        self._whole_at[key] = max(self._whole_at.pop(key, now), now) + self._cost
        while next(iter(self._whole_at.values())) <= now:
            self._whole_at.popitem(last=False)
        self._waiting[key] += 1
        try:
            yield
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key]


class Throttle:
    def __init__(self, times: int = 1) -> None:
        """`times` multiplies the hourly limits."""
        self._users = Allowance("You have", limits.USER_WAITING, limits.USER_HOURLY * times)
        self._servers = Allowance("This server has", limits.SERVER_WAITING, limits.SERVER_HOURLY * times)
        self._files = Allowance("This server has", limits.FILES_WAITING, limits.SERVER_HOURLY, "files")

    @contextlib.contextmanager
    def admit(self, guild_id: int, user_id: int, *, with_file: bool = False) -> Iterator[None]:
        """A refused request costs nothing, so one person's flood cannot use up their server's allowance."""
        now = time.monotonic()
        charged = [(self._users, user_id), (self._servers, guild_id)]
        if with_file:
            charged.append((self._files, guild_id))
        for allowance, key in charged:
            allowance.require(key, now)
        with contextlib.ExitStack() as stack:
            for allowance, key in charged:
                stack.enter_context(allowance.spent(key, now))
            yield
