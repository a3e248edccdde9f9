"""Interactions that come late or twice, and replies that Discord does not take."""

import asyncio

import pytest

from bot.runtime.respond import SLOW_UPLOAD
from tests.runtime.alongside import alongside
from tests.runtime.games import REFEREE, WAITS_FOR_LOCKS, Game, answer, locked, rounds_in
from tests.support.standin import PATIENCE, NoReply, faults, launch, until
from tests.support.standin.interactions import DEFERRED_UPDATE


async def loses_reply(game, command, /, **options):
    game.discord.interactions.callback_faults.append(faults.UNKNOWN_INTERACTION)
    with pytest.raises(NoReply):
        await game.attempt(command, **options)


@alongside
async def test_a_command_or_a_press_that_comes_twice_is_applied_once(discord):
    game = Game(discord)
    async with launch(discord):
        await game.start()
        added = await game("supplies add", item="saline")
        report = await game("round next")
        pressed = await game.press(answer(report), "Next round")
        await game("undo")  # so that the button would work again
        discord.gateway.drop()
        await discord.interactions.repeat(added)
        await discord.interactions.repeat(pressed)
        exported = await game.export()
    assert (exported["supplies"]["saline"], exported["elapsed"]) == (1, 1)
    assert (discord.gateway.resumes, discord.refusals) == (1, [])


@alongside
async def test_one_that_is_void_on_arrival_changes_nothing(discord):
    game, discord.interactions.never_late = Game(discord), False
    async with launch(discord):
        await game.start()
        discord.interactions.late_by = discord.interactions.deadline + 1
        with pytest.raises(NoReply):
            await game.attempt("round next")
        await until(lambda: discord.refusals)
        discord.interactions.late_by = 0
        assert (await game.export())["elapsed"] == 0
    assert game.channel.messages == []


@alongside
async def test_one_that_is_late_but_alive_is_acknowledged_and_then_done(discord):
    game, discord.interactions.never_late = Game(discord), False
    async with launch(discord):
        await game.start()
        discord.interactions.late_by = 30
        reply = await game("round next")
    assert reply.deferred
    assert rounds_in(message.text for message in reply.followups if not message.ephemeral) == [2]


@pytest.mark.parametrize("wrong_by", [30, -30], ids=["fast", "slow"])
@alongside
async def test_a_machine_whose_clock_is_wrong_learns_what_is_late(discord, wrong_by):
    game, discord.interactions.never_late = Game(discord), False
    async with launch(discord):
        discord.interactions.late_by = wrong_by
        await game.start()
        async with asyncio.timeout(PATIENCE):
            while (await game("supplies show")).deferred:
                pass
        discord.interactions.late_by += 20
        assert (await game("round next")).deferred


@alongside
async def test_a_reply_lost_after_the_commit_is_posted_instead(discord):
    game = Game(discord)
    async with launch(discord):
        await game.start()
        await loses_reply(game, "round next")
        (post,) = await until(lambda: game.channel.messages)
        assert game.reported == [2]
        assert f"<@{REFEREE.id}>: Discord lost the reply, but this was done" in post.text
        assert "Round 3" in answer(await game.press(post, "Next round")).text


@alongside
async def test_a_lost_secret_is_not_posted_and_the_referee_is_told_later(discord):
    game = Game(discord)
    async with launch(discord):
        await game.start()
        await loses_reply(game, "npc add", name="Sniper", visibility="hidden")
        assert "it was carried out" in await game.notice()
    assert game.channel.messages == []


@alongside
async def test_nothing_is_posted_for_a_look_a_refusal_or_a_reply_that_did_arrive(discord):
    game = Game(discord)
    async with launch(discord):
        await game.start()
        await loses_reply(game, "triage")
        await loses_reply(game, "round pause")
        discord.interactions.callback_faults.append(faults.LOST_RESPONSE)
        await game("round next")
        await until(lambda: any(each.fault is faults.ALREADY_ACKNOWLEDGED for each in discord.refusals))
        await asyncio.sleep(0.2)
        await game.owe_post()
        assert await until(lambda: game.reported) == [3]
    assert len(game.channel.messages) == 1


@alongside
async def test_a_slow_reply_is_deferred_privately_and_its_public_part_follows(discord, tmp_path):
    game = Game(discord)
    async with launch(discord, WAITS_FOR_LOCKS, env={"DATA_DIR": tmp_path}):
        await game.start()
        for number, fault in enumerate([None, faults.RESET], 2):  # the bot never hears that the second arrived
            discord.interactions.callback_faults.append(fault)
            with locked(game.path(tmp_path)):
                reply = await discord.slash(game.channel, REFEREE, "round next")
            assert (reply.deferred, reply.ephemeral) == (True, True)
            (report,) = await until(lambda reply=reply: reply.followups)
            assert not report.ephemeral
            assert f"**Round {number}**" in report.text
            await until(lambda reply=reply: reply.message.deleted)
    assert game.channel.messages == []


@alongside
async def test_a_slow_press_still_edits_the_message_that_it_is_on(discord, tmp_path):
    game = Game(discord)
    async with launch(discord, WAITS_FOR_LOCKS, env={"DATA_DIR": tmp_path}):
        await game.start()
        await game("game settings", reports="changes")
        await game("board")
        (board,) = game.channel.messages
        question = answer(await game("game end"))
        for message, label, edited in ((board, "Next round", "Round 2"), (question, "Yes, end the game", "is ended")):
            with locked(game.path(tmp_path)):
                reply = await discord.click(message, REFEREE, label)
            assert reply.type == DEFERRED_UPDATE
            await until(lambda reply=reply: reply.edits)
            assert edited in reply.edits[0].text
            assert not any("📌" in each.text for each in reply.followups)
    assert question.controls == []


@alongside
async def test_a_large_file_is_sent_after_a_deferral(discord):
    game = Game(discord)
    async with launch(discord):
        await game.start()
        for squad in range(9):
            await game("npc add", name=f"Squad {squad} man", count=20)
        reply = await game("game export")
    assert len(answer(reply).files[0].data) > SLOW_UPLOAD
    assert reply.deferred
    assert answer(reply).ephemeral
