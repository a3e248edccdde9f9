"""What holds of any fight, over seeded sequences of actions on the real service and its file."""

import asyncio
import contextlib
import random

import pytest

from bot.errors import Refusal
from bot.game import groups
from bot.game.actions import attacks, characters, fights, games, history, npcs, real_time, referee, timing, weapons
from bot.game.actions.treatments import Attempt, abandon, treat
from bot.game.audience.board import overview
from bot.game.context import Caller
from bot.game.service import GameService
from bot.rules.combat import turns
from bot.rules.combat.attacking import Aim
from bot.rules.model.figures import Figures
from bot.store.records import Clock
from bot.store.servers import Store
from bot.views import board, buttons
from bot.views.reports import narrate

REF, ANN, BOB = 1, 2, 3
PLAYED = {"Kodiak": ANN, "Scout": ANN, "Doc": BOB}
NAMES = [*PLAYED, "Guide", "Bandit 1", "Bandit 2", "Bandit 3"]
CONTROLS = {
    "attack": fights.attack_by_menu,
    "foes": fights.foes_attack,
    "pass": fights.pass_by_button,
}
RULES = ("morrow", "twilight")


class Fight:
    """Every die of a step shows the same face, so twin games roll alike however many dice each throws."""

    def __init__(self, folder):
        self.folder = folder
        self.luck = 0.99
        self.service = self._service()

    def _service(self):
        return GameService(Store(self.folder), narrate, lambda sides: 1 + int(self.luck * sides))

    async def restart(self):
        await self.service.close()
        self.service = self._service()

    async def act(self, user, action):
        """What the table is told, or else the refusal."""
        try:
            async with self.service.open(Caller(1, 1, user, 0)) as (queries, ctx):
                return (await self.service.record(queries, ctx, action)).public
        except Refusal as refusal:
            return refusal.text

    async def look(self, query):
        return await self.service.look(Caller(1, 1, REF, 0), query)

    async def board(self):
        return await self.look(lambda ctx: board.message(overview(ctx)))

    async def elapsed(self):
        return await self.look(lambda ctx: ctx.game.elapsed)


@contextlib.asynccontextmanager
async def begun(folder, rules):
    def set_up(ctx):
        weapons.add(
            ctx, "Rifle", weapons.Typed("2d4" if rules == "morrow" else "4d6", skill=60 if rules == "morrow" else 2)
        )
        for name, user in PLAYED.items():
            characters.add(ctx, name, Figures(con=8, siz=14), user)
        weapons.give(ctx, "Rifle", "party", None)
        npcs.add(ctx, "Guide", 1, "open", Figures(side="party"))
        npcs.add(ctx, "Bandit", 3, "veiled", Figures(), npcs.Arms("Rifle"))
        return fights.start(ctx)

    fight = Fight(folder)
    try:
        await games.start(fight.service, Caller(1, 1, REF, 0), rules, "")
        assert (await fight.act(REF, set_up)).call
        yield fight
    finally:
        await fight.service.close()


def presses(message):
    """Each of a message's turn controls, as an action."""
    parsed = [buttons.parsed(button.id) for button in message.buttons]
    if message.menu:
        verb, game_id, arguments = buttons.parsed(message.menu.id)
        parsed += [(verb, game_id, [*arguments, target]) for target in message.menu.options]
    return [
        (verb, lambda ctx, verb=verb, given=given: CONTROLS[verb](ctx, int(given[0]), *given[1:]))
        for verb, _, given in parsed
        if verb in CONTROLS
    ]


def any_step(rng, shown):
    """Someone, and something that they do. `shown` is a board, perhaps an old one."""
    name, other = rng.sample(NAMES, 2)
    user = PLAYED.get(name, REF)
    if (controls := presses(shown)) and rng.random() < 0.45:
        verb, action = rng.choice(controls)
        return REF if verb == "foes" else user, action
    hit = attacks.HitOptions(str(rng.choice([2, 4, 6, 11, 25])), rng.choice(["head", "chest", "left_arm", "right_arm"]))
    edit = rng.choice(
        [
            characters.Edit(frozen=rng.random() < 0.5),
            characters.Edit(Figures(side=rng.choice(groups.SIDES))),
            characters.Edit(Figures(body="bird")),
        ]
    )
    value = rng.choice(["none", "5", "1d10"])
    kind = rng.choice(["firstaid", "medicine", "medkit"])
    ruling = rng.choice(["kill", "revive", "reset", "interrupt"])
    secrecy = rng.choice(["open", "veiled"])
    return rng.choice(
        [
            (user, lambda ctx: fights.pass_turn(ctx, name)),
            (user, lambda ctx: fights.attack(ctx, other, name, None, Aim())),
            (user, lambda ctx: treat(ctx, kind, Attempt(other, name))),
            (user, lambda ctx: treat(ctx, "firstaid", Attempt(other, name))),
            (user, lambda ctx: abandon(ctx, name)),
            (user, lambda ctx: fights.set_initiative(ctx, value, name)),
            (REF, lambda ctx: fights.attack(ctx, "party", "foes", None, Aim())),
            (REF, lambda ctx: fights.pass_turn(ctx, "party")),
            (REF, lambda ctx: attacks.damage(ctx, name, hit) and None),
            (REF, lambda ctx: characters.edit(ctx, name, edit)),
            (REF, lambda ctx: referee.rule(ctx, name, ruling)),
            (REF, lambda ctx: weapons.remove(ctx, "Rifle", name)),
            (REF, lambda ctx: weapons.give(ctx, "Rifle", name, None)),
            (REF, lambda ctx: npcs.set_visibility(ctx, name, secrecy)),
            (0, lambda ctx: real_time.timed_round(ctx, Clock(1, 60, 0))),
        ]
    )


async def finish_the_round(fight):
    """By the board's own controls alone."""
    start = await fight.elapsed()
    for _ in range(len(NAMES) + 1):
        shown = await fight.board()
        passes = [action for verb, action in presses(shown) if verb == "pass"]
        if not passes:
            assert any(button.label.startswith("Next round") for button in shown.buttons)
            assert "waits for the referee" in shown.call
            await fight.act(REF, lambda ctx: timing.next_by_button(ctx, start))
        else:
            for user in (REF, ANN, BOB):
                if not isinstance(await fight.act(user, passes[0]), str):
                    break
            else:
                pytest.fail(f"nobody can press Pass under {shown.call}")
        if await fight.elapsed() == start + 1:
            return
    pytest.fail("the round never ended")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(2))
async def test_there_is_always_a_way_forward_and_no_action_ends_two_rounds(tmp_path, rules, seed):
    rng = random.Random(seed)
    fallen = 0
    async with begun(tmp_path, rules) as fight:
        for step in range(30):
            if step == 0 or rng.random() < 0.7:
                shown = await fight.board()
            before = await fight.elapsed()
            fight.luck = rng.random()
            await fight.act(*any_step(rng, shown))
            passed = await fight.elapsed() - before
            assert passed in (0, 1)
            fallen += passed
            if (chance := rng.random()) < 0.08 and await fight.look(lambda ctx: ctx.record.revision > 1):
                await history.step(fight.service, Caller(1, 1, REF, 0), back=True)
            elif chance < 0.11:
                await fight.restart()
            if step % 10 == 9:
                await finish_the_round(fight)
    assert fallen


async def test_two_presses_at_once_spend_one_action(tmp_path):
    def acted(ctx):
        return ctx.game.elapsed, [c.name for c in ctx.game.characters if turns.has_acted(c)]

    async with begun(tmp_path, "morrow") as fight:
        # Ann plays two characters who share a turn, so her second press could have moved the other.
        for user, first, second, after in [
            (ANN, "attack", "pass", (0, ["Kodiak"])),
            (ANN, "pass", "pass", (0, ["Kodiak", "Scout"])),
            (BOB, "attack", "attack", (0, ["Kodiak", "Scout", "Doc"])),
            (REF, "foes", "foes", (1, [])),
        ]:
            controls = dict(presses(await fight.board()))
            told = await asyncio.gather(fight.act(user, controls[first]), fight.act(user, controls[second]))
            assert sorted(isinstance(each, str) for each in told) == [False, True]
            assert await fight.look(acted) == after


def as_seen(message, names):
    """With names for ids, which differ between twins."""
    if isinstance(message, str):
        return message
    return (
        [line.text for line in message.lines],
        [(button.label, button.style) for button in message.buttons],
        message.menu and (list(message.menu.options.values()), buttons.parsed(message.menu.id)[2]),
        (message.call, message.footer, message.tone),
        ([names[each] for each in message.ping_players_of], message.ping_referees),
    )


@pytest.mark.parametrize(("rules", "side"), [("morrow", "party"), ("twilight", "foes")])
async def test_twin_fights_with_and_without_a_hidden_npc_look_the_same_to_players(tmp_path, rules, side):
    def lurk(ctx):
        npcs.add(ctx, "Lurker", 1, "hidden", Figures(side=side), npcs.Arms("Rifle", None, "99"))
        ctx.game.characters.insert(0, ctx.game.characters.pop())

    unseen = [
        lambda ctx: attacks.damage(ctx, "Lurker", attacks.HitOptions("3")) and None,
        lambda ctx: fights.attack(ctx, "Kodiak", "Lurker", None, Aim(roll=ctx.rules.die)),
        lambda ctx: referee.rule(ctx, "Lurker", "reset"),
    ]
    async with begun(tmp_path / "plain", rules) as plain, begun(tmp_path / "twin", rules) as twin:
        await twin.act(REF, lurk)
        for step in range(24):
            secret = await twin.act(REF, unseen[step % 3])
            assert isinstance(secret, str) or not secret.lines
            seen = []
            for fight in (plain, twin):
                rng = random.Random(f"{side} {step}")
                fight.luck = rng.random()
                shown = await fight.board()
                user, action = any_step(rng, shown)
                told = await fight.act(user, action)
                names = await fight.look(lambda ctx: ctx.viewer().names())
                referees_own = user == REF and isinstance(told, str)
                seen.append((as_seen(shown, names), referees_own or as_seen(told, names)))
            assert seen[0] == seen[1]
