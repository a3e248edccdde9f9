"""What the tests of a campaign's rules add to a table."""

from bot.rules.dice import durations, expressions
from bot.rules.referee import afflicting
from bot.rules.sets import dials


def afflict(t, name="Venom", who=None, faces=(), **options):
    """Options are as the command takes them, but a length of time may also be a number of rounds."""
    for option in {"onset", "lasts", "every"} & set(options):
        text = options[option] if isinstance(options[option], str) else f"{options[option]} rounds"
        options[option] = durations.read(text, t.rules.round_seconds, t.rules.turn)
    if "damage" in options:
        options["damage"] = expressions.parse(str(options["damage"]))
    with t.rolling(faces):
        return afflicting.add(t.ctx, who or t.pat, afflicting.Terms(name, **options))


def turn(t, preset=None, **figures):
    """Turn some dials."""
    dials.change(t.ctx, preset, figures)
    t.rules = t.ctx.rules
    return t
