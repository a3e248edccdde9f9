"""Discord's limits, and our own."""

import re

import pytest

from bot import limits
from tests.support.playing import buttons, source, text


def utf16(string):
    return len(string.encode("utf-16-le")) // 2


def leaves(node):
    children = [option for option in node.get("options", []) if option["type"] in (1, 2)]
    return [leaf for child in children for leaf in leaves(child)] if children else [node]


def size(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(size(child) for child in [*node.get("options", []), *node.get("choices", [])])


def assert_described(node):
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100
    assert "…" not in node["description"], node  # which is how discord.py fills in or shortens one
    assert len(node.get("options", [])) <= 25
    for child in node.get("options", []):
        assert_described(child)


async def test_the_command_tree_is_within_discords_limits(table):
    bot = table.env.bot
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    assert 20 < len(commands) <= 100
    assert not any([bot.intents.members, bot.intents.presences, bot.intents.message_content])
    for command in commands:
        assert_described(command)
        assert size(command) <= 8000
        assert command["contexts"] == command["integration_types"] == [0]
        for leaf in leaves(command):
            required = [option.get("required", False) for option in leaf.get("options", [])]
            assert required == sorted(required, reverse=True)
            for option in leaf.get("options", []):
                choices = option.get("choices", [])
                assert len(choices) <= 25
                assert all(1 <= len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in choices)
                assert not (choices and option.get("autocomplete"))
                if option["name"] in ("character", "patient", "medic"):
                    assert option["autocomplete"]


PAST_A_LIMIT = [
    ("character add", {"name": "n" * 41, "con": 1, "siz": 1}, "40"),
    ("character add", {"name": "n", "con": 101, "siz": 1}, "100"),
    ("character add", {"name": "n", "con": 0, "siz": 1}, "1 to 100"),
    ("character add", {"name": "n", "con": 1, "siz": 1, "first_aid": 201}, "200"),
    ("character add", {"name": "n", "con": 1, "siz": 1, "mass": 10_000.5}, "10,000"),
    ("character edit", {"character": "Doc", "note": "n" * 201}, "200"),
    ("character armor", {"character": "Doc", "location": "head", "points": -1}, "100,000"),
    ("npc add", {"name": "n", "count": 199}, "200"),
    ("npc add", {"name": "n", "count": 2**53 - 1}, "200"),
    ("npc add", {"name": "n" * 39, "count": 2}, "40"),
    ("damage", {"character": "Doc", "amount": "101d6"}, "100"),
    ("damage", {"character": "Doc", "amount": "50d6+51d6"}, "100"),
    ("damage", {"character": "Doc", "amount": "1d1001"}, "1,000"),
    ("damage", {"character": "Doc", "amount": "9" * 6000}, "100"),
    ("damage", {"character": "Doc", "amount": "1", "hits": 21}, "20"),
    ("damage", {"character": "Doc", "amount": "1", "also": "Kodiak," * 800}, "20"),
    ("damage", {"character": "Doc", "amount": "1", "note": "n" * 6000}, "200"),
    ("ivdrip", {"patient": "Doc", "medic": "Doc", "fluid": "saline", "units": 21}, "20"),
    ("round next", {"count": 1001}, "1,000"),
    ("round next", {"count": 0}, "1,000"),
    ("round skip", {"duration": "52w1s"}, "52 weeks"),
    ("round skip", {"duration": "9" * 90 + "w"}, "52 weeks"),
    ("round auto", {"every": "9s"}, "10s to 7d"),
    ("round auto", {"every": "7d1s"}, "10s to 7d"),
    ("supplies add", {"item": "aid_bag", "count": 2**53 - 1}, "1,000,000"),
    ("game import", {"file": ("big.json", b" " * (limits.FILE_BYTES + 1))}, "8 MiB"),
    ("game roster", {"file": ("big.csv", b" " * (limits.FILE_BYTES + 1))}, "8 MiB"),
    ("game roster", {"file": ("many.csv", b"name,con,siz\n" + b"a,1,1\n" * 201)}, "200"),
]
AT_A_LIMIT = [
    ("character add", {"name": "n" * 40, "con": 100, "siz": 100, "surgery": 200, "mass": 10_000.0}),
    ("npc add", {"name": "Guard", "count": 197}),
    ("damage", {"character": "Guard 1", "amount": "100d1000", "hits": 20, "note": "n" * 200}),
    ("damage", {"character": "Guard 2", "amount": "1", "also": ",".join(f"Guard {n}" for n in range(3, 22))}),
    ("ivdrip", {"patient": "Guard 2", "medic": "Doc", "fluid": "saline", "units": 20}),
    ("round next", {"count": 1000}),
    ("round skip", {"duration": "52w"}),
    ("round auto", {"every": "7d"}),
]


async def test_each_limit_is_refused_with_its_number_and_not_before(morrow):
    for command, options, number in PAST_A_LIMIT:
        assert number in await morrow.ref.refused(command, **options), command
    for command, options in AT_A_LIMIT:
        await morrow.ref(command, **options)
    assert "200" in await morrow.ann.refused("character add", name="One more", con=1, siz=1)


async def test_a_server_holds_50_games(table):
    for number in range(limits.GAMES):
        table.channel = table.guild.create_text_channel(f"game-{number}")
        await table.ref("game start", rules="morrow")
    saved = await table.export_bytes()
    table.channel = table.guild.create_text_channel("one-more")
    assert "50" in await table.ref.refused("game start", rules="morrow")
    assert "50" in await table.ref.refused("game import", file=("game.json", saved))
    await table.env.bot.get_channel(table.guild.channels["game-7"].id).delete()
    await table.ref("game start", rules="morrow")


def assert_fits(message):
    assert utf16(message.content) <= 2000
    assert all(utf16(embed.description or "") <= 4096 for embed in message.embeds)
    assert sum(utf16(embed.description or "") for embed in message.embeds) <= 6000
    assert len(message.components) <= 5
    assert all(len(row.children) <= 5 for row in message.components)
    assert all(utf16(button.label) <= 80 and len(button.custom_id) <= 100 for button in buttons(message))


async def read_to_the_end(person, message):
    pages = [message]
    while any(button.label == "More" for button in buttons(pages[-1])):
        pages.append((await person.press("More", pages[-1])).message)
    for page in pages:
        assert_fits(page)
    return "\n".join(map(text, pages))


@pytest.mark.parametrize(("rules", "amount"), [("morrow", "4"), ("twilight", "22")])
async def test_with_200_casualties_every_message_fits_and_nobody_is_dropped(table, rules, amount):
    """Each character of these names and notes takes two when it is sent."""
    names = [f"{number:03}" + "_" * 7 + "𝔁" * 30 for number in range(limits.CHARACTERS)]
    visibility = ["", "", "open", "veiled"]
    roster = "name,con,siz,visibility\n" + "".join(f"{name},5,16,{visibility[n % 4]}\n" for n, name in enumerate(names))
    await table.ref("game start", rules=rules)
    await table.ref("game roster", file=("crowd.csv", roster.encode()))
    whole = await read_to_the_end(table.ann, table.channel.history()[-1])
    assert all(name in whole for name in names)
    for start in range(0, len(names), 20):
        victims = names[start : start + 20]
        options = {"character": victims[0], "also": ",".join(victims[1:]), "note": "*" * limits.NOTE}
        hit = await table.ref("damage", amount=amount, location="left_leg", **options)
    for person, message in ((table.ref, hit.message), (table.ann, table.channel.history()[-1])):
        whole = await read_to_the_end(person, message)
        assert all(name in whole for name in victims)

    await table.ref("round auto", every="10s")
    (timed,) = await table.wait(11)
    await table.ref("round pause")
    report = await table.ref("round skip", duration="1d", force=True)
    await table.ref("undo")
    for message in (timed, report.message, (await table.ann("triage")).message):
        whole = await read_to_the_end(table.ann, message)
        assert all(name in whole for name in names)
    assert len(await table.ann.suggestions("damage", "also", names[0] + ",")) == 24
    await table.ref.refused("status", character="𝔁")
    await table.ref("history")
    await table.ref("npc clear")
    for message in table.ref.sees():
        assert_fits(message)


async def test_a_card_with_many_wounds_pages(morrow):
    await morrow.ann("character edit", character="Kodiak", note="𝔁" * limits.NOTE)
    for _ in range(3):
        await morrow.ref("damage", character="Kodiak", amount="1", type="buffeting", hits=20, note="@" * limits.NOTE)
    card = await morrow.ann("status")
    assert "more lines" in source(card.message)
    whole = await read_to_the_end(morrow.ann, card.message)
    assert re.findall(r"`(\d+)` right leg", whole) == [str(number) for number in range(1, 61)]
