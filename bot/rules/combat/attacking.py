"""C13: an attack, from its roll to its hits."""

from contextlib import suppress
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.combat import turns
from bot.rules.dice import expressions
from bot.rules.dice.expressions import Check, Dice
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.model.events import Missed, Shot
from bot.rules.model.state import Carried, Character, Game, Weapon
from bot.rules.model.types import Difficulty, Location
from bot.rules.referee import hits
from bot.rules.treatment import treating


class Aim(NamedTuple):
    """An attack's options, as given."""

    location: Location | None = None
    modifier: int = 0
    difficulty: Difficulty | None = None
    roll: int | None = None  # it stands for every shot


class Prepared(NamedTuple):
    """An attack that nothing stands in the way of."""

    attacker: Character
    carried: Carried
    weapon: Weapon
    check: Check
    aim: Aim


def weapon_of(game: Game, carried: Carried) -> Weapon:
    return next(weapon for weapon in game.weapons if weapon.name == carried.name)


def skill_with(game: Game, carried: Carried) -> int:
    return (weapon_of(game, carried).skill or 0) if carried.skill is None else carried.skill


def prepare(ctx: RulesContext, c: Character, carried: Carried | None, aim: Aim) -> Prepared:
    """Refuse an attack that cannot be made. With no weapon named, it is the last used. Nothing is changed or rolled."""
    limits.within("modifier", aim.modifier, -limits.SKILL, limits.SKILL)
    expressions.check_face(aim.roll, ctx.rules.die)
    treating.require_location(ctx.rules, aim.location)
    if state := treating.inability(ctx.rules, c):
        raise Refusal(f"{c.name} is {state}, and cannot attack. /status says more.")
    if ctx.game.work_of(c):
        raise Refusal(f"{c.name} is busy with a treatment, and cannot attack. Wait, or give it up with /abandon.")
    if not c.weapons:
        raise Refusal(f"{c.name} has no weapon. /weapon give arms them.")
    carried = carried or c.weapons[0]
    weapon = weapon_of(ctx.game, carried)
    asked = SkillCheck(skill_with(ctx.game, carried), aim.modifier, None, weapon.attribute, aim.difficulty)
    return Prepared(c, carried, weapon, ctx.rules.attack_check(ctx, c, asked), aim)


def attack(ctx: RulesContext, prepared: Prepared, target: Character) -> None:
    """Roll each of the weapon's shots, and land those that succeed."""
    c, carried, weapon, check, aim = prepared
    c.weapons = [carried, *(other for other in c.weapons if other is not carried)]
    c.last_target = target.id
    turns.spend_action(ctx, c)
    damage = expressions.parse(weapon.damage)
    note = "" if c.hidden else weapon.name  # players can read a wound's note
    for _ in range(weapon.hits):
        throw = check.throw(ctx.dice, aim.roll)
        shot = Shot(c.id, weapon.name, throw)
        if throw.failed:
            ctx.events.append(Missed(target.id, shot))
        else:
            amount, pierces = ctx.rules.shot_damage(damage, weapon.kind, throw.grade)
            hits.hit(ctx, target, amount, aim.location, weapon.kind, ignore_armor=pierces, note=note, shot=shot)


def _at_random(dice: Dice, count: int) -> int:
    return dice(count) - 1 if count > 1 else 0


class Deck:
    """Deals targets at random, and none again before all have been dealt."""

    def __init__(self, dice: Dice, targets: list[Character]) -> None:
        self._dice = dice
        self._targets = targets
        self._left: list[Character] = []

    def deal(self, attacker: Character) -> Character:
        others = [c for c in self._targets if c is not attacker]
        if not others:
            raise Refusal(f"{attacker.name} cannot attack themself. Name another target, or use /damage.")
        if all(c is attacker for c in self._left):
            self._left += others
        choices = [c for c in self._left if c is not attacker]
        target = choices[_at_random(self._dice, len(choices))]
        self._left.remove(target)
        return target


def _chosen_by(ctx: RulesContext, foe: Character) -> Character | None:
    """A foe's last target while they are conscious, or else any conscious member of the party."""
    party = [c for c in ctx.game.characters if c.side == "party" and not (c.hidden or c.frozen or c.health.death)]
    awake = [c for c in party if not ctx.rules.unconscious(c)]
    last = next((c for c in awake if c.id == foe.last_target), None)
    return last or (awake[_at_random(ctx.dice, len(awake))] if awake else None)


def foes_attack(ctx: RulesContext, foes: list[Character]) -> list[Character]:
    """Each attacks a target of their own choosing. Returns those who had to pass instead."""
    passing = []
    for foe in foes:
        told = len(ctx.events)
        with suppress(Refusal):  # even a game with no room for another wound must get to the end of its round
            prepared = prepare(ctx, foe, None, Aim())
            if target := _chosen_by(ctx, foe):
                attack(ctx, prepared, target)
        turns.spend_action(ctx, foe)
        if len(ctx.events) == told:
            passing.append(foe)
    return passing
