async def test_morrow_adds_then_halves(morrow):
    await morrow.ref("referee blood", character="Kodiak", lost=21)
    await morrow.ref("damage", character="Kodiak", amount="5", location="left_leg", type="buffeting")
    check = await morrow.ref("check", character="Kodiak", skill=60, uses="left_leg", modifier=5, roll=29)
    assert check.text.splitlines() == [
        "🎲 Kodiak fails",
        "`d100 29 (rolled at the table) vs 28 (skill 60, +5 modifier, -10 blood loss, halved: left leg at one point)"
        " → failure`",
    ]
    assert "vs 50" in await morrow.ann("check", skill=60, uses="right_leg")


async def test_morrow_refuses_what_wounds_rule_out(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    assert "their disabled left leg" in await morrow.ann.refused("check", skill=60, uses="left_leg")
    await morrow.ref("referee blood", character="Kodiak", lost=41)
    assert "too much blood" in await morrow.ann.refused("check", skill=60)
    await morrow.ref("referee blood", character="Kodiak", lost=51)
    assert "unconscious" in await morrow.ann.refused("check", skill=60)


async def test_it_keeps_to_ones_own_character_dice_and_rules(morrow):
    assert "not your character" in await morrow.ann.refused("check", character="Doc", skill=60)
    assert "player_rolls" in await morrow.ann.refused("check", skill=60, roll=1)
    assert "modifier" in await morrow.ann.refused("check", skill=60, difficulty="easy")
    assert "200" in await morrow.ann.refused("check", skill=201)
    assert "d100" in await morrow.ref.refused("check", character="Doc", skill=60, roll=101)


async def test_twilight_uses_the_current_attribute(twilight):
    assert "vs 18 (Average ×2: skill 3 + AGL 6)" in await twilight.ann("check", skill=3)
    await twilight.ref("damage", character="Kodiak", amount="1", location="left_arm")
    assert "vs 4 (Formidable ×½: skill 3 + AGL 5 of 6)" in await twilight.ann("check", skill=3, difficulty="formidable")
    assert "vs 12 (Average ×2: skill 0 + STR 6)" in await twilight.ann("check", skill=0, attribute="str")
    assert "uses" in await twilight.ann.refused("check", skill=3, uses="head")


async def test_the_table_sees_a_veiled_npcs_die_and_not_their_skill(morrow):
    await morrow.ref("npc add", name="Bear")
    check = await morrow.ref("check", character="Bear", skill=77, roll=50)
    assert "vs 77" in check
    assert check.public == "🎲 Bear succeeds\n`d100 50 (rolled at the table) → success`"
