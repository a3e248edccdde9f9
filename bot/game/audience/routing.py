"""Which version of a reply goes where: to the caller, publicly or not, and to the channels that are owed a post."""

import secrets

import msgspec
from msgspec.structs import replace

from bot.game.audience.narration import Narration
from bot.game.context import GameContext, pings_for
from bot.game.messages import Answer, Line, Message
from bot.store.queries import Queries
from bot.store.records import GameKey, GameRecord

_LONGEST_NOTICE = 1_500
_MORE = "`/history` has more."


async def post(queries: Queries, record: GameRecord, channel_id: int, message: Message) -> None:
    """Owe a channel a message. The nonce lets Discord drop a repeat, if a send's success went unheard."""
    body = msgspec.json.encode(message).decode()
    await queries.add_post(record.id, record.entry + 1, channel_id, secrets.token_hex(12), body)


def _route(ctx: GameContext, narration: Narration) -> tuple[Answer, int | None]:
    """The caller's answer, and the channel that is to get the public version as a post."""
    record = ctx.record
    caller = ctx.caller
    result = narration.result
    public = narration.public
    own = narration.full if ctx.referee else public
    if not own.lines:
        return Answer(Message([Line("That changed nothing that you can see.")]), private=True), None
    if narration.unposted:
        return Answer(own, private=not record.private, no_news=True, unseen=narration.aside), None
    if result.private or not public.lines:
        return Answer(own, private=result.private or not record.private), None
    if record.private:
        return Answer(own, private=False), record.channel_id
    if result.secret_options or ctx.named_a_secret:
        answer = Answer(replace(own, buttons=[], menu=None, footer="", call=""), private=True)
        answer.for_the_table = public if caller.bot_lacks else None
        return answer, None if caller.bot_lacks else caller.channel_id
    asides = [narration.aside] if narration.aside and ctx.referee else []
    answer = Answer(public, private=False, pings=pings_for(public, ctx.people), asides=asides)
    return answer, record.channel_id if result.announced and caller.channel_id != record.channel_id else None


async def answer(queries: Queries, ctx: GameContext, narration: Narration) -> Answer:
    routed, channel_id = _route(ctx, narration)
    if channel_id:
        await post(queries, ctx.record, channel_id, narration.public)
        routed.posted = GameKey(ctx.caller.guild_id, ctx.record.id)
    await hand_over_notice(queries, ctx, routed)
    return routed


async def hand_over_notice(queries: Queries, ctx: GameContext, to: Answer) -> None:
    if ctx.record.notice and ctx.referee:
        to.asides.append(Message([Line(ctx.record.notice)], tone="grave"))
        await queries.set_notice(ctx.record.id, "")


async def keep_for_referee(queries: Queries, ctx: GameContext, narration: Narration) -> None:
    """What befell a hidden NPC waits for a referee's next command, since any post or ping would give them away."""
    if narration.unseen and not ctx.record.notice.endswith(_MORE):
        lines = [ctx.record.notice, f"🤫 Unseen by the table, in round {ctx.timeline.round:,}:"]
        for line in narration.unseen:
            lines.append(line.text if sum(map(len, lines)) + len(line.text) < _LONGEST_NOTICE else _MORE)
            if lines[-1] is _MORE:
                break
        await queries.set_notice(ctx.record.id, "\n".join(lines).strip())
