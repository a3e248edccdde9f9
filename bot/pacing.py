"""Where long work lets other work go first. It knows nothing of threads or time, so the rules may call it."""

from collections.abc import Callable
from contextvars import ContextVar

pacer: ContextVar[Callable[[], None] | None] = ContextVar("pacer", default=None)


def pause() -> None:
    """Call this at each step of a loop that can run long, with no lock held. It may wait, or raise a Refusal."""
    if give_way := pacer.get():
        give_way()
