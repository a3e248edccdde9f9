"""Who may do what, and whom a command means."""

import discord
import pytest

from tests.support.playing import Person, text

REFEREE_ONLY = [
    ("round next", {}),
    ("round skip", {"duration": "1m"}),
    ("round finish", {}),
    ("round auto", {"every": "10s"}),
    ("round pause", {}),
    ("undo", {}),
    ("redo", {}),
    ("game export", {}),
    ("game end", {}),
    ("game unlink", {}),
    ("game settings", {"player_rolls": True}),
    ("game roster", {"file": ("party.csv", b"name,con,siz\nA,1,1")}),
    ("npc add", {"name": "Raider"}),
    ("npc visibility", {"character": "Kodiak", "visibility": "open"}),
    ("npc clear", {}),
    ("supplies add", {"item": "dressing"}),
    ("supplies remove", {"item": "dressing"}),
    ("referee strike", {"character": "Kodiak", "wound": 1}),
    ("referee heal", {"character": "Kodiak", "amount": "1"}),
    ("referee blood", {"character": "Kodiak", "lost": 1}),
    *(
        (f"referee {each}", {"character": "Kodiak"})
        for each in ("staunch", "wake", "kill", "revive", "interrupt", "reset", "medberth")
    ),
    ("character edit", {"character": "Kodiak", "frozen": True}),
    ("character edit", {"character": "Kodiak", "facility": "hospital"}),
    ("character edit", {"character": "Kodiak", "siz": 20}),
    ("firstaid", {"roll": 1}),
]


async def test_the_referees_commands_are_refused_to_a_player(morrow):
    await morrow.ann("damage", character="Kodiak", amount="1")
    others = [
        ("game referee", {"action": "add", "who": morrow.ann}),
        ("character edit", {"character": "Kodiak", "player": morrow.bob}),
    ]
    others.append(("character add", {"name": "Gift", "con": 1, "siz": 1, "player": morrow.bob}))
    for command, options in REFEREE_ONLY + others:
        assert "Only a referee" in await morrow.ann.refused(command, **options), command


async def test_a_player_acts_only_with_their_own_characters(morrow):
    for command, options in [
        ("damage", {"character": "Doc", "amount": "1"}),
        ("damage", {"character": "Kodiak", "amount": "1", "also": "Doc"}),
        ("firstaid", {"medic": "Doc"}),
        ("abandon", {"medic": "Doc"}),
        ("character edit", {"character": "Doc", "note": "x"}),
        ("character armor", {"character": "Doc", "location": "head", "points": 1}),
        ("character remove", {"character": "Doc"}),
        ("character use", {"character": "Doc"}),
    ]:
        assert "Doc is not your character" in await morrow.ann.refused(command, **options), command


async def test_settings_let_players_roll_and_wound_npcs(morrow):
    await morrow.ref("npc add", name="Raider", visibility="open")
    await morrow.ann.refused("damage", character="Raider", amount="2")
    await morrow.ref("game settings", player_damage=True, player_rolls=True)
    await morrow.ann("damage", character="Raider", amount="2")
    await morrow.ann.refused("damage", character="Doc", amount="2")
    assert "rolled at the table" in await morrow.ann("firstaid", patient="Raider", roll=9)
    shown = await morrow.ann("game settings")
    assert shown.private
    assert "`player_damage` on" in shown


async def test_a_donor_must_be_ones_own_or_willing(morrow):
    await morrow.ref("referee blood", character="Doc", lost=10)
    options = {"patient": "Doc", "fluid": "direct", "donor": "Kodiak"}
    assert "has not offered" in await morrow.bob.refused("ivdrip", **options)
    await morrow.ann("character edit", character="Kodiak", donor=True)
    assert "from Kodiak" in await morrow.bob("ivdrip", **options)
    assert "no character" in await morrow.join("passer-by").refused("ivdrip", patient="Doc", fluid="stop")
    stopped = await morrow.ann("ivdrip", patient="Doc", fluid="stop")
    assert "Kodiak stops a drip" in stopped
    assert "it was stopped" in stopped


async def test_use_picks_the_default_and_death_passes_it_on(morrow):
    await morrow.ann("character add", name="Spare", con=10, siz=10)
    assert "Kodiak · Round" in await morrow.ann("status")
    assert (await morrow.ann("character use", character="Spare")).private
    assert "Spare · Round" in await morrow.ann("status")
    await morrow.ref("referee kill", character="Spare")
    assert "Kodiak · Round" in await morrow.ann("status")


async def test_a_stand_in_acts_but_does_not_edit(morrow):
    await morrow.bob("character edit", character="Doc", stand_in=morrow.ann)
    await morrow.ann("damage", character="Doc", amount="1")
    await morrow.ann("firstaid", medic="Doc")
    await morrow.ann.refused("character remove", character="Doc")
    await morrow.bob("character edit", character="Doc", stand_in=morrow.bob)
    await morrow.ann.refused("damage", character="Doc", amount="1")


async def test_a_character_that_the_referee_made_can_be_claimed_once(morrow):
    await morrow.ref("character add", name="Pregen", con=10, siz=10)
    await morrow.ref("character add", name="Assigned", con=10, siz=10, player=morrow.bob)
    assert "Pregen · Round" in await morrow.ref("status")
    assert await morrow.ann.suggestions("character claim", "character") == ["Pregen"]
    await morrow.ann("character claim", character="Pregen")
    await morrow.ann("damage", character="Pregen", amount="1")
    for taken in ("Pregen", "Assigned"):
        assert "already has a player" in await morrow.ann.refused("character claim", character=taken)


async def test_someone_with_no_character_is_told_how_to_get_one(morrow):
    await morrow.ref("damage", character="Kodiak", amount="1")
    assert "/character add" in await morrow.join("newcomer").refused("firstaid", patient="Kodiak")
    assert "medic option" in await morrow.ref.refused("firstaid", patient="Kodiak")


async def test_an_edit_that_would_kill_is_refused(morrow):
    await morrow.ref("damage", character="Kodiak", amount="9", location="head")
    assert "would kill" in await morrow.ref.refused("character edit", character="Kodiak", con=3, siz=3)
    await morrow.ref("character edit", character="Kodiak", con=24, name="Bear")
    assert (await morrow.status("Bear"))["locations"]["head"]["points"] == 7


async def test_a_role_can_referee_and_the_last_referee_stays(morrow):
    role = morrow.guild.create_role("GM")
    helper = morrow.join("helper", roles=[role])
    assert "last referee" in await morrow.ref.refused("game referee", action="remove", who=morrow.ref)
    await morrow.ref("game referee", action="add", who=role)
    await helper("game referee", action="remove", who=morrow.ref)
    await helper("round next")
    await morrow.ref.refused("round next")


async def test_manage_server_appoints_and_ends_but_sees_no_secrets(morrow):
    owner = morrow.join(
        "owner", roles=[morrow.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))]
    )
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await owner.refused("game export")
    assert "Sniper" not in await owner("triage")
    assert "now referees" in (await owner("game referee", action="add", who=morrow.bob)).public
    question = await owner("game end")
    assert "2 characters" in question
    ended = await owner.press("Yes, end")
    assert "ended the game" in ended.public
    assert not any(message.attachments for message in owner.sees())
    assert await morrow.stored() is None


async def test_names_match_as_people_type_them(morrow):
    for name in ("Dan", "Daniel", "Søren O’Neill", "Ольга", "山田"):
        await morrow.ann("character add", name=name, con=10, siz=10)
    for typed, meant in {
        " DAN ": "Dan",
        "dani": "Daniel",
        "soren o'n": "Søren O’Neill",
        "ОЛЬ": "Ольга",
        "山": "山田",
    }.items():
        assert f"{meant} · Round" in await morrow.ann("status", character=typed)
    assert "could be Doc, Dan, Daniel" in await morrow.ann.refused("status", character="d")
    assert "“Kodiac”. Did you mean Kodiak?" in await morrow.ann.refused("status", character="Kodiac")
    assert "is taken" in await morrow.ann.refused("character add", name="dán", con=10, siz=10)
    assert "visible" in await morrow.ann.refused("character add", name="\u200b", con=10, siz=10)


async def test_autocomplete_puts_the_most_urgent_first(morrow):
    await morrow.ref("npc add", name="Raider", count=30, visibility="open")
    await morrow.ref("damage", character="Raider 30", amount="4", location="head")
    await morrow.ref("damage", character="Doc", amount="4", location="left_leg")
    suggested = await morrow.ann.suggestions("firstaid", "patient")
    assert suggested[:3] == ["Raider 30", "Doc", "Kodiak"]
    assert len(suggested) == 25
    assert await morrow.ann.suggestions("firstaid", "medic") == ["Kodiak"]
    assert await morrow.ref.suggestions("damage", "also", "Doc,ko") == ["Doc, Kodiak"]
    assert await morrow.ref.suggestions("referee strike", "wound", "", character="Doc") == [1]


async def test_a_second_wave_of_npcs_is_numbered_on(morrow):
    await morrow.ref("npc add", name="Guard", count=2)
    assert "Guard 3, Guard 4" in (await morrow.ref("npc add", name="Guard", count=2)).public
    await morrow.ref("referee kill", character="Guard 3")
    assert "Cleared: Guard 3" in await morrow.ref("npc clear", dead_only=True)
    await morrow.ref("npc clear")
    assert [c["name"] for c in (await morrow.export())["characters"]] == ["Kodiak", "Doc"]


async def test_with_no_game_commands_say_how_to_start_one(table):
    assert "/game start" in await table.ann.refused("status")
    assert await table.ann.suggestions("status", "character") == []
    assert "/game start" in await table.ann("help")
    assert not list(table.folder.glob("*.sqlite3"))


async def test_a_direct_message_is_refused(table):
    """Discord offers no command there, so this is an interaction that it should never have sent."""
    for command in table.env.backend.commands[None].values():
        command["contexts"] = [0, 1]
    result = await table.env.create_user("stranger").slash("status")
    assert "not in direct messages" in text(result.response.message)
    assert result.ephemeral


async def test_privacy_forget_erases_the_id_from_the_files(morrow):
    await morrow.ref("game referee", action="add", who=morrow.ann)
    await morrow.bob("character edit", character="Doc", stand_in=morrow.ann)
    assert "referee, 2 characters" in await morrow.ann("privacy show")

    def traces(person: Person):
        stored = b"".join(path.read_bytes() for path in morrow.folder.glob("*.sqlite3*"))
        return person.id.to_bytes(8, "big") in stored or str(person.id).encode() in stored

    assert traces(morrow.ann)
    await morrow.ann("privacy forget")
    assert not traces(morrow.ann)
    assert "No game" in await morrow.ann("privacy show")
    await morrow.bob("character claim", character="Kodiak")
    assert "Manage Server" in await morrow.ref("privacy forget")


@pytest.mark.parametrize(
    ("rules", "has", "lacks"), [("morrow", "/medkit", "/surgery"), ("twilight", "/surgery", "/medkit")]
)
async def test_help_fits_the_role_and_the_rule_set(table, rules, has, lacks):
    await table.start(rules)
    player, referee = await table.ann("help"), await table.ref("help")
    assert has in player
    assert lacks not in player
    assert "/undo" in referee
    assert "/undo" not in player


async def test_a_command_that_the_bot_no_longer_has_gets_an_answer(morrow):
    morrow.env.bot.tree.remove_command("triage")
    assert "just been updated" in await morrow.ann.refused("triage")
    morrow.expected_errors = 1


async def test_a_crash_is_owned_up_to_privately_and_changes_nothing(morrow):
    morrow.env.bot.service.dice = lambda sides: 1 // 0
    assert "fault of its own" in await morrow.ref.refused("damage", character="Kodiak", amount="1d6")
    assert "ZeroDivisionError" in morrow.faults.pop()
