"""Interactions as they really arrive: some late, and some twice, when the gateway replays them after a resume."""

from collections import OrderedDict

import discord

from bot.runtime.background import now

REMEMBERED = 50_000  # ids: some minutes' worth at the most that one process can serve


def _apparent_age(interaction_id: int) -> float:
    return now() - discord.utils.snowflake_time(interaction_id).timestamp()


class Arrivals:
    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._fast_by = 0.0  # how far this machine's clock is ahead of Discord's, as far as is known

    def is_repeat(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def age(self, interaction_id: int) -> float:
        """Seconds since it was made. None arrives before that, so one that seems to corrects our clock."""
        apparent = _apparent_age(interaction_id)
        self._fast_by = min(self._fast_by, apparent)
        return apparent - self._fast_by

    def was_in_time(self, interaction_id: int) -> None:
        """Discord took its acknowledgement, so the lateness was probably our clock's. If not, `age` finds out."""
        self._fast_by = _apparent_age(interaction_id)
