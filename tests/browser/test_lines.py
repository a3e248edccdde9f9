"""How a typed line is read and completed, against the bot's real commands. These need no browser."""

import re

import pytest

from bot.demo.table import MEDIC, REFEREE, laid
from bot.errors import Refusal
from tests.browser.driving import ROOT
from tests.browser.staging import loaded_dice, squad

READ = {
    "/damage character:Gunner amount:6": ("damage", {"character": "Gunner", "amount": "6"}),
    " /Damage Character: Raider 1-3\namount: 2d6 + 1 ": ("damage", {"character": "Raider 1-3", "amount": "2d6 + 1"}),
    '/status character:"Doc: the elder" private:True': ("status", {"character": "Doc: the elder", "private": True}),
    '/status character:"Doc" Jones': ("status", {"character": '"Doc" Jones'}),
    "/supplies add item:Aid Bag count:-10": ("supplies add", {"item": "Aid Bag", "count": -10}),
    "/game start rules:Twilight": ("game start", {"rules": "twilight"}),
    "/ivdrip patient:Gunner fluid:stop": ("ivdrip", {"patient": "Gunner", "fluid": "stop"}),
    "/round time at:08:30": ("round time", {"at": "08:30"}),
    "/character edit character:Medic mass:70.5": ("character edit", {"character": "Medic", "mass": 70.5}),
}
REFUSED = {
    "hello": "begin with a slash",
    "/damge": "no command “/damge”",
    "/round": "goes on with one of: next",
    "/damage Gunner 6": "/damage character:… amount:…",
    "/damage character:Gunner": "needs amount:",
    "/damage character:Gunner amout:6": "no option “amout”",
    "/damage character: amount:6": "character: has no value",
    "/damage character:Gunner amount:1 amount:2": "given twice",
    "/damage character:Gunner amount:1 type:sharp": "cannot be “sharp”",
    "/damage character:Gunner amount:1 hits:many": "a whole number",
    "/character edit character:Medic mass:nan": "nan",
    "/undo now": "no options",
    "/game import file:game.json": "needs a file",
}


async def test_a_line_is_read_as_typed_or_refused_with_the_reason():
    async with laid(loaded_dice) as table:
        assert {line: table.reader.read(line) for line in READ} == READ
        _, options = table.reader.read("/game referee action:add who:@medic’s player")
        assert options["who"] is table.people[MEDIC]
        for line, reason in REFUSED.items():
            with pytest.raises(Refusal, match=re.escape(reason)):
                await table.type(REFEREE, line)


async def test_every_command_in_the_docs_is_understood():
    async with laid(loaded_dice) as table:
        pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("data/manual/*.md")]
        lines = [line for page in pages for line in re.findall(r"`(/[a-z ]+ \w+:[^`]+)`", page.read_text("utf-8"))]
        assert len(lines) > 10
        for line in lines:
            command, stray, pairs = table.reader.split(line)
            assert not stray, line
            for name, text, _ in pairs:
                if text and not text.startswith("@"):  # the docs' people are not at this table
                    table.reader.value(command.options[name], text)


async def test_completion_offers_commands_then_options_then_values():
    async with laid(loaded_dice) as table:
        await squad(table, "morrow")
        await table.type(REFEREE, "/npc add name:Sniper visibility:hidden")

        async def offered(line, seat=REFEREE):
            return [each.line for each in (await table.complete(seat, line)).suggestions]

        assert await offered("/round f") == await offered("/fini") == ["/round finish "]
        assert await offered("/status ") == ["/status character:", "/status private:"]
        assert await offered("/status character:Raider 2") == ["/status character:Raider 2 "]
        assert await offered("/status character:Raider 2 ") == ["/status character:Raider 2 private:"]
        assert await offered("/damage location:right l") == ["/damage location:right_leg "]
        assert await offered("/status private:t") == ["/status private:true "]
        assert await offered("/status character:Sn") == ["/status character:Sniper "]
        assert await offered("/status character:Sn", MEDIC) == []
