"""A character's sheet in a few words."""

from bot.game.context import GameContext
from bot.rules.model.state import Character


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
        "a prisoner": c.side == "prisoners",
        f"initiative {c.initiative}": c.initiative is not None,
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


def differences(ctx: GameContext, was: Character, c: Character) -> list[str]:
    """What an edit did to the sheet, derived figures included."""

    def figures(of: Character) -> list[str]:
        pieces = [piece for line in ctx.rules.sheet_lines(of) for piece in line.split(" · ")]
        return [*pieces, *_kit(ctx, of), *([] if armor_of(ctx, of) else ["no armour"]), of.body.kind]

    old = figures(was) + _standing(was)
    gained = [piece for piece in dict.fromkeys(figures(c) + _standing(c)) if piece not in old]
    return gained + [f"no longer {words}" for words in _standing(was) if words not in _standing(c)]
