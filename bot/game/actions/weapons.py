"""The referee's list of weapons, and who carries which."""

from typing import NamedTuple

from msgspec.structs import replace

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game import groups
from bot.game.context import GameContext
from bot.game.notices import RefereeNote, WeaponChanged
from bot.game.result import Result
from bot.rules.combat.attacking import skill_with
from bot.rules.model.state import Carried, Character, Weapon
from bot.rules.model.types import AttributeName, DamageType
from bot.rules.referee.armory import amount_and_type, checked, reads_as_amount


class Typed(NamedTuple):
    """A weapon's options, as given. None is an option left out."""

    damage: str
    kind: DamageType | None = None
    hits: int | None = None
    skill: int | None = None
    attribute: AttributeName | None = None


def visible(ctx: GameContext) -> list[Weapon]:
    """A weapon's own skill is a veiled NPC's too, so players never see it."""
    if ctx.referee:
        return ctx.game.weapons
    return [replace(weapon, skill=None) for weapon in ctx.game.weapons] if ctx.game.settings.player_damage else []


def meant(text: str, weapons: list[Weapon]) -> Weapon | None:
    """An exact match wins, then an amount, for which there is no weapon, then a unique beginning."""
    labelled = (each for each in weapons if text.startswith(f"{each.name} · "))  # Discord may send a suggestion's label
    if found := names.exactly(text, weapons) or max(labelled, key=lambda each: len(each.name), default=None):
        return found
    return None if reads_as_amount(amount_and_type(text)[0]) else names.meant(text, weapons)


def _listed(ctx: GameContext, name: str) -> Weapon:
    if weapon := meant(name, ctx.game.weapons):
        return weapon
    raise Refusal(f"No weapon here is called {quote(name)}. /weapon list shows them, and /weapon add names one.")


def add(ctx: GameContext, name: str, typed: Typed) -> Result:
    """Name a weapon. One that has the name already is changed, and keeps what is not given."""
    ctx.require_referee("change the list of weapons")
    weapons = ctx.game.weapons
    old = names.exactly(name, weapons)
    damage, kind = amount_and_type(typed.damage, typed.kind)
    given = {
        key: value for key, value in typed._replace(damage=damage, kind=kind)._asdict().items() if value is not None
    }
    weapon = checked(ctx.rules, replace(old or Weapon(name, damage), name=name, **given))
    if old:
        weapons[weapons.index(old)] = weapon
        for carried in [each for c in ctx.game.characters for each in c.weapons if each.name == old.name]:
            carried.name = weapon.name
    elif len(weapons) < limits.WEAPONS:
        weapons.append(weapon)
    else:
        raise Refusal(f"A game holds at most {limits.WEAPONS} weapons. Make room with /weapon remove.")
    ctx.events.append(WeaponChanged("", "changed" if old else "added", weapon))
    hint = "-# Pick it under **Hit**, or type its name as the `amount` of `/damage`."
    return Result(hint if len(weapons) == 1 and not old else "")


def remove(ctx: GameContext, name: str, character: str | None = None) -> None:
    """Take a weapon from some characters, or with none named, from everyone and off the list."""
    if character is not None:
        members = groups.actors(ctx, character, "character", "disarm them")
        groups.each(ctx, members, lambda c: _take(ctx, c, carried_by(c, name, members)))
        return
    ctx.require_referee("change the list of weapons")
    weapon = _listed(ctx, name)
    ctx.game.weapons.remove(weapon)
    ctx.events.append(WeaponChanged("", "removed", weapon))
    for c in ctx.game.characters:
        if carried := names.exactly(weapon.name, c.weapons):
            _take(ctx, c, carried)


def _take(ctx: GameContext, c: Character, carried: Carried) -> None:
    c.weapons.remove(carried)
    ctx.say(text := "no longer carries **{}**.", c, veiled=text, quoted=carried.name)


def held_by(characters: list[Character]) -> list[Carried]:
    """One of each weapon that they carry."""
    return list({carried.name: carried for c in characters for carried in c.weapons}.values())


def carried_by(c: Character, name: str, group: list[Character]) -> Carried:
    """Find a weapon in a character's hands. The beginning of a name stands for the same one throughout their group."""
    wanted = names.meant(name, held_by(group))
    if wanted and (carried := names.exactly(wanted.name, c.weapons)):
        return carried
    held = f"They carry {names.listed([each.name for each in c.weapons])}." if c.weapons else "They are unarmed."
    raise Refusal(f"{c.name} has no weapon called {quote(name)}. {held} /weapon give arms them.")


def to_give(ctx: GameContext) -> list[Weapon]:
    """Any weapon for a referee, and for a player those that the party has."""
    if ctx.referee:
        return ctx.game.weapons
    held = {each.name for each in held_by([c for c in ctx.viewer().characters if c.side == "party"])}
    return [weapon for weapon in ctx.game.weapons if weapon.name in held]


def arm(c: Character, weapon: Weapon, skill: int | None) -> Carried:
    """Give a character a weapon, or a new skill with one that they have."""
    limits.within("skill", skill or 0, 0, limits.SKILL)
    if carried := names.exactly(weapon.name, c.weapons):
        carried.skill = carried.skill if skill is None else skill
        return carried
    if skill is None and weapon.skill is None:
        raise Refusal(f"{c.name} needs a skill with {quote(weapon.name)}, which has none of its own. Add skill.")
    if len(c.weapons) >= limits.CARRIED:
        raise Refusal(
            f"A character carries at most {limits.CARRIED} weapons. Take one from {c.name} with /weapon remove."
        )
    c.weapons.append(Carried(weapon.name, skill))
    return c.weapons[-1]


def give(ctx: GameContext, name: str, character: str, skill: int | None) -> None:
    members = groups.actors(ctx, character, "character", "arm them")
    weapon = _listed(ctx, name) if ctx.referee else meant(name, to_give(ctx))
    if not weapon:
        raise Refusal(f"The party has no weapon called {quote(name)}. Only a referee can bring in a new one.")

    def hand_over(c: Character) -> None:
        figure = skill_with(ctx.game, arm(c, weapon, skill))
        ctx.say(f"carries **{{}}**, at skill {figure}.", c, veiled="carries **{}**.", quoted=weapon.name)

    groups.each(ctx, members, hand_over)


def arm_newcomers(ctx: GameContext, added: list[Character], name: str | None, skill: int | None) -> None:
    if name is None:
        if skill is not None:
            raise Refusal("skill is their skill with a weapon. Name the weapon too, or leave skill out.")
        return
    weapon = _listed(ctx, name)
    for c in added:
        figure = skill_with(ctx.game, arm(c, weapon, skill))
    ctx.events.append(RefereeNote("", f"-# Armed with {{}}, at skill {figure}", quoted=weapon.name))


def listing(ctx: GameContext) -> list[Weapon]:
    if not ctx.game.settings.player_damage:
        ctx.require_referee("see the weapons, unless they turn on player_damage in /game settings")
    return sorted(visible(ctx), key=lambda weapon: names.key(weapon.name))


def suggested(ctx: GameContext, typed: str) -> list[Weapon]:
    """Those that start with what is typed come first, and among equals, the one last used."""
    last = last_used(ctx)
    found = [weapon for weapon in visible(ctx) if names.holds(weapon.name, typed)]
    return sorted(found, key=lambda weapon: (not names.begins(weapon.name, typed), weapon != last))


def last_used(ctx: GameContext) -> Weapon | None:
    """Referees and players each have their own, or a form would tell players what has just hit a secret NPC."""
    return names.exactly(ctx.game.last_weapons.get("referee" if ctx.referee else "player", ""), visible(ctx))


def note_use(ctx: GameContext, weapon: Weapon) -> None:
    ctx.game.last_weapons["referee" if ctx.referee else "player"] = weapon.name
