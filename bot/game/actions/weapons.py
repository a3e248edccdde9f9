"""The referee's list of weapons."""

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game.context import GameContext
from bot.game.notices import WeaponChanged
from bot.game.result import Result
from bot.rules.model.state import Weapon
from bot.rules.model.types import DamageType
from bot.rules.referee.armory import amount_and_type, checked, reads_as_amount


def visible(ctx: GameContext) -> list[Weapon]:
    return ctx.game.weapons if ctx.referee or ctx.game.settings.player_damage else []


def meant(text: str, weapons: list[Weapon]) -> Weapon | None:
    """An exact match wins, then an amount, for which there is no weapon, then a unique beginning."""
    labelled = (each for each in weapons if text.startswith(f"{each.name} · "))  # Discord may send a suggestion's label
    if found := names.exactly(text, weapons) or max(labelled, key=lambda each: len(each.name), default=None):
        return found
    return None if reads_as_amount(amount_and_type(text)[0]) else names.meant(text, weapons)


def add(ctx: GameContext, name: str, damage: str, kind: DamageType | None, hits: int) -> Result:
    """A weapon of the same name is replaced."""
    ctx.require_referee("change the list of weapons")
    damage, kind = amount_and_type(damage, kind)
    weapon = checked(name, damage, kind or "impaling", hits)
    weapons = ctx.game.weapons
    if old := names.exactly(weapon.name, weapons):
        weapons[weapons.index(old)] = weapon
    elif len(weapons) < limits.WEAPONS:
        weapons.append(weapon)
    else:
        raise Refusal(f"A game holds at most {limits.WEAPONS} weapons. Make room with /weapon remove.")
    ctx.events.append(WeaponChanged("", "changed" if old else "added", weapon))
    return Result(
        "-# Pick it under **Hit**, or type its name as the `amount` of `/damage`." if len(weapons) == 1 else ""
    )


def remove(ctx: GameContext, name: str) -> None:
    ctx.require_referee("change the list of weapons")
    if not (weapon := meant(name, ctx.game.weapons)):
        raise Refusal(f"No weapon here is called {quote(name)}. /weapon list shows them.")
    ctx.game.weapons.remove(weapon)
    ctx.events.append(WeaponChanged("", "removed", weapon))


def listing(ctx: GameContext) -> list[Weapon]:
    if not ctx.game.settings.player_damage:
        ctx.require_referee("see the weapons, unless they turn on player_damage")
    return sorted(ctx.game.weapons, key=lambda weapon: names.key(weapon.name))


def suggested(ctx: GameContext, typed: str) -> list[Weapon]:
    """Those that start with what is typed come first, and among equals, the one last used."""
    last = last_used(ctx)
    found = [weapon for weapon in visible(ctx) if names.holds(weapon.name, typed)]
    return sorted(found, key=lambda weapon: (not names.begins(weapon.name, typed), weapon is not last))


def last_used(ctx: GameContext) -> Weapon | None:
    """Referees and players each have their own, or a form would tell players what has just hit a secret NPC."""
    return names.exactly(ctx.game.last_weapons.get("referee" if ctx.referee else "player", ""), visible(ctx))


def note_use(ctx: GameContext, weapon: Weapon) -> None:
    ctx.game.last_weapons["referee" if ctx.referee else "player"] = weapon.name
