"""Noticing what happens to the machine under a running bot, which no event reports."""

import asyncio
import logging
import time

from bot.runtime.background import now
from bot.runtime.host import Host

log = logging.getLogger(__name__)

EVERY = 1.0  # seconds
JUMP = 2.0  # seconds by which the two clocks must part between two looks; a time server's steering is far less
FILES_EVERY = 5.0


async def watch_time(bot: Host) -> None:
    """Timers run on a clock that stops in sleep and ignores a change of the time. Rounds fall due by the other one."""
    offset = now() - time.monotonic()
    while True:
        await asyncio.sleep(EVERY)
        jump = now() - time.monotonic() - offset
        offset += jump
        if abs(jump) >= JUMP:
            log.warning("The time jumped by %+d seconds: the machine slept, or its clock was set", round(jump))
            bot.dispatch("time_jump")


async def watch_files(bot: Host) -> None:
    while True:
        await asyncio.sleep(FILES_EVERY)
        await bot.service.store.note_losses()
