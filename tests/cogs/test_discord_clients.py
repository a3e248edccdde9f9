"""What Discord's clients and its terms ask of a bot."""

import re

import pytest

from bot.game.messages import Button, Line, Menu, Message
from bot.views.mentions import tappable
from bot.views.payload import payload
from tests.support.playing import source, text

DAY = 86_400


def mentioned(reply):
    return dict(re.findall(r"</([a-z ]+):(\d+)>", source(reply.message)))


async def test_commands_named_in_help_and_refusals_are_tappable_also_after_a_restart(table):
    ids = {command.name: str(command.id) for command in await table.env.bot.tree.fetch_commands()}
    for _ in range(2):
        assert mentioned(await table.ann.attempt("triage")) == {"game start": ids["game"], "game link": ids["game"]}
        assert mentioned(await table.ann("help"))["character add"] == ids["character"]
        await table.restart()


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
async def test_the_referees_help_still_fits_one_page_with_its_mentions(table, rules):
    await table.start(rules)
    shown = await table.ref("help")
    assert "ivdrip" in mentioned(shown)
    assert not re.search(r"-# \d+ more", shown.text)


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("Use /undo first, or `/game end`.", "Use </undo:1> first, or </game end:2>."),
        ("/game end frees it", "</game end:2> frees it"),
        *[(same, same) for same in ("“a /undo” is no name", "`/game end now:True`", r"/game end on\_duty:True")],
        *[(same, same) for same in ("hit/undo", "/undone", "`/game` or /game")],
    ],
)
def test_only_a_whole_commands_bare_name_becomes_a_mention(written, sent):
    assert tappable(Message([Line(written)]), {"undo": 1, "game end": 2}).lines == [Line(sent)]


async def test_each_opening_of_a_form_has_its_own_id(morrow):
    opened = [await morrow.ref.member.slash(morrow.channel, "npc paste") for _ in range(2)]
    assert len({each.modal["custom_id"] for each in opened}) == 2


async def test_a_refused_choice_is_cleared_from_its_menu_and_can_be_made_again(morrow):
    await morrow.ref("weapon add", name="Rifle", damage="3", skill=50)
    await morrow.ref("weapon give", name="Rifle", character="Doc")
    await morrow.ref("npc add", name="Bandit")
    turn = (await morrow.ref("fight start")).message
    assert (await morrow.ann.pick("Bandit", turn)).refused
    cleared = next(each for each in morrow.channel.history() if each.id == turn.id)
    assert cleared.edited_at
    assert source(cleared) == source(turn)
    await morrow.ref("weapon give", name="Rifle", character="Kodiak")
    assert "Rifle" in (await morrow.ann.pick("Bandit", cleared)).public


async def test_a_row_of_more_than_five_buttons_runs_on_into_another():
    row = [Button("Go", str(number), row=number) for number in (0, 2)] + [Button("Go", c, row=1) for c in "abcdef"]
    view = payload(Message([Line("Turn")], row, menu=Menu("Pick", "menu", {"a": "A"})))["view"]
    ids = [[each["custom_id"] for each in line["components"]] for line in view.to_components()]
    assert ids == [["menu"], ["0"], list("abcde"), ["f"], ["2"]]


async def test_a_draft_with_too_many_elements_for_a_page_attaches_the_rest(morrow):
    blocks = "\n\n".join(f"{'🐀' * 8} {number}\nCON 9 SIZ 9" for number in range(40))
    draft = await morrow.ref("game roster", file=("rats.txt", blocks.encode()))
    assert "more in `draft.txt`" in draft
    assert "less urgent" not in draft


async def test_a_timed_report_is_silent_until_something_is_urgent(morrow):
    await morrow.ref("damage", character="Kodiak", amount="1", location="left_leg")
    await morrow.ref("round auto", every="10s")
    (quiet,) = await morrow.wait(11)
    assert quiet.flags.suppress_notifications
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    reports = await morrow.wait(200)
    assert "clock is paused" in text(reports[-1])
    assert not any(each.flags.suppress_notifications for each in reports if each.mentions or each is reports[-1])


@pytest.mark.parametrize("command", ["status", "triage"])
async def test_a_players_private_look_has_no_referees_buttons(morrow, command):
    assert (await morrow.ann(command, private=True)).labels == ["Triage"]
    assert (await morrow.ann.press("Triage")).labels == ["Triage"]
    for shared in (await morrow.ann(command), await morrow.ref(command, private=True)):
        assert {"Referee view", "Next round"} <= set(shared.labels)


async def test_no_page_of_a_hundred_hits_has_more_elements_than_a_client_draws(morrow):
    await morrow.ref("npc add", name="🐀🐀", count=5, con=100, siz=100, visibility="open")
    pages = [await morrow.ref("damage", character="🐀🐀 1-5", amount="1", hits=20)]
    while "More" in pages[-1].labels:
        pages.append(await morrow.ref.press("More", pages[-1].message))
    for page in pages:
        markdown = source(page.message)
        assert markdown.count("**") // 2 + markdown.count("`") // 2 + len(re.findall("[🐀-🫿]", markdown)) < 200
    assert sum(page.text.count("impaling") for page in pages) == 100


@pytest.mark.parametrize(("code", "why"), [(30003, "has its 250 pins"), (0, "did not take the pin")])
async def test_a_refused_pin_gets_its_own_reason(morrow, code, why):
    morrow.env.inject_error("PUT", "*/pins/*", status=400, code=code)
    assert why in await morrow.ref("board")


async def test_a_board_in_a_voice_channel_says_that_it_has_no_pins(table):
    table.channel = table.guild.create_voice_channel("voice")
    await table.ref("game start", rules="morrow")
    assert "voice channel has no pins" in await table.ref("board")


async def test_privacy_gives_a_contact_or_the_policy_and_speaks_of_backups(table):
    bot = table.env.bot
    shown = await table.ann("privacy show")
    assert f"write to {bot.application.owner.name}" in shown
    assert "daily backups" not in shown
    bot.application.privacy_policy_url, bot.backup_days = "https://example.invalid/privacy", 3
    for command in ("privacy show", "privacy forget"):
        shown = await table.ann(command)
        assert "<https://example.invalid/privacy>" in shown
        assert "daily backups within 3 days" in shown


async def games_on(table):
    async with table.env.bot.service.store.transaction(table.guild.id) as queries:
        return await queries.count_games()


async def delete(table, channel):
    table.env.backend.delete_channel(channel.id)
    await table.env.settle()


async def test_a_game_goes_30_days_after_its_last_channel_is_deleted(morrow):
    home, morrow.channel = morrow.channel, morrow.guild.create_text_channel("screen")
    await morrow.ref("game link", game_channel=home)
    await delete(morrow, home)
    await morrow.env.advance_time(31 * DAY)
    assert "Kodiak" in await morrow.ref("triage")
    await delete(morrow, morrow.channel)
    await morrow.restart(down_for=30 * DAY - 60)
    assert await games_on(morrow) == 1
    await morrow.env.advance_time(120)
    assert await games_on(morrow) == 0


async def test_a_channel_deleted_while_the_bot_was_stopped_counts_from_its_start(morrow):
    await morrow.env.bot.close()
    await delete(morrow, morrow.channel)
    await morrow.restart(down_for=40 * DAY)
    await morrow.env.advance_time(30 * DAY - 60)
    assert await games_on(morrow) == 1
    await morrow.env.advance_time(120)
    assert await games_on(morrow) == 0
