"""These tests mostly wait for a real clock, so they run side by side, each with a thread and a stand-in of its own.

A test marked `@alongside` may take `discord`, `tmp_path` and its own parameters, and no other fixture.
"""

import asyncio
import functools
import inspect

from tests.support.standin import StandIn

AT_ONCE = 6
PATIENCE = 90  # seconds, for anything that should take a few


def alongside(test=None, *, seconds=300, slow=False):
    """The test that pytest sees only waits for the outcome. `slow` ones are started first."""
    if test is None:
        return functools.partial(alongside, seconds=seconds, slow=slow)
    names = list(inspect.signature(test).parameters)

    async def scenario(**arguments):
        async with asyncio.timeout(seconds), StandIn() as discord:
            discord.interactions.deadline = PATIENCE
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
