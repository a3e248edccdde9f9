"""What the floor bot never uses, against a discord.py client in this process."""

import asyncio
import io
import time

import discord as dpy
import pytest
import yarl

from tests.support.standin import ADMINISTRATOR, PATIENCE, TOKEN, File, NoReply, StandIn, User, faults, until

REFEREE = User("referee", permissions=ADMINISTRATOR)


class Sheet(dpy.app_commands.Group):
    @dpy.app_commands.command()
    async def load(self, interaction, file: dpy.Attachment, user: dpy.Member, count: dpy.app_commands.Range[int, 1, 9]):
        facts = f"{user.name} {count} {interaction.channel.type} {interaction.permissions.administrator}"
        echo = dpy.File(io.BytesIO(await file.read()), file.filename)
        await interaction.response.send_message(facts, embed=dpy.Embed(title="Loaded"), file=echo, ephemeral=True)

    @dpy.app_commands.command()
    async def show(self, interaction, name: str):
        await interaction.response.defer()
        await interaction.edit_original_response(content=name, view=Undo())
        await interaction.followup.send("Only for you", ephemeral=True)

    @show.autocomplete("name")
    async def names(self, interaction, typed):
        return [dpy.app_commands.Choice(name=typed + "ez", value="1")]

    @dpy.app_commands.command()
    async def ignore(self, interaction):
        pass


class Undo(dpy.ui.View):
    @dpy.ui.button(label="Undo")
    async def undo(self, interaction, button):
        await interaction.response.edit_message(content="Undone", view=None)


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        stand_in.interactions.deadline = PATIENCE
        stand_in.add_guild()
        yield stand_in


@pytest.fixture
def channel(discord):
    return discord.guilds[0].channel


@pytest.fixture
async def client(discord, monkeypatch):
    monkeypatch.setattr(dpy.http.Route, "BASE", discord.api_url)
    monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway.url))
    async with dpy.AutoShardedClient(intents=dpy.Intents(guilds=True), guild_ready_timeout=0.02) as client:
        tree = dpy.app_commands.CommandTree(client)
        tree.add_command(Sheet())
        await client.login(TOKEN)
        await tree.sync()
        running = asyncio.create_task(client.connect())
        await until(lambda: client.is_ready() and client.get_channel(discord.guilds[0].channel.id))
        yield client
    await running


@pytest.fixture
def send(client, channel):
    return client.get_partial_messageable(channel.id).send


async def test_options_and_files_make_the_round_trip(discord, client, channel):
    options = {"file": File("team.csv", b"a,b\r\n\r\n--\r\n"), "user": User("doc"), "count": 3}
    reply = await discord.slash(discord.add_thread(channel), REFEREE, "sheet load", **options)
    assert (reply.text, reply.ephemeral) == ("doc 3 public_thread True\nLoaded", True)
    assert [(file.name, file.data) for file in reply.files] == [("team.csv", options["file"].data)]
    with pytest.raises(ValueError, match="would not send 10"):
        await discord.slash(channel, REFEREE, "sheet load", **options | {"count": 10})


async def test_a_deferred_reply_is_edited_followed_up_and_clicked(discord, client, channel):
    reply = await discord.slash(channel, REFEREE, "sheet show", name="Lopez")
    await until(lambda: reply.followups)
    assert (reply.deferred, reply.text, reply.edits[0].text, reply.followups[0].ephemeral) == (True, "", "Lopez", True)
    assert (await discord.click(reply.message, REFEREE, "Undo")).text == "Undone"
    assert (reply.message.text, reply.message.controls) == ("Undone", [])


async def test_autocomplete(discord, client, channel):
    reply = await discord.autocomplete(channel, REFEREE, "sheet show", "name", name="Lop")
    assert reply.choices == [{"name": "Lopez", "value": "1"}]


async def test_silence_ends_at_the_deadline(discord, client, channel):
    discord.interactions.deadline = 0.05
    with pytest.raises(NoReply, match="no reply"):
        await discord.slash(channel, REFEREE, "sheet ignore")


async def test_a_nonce_makes_a_retry_safe(discord, channel, send):
    channel.fail(faults.LOST_RESPONSE, times=1)
    with pytest.raises(dpy.DiscordServerError):
        await send("Round 1", nonce="a")
    message = await send("Round 1", nonce="a")
    await message.edit(content="Round one")
    assert [(posted.id, posted.text) for posted in channel.messages] == [(message.id, "Round one")]
    assert discord.posts.repeats == 1


@pytest.mark.parametrize(
    "message",
    [{"content": "x" * 2001}, {"embeds": [dpy.Embed(description="x" * 3001)] * 2}, {"content": "x", "nonce": "n" * 26}],
)
async def test_an_oversized_message_is_refused(send, message):
    with pytest.raises(dpy.HTTPException, match="50035"):
        await send(**message)


@pytest.mark.parametrize("fault", [faults.UNAVAILABLE, faults.UNKNOWN_CHANNEL, faults.MISSING_PERMISSIONS])
async def test_a_fault_lasts_until_recovery(channel, send, fault):
    channel.fail(fault)
    for _ in range(2):
        with pytest.raises(dpy.HTTPException) as caught:
            await send("Round 1")
        assert (caught.value.status, caught.value.code) == (fault.status, fault.code)
    channel.recover()
    await send("Round 1")
    assert (channel.requests, len(channel.messages)) == (3, 1)


@pytest.mark.parametrize("is_global", [False, True])
async def test_the_library_waits_out_a_429(channel, send, is_global):
    channel.fail(faults.rate_limited(0.1, is_global=is_global), times=1)
    started = time.perf_counter()
    await send("Round 1")
    assert channel.messages[0].arrived_at - started >= 0.1


async def test_the_library_paces_itself_by_the_headers(discord, channel, send):
    discord.rate_limits.per_channel = (2, 0.2)
    for number in range(3):
        await send(number)
    assert channel.messages[2].arrived_at - channel.messages[0].arrived_at > 0.15
    assert discord.refusals == []


async def test_a_hung_post_goes_through_on_recovery(channel, send):
    channel.fail(faults.HANG)
    sending = asyncio.create_task(send("Round 1"))
    await until(lambda: channel.requests)
    assert not channel.messages
    channel.recover()
    await sending
    assert channel.messages


async def test_a_post_reopens_a_thread_unless_it_is_locked_or_gone(discord, client, channel):
    thread = discord.add_thread(channel)
    send = client.get_partial_messageable(thread.id).send
    await discord.archive(thread)
    await send("Round 1")
    await until(lambda: client.get_channel(thread.id))
    await discord.archive(thread, locked=True)
    with pytest.raises(dpy.Forbidden, match="160005"):
        await send("Round 2")
    await discord.delete(channel)
    with pytest.raises(dpy.NotFound, match="10003"):
        await send("Round 2")


async def test_outage_removal_and_rejoining_are_distinct_events(discord, client, channel):
    steps = {
        "guild_unavailable": discord.start_outage,
        "guild_available": discord.end_outage,
        "guild_remove": discord.remove,
        "guild_join": discord.join,
    }
    for event, step in steps.items():
        seen = client.wait_for(event, timeout=PATIENCE)
        await step(channel.guild)
        assert (await seen).id == channel.guild.id
