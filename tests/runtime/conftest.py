from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.runtime.alongside import AT_ONCE


@pytest.fixture(scope="package")
def outcomes(request, tmp_path_factory):
    """Start every selected `@alongside` test. All have ended before a test of another folder begins."""
    items = [item for item in request.session.items if "outcomes" in item.fixturenames]
    pool = ThreadPoolExecutor(AT_ONCE)
    yield {
        item: pool.submit(
            item.function.start,
            tmp_path=tmp_path_factory.mktemp("process"),
            **(item.callspec.params if hasattr(item, "callspec") else {}),
        )
        for item in sorted(items, key=lambda item: not item.function.slow)
    }
    pool.shutdown(cancel_futures=True)
