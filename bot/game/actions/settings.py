"""A game's settings, and who referees it."""

from typing import Any, Literal

from msgspec.structs import asdict, replace

from bot.errors import Refusal
from bot.game.actions.stock import say_lacking
from bot.game.context import GameContext
from bot.game.result import Result
from bot.store.records import Person


def _listed(settings: dict[str, Any]) -> str:
    return " · ".join(
        f"`{name}` {value if isinstance(value, str) else 'on' if value else 'off'}" for name, value in settings.items()
    )


def show(ctx: GameContext) -> str:
    return f"Settings: {_listed(asdict(ctx.game.settings))}"


def change(ctx: GameContext, changes: dict[str, Any]) -> None:
    ctx.require_referee("change the settings")
    ctx.game.settings = replace(ctx.game.settings, **changes)
    ctx.say(f"Settings changed: {_listed(changes)}")
    if changes.get("count_supplies"):
        say_lacking(ctx)


def appoint(ctx: GameContext, action: Literal["add", "remove"], discord_id: int, is_role: bool, footer: str) -> Result:
    if not (action == "add" and ctx.caller.manager):
        ctx.require_referee(f"{action} a referee")
    person = Person("referee_role" if is_role else "referee", discord_id)
    mention = f"<@&{discord_id}>" if is_role else f"<@{discord_id}>"
    if action == "add":
        if person in ctx.people:
            raise Refusal(f"That {'role' if is_role else 'person'} already referees this game.")
        ctx.people.append(person)
        ctx.say(f"{mention} now referees this game, appointed by <@{ctx.caller.user_id}>.")
        return Result(footer, undoable=False, announced=True)
    if person not in ctx.people:
        raise Refusal(f"That {'role' if is_role else 'person'} is not on this game's list of referees.")
    ctx.people.remove(person)
    if not any(p.role in ("referee", "referee_role") for p in ctx.people):
        raise Refusal("That is the last referee. Add another first, or end the game with /game end.")
    ctx.say(f"{mention} no longer referees this game.")
    return Result(undoable=False, announced=True)
