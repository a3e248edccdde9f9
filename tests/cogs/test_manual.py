"""/rules and the pages behind it."""

from importlib import resources

import pytest

from bot.views import manual
from tests.cogs.test_limits import assert_fits

NUMBERS = [f"{letter}{n}" for letter, last in (("C", 14), ("M", 15), ("T", 10), ("R", 4)) for n in range(1, last + 1)]

SHARED = {
    "B1": "veiled hidden graze bad-wound",
    "B2": "board",
    "B3": "ready",
    "B4": "default stand-in stand-ins",
    "B5": "drafts",
    "B6": "player_damage player_rolls",
    "C11": "body",
    "C8": "prisoners",
    "R5": "cure",
    "R6": "rest",
    "C7": "reserve",
    "C13": "attack armed",
    "C14": "turn initiative",
}


async def test_every_numbered_rule_is_served_and_fits(table):
    for number in NUMBERS:
        reply = await table.ann("rules", topic=number.lower())
        assert f"({number})" in reply.text.splitlines()[0]
        assert "<" not in reply
        assert_fits(reply.message)


@pytest.mark.parametrize(
    ("rules", "number", "source"), [("morrow", "M11", "pbworks"), ("twilight", "T6", "twilight2000")]
)
async def test_a_word_finds_this_games_rule(table, rules, number, source):
    await table.start(rules)
    assert f"({number})" in (await table.ann("rules", topic="/firstaid")).text.splitlines()[0]
    assert number in await table.ann.suggestions("rules", "topic", "first")
    assert source in await table.ann("rules", topic="credits")
    assert "“xyzzy”" in await table.ann.refused("rules", topic="xyzzy")


def test_the_text_that_is_served_is_the_whole_page():
    served = {section.number: section.text for section in manual.search(None, "", unfinished=True)}
    assert set(NUMBERS) <= set(served)
    pages = "\n".join(page.read_text("utf-8") for page in sorted((resources.files("data") / "manual").iterdir()))
    for section in pages.split("\n## ")[1:]:
        heading, _, *lines = section.split("\n# ")[0].splitlines()
        assert served[heading.rpartition("(")[2].rstrip(")")] == "\n".join(lines).strip()


@pytest.mark.parametrize(
    ("topic", "morrow", "twilight"),
    [
        ("First–Aid", "M11", "T6"),
        ("first-aid", "M11", "T6"),
        ("bandages", "M11", "T6"),
        ("tourniquets", "M11", "T6"),
        ("bleeding out", "M9", "T5"),
        ("am I bleeding out?", "M9", "T5"),
        ("hit-locations", "M3", "T1"),
        ("blood types", "C6", "C6"),
        ("halved", "M9", "T2"),
        ("check", "M10", "T4"),
        ("rest", "R6", "R6"),
        *((word, number, number) for number, words in SHARED.items() for word in words.split()),
    ],
)
def test_a_topic_is_found_in_the_tables_words(topic, morrow, twilight):
    assert [manual.search(rules, topic)[0].number for rules in ("morrow", "twilight")] == [morrow, twilight]


@pytest.mark.parametrize("topic", ["can", "not", "all", "read", "stand", "missing", "add", "?", " "])
def test_a_word_that_only_resembles_a_topic_finds_none(topic):
    assert manual.search(None, topic) == []


async def test_a_beginning_or_a_passing_mention_is_offered_and_not_served(morrow):
    assert "It comes up in First Aid and Medicine (M11)." in await morrow.ann.refused("rules", topic="tourni")
    assert "It comes up in One point left (M8)." in await morrow.ann.refused("rules", topic="swimming")


async def test_topics_are_suggested_as_they_are_typed_and_their_labels_are_read(morrow):
    for typed, number in (("vei", "B1"), ("stand-", "B4"), ("tourni", "M11"), ("Blood loss", "M9"), ("m5", "M5")):
        first, *_ = await morrow.ann.member.autocomplete(morrow.channel, "rules", "topic", typed)
        assert first["value"] == number
        assert (await morrow.ann("rules", topic=first["name"])).text.startswith(first["name"].rpartition(" (")[0])
