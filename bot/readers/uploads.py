"""Files that people attach."""

from bs4 import UnicodeDammit

from bot import limits
from bot.errors import Refusal


def require_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"That file has {size:,} bytes, and the limit is {limits.FILE_MIB} MiB ({limits.FILE_BYTES:,}).")


def decoded(data: bytes) -> UnicodeDammit:
    require_size(len(data))
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
