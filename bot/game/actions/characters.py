"""Adding, changing and removing characters, players' and NPCs alike."""

import itertools
import secrets
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal, quote
from bot.game import names
from bot.game.context import GameContext
from bot.rules import rulings, supplies
from bot.rules.bodies import TORSO
from bot.rules.care import require_location
from bot.rules.state import Character, Sheet
from bot.rules.terms import BloodType, BodyName, Facility, Location, Secrecy, Side
from bot.store.records import Person


class Figures(NamedTuple):
    """The options that describe a character, as given. None is an option left out."""

    con: int | None = None
    siz: int | None = None
    mass: float | None = None
    strength: int | None = None
    agl: int | None = None
    edu: int | None = None
    first_aid: int | None = None
    medicine: int | None = None
    surgery: int | None = None
    blood_type: BloodType | None = None
    armor: int | None = None
    vest: int | None = None
    helmet: int | None = None
    body: BodyName | None = None
    side: Side | None = None


RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("con", "siz", "strength", "agl", "edu"), (1, limits.ATTRIBUTE)),
    **dict.fromkeys(("first_aid", "medicine", "surgery"), (0, limits.SKILL)),
    **dict.fromkeys(("armor", "vest", "helmet"), (0, limits.POINTS)),
    "mass": (0.001, limits.MASS),
}


def _revised(sheet: Sheet, figures: Figures) -> Sheet:
    given = {field: value for field, value in figures._asdict().items() if value is not None and field != "side"}
    for field, value in given.items():
        if field in RANGES:
            limits.within("str" if field == "strength" else field, value, *RANGES[field])

    def recovered(location: Location) -> bool:
        return "helmet" in given if location == "head" else "armor" in given or ("vest" in given and location in TORSO)

    return replace(sheet, plates={place: n for place, n in sheet.plates.items() if not recovered(place)}, **given)


def _free_name(ctx: GameContext, text: str, owner: Character | None = None) -> str:
    """The name, once nobody else has it. A hidden NPC gives way, since a refusal would tell a player of them."""
    name = names.name(text)
    holder = names.exactly(name, [c for c in ctx.game.characters if c is not owner])
    if holder and ctx.sight().knows(holder):
        raise Refusal(f"This game already has a character called {holder.name}, so {quote(text)} is taken.")
    if holder:
        spares = (
            f"{holder.name[: limits.NAME - 10].strip()} (NPC{f' {n}' if n > 1 else ''})" for n in itertools.count(1)
        )
        holder.name = next(spare for spare in spares if not names.exactly(spare, ctx.game.characters))
        ctx.say("was renamed, because a player took their name.", holder)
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


def armor_of(ctx: GameContext, c: Character) -> str:
    """Empty if they have none."""
    by_points: dict[int, list[str]] = {}
    for location in ctx.rules.locations:
        by_points.setdefault(c.sheet.armor_at(location), []).append(c.body.name(location))
    usual = max(by_points, key=lambda points: len(by_points[points]))
    others = [f"{', '.join(places)} {points}" for points, places in by_points.items() if points != usual]
    return f"Armour: {'; '.join([*others, f'elsewhere {usual}' if others else str(usual)])}" if others or usual else ""


def _kit(ctx: GameContext, c: Character) -> list[str]:
    blood_type = f"Blood type {c.sheet.blood_type}" if c.sheet.blood_type else ""
    return list(filter(None, [armor_of(ctx, c), blood_type, c.body.kind if c.body.kind != "human" else ""]))


def _standing(c: Character) -> list[str]:
    """What is so of them, if not of everyone."""
    holds = {
        "of the party": c.npc and c.side == "party",
        "among the foes": not c.npc and c.side == "foes",
        "a willing donor": c.donor,
        "on duty": c.on_duty,
        "in a hospital": c.facility == "hospital",
        "in the field": c.facility == "field",
    }
    return [words for words, held in holds.items() if held]


def sheet_of(ctx: GameContext, c: Character) -> list[str]:
    """The character sheet in a few lines, free of users' text."""
    rest = _kit(ctx, c) + _standing(c)
    return ctx.rules.sheet_lines(c) + ([" · ".join(rest)] if rest else [])


def _differences(ctx: GameContext, was: Character, c: Character) -> list[str]:
    """What an edit did to the sheet, derived figures included."""

    def figures(of: Character) -> list[str]:
        pieces = [piece for line in ctx.rules.sheet_lines(of) for piece in line.split(" · ")]
        return [*pieces, *_kit(ctx, of), *([] if armor_of(ctx, of) else ["no armour"]), of.body.kind]

    old = figures(was) + _standing(was)
    gained = [piece for piece in dict.fromkeys(figures(c) + _standing(c)) if piece not in old]
    return gained + [f"no longer {words}" for words in _standing(was) if words not in _standing(c)]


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
    figures, name, note, donor, player, stand_in, facility, frozen, on_duty = changes
    c = _owned(ctx, character, "edit them")
    if changes == Edit():
        raise Refusal(f"Say what to change about {c.name}, with at least one more option.")
    if (player, facility, frozen) != (None, None, None):
        ctx.require_referee("set player, facility or frozen")
    sheet = _revised(c.sheet, figures)
    told = []
    if c.hurt and (sheet.con, sheet.siz, sheet.mass) != (c.sheet.con, c.sheet.siz, c.sheet.mass):
        ctx.require_referee("change the CON, SIZ or mass of a wounded character")
    if c.hurt and sheet.body != c.sheet.body:
        ctx.require_referee("change the body of a wounded character")
    rulings.change_sheet(ctx.play, c, sheet)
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
        rulings.freeze(ctx.play, c, frozen)
        told.append("Time stands still for them." if frozen else "Time runs for them.")
    if player:
        _give(ctx, c, player)
        told.append(f"Played by <@{player}>.")
    if stand_in:
        told.append(_set_stand_in(ctx, c, stand_in))
    was = ctx.before.character(c.id)
    if c.name != was.name:
        ctx.say("is the new name of {}.", c, veiled="is the new name of {}.", quoted=was.name)
    if differences := _differences(ctx, was, c):
        told.insert(0, " · ".join(differences) + ("." if told else ""))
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


def _owned(ctx: GameContext, name: str, what: str) -> Character:
    c = ctx.find(name)
    if not ctx.referee and not ctx.holds(c, "player", "keeper"):
        raise Refusal(f"{c.name} is not your character, so you cannot {what}. Their player or the referee can.")
    return c


def set_armor(ctx: GameContext, character: str, location: Location, points: int) -> None:
    c = _owned(ctx, character, "change their armour")
    require_location(ctx.rules, location)
    limits.within("points", points, *RANGES["armor"])
    c.sheet.plates[location] = points
    ctx.say(f"now has armour {points} on the {c.body.name(location)}.", c)


def remove(ctx: GameContext, character: str) -> None:
    c = _owned(ctx, character, "remove them")
    carried = supplies.listed(c.supplies) if c.side == "party" else ""
    left = f" The common stock gets their {carried}." if carried else ""
    ctx.say(f"leaves the game.{left}", c, veiled="leaves the game.")
    rulings.remove(ctx.play, c)
    ctx.footer = "A referee can take this back with `/undo`."


def use(ctx: GameContext, character: str) -> None:
    c = ctx.actor(character, "character", "act with them")
    ctx.people = [p for p in ctx.people if (p.role, p.discord_id) != ("default", ctx.caller.user_id)]
    ctx.people.append(Person("default", ctx.caller.user_id, c.id))
    ctx.say("is now your default, for commands and buttons.", c)
    ctx.quiet = True
    ctx.undoable = False


def claimable(ctx: GameContext, c: Character) -> bool:
    return not c.npc and not any(p.role == "player" and p.character_id == c.id for p in ctx.people)


def claim(ctx: GameContext, character: str) -> None:
    c = ctx.find(character)
    if not c.npc and not claimable(ctx, c):
        raise Refusal(f"{c.name} already has a player. The referee can hand them over with /character edit player.")
    _give(ctx, c, ctx.caller.user_id)
    ctx.say(f"is now played by <@{ctx.caller.user_id}>.", c)
