"""What the board's updater and the outbox's sender share: both write to channels in the background."""

import logging

import discord

from bot.errors import Refusal
from bot.game.service import GameService
from bot.runtime.background import TaskSet
from bot.runtime.discord_errors import FAILED
from bot.runtime.traffic import Traffic

log = logging.getLogger(__name__)


class ChannelWriter:
    def __init__(self, client: discord.Client, service: GameService, task_set: TaskSet, traffic: Traffic) -> None:
        self._client = client
        self._service = service
        self._task_set = task_set
        self._traffic = traffic

    def _channel(self, guild_id: int, channel_id: int) -> discord.PartialMessageable:
        """Not from the cache, which drops archived threads. Never time a request out: that can jam the library."""
        return self._client.get_partial_messageable(channel_id, guild_id=guild_id)

    def _log_failure(self, guild_id: int, what: str, error: Exception) -> None:
        expected = isinstance(error, (*FAILED, Refusal))
        log.warning("Server %d: %s failed (%s)", guild_id, what, type(error).__name__, exc_info=not expected)
