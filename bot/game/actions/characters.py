"""Adding, changing and removing characters, players' and NPCs alike."""

import itertools
import secrets
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game import groups
from bot.game.audience.sheets import differences, sheet_of
from bot.game.context import GameContext
from bot.game.result import PRIVATE, Result
from bot.rules.model.bodies import TORSO
from bot.rules.model.figures import RANGES, Figures
from bot.rules.model.state import Character, Sheet
from bot.rules.model.types import Facility, Location, Secrecy, Side
from bot.rules.referee import rulings
from bot.rules.treatment import supplies
from bot.rules.treatment.treating import require_location
from bot.store.records import Person


def _revised(sheet: Sheet, figures: Figures) -> Sheet:
    given = {field: value for field, value in figures._asdict().items() if value is not None and field != "side"}
    for field, value in given.items():
        if field in RANGES:
            limits.within("str" if field == "strength" else field, value, *RANGES[field])

    def recovered(location: Location) -> bool:
        return "helmet" in given if location == "head" else "armor" in given or ("vest" in given and location in TORSO)

    return replace(sheet, plates={place: n for place, n in sheet.plates.items() if not recovered(place)}, **given)


def free_hidden_name(ctx: GameContext, name: str) -> None:
    """Rename the hidden NPC who has this name, if any. A refusal or a gap in a series would tell the table of them."""
    if holder := names.exactly(name, [c for c in ctx.game.characters if c.hidden]):
        stem = holder.name[: limits.NAME - 10].strip()
        spares = (f"{stem} (NPC{f' {n}' if n > 1 else ''})" for n in itertools.count(1))
        holder.name = next(spare for spare in spares if not names.exactly(spare, ctx.game.characters))
        ctx.say("was renamed, because someone whom the table can see took their name.", holder)


def _free_name(ctx: GameContext, text: str, owner: Character | None = None) -> str:
    """The name, once nobody else has it."""
    name = names.name(text)
    if not ctx.referee:
        free_hidden_name(ctx, name)
    if holder := names.exactly(name, [c for c in ctx.game.characters if c is not owner]):
        raise Refusal(f"This game already has a character called {holder.name}, so {quote(text)} is taken.")
    return name


def require_room(ctx: GameContext, count: int) -> None:
    if len(ctx.game.characters) + count > limits.CHARACTERS:
        raise Refusal(
            f"A game holds at most {limits.CHARACTERS} characters. The referee can make room with /npc clear."
        )


def _set_side(ctx: GameContext, c: Character, side: Side | None) -> None:
    if side and side != c.side:
        ctx.require_referee("change a character's side")
        c.side = side


def create(ctx: GameContext, name: str, figures: Figures, visibility: Literal["player"] | Secrecy) -> Character:
    require_room(ctx, 1)
    if visibility == "player" and figures.con is None:
        raise Refusal("A player's character needs con.")
    sheet = _revised(Sheet(1) if visibility == "player" else ctx.rules.average, figures)
    ctx.rules.check_sheet(sheet)
    # A random id is never reused after an undo, and unlike a counter it does not betray a hidden NPC.
    c = Character(secrets.token_hex(4), _free_name(ctx, name), visibility, sheet)
    c.side = "foes" if c.npc else "party"
    _set_side(ctx, c, figures.side)
    ctx.game.characters.append(c)
    return c


def with_sheet(ctx: GameContext, c: Character, text: str) -> str:
    return "\n".join([text, *(f"-# {line}" for line in sheet_of(ctx, c))])


def _give(ctx: GameContext, c: Character, user_id: int) -> None:
    if c.npc:
        raise Refusal(f"{c.name} is an NPC, and only a player's character has a player.")
    ctx.seat("keeper", None, c)
    ctx.seat("player", user_id, c)


def add(ctx: GameContext, name: str, figures: Figures, player: int | None = None) -> None:
    if player not in (None, ctx.caller.user_id):
        ctx.require_referee("add a character for someone else")
    c = create(ctx, name, figures, "player")
    ctx.seat("keeper" if ctx.referee and player is None else "player", player or ctx.caller.user_id, c)
    played = f", played by <@{player}>" if player else ""
    ctx.say(f"joins the game{played}.\n-# {sheet_of(ctx, c)[0]}", c)


class Edit(NamedTuple):
    figures: Figures = Figures()
    name: str | None = None
    note: str | None = None
    donor: bool | None = None
    player: int | None = None
    stand_in: int | None = None
    facility: Facility | Literal["game"] | None = None
    frozen: bool | None = None
    on_duty: bool | None = None


def edit(ctx: GameContext, character: str, changes: Edit) -> None:
    members = _owned(ctx, character, "edit them")
    if changes == Edit():
        whom = names.listed([c.name for c in members])
        raise Refusal(f"Say what to change about {whom}, with at least one more option.")
    if changes.name is not None:
        groups.require_one(members, "name")
    for c in members:
        _require_may_revise(ctx, c, _revised(c.sheet, changes.figures))
    groups.each(ctx, members, lambda c: _edit(ctx, c, changes))


def _require_may_revise(ctx: GameContext, c: Character, sheet: Sheet) -> None:
    if c.hurt and (sheet.con, sheet.siz, sheet.mass) != (c.sheet.con, c.sheet.siz, c.sheet.mass):
        ctx.require_referee("change the CON, SIZ or mass of a wounded character")
    if c.hurt and sheet.body != c.sheet.body:
        ctx.require_referee("change the body of a wounded character")


def _edit(ctx: GameContext, c: Character, changes: Edit) -> None:
    figures, name, note, donor, player, stand_in, facility, frozen, on_duty = changes
    if (player, facility, frozen) != (None, None, None):
        ctx.require_referee("set player, facility or frozen")
    told = []
    rulings.change_sheet(ctx.rules_ctx, c, _revised(c.sheet, figures))
    _set_side(ctx, c, figures.side)
    if name is not None:
        c.name = _free_name(ctx, name, c)
    if note is not None:
        c.note = "" if note.strip() == "-" else names.note(note)
        told.append("Note: {}" if c.note else "The note is gone.")
    if donor is not None:
        c.donor = donor
    if on_duty and not c.body.holding:
        raise Refusal(f"{c.name} is a {c.body.kind} and can treat nobody, so cannot be on duty.")
    if on_duty is not None:
        c.on_duty = on_duty
    if facility:
        c.facility = None if facility == "game" else facility
    if frozen is not None:
        rulings.freeze(ctx.rules_ctx, c, frozen)
        told.append("Time stands still for them." if frozen else "Time runs for them.")
    if player:
        _give(ctx, c, player)
        told.append(f"Played by <@{player}>.")
    if stand_in:
        told.append(_set_stand_in(ctx, c, stand_in))
    was = ctx.before.character(c.id)
    if c.name != was.name:
        ctx.say("is the new name of {}.", c, veiled="is the new name of {}.", quoted=was.name)
    if changed := differences(ctx, was, c):
        told.insert(0, " · ".join(changed) + ("." if told else ""))
    if told:
        ctx.say(" ".join(["is changed:", *told]), c, quoted=c.note)
    elif c.name == was.name:
        ctx.say("is changed." if c.sheet != was.sheet else "was already so.", c)


def _set_stand_in(ctx: GameContext, c: Character, user_id: int) -> str:
    if c.npc:
        raise Refusal(f"{c.name} is an NPC, and only a player's character has a stand-in.")
    if any(Person(role, user_id, c.id) in ctx.people for role in ("player", "keeper")):
        ctx.seat("stand_in", None, c)
        return "Nobody stands in."
    ctx.seat("stand_in", user_id, c)
    return f"<@{user_id}> may act for them."


def _owned(ctx: GameContext, group: str, what: str, *, dead: bool = False) -> list[Character]:
    members = groups.find(ctx, group, dead=dead)
    for c in members:
        if not ctx.referee and not ctx.holds(c, "player", "keeper"):
            raise Refusal(f"{c.name} is not your character, so you cannot {what}. Their player or the referee can.")
    return members


def set_armor(ctx: GameContext, character: str, location: Location, points: int) -> None:
    members = _owned(ctx, character, "change their armour")
    require_location(ctx.rules, location)
    limits.within("points", points, *RANGES["armor"])
    for c in members:
        c.sheet.plates[location] = points
        ctx.say(f"now has armour {points} on the {c.body.name(location)}.", c)


def remove(ctx: GameContext, character: str) -> Result:
    for c in _owned(ctx, character, "remove them", dead=True):
        carried = ", ".join(supplies.entries(rulings.bequest(c)))
        left = " The common stock gets their {}." if carried else ""
        ctx.say(f"leaves the game.{left}", c, veiled="leaves the game.", quoted=carried)
        rulings.remove(ctx.rules_ctx, c)
    return Result("A referee can take this back with `/undo`.")


def use(ctx: GameContext, character: str) -> Result:
    c = ctx.actor(character, "character", "act with them")
    ctx.people = [p for p in ctx.people if (p.role, p.discord_id) != ("default", ctx.caller.user_id)]
    ctx.people.append(Person("default", ctx.caller.user_id, c.id))
    ctx.say("is now your default, for commands and buttons.", c)
    return PRIVATE


def claim(ctx: GameContext, character: str) -> None:
    groups.each(ctx, groups.find(ctx, character), lambda c: _claim(ctx, c))


def _claim(ctx: GameContext, c: Character) -> None:
    if not c.npc and not ctx.claimable(c):
        raise Refusal(
            f"{c.name} already has a player. The referee can hand them over with the player option of /character edit."
        )
    _give(ctx, c, ctx.caller.user_id)
    ctx.say(f"is now played by <@{ctx.caller.user_id}>.", c)
