"""The referee's commands: rulings on a character, settings and supplies."""

from typing import Any, Literal

from msgspec.structs import asdict, replace

from bot.errors import Refusal
from bot.game.table import Table
from bot.rules import dice, hits, rulings, supplies
from bot.rules.durations import counted
from bot.rules.state import BloodType, Character, Location, named
from bot.store.records import Person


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


def settings(t: Table, changes: dict[str, Any]) -> None:
    """Change those given. With none, show them all."""
    t.quiet = not changes
    if changes:
        t.require_referee("change the settings")
        t.game.settings = replace(t.game.settings, **changes)
    shown = changes or asdict(t.game.settings)
    words = (
        f"`{name}` {value if isinstance(value, str) else 'on' if value else 'off'}" for name, value in shown.items()
    )
    t.say(f"Settings{' changed' if changes else ''}: {' · '.join(words)}")
    if changes.get("count_supplies"):
        _say_lacking(t)


def appoint(t: Table, action: Literal["add", "remove"], discord_id: int, is_role: bool) -> None:
    if not (action == "add" and t.caller.manager):
        t.require_referee(f"{action} a referee")
    t.announced, t.undoable = True, False
    person = Person("referee_role" if is_role else "referee", discord_id)
    mention = f"<@&{discord_id}>" if is_role else f"<@{discord_id}>"
    if action == "add":
        if person in t.people:
            raise Refusal(f"That {'role' if is_role else 'person'} already referees this game.")
        t.people.append(person)
        t.say(f"{mention} now referees this game, appointed by <@{t.caller.user_id}>.")
        return
    if person not in t.people:
        raise Refusal(f"That {'role' if is_role else 'person'} is not on this game's list of referees.")
    t.people.remove(person)
    if not any(p.role in ("referee", "referee_role") for p in t.people):
        raise Refusal("That is the last referee. Add another first, or end the game with /game end.")
    t.say(f"{mention} no longer referees this game.")


def _stock_line(items: dict[str, int]) -> str:
    return ", ".join(f"{count:,} × {named(item)}" for item, count in items.items())


def _say_lacking(t: Table) -> None:
    lacking = supplies.lacking(t.game, set(t.rules.procedures))
    t.say("Supplies are now counted." + (f" Not in stock: {', '.join(lacking)}." if lacking else ""))


def change_supplies(t: Table, adding: bool, item: supplies.Item, count: int, blood_type: BloodType | None) -> None:
    t.require_referee("change the supplies")
    items, was_counting = supplies.contents(item, count, blood_type), t.game.settings.count_supplies
    (supplies.add if adding else supplies.remove)(t.game, items)
    bags = f"{counted(count, 'aid bag')}: " if item == "aid_bag" else ""
    held = _stock_line({name: t.game.supplies[name] for name in items})
    t.say(f"{'Added' if adding else 'Removed'} {bags}{_stock_line(items)}. In stock: {held}.")
    if not t.game.settings.count_supplies:
        t.footer = "Supplies are not being counted. `/game settings count_supplies:True` turns that on."
    elif not was_counting:
        _say_lacking(t)


def supply_list(t: Table) -> str:
    held = _stock_line({item: t.game.supplies[item] for item in supplies.KEYS if t.game.supplies.get(item)})
    if not t.game.settings.count_supplies:
        listed = f" On the list: {held}." if held else " `/supplies add` starts the count."
        return f"Supplies are not being counted, so nothing runs out.{listed}"
    lacking = ", ".join(supplies.lacking(t.game, set(t.rules.procedures)))
    return f"**Supplies:** {held or 'none'}" + (f"\nNot in stock: {lacking}" if lacking else "")
