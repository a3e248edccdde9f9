"""Timed reports when Discord will not take them. One process serves every game, all in one server."""

import asyncio

from discord import Permissions

from tests.runtime.alongside import alongside
from tests.runtime.games import Game
from tests.support.standin import BOT_PERMISSIONS, faults, launch, until


async def is_retried(game, fault, times):
    game.channel.fail(fault, times)
    await game("round auto", every="10s")
    await until(lambda: 3 in game.reported)
    assert game.reported[:2] == [2, 3], fault
    assert game.channel.requests >= 2 + times


async def is_explained(game, why, where=None):
    """The clock has paused after one refusal, and the referee hears why at their next command."""
    blocked = where or game.channel
    notice = await game.notice()
    assert why in notice
    assert "clock is paused" in notice
    await asyncio.sleep(11)  # in which a clock that still ran would try again
    assert (blocked.requests, blocked.messages) == (1, [])
    assert (await game.export())["elapsed"] == 1


async def a_missing_permission_pauses(game):
    await game("round auto", every="10s")
    game.channel.app_permissions = BOT_PERMISSIONS & ~Permissions(send_messages=True).value
    await is_explained(game, "lacks a permission")
    assert "Send Messages" in await game.refused("round auto", every="10s")


async def lost_access_pauses(game):
    game.channel.fail(faults.MISSING_ACCESS)
    await game("round auto", every="10s")
    await is_explained(game, "no access")


async def a_deleted_channel_pauses(game):
    other = game.discord.add_channel(game.guild)
    await game("game link", where=other, game_channel=game.channel)
    await game("round auto", where=other, every="10s")
    await game.discord.delete(other)
    await is_explained(game, "channel is gone", other)


async def a_locked_thread_pauses_and_the_parent_is_told(game):
    thread = game.discord.add_thread(game.channel)
    await game("round auto", where=thread, every="10s")
    await game.discord.archive(thread, locked=True)
    await is_explained(game, "thread is locked", thread)
    assert "thread is locked" in (await until(lambda: game.channel.messages))[-1].text


async def an_archived_thread_is_reopened(game):
    thread = game.discord.add_thread(game.channel)
    await game("round auto", where=thread, every="10s")
    await game.discord.archive(thread)
    await until(lambda: thread.messages)
    assert not thread.archived


async def a_blocked_channel_delays_no_other(blocked, free):
    blocked.channel.fail(faults.HANG)
    await blocked("round auto", every="10s")
    await free("round auto", every="10s")
    await until(lambda: 3 in free.reported)
    assert (blocked.channel.requests, blocked.reported) == (1, [])
    assert (await blocked.export())["elapsed"] >= 2
    blocked.channel.recover()
    await until(lambda: 3 in blocked.reported)
    assert blocked.reported[:2] == [2, 3]


@alongside(slow=True)
async def test_each_fault_gets_its_response(discord):
    guild = discord.add_guild()

    async def game():
        return await Game(discord, discord.add_channel(guild)).start()

    async with launch(discord) as bot, asyncio.TaskGroup() as cases:
        for case in (
            a_missing_permission_pauses,
            lost_access_pauses,
            a_deleted_channel_pauses,
            a_locked_thread_pauses_and_the_parent_is_told,
            an_archived_thread_is_reopened,
        ):
            cases.create_task(case(await game()))
        for fault, times in (
            (faults.rate_limited(), 7),  # more than the library's own five tries
            (faults.rate_limited(0.5, is_global=True), 1),
            (faults.SERVER_ERROR, 1),
            (faults.BAD_GATEWAY, 2),
            (faults.UNAVAILABLE, 3),
            (faults.LOST_RESPONSE, 1),
        ):
            cases.create_task(is_retried(await game(), fault, times))
        cases.create_task(a_blocked_channel_delays_no_other(await game(), await game()))
    assert discord.posts.repeats == 1
    assert "Traceback" not in bot.output
