"""Putting what a call has done in its campaign's journal."""

from enum import StrEnum

from aiosqlite import Connection

from bot.campaigns import journalling
from bot.gate import gms
from bot.rules.core.refusals import PastLimit
from bot.store.campaigns import Campaign
from bot.store.journal import JournalEntry, Kind, Row
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import Transaction
from cogs.interactions.failures import refusal_text
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Screen


class JournalRoomVerb(StrEnum):
    """`name` is the campaign's game, and `ref` its key. `index` is the id of the last entry to go."""

    OFFER = "record-room"
    CLEAR = "record-clear"
    RESTORE = "record-uncleared"


async def write(
    call: Call, db: Connection, campaign: Campaign, entry: JournalEntry, *, subject: int = 0, author: int = 0
) -> int:
    """Add an entry and return its id, or refuse for want of room, having changed nothing."""
    await call.referee.require_room(db, "to a journal")
    told = entry.kind in (Kind.NARRATION, Kind.ROLL)
    row = Row(
        game=campaign.game,
        campaign=campaign.key,
        at=call.referee.clock(),
        channel=call.actor.channel if told else 0,
        author=author,
        subject=subject,
        entry=entry,
    )
    return await journalling.write(db, row)


async def if_room(
    call: Call, db: Connection, campaign: Campaign, entry: JournalEntry, *, subject: int = 0, author: int = 0
) -> int | None:
    """Like `write`, but play goes on if there is no room, and `tell_if_full` then says so."""
    try:
        return await write(call, db, campaign, entry, subject=subject, author=author)
    except PastLimit as refusal:
        call.unrecorded = campaign, refusal
        return None


async def roll(call: Call, db: Connection, campaign: Campaign, text: str, player: int, caller: int) -> None:
    """Record a called roll or its price."""
    await if_room(call, db, campaign, JournalEntry(Kind.ROLL, text), subject=player, author=caller)


async def reward(
    call: Call,
    change: Transaction,
    campaign: Campaign,
    text: str,
    player: int = 0,
    private: bool = False,
    giver: int = 0,
) -> None:
    """Record a reward, which the change's Undo takes out again."""
    entry = JournalEntry(Kind.REWARD, text, private=private)
    if number := await if_room(call, change.db, campaign, entry, subject=player, author=giver):
        change.journalled.append(number)


def make_room(campaign: Campaign) -> Button:
    return Button("Make room", Control(JournalRoomVerb.OFFER, ref=campaign.key, name=campaign.game))


async def tell_if_full(call: Call) -> None:
    """After a call that went unrecorded, tell its GM: in private if it was theirs, else once an evening."""
    if not call.unrecorded:
        return
    campaign, refusal = call.unrecorded
    async with call.db() as db:
        is_gm = await gms.is_gm(db, campaign, call.actor)
    text = f"⚠️ That is not in the journal. {refusal_text(refusal)}"
    row = [make_room(campaign)] if isinstance(refusal, journalling.JournalFull) else []
    if is_gm or not campaign.gms:
        await call.follow_up(Screen([text, row if is_gm else []], GOLD))
    elif (key := (call.guild, campaign.game, campaign.key)) not in call.bot.full_journals:
        call.bot.full_journals[key] = True
        await announce(call, Screen([text, row], GOLD, list(campaign.gms)), "found the journal full")
