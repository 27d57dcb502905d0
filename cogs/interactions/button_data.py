"""What a button needs that its id has no room for, kept a while for one person."""

from contextlib import nullcontext
from typing import TypeVar

from aiosqlite import Connection
from msgspec import Struct

from bot.refusals import NotNow
from bot.store.pending import offers
from cogs.interactions.call import Call

T = TypeVar("T")


async def remember(call: Call, thing: Struct, lasts: float = offers.LASTS) -> int:
    """Keep something for a button of this person's, and return the number that `recall` takes."""
    async with call.db() as db:
        return await offers.add(db, call.user, thing, call.referee.clock(), lasts)


async def recall(call: Call, number: int, kind: type[T], db: Connection | None = None) -> T:
    async with nullcontext(db) if db else call.db() as opened:
        found = await offers.get(opened, call.user, number, kind, call.referee.clock())
    if found is None:
        raise NotNow("That button has been used, or has expired.", "Give the command again.")
    return found
