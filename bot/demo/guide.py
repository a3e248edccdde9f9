"""The one next step that the page suggests, from the game's own plan and turn."""

from collections.abc import Callable
from functools import partial

import msgspec

from bot.demo.table import REFEREE, Table, controls_of
from bot.errors import Refusal
from bot.game.actions import resting, timing
from bot.game.audience import advice, turns
from bot.game.audience.scenes import GameHeader, header_of
from bot.game.context import GameContext
from bot.game.messages import Button
from bot.rules.combat import attacking
from bot.rules.dice.expressions import all_ones
from bot.rules.model.state import Character
from bot.views import buttons
from bot.views import turns as turn_views
from bot.views.text import escape

LONG_FIGHT = 3  # rounds
AIM = {"morrow": "head", "twilight": "abdomen"}  # where a carbine fells Gunner


class Hint(msgspec.Struct):
    name: str
    text: str  # in Markdown
    seat: str | None = REFEREE  # who must take it
    line: str = "/board"  # the command to send, if there is nothing to press
    press: Button | None = None
    picked: str | None = None  # if that is a menu
    message: str = ""  # the newest that has it


def _seat(table: Table, ctx: GameContext, character_id: str) -> str:
    players = [p.discord_id for p in ctx.people if (p.role, p.character_id) == ("player", character_id)]
    return next((seat for seat, member in table.people.items() if member.id in players), REFEREE)


def _is_allowed(ctx: GameContext, action: Callable[[GameContext], object]) -> bool:
    """Found by playing it on a copy."""
    try:
        action(GameContext(ctx.record, ctx.caller, all_ones))
    except Refusal:
        return False
    return True


def _can_shoot(ctx: GameContext, c: Character) -> bool:
    return _is_allowed(ctx, lambda copy: attacking.prepare(copy.rules_ctx, c, None, attacking.Aim()))


def _in_a_fight(table: Table, ctx: GameContext, header: GameHeader, controls: turns.Controls) -> Hint:
    offered = {buttons.parsed(each.id)[0]: each for each in turn_views.row(header, controls)}
    up = [ctx.game.character(each) for each in controls.up]
    if controls.won:
        return Hint("end", "No foe is left standing.", press=offered["endfight"])
    if ctx.timeline.round >= LONG_FIGHT:
        return Hint("end", "Fight on from the newest message, or let the foes run.", line="/fight end")
    if not up:
        return Hint("next", "The round waits for the referee.", press=buttons.next_round(header))
    first, seat = escape(up[0].name), _seat(table, ctx, up[0].id)
    if up[0].side == "party" and _can_shoot(ctx, up[0]) and (menu := turn_views.menu(header, controls)):
        target = next(iter(menu.options))
        press = Button(f"Attack {header.names[target]}", menu.id)
        return Hint("attack", f"It is {first}’s turn: **Attack…** takes a shot.", seat, press=press, picked=target)
    shooters = [c for c in up if c.side == "foes" and controls.foes_up and _can_shoot(ctx, c)]
    if not shooters:
        return Hint("pass", f"{first} is up, but cannot attack.", seat, press=offered["pass"])
    if any(c.name == "Gunner" and not c.hits for c in ctx.table().characters):
        line = f"/attack target:Gunner attacker:{shooters[0].name} location:{AIM[ctx.game.rules]} roll:1"
        return Hint("fall", "The foes are up. A referee may aim a shot, and give its roll.", line=line)
    return Hint("foes", "The foes are up. One press rolls for them all.", press=offered["foes"])


def _after_a_fight(ctx: GameContext, header: GameHeader, *, dying: bool) -> Hint:
    slowed = _is_allowed(ctx, partial(resting.rest, care=True))
    if (dying or slowed) and "death" not in header.stakes() and _is_allowed(ctx, partial(timing.finish, care=True)):
        (care,) = turn_views.after_fight(header, turns.Ending(wounded=True, prisoners=""))
        return Hint("care", "Medics on duty give today’s care in one go.", line="/round finish care:true", press=care)
    if dying:
        return Hint("next", "No medic can begin anything useful now.", line="/round next")
    if slowed:
        return Hint("rest", "The party needs rest. One command passes the days.", line="/round rest care:true")
    text = "**No fight, and nobody is dying.** Play on with `/`, or **Start again** under either rules."
    return Hint("free", text, None, "/help")


def _hint(table: Table, ctx: GameContext) -> Hint:
    viewer = ctx.table()
    header = header_of(ctx, viewer)
    party = {c.id: c for c in viewer.characters if c.side == "party"}
    urgent = [each for each in advice.whole(viewer).values() if each.urgent and each.patient in party]

    def says(patient: str, fate: str) -> str:
        return f"**{escape(party[patient].name)} is {'dead' if party[patient].health.death else fate}.**"

    if step := next((each.step for each in urgent if each.step), None):
        text = f"{says(step.patient, 'dying')} The green button is the best step for the whole party."
        return Hint("rescue", text, _seat(table, ctx, step.medic), press=buttons.treatment(header, step))
    lost = [each.patient for each in urgent if each.hopeless] + [c.id for c in party.values() if c.health.death]
    if lost:
        return Hint("lost", f"{says(lost[0], 'past saving')} Take back an action, or **Start again**.", line="/undo")
    controls = turns.controls(ctx)
    hint = _in_a_fight(table, ctx, header, controls) if controls else _after_a_fight(ctx, header, dying=bool(urgent))
    news = [says(c.id, "being treated") for c in party.values() if c.health.treatments]
    hint.text = " ".join([*[*(says(each.patient, "dying") for each in urgent), *news][:1], hint.text])
    return hint


async def next_hint(table: Table) -> Hint:
    """A control is offered only if the game would draw it now, so a stale message's is never ringed."""
    if not (hint := await table.look(lambda ctx: _hint(table, ctx))):
        return Hint("over", "**The game has ended.** Press **Start again** for a new ambush.", line="")
    for message in table.history(REFEREE):
        if hint.press and hint.press.id in controls_of(message) and not message.flags.ephemeral:
            hint.message = str(message.id)
    return Hint(hint.name, hint.text, line=hint.line) if hint.press and not hint.message else hint
