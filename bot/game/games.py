"""Starting, linking, moving and ending games."""

import asyncio
import secrets
from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.game import document, importing, names
from bot.game.desk import Desk
from bot.game.messages import Answer, Attachment
from bot.game.table import Caller, Table
from bot.rules.durations import counted
from bot.rules.state import Game, RulesName
from bot.store.ledger import Ledger
from bot.store.records import GameKey, Person, Record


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


async def discard(desk: Desk, guild_id: int, deleted_channel_id: int) -> None:
    async with desk.store.transaction(guild_id) as ledger:
        if record := await ledger.game_in(deleted_channel_id):
            await ledger.delete_game(record.id)


def export(t: Table) -> Attachment:
    t.require_referee("export the game, since the file holds every secret")
    return Attachment(f"corpsman-{t.game.rules}-round-{t.game.elapsed + 1}.json", document.export(t.game))


async def _question(t: Table, token: str = "") -> Question:
    saved = await asyncio.to_thread(export, t) if t.referee else None
    return Question(t.record.id, t.record.channel_id, len(t.sight().characters), saved, token)


async def _found(desk: Desk, ledger: Ledger, caller: Caller, game: Game, replacing: Record | None = None) -> Table:
    """Store a new game, with the caller as its referee."""
    if not replacing and await ledger.count_games() >= limits.GAMES:
        raise ServerFull(await ledger.sole_channels())
    game_id, channel_id = secrets.token_hex(6), replacing.channel_id if replacing else caller.channel_id
    await ledger.add_game(game_id, channel_id, document.pack(game), replacing.id if replacing else None)
    await ledger.change_people(game_id, [], [Person("referee", caller.user_id)])
    record = await ledger.game_in(*caller.place)
    assert record
    t = Table(record, caller, desk.dice)
    t.undoable = False
    if not replacing and (parent := caller.parent_id and await ledger.game_in(caller.parent_id)):
        if parent.clock and parent.clock.channel_id == caller.channel_id:
            raise Refusal("The parent channel's game has its clock running in this thread. Use another thread.")
        t.say(f"This thread no longer plays the game in <#{caller.parent_id}>.")
    return t


def _title(t: Table) -> str:
    return f"**{{}}**, under {t.rules.title} rules" if t.game.name else f"a game under **{t.rules.title}** rules"


async def start(desk: Desk, caller: Caller, rules: RulesName, name: str, missing_extras: list[str]) -> Answer:
    game = document.new(rules, names.one_line(name, "name", limits.NAME))
    async with desk.store.transaction(caller.guild_id, create=True) as ledger:
        if held := await ledger.game_in(caller.channel_id):
            way = "/game end" if held.channel_id == caller.channel_id else "/game unlink"
            raise Refusal(
                f"This channel already has a game. Its referee can free it with {way}, or use another channel."
            )
        t = await _found(desk, ledger, caller, game)
        t.say(f"This channel now has {_title(t)}.", quoted=game.name)
        t.footer = (
            f"**Players:** `/character add {t.rules.sheet_hint}`\n"
            "**Referee,** who started it: `/npc add` for the opposition, `/damage` for each hit, then **Next round**\n"
            "`/help` has the rest."
        )
        if lacks := [*caller.bot_lacks, *missing_extras]:
            t.footer += f"\n⚠️ The bot lacks **{', '.join(lacks)}** here. Timed reports and pictures need them."
        return await desk.perform(ledger, t)


async def _imported(desk: Desk, ledger: Ledger, caller: Caller, game: Game, replacing: Record | None = None) -> Answer:
    t = await _found(desk, ledger, caller, game, replacing)
    players = counted(sum(not c.npc for c in game.characters), "player character")
    t.say(f"<@{caller.user_id}> imports {_title(t)}, in round {game.elapsed + 1:,}, with {players}.", quoted=game.name)
    t.footer = "Players take theirs with `/character claim`."
    t.discreet = True  # a public reply would let anyone open the file
    return await desk.perform(ledger, t)


async def import_game(desk: Desk, caller: Caller, data: bytes) -> Answer | Question:
    game = await asyncio.to_thread(importing.read, data)
    async with desk.store.transaction(caller.guild_id, create=True) as ledger:
        if not (held := await ledger.game_in(caller.channel_id)):
            return await _imported(desk, ledger, caller, game)
        t = Table(held, caller, desk.dice)
        t.require_referee("replace the game in this channel")
        await ledger.propose(held.id, token := secrets.token_hex(6), document.pack(game))
        return await _question(t, token)


async def confirm_import(desk: Desk, caller: Caller, token: str) -> tuple[Answer, Attachment]:
    async with desk.open(caller) as (ledger, t):
        old = await asyncio.to_thread(export, t)
        if not (state := await ledger.proposal(t.record.id, token)):
            raise Refusal("A later /game import took the place of this one. Confirm that, or import the file again.")
        return await _imported(desk, ledger, caller, document.unpack(state), t.record), old


def _require_ender(t: Table) -> None:
    if not t.caller.manager:
        t.require_referee("end the game")


async def ask_to_end(desk: Desk, caller: Caller) -> Question:
    async with desk.open(caller) as (_, t):
        _require_ender(t)
        return await _question(t)


async def end(desk: Desk, caller: Caller) -> Attachment | None:
    async with desk.open(caller) as (ledger, t):
        _require_ender(t)
        saved = (await _question(t)).export
        await ledger.delete_game(t.record.id)
    desk.attended.discard(GameKey(caller.guild_id, t.record.id))
    return saved


async def link(desk: Desk, caller: Caller, game_channel_id: int, private: bool) -> int:
    """Join the caller's channel to another's game, and return that game's own channel."""
    async with desk.store.transaction(caller.guild_id) as ledger:
        if not (record := await ledger.game_in(game_channel_id)):
            raise Refusal("That channel has no game to join. Name the channel where /game start was used.")
        Table(record, caller, desk.dice).require_referee("link a channel to that game")
        held = await ledger.game_in(caller.channel_id)
        if held and held.channel_id == caller.channel_id:
            raise Refusal("This channel has a game of its own. Use /game link in the channel that is to join one.")
        if held and held.id != record.id:
            raise Refusal("This channel is linked to another game. Its referee can free it with /game unlink.")
        await ledger.link(caller.channel_id, record.id, private=private)
        return record.channel_id


async def unlink(desk: Desk, caller: Caller) -> None:
    async with desk.open(caller) as (ledger, t):
        t.require_referee("unlink a channel")
        if t.record.via != caller.channel_id or t.record.channel_id == caller.channel_id:
            raise Refusal("This channel has no link of its own to remove. To end a game, use /game end.")
        await ledger.unlink(caller.channel_id)
        if t.clock and t.clock.channel_id == caller.channel_id:
            t.clock = t.clock._replace(channel_id=t.record.channel_id)
            await ledger.set_clock(t.record.id, t.clock)
