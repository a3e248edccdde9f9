"""The referee's rulings on a character."""

from typing import Literal

from bot.game.table import Table
from bot.rules import dice, hits, rulings
from bot.rules.state import Character, Location, named


def _subject(t: Table, name: str) -> Character:
    t.require_referee("use /referee")
    return t.find(name)


def strike(t: Table, character: str, wound: int) -> None:
    c = _subject(t, character)
    place = len(t.play.events)
    refund = hits.strike(t.play, c, wound)
    t.say(f"never took wound {wound}: it is struck, and {refund} blood is back.", c, veiled="has a hit taken back.")
    t.play.events.insert(place, t.play.events.pop())


def heal(t: Table, character: str, amount: str, location: Location | None) -> None:
    c = _subject(t, character)
    healed = rulings.heal(t.play, c, dice.parse(amount).roll(t.play.dice).total, location)
    where = ", ".join(f"{named(place)} {points}" for place, points in healed.items()) or "the dice came to 0"
    t.say(f"is healed by the referee: {where}.", c, veiled="is healed by the referee.")


def blood(t: Table, character: str, lost: int) -> None:
    c = _subject(t, character)
    rulings.set_blood(t.play, c, lost)
    t.say(f"has lost {lost} blood, by the referee's ruling.", c)


def staunch(t: Table, character: str, location: Location | None) -> None:
    c = _subject(t, character)
    text = f"stops bleeding from the {', '.join(map(named, rulings.staunch(t.play, c, location)))}."
    t.say(text, c, veiled=text)


def rule(t: Table, character: str, ruling: Literal["wake", "kill", "revive", "interrupt", "reset"]) -> None:
    c = _subject(t, character)
    apply, text = {
        "wake": (rulings.wake, "is woken by the referee."),
        "kill": (rulings.kill, ""),
        "revive": (rulings.revive, "is brought back by the referee."),
        "interrupt": (rulings.stop_treatments, ""),
        "reset": (rulings.reset, "is restored to full health."),
    }[ruling]
    if text:
        t.say(text, c, veiled=text)
    apply(t.play, c)


def med_berth(t: Table, character: str, roll: int | None) -> None:
    rulings.med_berth(t.play, _subject(t, character), roll)
