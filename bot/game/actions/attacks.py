"""Hits: typed, filled in on a form, or repeated by a press."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game import groups
from bot.game.actions import weapons
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer
from bot.game.result import Result
from bot.game.service import GameService
from bot.rules.dice import expressions
from bot.rules.model.state import Character, Weapon
from bot.rules.model.types import DamageType, Location
from bot.rules.referee import hits
from bot.rules.referee.armory import amount_and_type


class HitOptions(NamedTuple):
    """An attack's options, as given. None is an option left out."""

    amount: str  # or a weapon's name
    location: Location | None = None
    kind: DamageType | None = None
    burst: int | None = None
    ignore_armor: bool = False
    note: str = ""


class Attack(msgspec.Struct, frozen=True):
    """All that Again needs. It is stored, since a button's id is short and anyone can read it."""

    victims: list[str]
    amount: str
    location: Location | None
    kind: DamageType
    burst: int
    ignore_armor: bool
    note: str
    weapon: str


class Choices(NamedTuple):
    """What the Hit form offers."""

    victims: list[Character]
    weapons: list[Weapon]
    last_weapon: Weapon | None
    locations: tuple[Location, ...]


def _may_wound(ctx: GameContext, c: Character) -> bool:
    return ctx.controls(c) or (c.npc and ctx.game.settings.player_damage)


def _others(ctx: GameContext, text: str) -> list[Character]:
    return groups.named(ctx, text) if text.strip(", ") else []


def _picked(ctx: GameContext, ids: list[str]) -> list[Character]:
    viewer = ctx.viewer()
    if not all(map(viewer.get, ids)):
        raise Refusal("That attack is on someone who is no longer in this game. Make a new one with Hit or /damage.")
    return [viewer.character(each) for each in ids]


def _require_victims(ctx: GameContext, victims: list[Character]) -> None:
    if not victims:
        raise Refusal("Nobody was picked. Press Hit again, and say who is hit.")
    if len(victims) > limits.BATCH:
        raise Refusal(f"One command wounds at most {limits.BATCH} victims. Use a second for the rest.")
    for index, c in enumerate(victims):
        if any(c is earlier for earlier in victims[:index]):
            raise Refusal(f"{c.name} is named twice. For several hits on one victim, use the hits option.")
        if not _may_wound(ctx, c):
            ctx.require_control(c, "wound them")


def _amount(text: str, known: list[Weapon]) -> str:
    try:
        return str(expressions.parse(text))
    except Refusal as refusal:
        if known:
            refusal.text += f" Or name a weapon: {names.listed([weapon.name for weapon in known])}."
        raise


def _aimed(ctx: GameContext, victims: list[Character], hit_options: HitOptions, picked: Weapon | None = None) -> Attack:
    """Options given beside a weapon win, and a weapon named as the amount wins over the one picked in a form."""
    _require_victims(ctx, victims)
    known = weapons.visible(ctx)
    weapon = weapons.meant(hit_options.amount, known)
    amount, kind = (
        (weapon.damage, hit_options.kind) if weapon else amount_and_type(hit_options.amount, hit_options.kind)
    )
    weapon = weapon or picked
    usual_burst = weapon.hits if weapon else 1
    burst = usual_burst if hit_options.burst is None else hit_options.burst
    limits.within("hits", burst, 1, limits.BATCH)
    return Attack(
        victims=[c.id for c in victims],
        amount=_amount(amount, known),
        location=hit_options.location,
        kind=kind or (weapon.kind if weapon else "impaling"),
        burst=burst,
        ignore_armor=hit_options.ignore_armor,
        note=names.note(hit_options.note) or (weapon.name if weapon else ""),
        weapon=weapon.name if weapon else "",
    )


def _land(ctx: GameContext, attack: Attack) -> None:
    amount = expressions.parse(attack.amount)
    for c in map(ctx.game.character, attack.victims):
        hits.hit(
            ctx.rules_ctx,
            c,
            amount,
            attack.location,
            attack.kind,
            burst=attack.burst,
            ignore_armor=attack.ignore_armor,
            note=attack.note,
        )
    if weapon := names.exactly(attack.weapon, weapons.visible(ctx)):
        weapons.note_use(ctx, weapon)


def damage(ctx: GameContext, character: str, hit_options: HitOptions, also: str = "") -> Attack:
    victims = groups.named(ctx, character) + _others(ctx, also)
    attack = _aimed(ctx, victims, hit_options)
    _land(ctx, attack)
    return attack


def choices(ctx: GameContext) -> Choices:
    victims = [c for c in ctx.viewer().characters if _may_wound(ctx, c)]
    if not victims:
        way = "/npc add or /character add" if ctx.referee else "/character add, or leave hits to the referee"
        raise Refusal(f"There is nobody here whom you may wound. Use {way}.")
    victims.sort(key=lambda c: (bool(c.health.death), c.side != "party"))
    return Choices(victims, weapons.suggested(ctx, ""), weapons.last_used(ctx), ctx.rules.locations)


def by_form(
    ctx: GameContext, ids: list[str], others: str, weapon: str, amount: str, location: Location | None
) -> Attack:
    """An amount that was typed replaces only the dice of the weapon that was picked."""
    picked = names.exactly(weapon, weapons.visible(ctx))
    if weapon and not picked:
        raise Refusal(f"{quote(weapon)} is no longer among your weapons. Press Hit again for the present list.")
    if not picked and not amount.strip():
        raise Refusal("A hit needs a weapon or an amount, like 2d6+1. Press Hit again, and give one.")
    attack = _aimed(
        ctx, [*_picked(ctx, ids), *_others(ctx, others)], HitOptions(amount.strip() or weapon, location), picked
    )
    ctx.named_a_secret = False  # nobody else can read a form
    _land(ctx, attack)
    return attack


async def make(service: GameService, caller: Caller, action: Callable[[GameContext], Attack]) -> Answer:
    """Carry out a new attack, and keep it for its reply's Again."""
    made: list[Attack] = []
    token = secrets.token_hex(6)

    def attack(ctx: GameContext) -> Result:
        made.append(action(ctx))
        return Result(again=token)

    async with service.open(caller) as (queries, ctx):
        answer = await service.perform(queries, ctx, attack)
        await queries.add_attack(ctx.record.id, token, msgspec.json.encode(made[0]))
    return answer


def _repeat(ctx: GameContext, attack: Attack, token: str) -> Result:
    if not ctx.referee:
        # One refusal for every cause, or it would tell of a hidden victim.
        allowed = {c.id for c in ctx.viewer().characters if _may_wound(ctx, c)}
        if not allowed.issuperset(attack.victims):
            raise Refusal("That attack is not yours to repeat. The referee can, and /damage records one of your own.")
    _picked(ctx, attack.victims)
    _land(ctx, attack)
    return Result(again=token)


async def again(service: GameService, caller: Caller, token: str) -> Answer:
    async with service.open(caller) as (queries, ctx):
        if not (body := await queries.attack(ctx.record.id, token)):
            raise Refusal(f"Again reaches back {limits.ATTACKS} attacks, and that one is older. Use Hit or /damage.")
        return await service.perform(
            queries, ctx, lambda ctx: _repeat(ctx, msgspec.json.decode(body, type=Attack), token)
        )
