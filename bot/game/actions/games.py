"""Starting, linking, moving and ending games."""

import secrets
from dataclasses import dataclass

from bot import limits, names
from bot.errors import Refusal
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer, Attachment
from bot.game.result import Result
from bot.game.saves import document, importing
from bot.game.service import GameService
from bot.rules.dice.durations import counted
from bot.rules.model.types import RulesName
from bot.store.queries import Queries
from bot.store.records import GameKey, GameRecord, Person


@dataclass(frozen=True, slots=True)
class Question:
    """A game is about to go. `token` names the import that would replace it, and is empty for an ending."""

    game_id: str
    channel_id: int
    characters: int
    export: Attachment | None
    token: str = ""


class ServerFull(Refusal):
    def __init__(self, channels: list[int]) -> None:
        super().__init__(f"A server holds at most {limits.GAMES} games. End one with /game end first.")
        self.channels = channels  # if one of these has been deleted, so may its game be


async def discard(service: GameService, guild_id: int, deleted_channel_id: int) -> None:
    async with service.store.transaction(guild_id) as queries:
        if record := await queries.game_in(deleted_channel_id):
            await queries.delete_game(record.id)


def export(ctx: GameContext) -> Attachment:
    ctx.require_referee("export the game, since the file holds every secret")
    return Attachment(f"corpsman-{ctx.game.rules}-round-{ctx.game.elapsed + 1}.json", document.export(ctx.game))


async def _question(service: GameService, ctx: GameContext, token: str = "") -> Question:
    saved = await service.work(ctx.caller.guild_id, lambda: export(ctx)) if ctx.referee else None
    return Question(ctx.record.id, ctx.record.channel_id, len(ctx.viewer().characters), saved, token)


async def _found(
    service: GameService, queries: Queries, caller: Caller, state: bytes, replacing: GameRecord | None = None
) -> GameContext:
    """Store a new game, with the caller as its referee."""
    if not replacing and await queries.count_games() >= limits.GAMES:
        raise ServerFull(await queries.sole_channels())
    game_id = secrets.token_hex(6)
    channel_id = replacing.channel_id if replacing else caller.channel_id
    await queries.add_game(game_id, channel_id, state, replacing.id if replacing else None)
    await queries.change_people(game_id, [], [Person("referee", caller.user_id)])
    record = await queries.game_in(*caller.place)
    assert record
    ctx = await service.context(record, caller)
    if not replacing and (parent := caller.parent_id and await queries.game_in(caller.parent_id)):
        if parent.clock and parent.clock.channel_id == caller.channel_id:
            raise Refusal("The parent channel's game has its clock running in this thread. Use another thread.")
        ctx.say(f"This thread no longer plays the game in <#{caller.parent_id}>.")
    return ctx


def _title(ctx: GameContext) -> str:
    return f"**{{}}**, a {ctx.rules.short_title} game" if ctx.game.name else f"a **{ctx.rules.short_title}** game"


async def start(service: GameService, caller: Caller, rules: RulesName, name: str) -> Answer:
    game = document.new(rules, names.one_line(name, "name", limits.NAME))
    async with service.store.transaction(caller.guild_id, create=True) as queries:
        if held := await queries.game_in(caller.channel_id):
            way = "/game end" if held.channel_id == caller.channel_id else "/game unlink"
            raise Refusal(
                f"This channel already has a game. Its referee can free it with {way}, or use another channel."
            )
        ctx = await _found(service, queries, caller, document.pack(game))
        ctx.say(f"This channel now has {_title(ctx)}.", quoted=game.name)
        footer = (
            f"**Players:** `/character add {ctx.rules.sheet_hint}`\n"
            "**Referee:** `/npc add`, `/board`, then **Hit** · `/help`"
        )
        if lacks := caller.bot_lacks:
            footer += f"\n⚠️ The bot lacks **{', '.join(lacks)}** here. Timed reports and boards need them."
        return await service.perform(queries, ctx, lambda _: Result(footer, undoable=False))


async def _imported(
    service: GameService, queries: Queries, caller: Caller, state: bytes, replacing: GameRecord | None = None
) -> Answer:
    ctx = await _found(service, queries, caller, state, replacing)
    game = ctx.game
    players = counted(sum(not c.npc for c in game.characters), "player character")
    ctx.say(
        f"<@{caller.user_id}> imports {_title(ctx)}, in round {ctx.timeline.round:,}, with {players}.", quoted=game.name
    )
    result = Result("Players take theirs with `/character claim`.", undoable=False, secret_options=True)
    return await service.perform(queries, ctx, lambda _: result)


async def import_game(service: GameService, caller: Caller, data: bytes) -> Answer | Question:
    state = await service.work(caller.guild_id, lambda: document.pack(importing.read(data)), len(data))
    async with service.store.transaction(caller.guild_id, create=True) as queries:
        if not (held := await queries.game_in(caller.channel_id)):
            return await _imported(service, queries, caller, state)
        ctx = await service.context(held, caller)
        ctx.require_referee("replace the game in this channel")
        await queries.propose(held.id, token := secrets.token_hex(6), state)
        return await _question(service, ctx, token)


async def confirm_import(service: GameService, caller: Caller, token: str) -> tuple[Answer, Attachment]:
    async with service.open(caller) as (queries, ctx):
        old = await service.work(caller.guild_id, lambda: export(ctx))
        if not (state := await queries.proposal(ctx.record.id, token)):
            raise Refusal("A later /game import took the place of this one. Confirm that, or import the file again.")
        return await _imported(service, queries, caller, state, ctx.record), old


def _require_ender(ctx: GameContext) -> None:
    if not ctx.caller.manager:
        ctx.require_referee("end the game")


async def ask_to_end(service: GameService, caller: Caller) -> Question:
    async with service.open(caller) as (_, ctx):
        _require_ender(ctx)
        return await _question(service, ctx)


async def end(service: GameService, caller: Caller) -> Attachment | None:
    async with service.open(caller) as (queries, ctx):
        _require_ender(ctx)
        saved = (await _question(service, ctx)).export
        await queries.delete_game(ctx.record.id)
    service.attended.discard(GameKey(caller.guild_id, ctx.record.id))
    return saved


async def link(service: GameService, caller: Caller, game_channel_id: int, private: bool) -> int:
    """Join the caller's channel to another's game, and return that game's own channel."""
    async with service.store.transaction(caller.guild_id) as queries:
        if not (record := await queries.game_in(game_channel_id)):
            raise Refusal("That channel has no game to join. Name the channel where /game start was used.")
        ctx = await service.context(record, caller)
        ctx.require_referee("link a channel to that game")
        held = await queries.game_in(caller.channel_id)
        if held and held.channel_id == caller.channel_id:
            raise Refusal("This channel has a game of its own. Use /game link in the channel that is to join one.")
        if held and held.id != record.id:
            raise Refusal("This channel is linked to another game. Its referee can free it with /game unlink.")
        await queries.link(caller.channel_id, record.id, private=private)
        return record.channel_id


async def unlink(service: GameService, caller: Caller) -> None:
    async with service.open(caller) as (queries, ctx):
        ctx.require_referee("unlink a channel")
        if ctx.record.via != caller.channel_id or ctx.record.channel_id == caller.channel_id:
            raise Refusal("This channel has no link of its own to remove. To end a game, use /game end.")
        await queries.unlink(caller.channel_id)
        if ctx.clock and ctx.clock.channel_id == caller.channel_id:
            ctx.clock = ctx.clock._replace(channel_id=ctx.record.channel_id)
            await queries.set_clock(ctx.record.id, ctx.clock)
