from types import SimpleNamespace

import discord
import pytest

from tests.support.playing import buttons, menu, source, text


class Board:
    def __init__(self, table):
        self.table = table
        self.channel = table.channel

    async def open(self):
        self.reply = await self.table.ref("board")
        self.id = next(m.id for m in reversed(self.channel.history()) if m.content.startswith("📌"))
        return self

    @property
    def message(self):
        return next((message for message in self.channel.history() if message.id == self.id), None)

    async def read(self):
        await self.table.wait(5)
        return text(self.message)


async def private_channel(table):
    home = table.channel
    table.channel = table.guild.create_text_channel("screen")
    await table.ref("game link", game_channel=home, private=True)
    return home


async def test_it_holds_the_party_most_urgent_first_then_the_foes(morrow):
    board = await Board(morrow).open()
    await morrow.ref("npc add", name="Raider", count=3)
    await morrow.ref("character add", name="Vera", con=12, siz=12)
    await morrow.ref("damage", character="Doc", amount="1", location="chest")
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("damage", character="Raider 1", amount="3", location="left_arm")
    await morrow.ref("referee kill", character="Raider 2")
    await morrow.bob("medicine")
    assert (await board.read()).splitlines() == [
        "📌 Round 1 · 0:00 · Kodiak dies in 12 rounds",
        "🩸 Kodiak: dies in 12 rounds (2:24) · unconscious, head disabled · lost 6 of 100",
        "🩹 Doc: lost 1 of 60",
        "⏳ Medicine (chest) by Doc, ends in 75 rounds (15:00)",
        "✅ Unhurt: Vera",
        "__Foes__ · 1 unhurt",
        "🩸 Raider 1: left arm disabled, bleeding",
        "☠️ Dead: Raider 2",
    ]
    labels = [button.label for button in buttons(board.message)]
    assert "Kodiak" in labels[0]
    assert labels[-3:] == ["Hit", "Triage", "Next round"]
    assert board.message.pinned


async def test_foes_who_are_down_share_one_line(morrow):
    board = await Board(morrow).open()
    await morrow.ref("npc add", name="Raider", count=3)
    await morrow.ref("damage", character="Raider 1-2", amount="4", location="head")
    assert (await board.read()).splitlines()[-2:] == ["__Foes__ · 1 unhurt", "💤 Down: Raider 1, Raider 2"]


async def test_it_says_that_an_undo_paused_the_clock(morrow):
    board = await Board(morrow).open()
    await morrow.ref("round auto", every="1h")
    await morrow.ref("damage", character="Kodiak", amount="1")
    await morrow.ref("undo")
    assert "The clock is paused" in await board.read()


async def test_it_follows_undo_and_a_restart_with_an_edit_pending(morrow):
    board = await Board(morrow).open()
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.restart()
    assert "dies in 12" in await board.read()
    await morrow.ref("undo")
    assert "Unhurt: Kodiak, Doc" in await board.read()


async def test_it_shows_the_table_no_secret_and_the_referee_every_number(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden", side="party")
    await morrow.ref("npc add", name="Bear", con=18, siz=18, mass=1171.0)
    public = await Board(morrow).open()
    before = await public.read()
    edited = public.message.edited_at
    await morrow.ref("damage", character="Sniper", amount="4", location="head")
    assert await public.read() == before
    assert public.message.edited_at == edited  # not even touched
    await private_channel(morrow)
    private = await Board(morrow).open()
    await morrow.ref("damage", character="Bear", amount="6", location="head")
    assert "Down: Bear" in await public.read()
    assert "937" not in await public.read()
    assert "Sniper: dies in" in await private.read()
    assert "lost 6 of 937" in await private.read()


@pytest.mark.parametrize("how", ["unlink", "link"])
async def test_a_referees_board_goes_when_its_channel_stops_being_private(morrow, how):
    home = await private_channel(morrow)
    board = await Board(morrow).open()
    await morrow.ref(f"game {how}", **({"game_channel": home} if how == "link" else {}))
    await morrow.wait(5)
    assert board.message is None


async def test_a_new_one_retires_the_old_and_closing_removes_it(morrow):
    old = await Board(morrow).open()
    new = await Board(morrow).open()
    await morrow.wait(5)
    assert old.message is None
    assert new.message
    await morrow.ann.refused("board")
    await morrow.ann.refused("board", close=True)
    await morrow.ref("board", close=True)
    await morrow.wait(5)
    assert new.message is None
    assert "no board" in await morrow.ref.refused("board", close=True)
    assert len((await morrow.ref("round next")).messages) == 1  # no notice of a deleted board


async def test_it_ends_with_its_game_and_outlives_an_import(morrow):
    saved = await morrow.export_bytes()
    await morrow.ref("round next")
    board = await Board(morrow).open()
    await morrow.ref("game import", file=("game.json", saved))
    await morrow.ref.press("Yes")
    assert "Round 1" in await board.read()
    assert "Round 2" in await morrow.ref.press("Next round", board.message)
    await morrow.ref("game end")
    await morrow.ref.press("Yes")
    await morrow.wait(5)
    assert board.message is None


async def test_without_the_permission_it_works_unpinned_and_says_so_once(morrow):
    await morrow.deny(pin_messages=False)
    board = await Board(morrow).open()
    assert "not pinned: the bot lacks Pin Messages" in board.reply
    assert "pin" not in (await morrow.ref("round next")).text.lower()
    assert "Round 2" in await board.read()
    assert not board.message.pinned


async def test_it_is_refused_where_the_bot_cannot_post(morrow):
    await morrow.deny(send_messages=False)
    assert "Send Messages" in await morrow.ref.refused("board")


async def test_the_invite_link_asks_for_what_pinning_needs(morrow):
    asked = discord.Permissions(int(morrow.env.bot.invite_url.split("permissions=")[1].split("&")[0]))
    assert asked.pin_messages
    assert asked.read_message_history


async def test_a_round_without_news_is_answered_by_the_boards_own_edit(morrow):
    await morrow.ref("game settings", reports="changes")
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    board = await Board(morrow).open()
    seen = len(morrow.ref.sees())
    for number in (2, 3, 4):
        await morrow.ref.press("Next round", board.message)
        assert f"Round {number}" in text(board.message)
    assert len(morrow.ref.sees()) == seen
    for _ in range(3):
        await morrow.ref("undo")
    assert "Round 1" in await board.read()  # which is what the last edit through the channel showed too


async def test_it_fits_with_a_crowd_of_the_longest_names(morrow):
    for side, sign in (("party", "*"), ("foes", "🩸")):
        name = sign * 36
        await morrow.ref("npc add", name=name, count=99, side=side, visibility="open")
        await morrow.ref("damage", character=f"{name} 1-20", amount="3", location="left_arm")
        await morrow.ref("damage", character=f"{name} 21-40", amount="30", location="head")
        await morrow.ref("damage", character=f"{name} 99", amount="4", location="head")
    board = await Board(morrow).open()
    shown = await board.read()
    assert len(source(board.message).encode("utf-16-le")) // 2 < 4000
    assert shown.splitlines()[1].startswith(f"🩸 {'*' * 36} 99: dies in")
    assert shown.count("more hurt, less urgent") == 2
    assert shown.count("☠️ Dead") == 2


async def test_reports_go_ahead_of_edits_when_requests_are_short(morrow, monkeypatch):
    second = [0.0]
    monkeypatch.setattr("bot.runtime.traffic.time", SimpleNamespace(monotonic=lambda: second[0]))
    board = await Board(morrow).open()
    await morrow.ref("round auto", every="10s")
    await morrow.wait(9)
    for _ in range(45):  # other games' reports, within a second that lasts
        morrow.env.bot.traffic.count()
    assert [text(post)[:7] for post in await morrow.wait(5)] == ["Round 2"]
    assert "Round 1" in text(board.message)
    second[0] += 1
    assert "Round 2" in await board.read()


async def test_edits_wait_while_several_servers_rounds_are_behind_and_not_for_one_servers(morrow):
    traffic = morrow.env.bot.traffic
    board = await Board(morrow).open()
    with traffic.timed_round(1), traffic.timed_round(1), traffic.timed_round(1):
        await morrow.ref("round next")
        assert "Round 2" in await board.read()
        with traffic.timed_round(2), traffic.timed_round(3):
            await morrow.ref("round next")
            assert "Round 2" in await board.read()
    assert "Round 3" in await board.read()


async def test_the_board_says_that_the_clock_is_paused_until_time_moves(morrow):
    board = await Board(morrow).open()
    await morrow.ref("round auto", every="10s")
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.wait(200)
    await morrow.bob.press("Med Kit")
    assert "The clock is paused" in await board.read()
    await morrow.ref("round next")
    assert "paused" not in await board.read()


async def test_the_boards_menu_opens_a_casualtys_card_privately(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("npc add", name="Bear")
    await morrow.ref("damage", character="Sniper, Bear, Doc", amount="2", location="chest")
    await morrow.ref("board")
    [board] = filter(menu, morrow.channel.history())
    assert [option.label for option in menu(board).options] == ["Doc", "Bear"]
    card = await morrow.ann.pick("Doc")
    assert card.private
    assert "chest 2 impaling" in card
    assert "impaling" not in await morrow.ann.pick("Bear")
