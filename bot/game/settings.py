"""A game's settings, and who referees it."""

from typing import Any, Literal

from msgspec.structs import asdict, replace

from bot.errors import Refusal
from bot.game.stock import say_lacking
from bot.game.table import Table
from bot.store.records import Person


def change(t: Table, changes: dict[str, Any]) -> None:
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
        say_lacking(t)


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
