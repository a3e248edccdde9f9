"""What is stored about a person on one server, and erasing it."""

from typing import NamedTuple

from bot.game.context import Caller
from bot.game.service import GameService


class Holding(NamedTuple):
    """One game that holds the caller's id."""

    channel_id: int
    referee: bool
    last_referee: bool
    characters: list[str]


async def holdings(service: GameService, caller: Caller, *, erase: bool) -> list[Holding]:
    if not service.store.path(caller.guild_id).exists():
        return []
    found = []
    async with service.store.transaction(caller.guild_id) as queries:
        for game_id in await queries.games_of(caller.user_id):
            record = await queries.game(game_id)
            assert record
            referees = [p.discord_id for p in record.people if p.role in ("referee", "referee_role")]
            ctx = await service.context(record, caller)
            own = [c.name for c in ctx.own()]
            found.append(Holding(record.channel_id, caller.user_id in referees, referees == [caller.user_id], own))
        if erase:
            await queries.forget(caller.user_id)
    return found
