"""Named conditions: the referee's list of them, and adding and removing one."""

from typing import Any

from msgspec.structs import asdict, replace

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game import groups
from bot.game.actions import treatments
from bot.game.actions.treatments import Attempt
from bot.game.context import GameContext
from bot.game.notices import RefereeNote, SkillRolled
from bot.game.result import Result
from bot.rules.dice.expressions import Roll
from bot.rules.interface.procedure import Target
from bot.rules.model.conditions import Definition, NamedCondition
from bot.rules.model.state import Character
from bot.rules.model.types import named
from bot.rules.referee import afflicting
from bot.rules.referee.armory import amount_and_type
from bot.rules.treatment import items, treating
from bot.rules.treatment.cure import Cure

_OPTIONS = {"kind": "type"}


def _given(typed: Definition) -> dict[str, Any]:
    return {option: value for option, value in asdict(typed).items() if value is not None and option != "name"}


def described(definition: Definition) -> str:
    """Its options as they would be typed. Plain text, which is a user's."""
    given = _given(definition).items()
    return ", ".join(f"{_OPTIONS.get(option, option)}: {named(str(value))}" for option, value in given) or "no terms"


def _completed(ctx: GameContext, typed: Definition, kept: Definition | None) -> Definition:
    """What was typed, on top of what is kept under that name."""
    given = _given(typed)
    if typed.damage:
        given["damage"], kind = amount_and_type(typed.damage, typed.kind)
        given |= {"kind": kind} if kind else {}
    if typed.cure_item is not None:
        given["cure_item"] = items.for_a_cure(ctx.game, typed.cure_item)
    return replace(kept or Definition(names.name(typed.name)), **given)


def _hint(typed: Definition, whole: Definition) -> str:
    if typed.damage and not whole.kind:
        return "-# Its damage is buffeting, since no `type` was given. Fire needs `type:burn`."
    if not _given(whole):
        return "-# With no terms it is only a label. `/condition define` keeps terms under a name, to use again."
    return ""


def define(ctx: GameContext, typed: Definition) -> Result:
    """Keep a condition by name. One that is kept already is changed, and keeps what is not given."""
    ctx.require_referee("keep a condition")
    kept = ctx.game.definitions
    old = names.exactly(typed.name, kept)
    whole = _completed(ctx, typed, old)
    afflicting.read(ctx.rules, whole)
    if old:
        kept[kept.index(old)] = whole
    elif len(kept) < limits.DEFINITIONS:
        kept.append(whole)
    else:
        raise Refusal(f"A game keeps at most {limits.DEFINITIONS} conditions. Make room with /condition forget.")
    text = f"Condition {'changed' if old else 'kept'}: {{}}"
    ctx.events.append(RefereeNote("", text, quoted=f"{whole.name} · {described(whole)}"))
    first = "-# `/condition add` now needs only its name." if len(kept) == 1 and not old else ""
    return Result(_hint(typed, whole) or first, secret_options=True)


def forget(ctx: GameContext, name: str) -> Result:
    ctx.require_referee("forget a condition")
    if not (kept := names.meant(name, ctx.game.definitions)):
        raise Refusal(f"No kept condition is called {quote(name)}. /condition list shows them.")
    ctx.game.definitions.remove(kept)
    ctx.events.append(RefereeNote("", "Condition forgotten: **{}**. Whoever has it keeps it.", quoted=kept.name))
    return Result(secret_options=True)


def listing(ctx: GameContext) -> list[Definition]:
    ctx.require_referee("see the kept conditions")
    return sorted(ctx.game.definitions, key=lambda each: names.key(each.name))


def add(ctx: GameContext, character: str, typed: Definition, roll: int | None = None) -> Result:
    ctx.require_referee("add a condition")
    members = groups.find(ctx, character)
    # Beside terms of its own, Gas is a new condition and not the start of Gas gangrene.
    whole = _completed(ctx, typed, (names.exactly if _given(typed) else names.meant)(typed.name, ctx.game.definitions))
    terms = afflicting.read(ctx.rules, whole)
    if roll is not None and not terms.resist:
        raise Refusal("roll stands for the roll to resist, and this condition has none. Add resist, or leave roll out.")
    if terms.damage:
        groups.require_few(members)
    groups.each(ctx, members, lambda c: _add(ctx, c, terms, roll))
    return Result("" if any(c.secret for c in members) else _hint(typed, whole))


def _add(ctx: GameContext, c: Character, terms: afflicting.Terms, roll: int | None) -> None:
    if names.exactly(terms.name, c.all_of(NamedCondition)):
        raise Refusal(
            f"{c.name} already has a condition called {quote(terms.name)}. "
            "Give a second one another name, or end the first with /condition remove."
        )
    resistance, lengths = afflicting.add(ctx.rules_ctx, c, terms, roll)
    rolls = tuple(Roll(f"{option} {each.expression}", each.total) for option, each in lengths)
    if resistance:
        ctx.events.append(SkillRolled(c.id, resistance, terms.name, rolls))
    else:
        working = " · ".join(f"{each.expression} → {each.total}" for each in rolls)
        text = "has a new condition: **{}**."
        ctx.say(text + (f"\n`{working}`" if working else ""), c, veiled=text, quoted=terms.name)


def _held(members: list[Character]) -> list[NamedCondition]:
    """One condition of each name."""
    return list({names.key(each.name): each for c in members for each in c.all_of(NamedCondition)}.values())


def _called(c: Character, name: str) -> NamedCondition:
    held = c.all_of(NamedCondition)
    if found := names.exactly(name, held):
        return found
    others = f"They have {names.listed([each.name for each in held])}." if held else "They have no named condition."
    raise Refusal(f"{c.name} has no condition called {quote(name)}. {others}")


def remove(ctx: GameContext, character: str, name: str) -> None:
    ctx.require_referee("remove a condition")
    members = groups.find(ctx, character)
    meant = names.meant(name, _held(members))  # so that a beginning stands for the same condition on all of them

    def lift(c: Character) -> None:
        condition = _called(c, meant.name if meant else name)
        c.lose(condition)
        text = "is rid of **{}**."
        ctx.say(text, c, veiled=text, quoted=condition.name)

    groups.each(ctx, members, lift)


def suggestions(ctx: GameContext, character: str | None, typed: str) -> list[str]:
    held = _held(groups.find(ctx, character) if character else ctx.own())
    return [condition.name for condition in held if names.holds(condition.name, typed)]


def kept_names(ctx: GameContext, typed: str) -> list[str]:
    return [each.name for each in listing(ctx) if names.holds(each.name, typed)]


def cure(ctx: GameContext, attempt: Attempt, name: str | None) -> None:
    medic, patient = treatments.parties(ctx, attempt)
    remedy = None
    if name is not None:
        meant = names.meant(name, patient.all_of(NamedCondition))
        if not (remedy := _called(patient, meant.name if meant else name).remedy):
            raise Refusal(f"{patient.name}'s {quote(name)} has no cure. The referee ends it, with /condition remove.")
    procedure = treating.aim(ctx.rules_ctx, Cure.kind, patient, Target(wound=remedy.number if remedy else None))
    treating.treat(ctx.rules_ctx, procedure, medic, attempt.modifier, attempt.roll)


def sufferers(ctx: GameContext, typed: str) -> list[str]:
    return [c.name for c in ctx.viewer().characters if c.condition(NamedCondition) and names.holds(c.name, typed)]
