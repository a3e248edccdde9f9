"""The real-time clock."""

from tests.support.playing import text


def headings(posts):
    return [post.content.split("**")[1] for post in posts]


async def elapsed(table):
    return (await table.export())["elapsed"]


async def test_it_posts_each_round_and_says_when_the_next_falls(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("referee blood", character="Kodiak", lost=36)
    await morrow.ref("round auto", every="10s")
    start = int(morrow.env.now().timestamp())
    assert not await morrow.wait(9.9)
    posts = await morrow.wait(20.2)
    assert headings(posts) == ["Round 2", "Round 3", "Round 4"]
    assert f"<t:{start + 40}:R>" in text(posts[-1])
    assert [user.id for user in posts[-1].mentions] == [morrow.ann.id]
    await morrow.ref("round pause")
    assert not await morrow.wait(60)


async def test_a_week_long_round_falls_on_time(morrow):
    await morrow.ref("round auto", every="7d")
    assert [post.content[0] for post in await morrow.wait(7 * 86_400 - 1)] == ["⏰"]  # the reminder alone
    assert headings(await morrow.wait(2)) == ["Round 2"]


async def test_a_manual_round_gives_the_next_its_full_time(morrow):
    await morrow.ref("round auto", every="10s")
    await morrow.wait(9)
    await morrow.ref("round next")
    assert not await morrow.wait(9)
    assert headings(await morrow.wait(2)) == ["Round 3"]


async def test_it_stops_short_of_killing_a_players_character_and_pings_the_referee(morrow):
    await morrow.ref("damage", character="Kodiak", amount="13", location="chest")
    await morrow.ref("round auto", every="10s")
    (post,) = await morrow.wait(60)
    assert "The next round would kill: Kodiak" in text(post)
    assert [user.id for user in post.mentions] == [morrow.ref.id]
    assert await elapsed(morrow) == 0
    assert "Kodiak dies" in await morrow.ref.press("Next round")


async def test_it_lets_an_npc_die(morrow):
    await morrow.ref("npc add", name="Raider")
    await morrow.ref("damage", character="Raider", amount="13", location="chest")
    await morrow.ref("round auto", every="10s")
    assert "Raider dies" in text((await morrow.wait(21))[0])
    assert await elapsed(morrow) == 2


async def test_it_pauses_after_30_rounds_with_nobody_there(morrow):
    await morrow.ref("round auto", every="10s")
    await morrow.wait(55)
    await morrow.ann("status")
    await morrow.wait(100)
    await morrow.restart()
    posts = await morrow.wait(600)
    assert await elapsed(morrow) == 35
    assert "nobody has used a command or button for 30 rounds" in text(posts[-1])
    assert [user.id for user in posts[-1].mentions] == [morrow.ref.id]


async def test_rounds_missed_while_the_bot_was_down_are_not_replayed(morrow):
    await morrow.ref("round auto", every="10s")
    await morrow.restart(down_for=3600)
    assert not await morrow.wait(4.9)
    assert headings(await morrow.wait(6)) == ["Round 2"]


async def test_a_long_round_that_fell_due_while_down_is_not_put_off_for_long(morrow):
    await morrow.ref("round auto", every="1d")
    await morrow.restart(down_for=86_401)
    assert headings(await morrow.wait(301)) == ["Round 2"]


async def test_failed_posts_are_retried_in_order_while_it_runs_on(morrow):
    await morrow.ref("round auto", every="10s")
    morrow.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    assert not await morrow.wait(35)
    assert await elapsed(morrow) == 3
    await morrow.ref("round pause")
    morrow.env.backend.faults.clear()
    assert headings(await morrow.wait(61)) == ["Round 2", "Round 3", "Round 4"]


async def test_an_unsent_post_survives_a_restart(morrow):
    await morrow.ref("round auto", every="1m")
    morrow.env.inject_error("POST", "/channels/*/messages", status=503)
    assert not await morrow.wait(60.5)
    await morrow.restart()
    assert headings(morrow.channel.history()[-1:]) == ["Round 2"]


async def test_undo_pauses_it_and_drops_the_unsent_report(morrow):
    await morrow.ref("round auto", every="10s")
    morrow.env.inject_error("POST", "/channels/*/messages", status=503)
    await morrow.wait(10.5)
    assert "clock is paused" in await morrow.ref("undo")
    assert not await morrow.wait(60)
    assert await elapsed(morrow) == 0


async def test_a_lost_permission_pauses_it_and_the_referee_hears_why(morrow):
    await morrow.ref("round auto", every="10s")
    await morrow.deny(send_messages=False)
    assert not await morrow.wait(60)
    assert "lacks a permission" not in await morrow.ann("damage", character="Kodiak", amount="1")
    assert "lacks a permission" in await morrow.ref("triage")
    assert "lacks a permission" not in await morrow.ref("round next")
    assert await elapsed(morrow) == 2
    assert "Send Messages" in await morrow.ref.refused("round auto", every="10s")


async def test_an_error_in_one_game_stops_neither_the_others_nor_the_task(morrow):
    def loaded(sides):
        raise RuntimeError("the dice fell off the table")

    healthy = morrow.channel
    await morrow.ref("round auto", every="10s")
    morrow.channel = morrow.guild.create_text_channel("other")
    await morrow.start("twilight")
    await morrow.ref("damage", character="Kodiak", amount="10", location="head")  # waking will take a roll
    await morrow.ref("round auto", every="10s")
    morrow.env.bot.service.dice = loaded
    await morrow.wait(45)
    assert morrow.faults
    morrow.faults.clear()
    assert await elapsed(morrow) == 1
    morrow.env.bot.service.dice = morrow.dice
    assert headings(await morrow.wait(7)) == ["Round 3"]
    morrow.channel = healthy
    assert await elapsed(morrow) == 5
