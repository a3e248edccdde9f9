"""A fight: its start and end, initiative, and the controls of a turn."""

import re

from bot import limits, names
from bot.errors import Refusal
from bot.game import boundaries, groups
from bot.game.actions import timing, weapons
from bot.game.audience.turns import foes_token, shown_as_up
from bot.game.context import GameContext
from bot.game.notices import NameList
from bot.game.result import Result
from bot.normalize import plain
from bot.rules.combat import attacking, turns
from bot.rules.dice import expressions
from bot.rules.model.state import Character
from bot.rules.treatment.treating import AlreadyActed

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


def start(ctx: GameContext) -> Result:
    ctx.require_referee("start a fight")
    if ctx.game.fight:
        raise Refusal(f"A fight is under way. {boundaries.whose_turn(ctx)} /fight end ends it.")
    turns.begin(ctx.game)
    if ctx.clock:
        ctx.clock = ctx.clock._replace(due_ms=ctx.caller.now_ms + ctx.clock.every * 1000)
    ctx.say("⚔️ **Round 1** of a fight: one action each.")
    unarmed = tuple(c.id for c in ctx.table().characters if not (c.npc or c.weapons or c.health.death))
    if unarmed:
        ctx.events.append(NameList("", "Unarmed until `/weapon give`", unarmed, deed=False))
    return Result()


def _require_fight(ctx: GameContext) -> turns.Turn:
    if not ctx.turn_before:
        raise Refusal("No fight is under way. The referee begins one with /fight start.")
    return ctx.turn_before


def _recall_hidden(ctx: GameContext, lead: str) -> None:
    """Nobody waits for a hidden foe, so a line that only the referee sees keeps them from being forgotten."""
    lurking = [c for c in ctx.game.characters if c.hidden and c.side == "foes" and c.weapons and not turns.has_acted(c)]
    if ids := tuple(c.id for c in lurking if turns.could_attack(ctx.rules_ctx, c)):
        ctx.events.append(NameList("", lead, ids, deed=False))


def end(ctx: GameContext, began: int | None = None) -> Result:
    """A button says when its fight `began`."""
    ctx.require_referee("end a fight")
    _require_fight(ctx)
    if began not in (None, ctx.game.calendar.counted_from):
        raise Refusal("That button was for an earlier fight. /fight end ends this one.")
    timing.end_fight(ctx)
    _recall_hidden(ctx, "🤫 Still hidden and armed")
    return Result("The clock runs on. `/round pause` stops it." if ctx.clock else "", after_fight=True)


def see_to_the_wounded(ctx: GameContext) -> Result:
    ctx.require_referee("move the clock")
    if ctx.game.fight:
        raise Refusal("Another fight is under way, and that would end it. /fight end offers the button again.")
    return timing.finish(ctx, care=True)


def take_prisoners(ctx: GameContext, token: str) -> Result:
    ctx.require_referee("take prisoners")
    living = [c for c in ctx.table().characters if c.side == "foes" and not c.health.death]
    if ctx.game.fight or token != foes_token(ctx) or not living:
        raise Refusal(
            "The foes are not as that fight left them. /character edit with side:prisoners takes any of them."
        )
    for c in living:
        c.side = "prisoners"
        c.weapons = []
    ctx.events.append(NameList("", "Disarmed and taken prisoner", tuple(c.id for c in living)))
    return Result(after_fight=True)


def give_initiative(ctx: GameContext, c: Character, value: str) -> str:
    """Set it from a number, dice or “none”, and return how it reads."""
    text = plain(value).strip()
    if text == "none":
        c.initiative = None
        return "no initiative"
    if _WHOLE_NUMBER.fullmatch(text):
        limits.within("initiative", int(text), -limits.INITIATIVE, limits.INITIATIVE)
        c.initiative = int(text)
        return f"initiative **{c.initiative}**"
    amount = expressions.parse(value)
    for bound in amount.bounds():
        limits.within("initiative", bound, -limits.INITIATIVE, limits.INITIATIVE)
    c.initiative = amount.total(ctx.rules_ctx.dice)
    return f"initiative **{c.initiative}** (`{amount}`)"


def set_initiative(ctx: GameContext, value: str, character: str | None) -> None:
    for c in groups.actors(ctx, character, "character", "set their initiative"):
        ctx.say(f"has {give_initiative(ctx, c, value)}.", c)


def _tell_passing(ctx: GameContext, passing: list[Character]) -> None:
    if passing:
        ctx.events.append(NameList("", "⏭️ Passing", tuple(c.id for c in passing)))


def _pass(ctx: GameContext, passing: list[Character]) -> None:
    for c in passing:
        turns.spend_action(ctx.rules_ctx, c)
    _tell_passing(ctx, passing)


def pass_turn(ctx: GameContext, character: str | None) -> None:
    """It may come early. Those of a group who are not awaited are left out."""
    awaited = {c.id for c in _require_fight(ctx).awaited}
    members = groups.actors(ctx, character, "character", "pass for them")
    passing = [c for c in members if c.id in awaited]
    if not passing and turns.has_acted(members[0]):
        raise AlreadyActed(members[0])
    if not passing:
        raise Refusal(f"Nobody waits for {members[0].name} this round. {boundaries.whose_turn(ctx)}")
    ctx.named_a_secret = any(c.hidden for c in members)
    _pass(ctx, passing)


def _acting(ctx: GameContext, elapsed: int, token: str) -> list[Character]:
    """Those whom a turn's control acts with, the likeliest first.

    The control says who was up when it was shown. It is stale for a presser once any of theirs is up no longer, so a
    doubled press is refused, while two players can share one message.
    """
    up = {c.id: place for place, c in enumerate(_require_fight(ctx).up)}
    shown = shown_as_up(ctx.game, token)
    theirs = [c for c in shown if not ctx.has_player(c)] if ctx.referee else []
    theirs = theirs or [c for c in ctx.own() if c in shown]
    if elapsed != ctx.game.elapsed or any(c.id not in up for c in theirs):
        raise Refusal(f"That was for a turn that is over. {boundaries.whose_turn(ctx)} Use the newest message.")
    if not theirs:
        way = (
            "To act for a player, use /attack or /pass."
            if ctx.referee
            else "You may treat before your turn, if you have not acted."
        )
        raise Refusal(f"That is not your turn. {boundaries.whose_turn(ctx)} {way}")
    default = None if ctx.referee else ctx.default()
    return sorted(theirs, key=lambda c: (c is not default, up[c.id]))


def pass_by_button(ctx: GameContext, elapsed: int, token: str) -> None:
    acting = _acting(ctx, elapsed, token)
    _pass(ctx, acting[:1] if ctx.has_player(acting[0]) or not ctx.referee else acting)


def attack_by_menu(ctx: GameContext, elapsed: int, token: str, target_id: str) -> None:
    acting = _acting(ctx, elapsed, token)
    target = ctx.pressed(target_id)
    if target.hidden or target.side != "foes" or target.health.death:
        raise Refusal(f"{target.name} is out of the fight, so your action is not spent. Pick another target.")
    attacker = min(acting, key=lambda c: (c.side == "foes", not c.weapons))
    if attacker.side == "foes":
        raise Refusal("That menu is for the party. The foes have Foes attack, and /attack aims them by hand.")
    attacking.attack(ctx.rules_ctx, attacking.prepare(ctx.rules_ctx, attacker, None, attacking.Aim()), target)


def _referees_foes(ctx: GameContext, characters: list[Character]) -> list[Character]:
    return [c for c in characters if c.side == "foes" and not ctx.has_player(c)]


def foes_attack(ctx: GameContext, elapsed: int, token: str) -> None:
    ctx.require_referee("attack with the foes")
    foes = _referees_foes(ctx, _acting(ctx, elapsed, token))
    if not foes:
        raise Refusal(f"No foe of yours is up. {boundaries.whose_turn(ctx)}")
    later = {c.id for c in [c for c in foes if c.weapons][limits.BATCH :]}
    _tell_passing(ctx, attacking.foes_attack(ctx.rules_ctx, [c for c in foes if c.id not in later]))
    _recall_hidden(ctx, "🤫 Hidden, and left to your `/attack`")


def time_is_up(ctx: GameContext) -> None:
    """Before a timed boundary, the armed foes who have not acted attack."""
    awaited = [ctx.game.character(c.id) for c in _require_fight(ctx).awaited]
    attacking.foes_attack(ctx.rules_ctx, [c for c in _referees_foes(ctx, awaited) if c.weapons])
    boundaries.hold_if_red(ctx)


def _require_turn(ctx: GameContext, c: Character) -> None:
    """A referee may attack with anyone, at any time and again."""
    if ctx.referee or not ctx.turn_before:
        return
    if turns.has_acted(c):
        raise AlreadyActed(c)
    if all(c.id != other.id for other in ctx.turn_before.up):
        raise Refusal(f"{c.name} is not up yet. {boundaries.whose_turn(ctx)} Treating and passing may come early.")


def _hindrance(ctx: GameContext, c: Character, weapon: str | None) -> str:
    """Why one of a group did not attack, with no figure in it."""
    if not c.weapons:
        return "unarmed"
    if ctx.game.work_of(c):
        return "at work on a treatment"
    if not turns.could_attack(ctx.rules_ctx, c):
        return "in no state to attack"
    if not ctx.referee and turns.has_acted(c):
        return "having acted"
    return "without that weapon" if weapon and not names.meant(weapon, c.weapons) else ""


def attack(ctx: GameContext, target: str, attacker: str | None, weapon: str | None, aim: attacking.Aim) -> None:
    """/attack, in or out of a fight. Each attacker attacks once, and the targets are dealt among them."""
    ctx.require_own_dice(aim.roll)
    if aim.location and not ctx.game.settings.player_rolls:
        ctx.require_referee("choose where a shot lands, unless they turn on player_rolls in /game settings")
    attackers = groups.actors(ctx, attacker, "attacker", "attack with them")
    groups.require_few(attackers)
    named = groups.find(ctx, target)
    if not ctx.referee:
        ctx.named_a_secret = False  # a player knows nothing that the table may not read
        if friend := next((c for c in named if c.side != "foes"), None):
            ctx.require_referee(f"aim an attack at {friend.name}, who is not among the foes")
    if not (targets := [c for c in named if not c.health.death]):
        raise Refusal(f"{named[0].name} is dead. Name another target.")
    deck = attacking.Deck(ctx.rules_ctx.dice, targets)

    def shoot(c: Character) -> None:
        carried = None if weapon is None else weapons.carried_by(c, weapon, attackers)
        prepared = attacking.prepare(ctx.rules_ctx, c, carried, aim)
        _require_turn(ctx, c)
        attacking.attack(ctx.rules_ctx, prepared, deck.deal(c))

    groups.each(ctx, attackers, shoot, lambda c: _hindrance(ctx, c, weapon))
