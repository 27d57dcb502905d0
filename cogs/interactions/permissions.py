"""Checks on the person behind a call."""

from bot.battles.model.table import Table
from bot.gate import rights
from bot.rules.core.seats import SeatId
from bot.store import people
from bot.store.people import Fact, FactKind
from cogs.interactions.call import Call


async def record_seeing(call: Call, table: Table, seat: SeatId) -> None:
    """Record that this person is being shown the secrets of a side that someone else holds."""
    if table.people.holders(seat) and rights.would_learn(table, call.user, seat):
        async with call.db() as db:
            await people.add_fact(db, table.id, Fact(FactKind.SAW, seat, call.user))
