"""What players can learn of veiled and hidden NPCs: nothing."""

import hashlib
import random
import re

import pytest

from bot.game.saves import document
from bot.rules import status
from bot.rules.sets.catalog import rules_for
from tests.cogs import scripts
from tests.support.playing import Table, buttons, source


class Witness:
    """Everything that reaches Ann and Bob, with each id replaced by its order of first appearance."""

    def __init__(self, table):
        self.table = table
        self.ids = {}
        self.seen = set()

    def _anonymous(self, text):
        return re.sub(
            r"\b(\d{17,}|[0-9a-f]{8}|[0-9a-f]{12})\b", lambda m: f"<{self.ids.setdefault(m[0], len(self.ids))}>", text
        )

    async def news(self):
        found = []
        for message in [*self.table.ann.sees(), *self.table.bob.sees()]:
            if message.id not in self.seen:
                self.seen.add(message.id)
                pictures = [(f.description, hashlib.sha256(await f.read()).hexdigest()) for f in message.attachments]
                pressable = [(button.label, self._anonymous(button.custom_id)) for button in buttons(message)]
                colours = [embed.colour for embed in message.embeds]
                found.append((self._anonymous(source(message)), pressable, pictures, colours, message.flags.ephemeral))
        return found

    async def pry(self, rng, secret):
        """A player tries one of the ways to learn something."""
        bob = self.table.bob
        guess = rng.choice([secret, secret[:2], secret[:-1] + "x"])
        await rng.choice(
            [
                lambda: bob.attempt("triage"),
                lambda: bob.attempt("history"),
                lambda: bob.attempt("status", character="Kodiak"),
                lambda: bob.attempt("status", character=guess),
                lambda: bob.attempt("history", character=guess),
                lambda: bob.attempt("damage", character=guess, amount="1"),
                lambda: bob.attempt("character claim", character=guess),
                lambda: bob.attempt("ivdrip", patient="Kodiak", fluid="direct", donor=guess),
                lambda: bob.attempt("firstaid", patient="Kodiak", medic=guess),
            ]
        )()
        suggestions = [
            await bob.suggestions("status", "character"),
            await bob.suggestions("damage", "also", "Doc, "),
            await bob.suggestions("ivdrip", "donor"),
            await bob.suggestions("medkit", "wound", "", patient=secret),
        ]
        return await self.news(), suggestions


async def two_games(table, rules):
    return [Witness(await each.start(rules)) for each in (table, Table(table.env, table.folder, table.dice))]


async def assert_alike(witnesses, rng, secret):
    seed = rng.random()
    first, second = [await witness.pry(random.Random(seed), secret) for witness in witnesses]
    for one, other in zip(first[0], second[0], strict=True):
        assert one == other
    assert first[1] == second[1]


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
@pytest.mark.parametrize("seed", range(3))
async def test_games_that_differ_only_in_a_hidden_npc_look_the_same(table, rules, seed):
    rng = random.Random(seed)
    witnesses = await two_games(table, rules)
    await table.ref("npc add", name="Sniper", visibility="hidden", first_aid=90, surgery=90)
    for witness in witnesses:
        await witness.table.ref("npc add", name="Snake", count=2)
    for _ in range(16):
        table.dice.usual = rng.randint(1, 20)
        secret = rng.choice(
            [
                scripts.hit(rng, rules, "Sniper"),
                scripts.hit(rng, rules, "Sniper"),
                scripts.ruling(rng, "Sniper"),
                ("ref", "status", {"character": "Sniper"}),
                ("ref", "character edit", {"character": "Sniper", "donor": True, "note": str(rng.random())}),
            ]
        )
        before = await table.stored()
        await scripts.play(table, secret)
        if rng.random() < 0.2 and (await table.stored()).revision != before.revision:
            await table.ref("undo")
        step = scripts.action(rng, rules, ["Kodiak", "Doc", "Snake 1"])
        for witness in witnesses:
            await scripts.play(witness.table, step)
            await witness.table.ref("triage")
        await assert_alike(witnesses, rng, "Sniper")
    for witness in witnesses:
        await witness.table.ref("round auto", every="10s")
    await table.wait(21)
    for witness in witnesses:
        await witness.table.ann("character add", name="Sniper", con=5, siz=5)
    await assert_alike(witnesses, rng, "Sniper")


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
@pytest.mark.parametrize("going", [("character remove", {"character": "Mole"}), ("npc clear", {})])
async def test_games_that_differ_only_in_an_npc_who_was_hidden_and_has_gone_look_the_same(table, rules, going):
    witnesses = await two_games(table, rules)
    await table.ref("npc add", name="Mole", visibility="open")
    await table.ref("damage", character="Mole", amount="2")
    await witnesses[0].news()
    await table.ref("npc visibility", character="Mole", visibility="hidden")
    await table.ref(going[0], **going[1])
    await witnesses[1].news()
    for witness in witnesses:
        await witness.table.bob("history")
    assert await witnesses[0].news() == await witnesses[1].news()


@pytest.mark.parametrize("helping", ["medicine", "ivdrip"])
async def test_games_that_differ_only_in_what_befell_a_hidden_helper_look_the_same(table, helping):
    witnesses = await two_games(table, "morrow")
    fates = [("damage", {"amount": "1", "location": "left_arm"}), ("referee kill", {})]
    for witness, (command, options) in zip(witnesses, fates, strict=True):
        ref = witness.table.ref
        await ref("npc add", name="Angel", visibility="hidden", medicine=87)
        await ref("damage", character="Kodiak", amount="5", location="chest")
        line = {"fluid": "direct", "donor": "Angel"} if helping == "ivdrip" else {}
        await ref(helping, patient="Kodiak", medic="Angel", **line)
        assert "broken off" in (await ref(command, character="Angel", **options)).public
    await assert_alike(witnesses, random.Random(0), "Angel")


async def test_the_referee_hears_of_a_hidden_death_under_the_clock_at_their_next_command(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("damage", character="Sniper", amount="13", location="chest")
    await morrow.ref("round auto", every="10s")
    await morrow.wait(11)
    assert "Sniper" not in await morrow.ann("triage")
    assert "Sniper dies" in await morrow.ref("round pause")
    assert "Sniper" not in await morrow.ref("supplies show")


BEARS = {  # two sets of figures, and for each a light hit and a disabling one
    "morrow": [
        ({"con": 18, "siz": 18, "mass": 700.0}, (1, 6)),
        ({"con": 30, "siz": 30, "mass": 1171.0, "first_aid": 9}, (2, 10)),
    ],
    "twilight": [({"con": 30}, (8, 61)), ({"con": 50, "edu": 9}, (13, 103))],
}


async def plain_words(table):
    game = document.unpack((await table.stored()).state)
    return status.appearance(game, rules_for(game), game.characters[-1]).words


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
@pytest.mark.parametrize("seed", range(3))
async def test_games_that_differ_only_in_a_veiled_npcs_numbers_look_the_same(table, rules, seed):
    rng = random.Random(seed)
    witnesses = await two_games(table, rules)
    for witness, (figures, _) in zip(witnesses, BEARS[rules], strict=True):
        await witness.table.ref("npc add", name="Bear", **figures)
    places, compared = rng.sample(scripts.PLACES, 5), 0
    for _ in range(18):
        table.dice.usual = rng.randint(1, 20)
        if places and rng.random() < 0.35:
            place, severity = places.pop(), rng.randrange(2)
            steps = [
                ("ref", "damage", {"character": "Bear", "amount": str(amounts[severity]), "location": place})
                for _, amounts in BEARS[rules]
            ]
        else:
            others = [
                scripts.treatment(rng, rules, "Bear"),
                ("ref", "round next", {}),
                scripts.hit(rng, rules, "Kodiak"),
            ]
            steps = [rng.choice(others)] * 2
        for witness, step in zip(witnesses, steps, strict=True):
            await scripts.play(witness.table, step)
        if await plain_words(witnesses[0].table) == await plain_words(witnesses[1].table):
            await assert_alike(witnesses, rng, "Bear")
            compared += 1
            continue
        # The table may tell them apart by their words. So a fresh pair takes their place, with none of their history.
        for witness, (figures, _) in zip(witnesses, BEARS[rules], strict=True):
            await witness.table.ref("npc visibility", character="Bear", visibility="hidden")
            await witness.table.ref("character remove", character="Bear")
            await witness.table.ref("npc add", name="Bear", **figures)
            await witness.news()
        places = rng.sample(scripts.PLACES, 5)
    assert compared >= 14


async def test_a_hit_on_a_veiled_npc_is_answered_privately_and_told_in_plain_words(morrow):
    await morrow.ref("npc add", name="Bear", con=18, siz=18)
    hit = await morrow.ref("damage", character="Bear", amount="6", location="head", note="lucky shot")
    assert hit.private
    assert "dies in" in hit
    assert hit.public == ("💥 Bear takes a terrible wound to the head\n🩸 Down and out, head disabled, bleeding")
    assert morrow.channel.history()[-1].interaction_metadata is None  # so it shows no options


async def test_where_the_bot_cannot_post_the_table_is_told_by_a_follow_up(morrow):
    await morrow.ref("npc add", name="Bear")
    await morrow.deny(send_messages=False)
    assert "Bear takes a graze" in (await morrow.ref("damage", character="Bear", amount="1")).public


async def test_the_referee_gets_the_secret_part_of_a_report_privately(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("damage", character="Sniper", amount="4", location="head")
    report = await morrow.ref("round next")
    assert report.public == "Round 2 · 0:12 · nothing to report"
    assert "Sniper (lost 4, dies in" in report
    await morrow.ref("triage")
    assert "Sniper" in await morrow.ref.press("Referee view")
    assert "Sniper" in await morrow.ref("history")


async def test_a_secret_medic_gives_away_neither_name_nor_skill(morrow):
    await morrow.ref("npc add", name="Angel", visibility="hidden", medicine=87)
    await morrow.ref("damage", character="Kodiak", amount="3", location="chest")
    treated = await morrow.ref("medicine", patient="Kodiak", medic="Angel")
    assert "Medicine (chest), wound 1 for Kodiak" in treated.public
    await morrow.ref("round next")
    await morrow.bob.refused("firstaid", patient="Kodiak")
    for command in ("status", "triage", "history"):
        await morrow.ann(command)
    await morrow.ref("round finish")
    for message in [*morrow.ann.sees(), *morrow.bob.sees()]:
        assert not re.search(r"Angel|\b87\b", source(message))


async def test_history_hides_what_was_told_before_an_npc_became_a_secret(morrow):
    await morrow.ref("npc add", name="Spy", visibility="open", mass=1171.0)
    await morrow.ref("damage", character="Spy", amount="2")
    assert "937" in await morrow.ann("history")
    await morrow.ref("npc visibility", character="Spy", visibility="veiled")
    assert "937" not in await morrow.ann("history")
    await morrow.ref("damage", character="Spy", amount="1")
    assert "Spy" in await morrow.ann("history")
    await morrow.bob("status", character="Spy")
    assert not (await morrow.ref("npc visibility", character="Spy", visibility="hidden")).public
    assert "Spy" not in await morrow.ann("history")
    assert "no longer in this game" in await morrow.bob.press("First aid: Spy")


async def test_a_hidden_npc_gives_up_their_name_to_a_player(morrow):
    await morrow.ref("npc add", name="Ghost", visibility="hidden")
    await morrow.ann("character edit", character="Kodiak", name="ghost")
    assert "Ghost (NPC) was renamed" in await morrow.ref("supplies show")
    assert [c["name"] for c in (await morrow.export())["characters"]] == ["ghost", "Doc", "Ghost (NPC)"]


async def test_treating_a_hidden_npc_shows_neither_on_the_medics_card_nor_in_a_skip(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("damage", character="Sniper", amount="2")
    await morrow.ref("medicine", patient="Sniper", medic="Doc")
    assert "⏳" not in await morrow.bob("status")
    await morrow.ref("round skip", duration="1h", until_event=True)
    assert (await morrow.export())["elapsed"] == 300


async def test_a_veiled_npcs_wounds_are_suggested_only_to_the_referee(morrow):
    await morrow.ref("npc add", name="Bear")
    await morrow.ref("damage", character="Bear", amount="2")
    assert await morrow.ref.suggestions("medkit", "wound", patient="Bear") == [1]
    assert await morrow.bob.suggestions("medkit", "wound", patient="Bear") == []
