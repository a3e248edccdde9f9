"""Discord's error responses, and the faults that `Channel.fail` can inject."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    status: int
    code: int = 0
    message: str = ""
    retry_after: float = 0
    is_global: bool = False


class Refused(Exception):
    """Ends a request with the response for `fault`."""

    def __init__(self, fault, detail=None):
        self.fault = fault
        self.detail = detail


def rate_limited(retry_after=0.1, *, is_global=False):
    """A 429. A global one closes every channel until `retry_after` has passed."""
    return Fault(429, 0, "You are being rate limited.", retry_after, is_global)


OLD_MESSAGE_EDITS = Fault(429, 30046, "Maximum number of edits to messages older than 1 hour reached.", 0.2)
SERVER_ERROR = Fault(500, 0, "500: Internal Server Error")
BAD_GATEWAY = Fault(502, 0, "502: Bad Gateway")
UNAVAILABLE = Fault(503, 0, "503: Service Unavailable")
UNKNOWN_CHANNEL = Fault(404, 10003, "Unknown Channel")
MISSING_ACCESS = Fault(403, 50001, "Missing Access")
MISSING_PERMISSIONS = Fault(403, 50013, "Missing Permissions")
THREAD_ARCHIVED = Fault(400, 50083, "Thread is archived")
THREAD_LOCKED = Fault(403, 160005, "Thread is locked")
HANG = Fault(504, 0, "504: Gateway Timeout")
"""The request waits for `Channel.recover` and then goes through. It fails only if that takes five minutes."""
LOST_RESPONSE = Fault(503, 0, "503: Upstream connection reset")
"""The request takes effect, and the bot is told that it failed."""
RESET = Fault(0, 0, "Connection reset")
"""For an interaction's first reply: it takes effect, and the connection is cut before the bot is told."""

UNAUTHORIZED = Fault(401, 0, "401: Unauthorized")
UNKNOWN_ROUTE = Fault(404, 0, "404: Not Found")
UNKNOWN_MESSAGE = Fault(404, 10008, "Unknown Message")
UNKNOWN_WEBHOOK = Fault(404, 10015, "Unknown Webhook")
UNKNOWN_INTERACTION = Fault(404, 10062, "Unknown interaction")
TOO_MANY_COMMANDS = Fault(400, 30034, "Max number of daily application command creates has been reached (200)")
TOO_LARGE = Fault(413, 40005, "Request entity too large")
ALREADY_ACKNOWLEDGED = Fault(400, 40060, "Interaction has already been acknowledged.")
EMPTY_MESSAGE = Fault(400, 50006, "Cannot send an empty message")
INVALID_BODY = Fault(400, 50035, "Invalid Form Body")
