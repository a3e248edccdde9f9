"""The referee's characters."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from bot import limits, names
from bot.errors import Refusal
from bot.game import groups
from bot.game.actions import fights, weapons
from bot.game.actions.characters import create, free_hidden_name, require_room, with_sheet
from bot.game.audience.sheets import sheet_of
from bot.game.context import GameContext
from bot.game.notices import NameList, RefereeNote
from bot.game.result import Result
from bot.rules.model.figures import Figures
from bot.rules.model.state import SECRETS_KEPT, Character
from bot.rules.model.types import Secrecy
from bot.rules.referee import rulings


class Arms(NamedTuple):
    """What new NPCs bring to a fight, as given."""

    weapon: str | None = None
    skill: int | None = None
    initiative: str | None = None


UNARMED = Arms()


def _one(ctx: GameContext, name: str, visibility: Secrecy, figures: Figures) -> list[Character]:
    c = create(ctx, name, figures, visibility)
    ctx.say(with_sheet(ctx, c, f"enters, {visibility}."), c, veiled="enters.")
    return [c]


def rivals(ctx: GameContext, visibility: str) -> list[Character]:
    """Those whose names a newcomer cannot take. A hidden NPC gives way to someone whom the table can see."""
    return [c for c in ctx.game.characters if visibility == "hidden" or not c.hidden]


def free_names(ctx: GameContext, base: str, visibility: str, first: int = 1) -> Iterator[str]:
    """A second wave of guards is numbered on from the first."""
    taken = {names.key(c.name) for c in rivals(ctx, visibility)}
    return (f"{base} {n}" for n in itertools.count(first) if names.key(f"{base} {n}") not in taken)


def _series(ctx: GameContext, name: str, count: int, visibility: Secrecy, figures: Figures) -> list[Character]:
    added = []
    for each in itertools.islice(free_names(ctx, names.name(name), visibility), count):
        free_hidden_name(ctx, each)
        added.append(create(ctx, each, figures, visibility))
    ctx.events.append(NameList("", "New NPCs", tuple(c.id for c in added)))
    if visibility != "open":
        ctx.events.append(RefereeNote("", "\n".join(f"-# {line}" for line in sheet_of(ctx, added[0]))))
    return added


def add(ctx: GameContext, name: str, count: int, visibility: Secrecy, figures: Figures, arms: Arms = UNARMED) -> Result:
    ctx.require_referee("add NPCs")
    limits.within("count", count, 1, limits.CHARACTERS)
    require_room(ctx, count)
    added = _one(ctx, name, visibility, figures) if count == 1 else _series(ctx, name, count, visibility, figures)
    weapons.arm_newcomers(ctx, added, arms.weapon, arms.skill)
    if arms.initiative is not None:
        for c in added:
            fights.give_initiative(ctx, c, arms.initiative)
    if rolled := [str(c.initiative) for c in added if c.initiative is not None]:
        ctx.events.append(RefereeNote("", f"-# Initiative {names.listed(rolled)}"))
    return Result(secret_options=visibility != "open")


def set_visibility(ctx: GameContext, character: str, visibility: Secrecy) -> Result:
    ctx.require_referee("change what the table sees of an NPC")
    groups.each(ctx, groups.find(ctx, character), lambda c: _set_visibility(ctx, c, visibility))
    return Result(secret_options=True)


def _set_visibility(ctx: GameContext, c: Character, visibility: Secrecy) -> None:
    if not c.npc:
        raise Refusal(f"{c.name} is a player's character, and those are always open.")
    ctx.say(f"is now {visibility}.", c, veiled="enters." if c.hidden else None)
    c.visibility = visibility
    secrets = ctx.game.made_secret
    secrets.pop(c.id, None)
    if visibility != "open":
        secrets[c.id] = visibility
    if len(secrets) > SECRETS_KEPT:
        del secrets[next(iter(secrets))]


def clear(ctx: GameContext, dead_only: bool) -> None:
    ctx.require_referee("clear NPCs")
    npcs = [c for c in ctx.game.characters if c.npc and (c.health.death or not dead_only)]
    going = [c for c in npcs if c.side == "foes"]
    staying = tuple(c.id for c in npcs if c.side != "foes")
    if not going:
        spared = " Those of the party stay, and /character remove takes one away." if staying else ""
        raise Refusal(f"This game has no {'dead ' if dead_only else ''}NPCs to clear.{spared}")
    ctx.events.append(NameList("", "Cleared", tuple(c.id for c in going)))
    if staying:
        ctx.events.append(NameList("", "Staying with the party", staying))
    for c in going:
        rulings.remove(ctx.rules_ctx, c)
