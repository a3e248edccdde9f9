"""A fight's turns, its boundary and its end. With these dice every attack misses, unless a test loads them."""

import re

import pytest

from tests.cogs.test_limits import assert_fits
from tests.support.playing import buttons, menu, text


@pytest.fixture
async def fight(morrow):
    await morrow.ref("weapon add", name="Rifle", damage="3", skill=50)
    await morrow.ref("weapon give", name="Rifle", character="party")
    await morrow.ref("npc add", name="Bandit", count=3, weapon="Rifle", skill=43)
    await morrow.ref("fight start")
    morrow.dice.usual = 99
    return morrow


async def standing(table):
    game = await table.export()
    return game["elapsed"], game["turn"]


def pinged(table):
    return {user.name for user in table.channel.history()[-1].mentions}


def newest(table):
    return table.channel.history()[-1]


BANDITS = ["Bandit 1", "Bandit 2", "Bandit 3"]


async def test_a_round_is_one_press_a_player_and_one_for_the_foes(fight):
    opening = newest(fight)
    assert pinged(fight) == {"ann", "bob"}
    assert [option.label for option in menu(opening).options] == BANDITS
    first = await fight.ann.pick("Bandit 1", opening)
    assert (first.text.splitlines()[-1], pinged(fight)) == ("▶ Doc", set())
    assert "turn that is over" in await fight.ann.pick("Bandit 2", opening)
    assert "not your turn" in await fight.ann.press("Pass", first.message)
    second = await fight.bob.pick("Bandit 2", opening)  # two players can share one message
    assert (second.labels, menu(second.message), pinged(fight)) == (["Foes attack", "Pass all 3"], None, {"ref"})
    assert (await fight.ann.press("Foes attack")).refused

    fight.dice.faces = [1, 30, 12]
    last = await fight.ref.press("Foes attack")
    assert len(last.messages) == 1
    assert last.text.index("Bandit 1 hits Kodiak") < last.text.index("miss Doc") < last.text.index("Round 2")
    assert await standing(fight) == (1, ["Kodiak", "Doc"])
    assert buttons(last.message)[-1].style.name == "secondary"  # Next round would cut the turns short
    assert (await fight.ref.press("Foes attack", second.message)).refused
    history = (await fight.ann("history")).text
    assert re.findall(r"__Round (\d)__", history.partition("Bandit 1 hits Kodiak")[0])[-1] == "1"
    await fight.ref("undo")
    assert await standing(fight) == (0, BANDITS)


async def test_foes_keep_their_target_while_it_is_conscious_and_never_choose_the_hidden(fight):
    await fight.ref("npc add", name="Ghost", side="party", visibility="hidden")
    await fight.ref("attack", attacker="Bandit 1", target="Kodiak")
    await fight.ref("attack", attacker="Bandit 2", target="Ghost")
    await fight.ref("round next")
    await fight.ref("pass", character="party")
    await fight.ref("npc add", name="Sniper", visibility="hidden", weapon="Rifle")
    volley = await fight.ref.press("Foes attack")
    assert text(volley.messages[1]) == "🤫 Hidden, and left to your `/attack`: Sniper"
    assert "Sniper" not in volley.public
    assert "Bandit 1 misses Kodiak · Rifle; Bandit 2, Bandit 3 miss Doc" in volley
    await fight.ref("damage", character="Doc", amount="4", location="head", type="buffeting")
    await fight.ann("pass")
    assert "Bandit 1, Bandit 2, Bandit 3 miss Kodiak" in await fight.ref.press("Foes attack")


async def test_initiative_orders_the_turns_and_npcs_turns_run_together(fight):
    for name, value in (("Bandit 1", "20"), ("Bandit 2", "2d1+16"), ("Bandit 3", "-2"), ("Doc", "-2")):
        told = await fight.ref("initiative", character=name, value=value)
        assert name == "Doc" or "initiative" not in told.public
    assert await standing(fight) == (0, ["Bandit 1", "Bandit 2"])
    assert "turn of Bandit 1, Bandit 2" in await fight.bob.refused("attack", target="Bandit 1")
    await fight.ref.press("Pass")
    await fight.ref("board")
    board = next(message for message in fight.channel.history() if "📌" in message.content)
    assert "Order: ~~Bandit 1~~ → ~~Bandit 2~~ → Doc → Bandit 3 → Kodiak" in text(board)
    await fight.ann("pass")  # early
    await fight.bob.pick("Bandit 3", board)
    assert await standing(fight) == (0, ["Bandit 3"])
    await fight.ann("initiative", value="None")
    for value in ("1000", "1d1000", "soon"):
        await fight.ann.refused("initiative", value=value)


async def test_a_treatment_is_the_rounds_action_in_a_fight_only(fight):
    await fight.ref("damage", character="Kodiak", amount="5", location="left_leg")
    await fight.bob("firstaid", patient="Kodiak")
    for command, options in (("medkit", {"patient": "Kodiak"}), ("attack", {"target": "Bandit 1"}), ("pass", {})):
        assert "had this round's action. It is the turn of Kodiak" in await fight.bob.refused(command, **options)
    await fight.ref("game rules", treatments_per_round=3)
    await fight.bob.refused("medkit", patient="Kodiak")
    await fight.ref("attack", attacker="Doc", target="Bandit 1")  # a referee may
    await fight.ref("fight end")
    await fight.bob("medkit", patient="Kodiak")
    assert "No fight" in await fight.ann.refused("pass")


async def test_a_round_in_which_nobody_is_awaited_waits_for_the_referee(fight):
    await fight.ref("npc add", name="Guide", side="party")
    await fight.ref("damage", character="Kodiak, foes", amount="7", location="head", type="buffeting")
    fight.dice.faces = [50]
    treated = await fight.bob("medicine", patient="Kodiak")
    assert await standing(fight) == (1, [])
    assert "Nobody is awaited" in treated
    assert "ref" in pinged(fight)
    await fight.ref("firstaid", patient="Bandit 1", medic="Guide")
    assert await standing(fight) == (1, [])
    await fight.ref.press("Next round")
    assert await standing(fight) == (2, [])


async def test_the_last_shot_of_a_round_is_no_death_sentence(fight):
    await fight.ref("weapon add", name="Rifle", damage="13")
    await fight.ref("pass", character="party, Bandit 1-2")
    await fight.ref("attack", attacker="Bandit 3", target="Kodiak", location="chest", roll=40)
    assert await standing(fight) == (0, [])
    assert "Next round: kills Kodiak" in [button.label for button in buttons(newest(fight))]
    assert pinged(fight) == {"ref", "ann", "bob"}
    await fight.bob.refused("attack", target="Bandit 1")
    await fight.bob("firstaid", patient="Kodiak")
    assert "had this round's action" in await fight.bob.refused("medkit", patient="Kodiak")
    await fight.ref("undo")
    await fight.restart()
    assert "Round 2" in await fight.bob("medkit", patient="Kodiak")
    assert "dead" not in (await fight.status("Kodiak"))["conditions"]


async def test_by_post_the_awaited_are_reminded_and_then_the_foes_attack(fight):
    started = await fight.ref("round auto", every="10m")
    assert started.labels == ["Pass"]
    await fight.ann("pass")
    [reminder] = await fight.wait(460)
    assert (text(reminder).splitlines()[-1].split(" <")[0], pinged(fight)) == ("▶ Doc", {"bob"})
    [report] = await fight.wait(150)
    assert "Bandit 1, Bandit 2, Bandit 3 miss Doc" in text(report)
    assert await standing(fight) == (1, ["Kodiak", "Doc"])

    await fight.ref("weapon add", name="Rifle", damage="11")
    fight.dice.faces = [40, 12]
    await fight.wait(601)
    assert "The clock is paused" in text(newest(fight))
    assert await standing(fight) == (1, [])
    await fight.ann.refused("attack", target="Bandit 1")
    await fight.ann("medkit", patient="Doc")
    assert (await standing(fight))[0] == 2


async def test_the_end_offers_the_prisoners_and_the_wounded(fight):
    await fight.ref("npc add", name="Sniper", visibility="hidden", weapon="Rifle")
    await fight.ref("character edit", character="Doc", on_duty=True)
    await fight.ref("damage", character="Kodiak", amount="2", location="left_leg")
    await fight.ref("referee kill", character="Bandit 1")
    await fight.ref("damage", character="Bandit 2", amount="5", location="chest")
    await fight.ref("damage", character="Bandit 3", amount="7", location="left_arm")  # incapacitated
    assert menu(newest(fight)) is None
    assert "out of the fight" in await fight.ann.pick("Bandit 1")
    await fight.ref("pass", character="party")
    assert await standing(fight) == (1, ["Kodiak", "Doc"])  # nobody waits for foes who are down
    assert (await fight.ann.press("End the fight")).refused
    won = newest(fight)
    ended = await fight.ref.press("End the fight")
    assert ended.labels == ["Take prisoners", "See to the wounded"]
    await fight.ref.press("Take prisoners")
    assert (await fight.ref.press("Take prisoners")).refused
    assert "⛓️ Prisoners: Bandit 2, Bandit 3" in (await fight.ref("board")).public
    await fight.ref("round next")
    fight.dice.usual = 30
    assert "Kodiak" in await fight.ref.press("See to the wounded")
    await fight.ref("npc clear")
    game = await fight.export()
    kept = {c["name"]: (c["status"]["side"], c.get("weapons")) for c in game["characters"][2:]}
    assert (game["turn"], kept) == (None, dict.fromkeys(["Bandit 2", "Bandit 3"], ("prisoners", None)))
    await fight.ref("round next")
    await fight.ref("fight start")
    assert "Another fight" in await fight.ref.press("See to the wounded")
    assert (await standing(fight))[1] == ["Kodiak", "Doc"]
    assert "earlier fight" in await fight.ref.press("End the fight", won)


async def test_a_skip_ends_the_fight_and_a_new_one_counts_from_round_1(fight):
    assert "under way" in await fight.ref.refused("fight start")
    assert "The fight is over" in await fight.ref("round skip", duration="1m")
    assert await standing(fight) == (5, None)
    await fight.ref("fight start")
    assert "Round 2" in await fight.ref("round next")


async def test_a_fight_of_200_fits_and_the_foes_attack_20_to_a_press(fight):
    await fight.ref("npc add", name="*" * 36, count=195, weapon="Rifle", initiative="1d1")
    await fight.ref("board")
    for message in fight.channel.history():
        assert_fits(message)
    volley = await fight.ref.press("Foes attack")
    assert len((await standing(fight))[1]) == 175
    assert_fits(volley.message)
    assert len(menu((await fight.ref.press("Pass", volley.message)).message).options) == 25


async def test_each_turn_carries_the_green_step_of_a_medic_who_has_not_acted(fight):
    def green(reply):
        return [button.label for button in buttons(reply.message) if button.style.name == "success"]

    await fight.ref("damage", character="Kodiak", amount="6", location="left_leg")
    [step] = green(await fight.ann.pick("Bandit 1"))
    assert step.endswith("Kodiak, by Doc")
    assert green(await fight.bob.pick("Bandit 1")) == []
    assert "had this round's action" in await fight.bob.press(step)
    assert green(await fight.ref.press("Pass"))


async def test_someone_who_can_only_treat_themself_is_offered_no_attack(morrow):
    await morrow.ref("weapon add", name="Rifle", damage="1", skill=50)
    await morrow.ref("weapon give", name="Rifle", character="Doc")
    await morrow.ref("npc add", name="Bandit")
    await morrow.ref("damage", character="Doc", amount="11", location="left_leg")
    await morrow.ref("round auto", every="1m")
    started = await morrow.ref("fight start")
    assert "Doc" in started.text.partition("▶")[2]
    assert all(part.type.name == "button" for row in started.message.components for part in row.children)
    assert "The clock runs on" in await morrow.ref("fight end")
