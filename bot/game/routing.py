"""Which telling goes where: to the caller, publicly or not, and to the channels that are owed a post."""

import secrets

import msgspec
from msgspec.structs import replace

from bot.game.messages import Answer, Line, Message
from bot.game.table import Table, pings_for
from bot.game.telling import Telling
from bot.store.ledger import Ledger
from bot.store.records import GameKey, Record


async def post(ledger: Ledger, record: Record, channel_id: int, message: Message) -> None:
    """Owe a channel a message. The nonce lets Discord drop a repeat, if a send's success went unheard."""
    body = msgspec.json.encode(message).decode()
    await ledger.add_post(record.id, record.entry + 1, channel_id, secrets.token_hex(12), body)


def _route(t: Table, telling: Telling) -> tuple[Answer, int | None]:
    """The caller's answer, and the channel that is to get the public version as a post."""
    record, caller, public = t.record, t.caller, telling.public
    own, done = telling.full if t.referee else public, Message([Line("Done.")])
    if t.quiet or not public.lines:
        return Answer(own if own.lines else done, private=t.quiet or not record.private), None
    if record.private:
        return Answer(own, private=False), record.channel_id
    if t.discreet:
        answer = Answer(done if own.lines == public.lines else replace(own, buttons=[], footer=""), private=True)
        answer.for_the_table = public if caller.bot_lacks else None
        return answer, None if caller.bot_lacks else caller.channel_id
    asides = [telling.aside] if telling.aside and t.referee else []
    answer = Answer(public, private=False, pings=pings_for(public, t.people), asides=asides)
    return answer, record.channel_id if t.announced and caller.channel_id != record.channel_id else None


async def answer(ledger: Ledger, t: Table, telling: Telling) -> Answer:
    routed, channel_id = _route(t, telling)
    if channel_id:
        await post(ledger, t.record, channel_id, telling.public)
        routed.posted = GameKey(t.caller.guild_id, t.record.id)
    await hand_over_notice(ledger, t, routed)
    return routed


async def hand_over_notice(ledger: Ledger, t: Table, to: Answer) -> None:
    if t.record.notice and t.referee:
        to.asides.append(Message([Line(t.record.notice)], tone="grave"))
        await ledger.set_notice(t.record.id, "")
