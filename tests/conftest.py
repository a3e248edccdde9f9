import sys

import pytest

from tests.playing import table_in

# These run the real process, with Linux's signals, terminals and resource limits.
collect_ignore = [] if sys.platform == "linux" else ["operating", "process", "standin"]


@pytest.fixture
async def table(tmp_path):
    """A server with no game yet."""
    async with table_in(tmp_path / "servers") as table:
        yield table


@pytest.fixture
async def morrow(table):
    return await table.start("morrow")


@pytest.fixture
async def twilight(table):
    return await table.start("twilight")
