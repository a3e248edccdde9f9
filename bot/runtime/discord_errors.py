"""How a request to Discord can fail, and what its error codes mean."""

import aiohttp
import discord

LOST = (aiohttp.ClientError, OSError)  # no answer came, so the request may or may not have arrived
FAILED = (discord.HTTPException, *LOST)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
TOO_MANY_PINS = 30003
TOO_MANY_SYNCS = 30034
ALREADY_ACKNOWLEDGED = 40060
THREAD_ARCHIVED = 50083
_SLOW_DOWN = (20028, 20029)
_CLOSED = {
    UNKNOWN_CHANNEL: "the channel is gone",
    10004: "the server is gone",
    50001: "it has no access to the channel (to add it to a private thread, @mention it there)",
    50013: "it lacks a permission there",
    THREAD_ARCHIVED: "the thread is archived and would not reopen",
    160005: "the thread is locked",
}


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def why_closed(error: Exception) -> str:
    """Why the channel will take no posts until somebody acts. It is empty for any other failure."""
    return _CLOSED.get(code_of(error), "")


def is_passing(error: discord.HTTPException) -> bool:
    """Whether the same request is worth another try."""
    return error.status >= 500 or error.status in (401, 408, 429) or error.code in _SLOW_DOWN
