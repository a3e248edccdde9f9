"""Places where the bot can answer, and yet cannot post or ping."""

import os
import time

from tests.runtime.alongside import alongside
from tests.runtime.games import Game, hurry_clocks
from tests.support.standin import User, launch, until

DAY = 86_400


@alongside
async def test_a_server_with_only_the_commands_can_play_and_is_kept_while_it_does(discord, tmp_path):
    game, left, bystander, env = Game(discord), Game(discord), Game(discord), {"DATA_DIR": tmp_path}
    game.guild.joined = False
    game.guild.commands_only = True
    role = discord.add_role(game.guild, "Referees")
    markers = [each.path(tmp_path).with_suffix(".sqlite3.removed") for each in (game, left)]
    async with launch(discord, env=env):
        await left.start()
        assert "only its commands were installed" in await game.says("game start", rules="morrow")
        assert "invite link" in await game.refused("round auto", every="10s")
        await game("game referee", action="add", who=role)
        assert "Round 2" in await game.says("round next", user=User("deputy", roles=[role]))
    await discord.remove(left.guild)

    async with launch(discord, env=env):
        await until(lambda: all(marker.exists() for marker in markers))
        await bystander("help")  # which is answered only once the sweep has let go of the markers
        for marker in markers:
            os.utime(marker, (time.time() - 31 * DAY,) * 2)
        await game("round next")
    async with launch(discord, env=env):
        await until(lambda: not left.path(tmp_path).exists())
        assert "Round 4" in await game.says("round next")


@alongside
async def test_a_clock_is_refused_in_a_private_thread_until_the_bot_is_added(discord):
    game = Game(discord)
    thread = discord.add_thread(game.channel)
    thread.private = thread.shuts_out_bot = True
    async with launch(discord):
        await game.start()
        assert "mention it to add it" in await game.refused("round auto", where=thread, every="10s")
        reply = await game("npc add", where=thread, name="Guard")
        assert "Guard" in await until(lambda: "".join(each.text for each in reply.followups if not each.ephemeral))
        await discord.add_bot_to(thread)
        await game("round auto", where=thread, every="10s")
    assert discord.refusals == []


@alongside
async def test_a_referee_role_that_cannot_be_pinged_is_pointed_out(discord, tmp_path):
    game, env = Game(discord), {"DATA_DIR": tmp_path}
    quiet, loud = discord.add_role(game.guild, "Quiet"), discord.add_role(game.guild, "Loud")
    loud.mentionable = True
    async with launch(discord, env=env):
        await game("game start", rules="morrow")
        assert "cannot ping" not in await game.says("game referee", action="add", who=loud)
        assert f"cannot ping <@&{quiet.id}>" in await game.says("game referee", action="add", who=quiet)
        await game("character add", name="Ox", con=10, siz=10)
        await game("damage", character="Ox", amount="4", location="head")
        await game("round skip", duration=f"{12 * ((await game.export())['characters'][0]['status']['dies_in'] - 1)}s")
        await game("round auto", every="1h")
    hurry_clocks(tmp_path)

    async with launch(discord, env=env):
        (paused,) = await until(lambda: game.channel.messages)
        assert f"<@&{quiet.id}>" in paused.content
        assert f"cannot ping <@&{quiet.id}> when" in await game.notice()
