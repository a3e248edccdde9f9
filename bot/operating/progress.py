"""Showing how far long work has got."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
EVERY = 1.0  # seconds


def tracked(doing: str, items: Sequence[T]) -> Iterator[T]:
    """On stderr, so that a script's stdout holds only the results."""
    due = 0.0
    for number, item in enumerate(items, 1):
        if time.monotonic() >= due:
            print(f"{doing} {number:,} of {len(items):,}...", file=sys.stderr, flush=True)
            due = time.monotonic() + EVERY
        yield item


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
