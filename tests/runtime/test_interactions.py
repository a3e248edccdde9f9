"""Interactions that come late or twice, and replies that Discord does not take."""

import asyncio

import pytest

from tests.runtime.alongside import alongside
from tests.runtime.games import REFEREE, Game, rounds_in, until
from tests.support.standin import NoReply, faults, launch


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
        pressed = await discord.click(report.message, REFEREE, "Next round")
        await game("undo")  # so that the button would work again
        discord.gateway.drop()
        await discord.interactions.repeat(added)
        await discord.interactions.repeat(pressed)
        exported = await game.export()
    assert (exported["supplies"]["saline"], exported["elapsed"]) == (1, 1)
    assert (discord.gateway.resumes, discord.refusals) == (1, [])


@alongside
async def test_one_that_is_void_on_arrival_changes_nothing(discord):
    game = Game(discord)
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
    game = Game(discord)
    async with launch(discord):
        await game.start()
        discord.interactions.late_by = 2
        reply = await game("round next")
    assert reply.deferred
    assert rounds_in(message.text for message in reply.followups if not message.ephemeral) == [2]


@pytest.mark.parametrize("wrong_by", [60, -60], ids=["fast", "slow"])
@alongside
async def test_a_machine_whose_clock_is_wrong_learns_what_is_late(discord, wrong_by):
    game = Game(discord)
    async with launch(discord):
        discord.interactions.late_by = wrong_by
        await game.start()
        assert not all([(await game("round next")).deferred for _ in range(3)])
        discord.interactions.late_by += 5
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
        assert "Round 3" in (await discord.click(post, REFEREE, "Next round")).text


@alongside
async def test_a_lost_secret_is_not_posted_and_the_referee_is_told_later(discord):
    game = Game(discord)
    async with launch(discord) as bot:
        await game.start()
        await loses_reply(game, "npc add", name="Sniper", visibility="hidden")
        await until(lambda: "a reply was refused" in bot.output)
        reply = await game("supplies add", item="saline")
        (notice,) = await until(lambda: reply.followups)
    assert notice.ephemeral
    assert "it was carried out" in notice.text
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
        await until(lambda: discord.refusals[-1].fault is faults.ALREADY_ACKNOWLEDGED)
        await asyncio.sleep(0.2)
        await game.owe_post()
        assert await until(lambda: game.reported) == [3]
    assert len(game.channel.messages) == 1
