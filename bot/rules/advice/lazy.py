"""A property that is worked out once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):  # noqa: N801
    """As `functools.cached_property`, but without the lock that all its instances share in Python 3.11. Long work
    gives way to other servers' from inside these, and they would then wait on that lock."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = instance.__dict__[self._work_out.__name__] = self._work_out(instance)
        return value
