"""What the tests of a campaign's rules add to a table."""

from bot.rules import dials, dice, durations, named


def afflict(t, name="Venom", who=None, faces=(), **options):
    """Options are as the command takes them, but a length of time may also be a number of rounds."""
    for option in {"onset", "lasts", "every"} & set(options):
        text = options[option] if isinstance(options[option], str) else f"{options[option]} rounds"
        options[option] = durations.read(text, t.rules.round_seconds, t.rules.turn)
    if "damage" in options:
        options["damage"] = dice.parse(str(options["damage"]))
    with t.rolling(faces):
        return named.add(t.play, who or t.pat, named.Terms(name, **options))


def turn(t, preset=None, **figures):
    """Turn some dials."""
    dials.change(t.play, preset, figures)
    t.rules = t.play.rules
    return t
