import sys
from pathlib import Path

import pytest

from tests.support.playing import table_in

# These run the real process, with Linux's signals, terminals and resource limits.
collect_ignore = [] if sys.platform == "linux" else ["operating", "runtime", "support/standin"]


SLOW = [Path(__file__).parent / folder for folder in ("browser", "runtime", "support/standin")]


def pytest_itemcollected(item):
    if any(item.path.is_relative_to(folder) for folder in SLOW):
        item.add_marker("slow")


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
