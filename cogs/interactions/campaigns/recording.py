"""Putting what a call has done in its campaign's journal."""

from contextlib import suppress

from aiosqlite import Connection

from bot.campaigns import journalling
from bot.rules.core.refusals import PastLimit
from bot.store.campaigns import Campaign
from bot.store.journal import Entry, Kind, Row
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import Transaction


async def write(
    call: Call, db: Connection, campaign: Campaign, entry: Entry, *, subject: int = 0, author: int = 0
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


async def roll(call: Call, db: Connection, campaign: Campaign, text: str, player: int, caller: int) -> None:
    """Record a called roll or its price. Play goes on if there is no room."""
    with suppress(PastLimit):
        await write(call, db, campaign, Entry(Kind.ROLL, text), subject=player, author=caller)


async def reward(
    call: Call, change: Transaction, campaign: Campaign, text: str, player: int = 0, private: bool = False
) -> None:
    """Record a reward, which the change's Undo takes out again. Play goes on if there is no room."""
    with suppress(PastLimit):
        entry = Entry(Kind.REWARD, text, private=private)
        change.journalled.append(await write(call, change.db, campaign, entry, subject=player))
