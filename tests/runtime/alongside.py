"""These tests mostly wait for a real clock, so they run side by side, each with a thread and a stand-in of its own.

A test marked `@alongside` may take `discord`, `tmp_path` and its own parameters, and no other fixture.

The machine may be busy. So a test waits for what it needs with `until`, and sleeps only to see that nothing happens.
Any reply may be deferred, so it is read through `games.py`. A wait of the bot's own is lengthened with `patched`.
"""

import asyncio
import functools
import inspect

from tests.support.standin import PATIENCE, StandIn

AT_ONCE = 6


def alongside(test=None, *, seconds=600, slow=False):
    """The test that pytest sees only waits for the outcome. `slow` ones are started first."""
    if test is None:
        return functools.partial(alongside, seconds=seconds, slow=slow)
    names = list(inspect.signature(test).parameters)

    async def scenario(**arguments):
        async with asyncio.timeout(seconds), StandIn() as discord:
            discord.interactions.deadline = PATIENCE
            discord.interactions.never_late = True
            arguments["discord"] = discord
            await test(**{name: arguments[name] for name in names})

    @functools.wraps(test)
    def wait(request, outcomes, **_):
        outcomes[request.node].result()

    visible = ["request", "outcomes", *(name for name in names if name not in ("discord", "tmp_path"))]
    wait.__signature__ = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in visible]
    )
    wait.start = lambda **arguments: asyncio.run(scenario(**arguments))
    wait.slow = slow
    return wait
