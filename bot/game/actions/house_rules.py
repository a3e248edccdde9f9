"""Showing and changing a game's house rules."""

from typing import Any

from bot.game.context import GameContext
from bot.game.result import PRIVATE, Result
from bot.rules.model.house import RANGES, Preset
from bot.rules.sets import dials
from bot.rules.sets.catalog import RULE_SETS

MEANINGS = {
    "treatments_per_round": "How many treatments a medic may begin in a round; 0 is any number",
    "bleeding_interval": "Multiplies the rounds between losses of blood",
    "drip_rounds": "Rounds for a unit of a drip to run in",
    "healing_hours": "Hours to heal a point in the field",
    "hospital_healing_hours": "Hours to heal a point in a hospital",
    "blood_hours": "Hours to regain a point of blood",
    "kit_heals": "Points that the Med Kit heals; its roll adds 1",
    "kit_used_up": "Each use spends a Med Kit, while supplies are counted",
    "shock_rounds": "Rounds to live after losing over half one's blood",
    "con_roll": "The difficulty of a CON roll",
    "surgery_setup_rounds": "Rounds of a surgery before its haemostats hold",
}


def descriptions() -> dict[str, str]:
    """For the options, which are the same in every game."""
    found = {}
    for dial, meaning in MEANINGS.items():
        notes = ["{:,} to {:,}".format(*RANGES[dial])] if dial in RANGES else []
        users = [name.capitalize() for name, rules in RULE_SETS.items() if dial not in rules.unused_dials]
        notes += users if len(users) < len(RULE_SETS) else []
        found[dial] = f"{meaning} ({'; '.join(notes)})"
    return found


def _written(figure: object) -> str:
    return ("yes" if figure else "no") if isinstance(figure, bool) else str(figure)


def _title(ctx: GameContext) -> str:
    return next(
        (f"the {name} preset" for name, house in ctx.rules.presets.items() if house == ctx.rules.house),
        "this game's own",
    )


def show(ctx: GameContext) -> str:
    standard = ctx.rules.presets["standard"]
    lines = [f"**House rules:** {_title(ctx)}"]
    for dial, figure in dials.in_use(ctx.rules).items():
        usual = getattr(standard, dial)
        note = "" if figure == usual else f" (standard: {_written(usual)})"
        lines.append(f"`{dial}` **{_written(figure)}**{note} · {MEANINGS[dial]}")
    return "\n".join(
        [*lines, "-# A referee changes them with this command's options. `/rules topic:C12` lists the presets."]
    )


def change(ctx: GameContext, preset: Preset | None, given: dict[str, Any]) -> Result:
    ctx.require_referee("change the house rules")
    before = dials.in_use(ctx.rules)
    dials.change(ctx.rules_ctx, preset, given)
    lines = [
        f"`{dial}` {_written(before[dial])} → **{_written(figure)}** · {MEANINGS[dial]}"
        for dial, figure in dials.in_use(ctx.rules).items()
        if figure != before[dial]
    ]
    ctx.say("\n".join([f"House rules are {'now' if lines else 'already'} {_title(ctx)}.", *lines]))
    return Result(announced=True) if lines else PRIVATE
