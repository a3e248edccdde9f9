"""Boards when Discord will not take their edits."""

import asyncio
import itertools
import signal

from tests.runtime.alongside import alongside
from tests.runtime.games import Game, rounds_in
from tests.support.standin import faults, launch, until


async def board_of(game, where=None):
    await game("board", where=where)
    return (where or game.channel).messages[-1]


def shows(board, number):
    return lambda: rounds_in([board.content]) == [number]


async def edits_are_gathered(game):
    board = await board_of(game)
    for count in range(12):
        await game("round next")
        await until(lambda count=count: count < 6 or board.edits)
        await asyncio.sleep(0.5)
    await until(shows(board, 13))
    times = [board.arrived_at, *(edit.arrived_at for edit in board.edits)]
    assert len(times) > 2
    assert min(later - earlier for earlier, later in itertools.pairwise(times)) >= 2.99
    assert board.pinned


async def is_retried(game, fault, times):
    board = await board_of(game)
    game.channel.fail(fault, times)
    await game("round next")
    await until(shows(board, 2))
    assert game.channel.messages == [board]


async def a_hung_edit_holds_up_no_reply(game):
    board = await board_of(game)
    asked = game.channel.requests
    game.channel.fail(faults.HANG)
    await game("round next")
    await until(lambda: game.channel.requests > asked)
    for _ in range(3):
        await game("round next")
    assert (await game.export())["elapsed"] == 4
    assert game.channel.requests == asked + 1
    game.channel.recover()
    await until(shows(board, 5))


async def a_deleted_board_is_closed(game):
    board = await board_of(game)
    board.deleted = True
    await game("round next")
    assert "its message was deleted" in await game.notice()
    asked = game.channel.requests
    await game("round next")
    await asyncio.sleep(4)
    assert game.channel.requests == asked


async def an_archived_thread_is_reopened_for_the_edit(game):
    thread = game.discord.add_thread(game.channel)
    board = await board_of(game, thread)
    await game.discord.archive(thread)
    await game("round next")
    await until(shows(board, 2))
    assert (thread.messages, thread.archived) == ([board], False)


async def a_locked_thread_closes_it_and_the_clock_runs_on(game):
    thread = game.discord.add_thread(game.channel)
    await board_of(game, thread)
    await game.discord.archive(thread, locked=True)
    await game("round auto", every="10s")
    assert "thread is locked" in await game.notice()
    await until(lambda: 3 in game.reported)


@alongside(slow=True)
async def test_each_fault_gets_its_response(discord):
    games = [Game(discord) for _ in range(8)]
    async with launch(discord) as bot, asyncio.TaskGroup() as cases:
        for case in (
            edits_are_gathered,
            a_hung_edit_holds_up_no_reply,
            a_deleted_board_is_closed,
            an_archived_thread_is_reopened_for_the_edit,
            a_locked_thread_closes_it_and_the_clock_runs_on,
        ):
            cases.create_task(case(await games.pop().start()))
        for fault, times in (
            (faults.OLD_MESSAGE_EDITS, 7),  # more than the library's own five tries
            (faults.UNAVAILABLE, 2),
            (faults.LOST_RESPONSE, 1),
        ):
            cases.create_task(is_retried(await games.pop().start(), fault, times))
    assert "Traceback" not in bot.output


@alongside
async def test_an_edit_that_was_pending_at_a_kill_is_made_after_it(discord, tmp_path):
    game = Game(discord)
    async with launch(discord, env={"DATA_DIR": tmp_path}) as bot:
        board = await board_of(await game.start())
        game.channel.fail(faults.UNAVAILABLE)
        await game("round next")
        await bot.stop(signal.SIGKILL)
    game.channel.recover()
    assert not board.edits
    async with launch(discord, env={"DATA_DIR": tmp_path}):
        await until(shows(board, 2))
