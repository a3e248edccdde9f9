"""Remembering what was worked out from a state, in a bounded number of bytes that all servers share."""

import hashlib
import threading
from typing import Generic, TypeVar

import msgspec
from cachetools import LRUCache

T = TypeVar("T")
_OVERHEAD = 300  # bytes that an entry takes besides its value


class Cache(Generic[T]):
    """Values are kept encoded, so that their size is known and no caller can change another's."""

    def __init__(self, kind: type[T], *, megabytes: int) -> None:
        self._decoder = msgspec.msgpack.Decoder(kind)
        self._entries: LRUCache[bytes, bytes] = LRUCache(megabytes << 20, lambda value: len(value) + _OVERHEAD)
        self._lock = threading.Lock()

    @staticmethod
    def key(*content: object) -> bytes:
        return hashlib.blake2b(msgspec.msgpack.encode(content), digest_size=20).digest()

    def get(self, key: bytes) -> T | None:
        with self._lock:
            encoded = self._entries.get(key)
        return None if encoded is None else self._decoder.decode(encoded)

    def put(self, key: bytes, value: T) -> None:
        encoded = msgspec.msgpack.encode(value)
        if len(encoded) + _OVERHEAD <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = encoded
