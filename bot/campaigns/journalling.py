"""Writing in a campaign's journal. Every entry comes this way."""

from collections.abc import Sequence

from aiosqlite import Connection
from msgspec.structs import replace

from bot.campaigns import inventory
from bot.rules.core.refusals import PastLimit
from bot.store import journal
from bot.store.journal import MOST_ENTRIES, Row


async def require_room(db: Connection, game: str, campaign: int, adding: int = 1) -> None:
    await inventory.require_live(db, campaign)
    if await journal.count(db, game, campaign) + adding > MOST_ENTRIES:
        raise PastLimit(
            f"A journal holds {MOST_ENTRIES:,} entries, and this one is full.",
            "Remove some in /campaign show, or start another campaign.",
        )


async def write(db: Connection, row: Row) -> int:
    """Add something that has just happened, and return its id."""
    await require_room(db, row.game, row.campaign)
    return await journal.add(db, replace(row, after_battle=await journal.last_battle(db)))


async def write_all(db: Connection, rows: Sequence[Row]) -> None:
    """Add one campaign's entries from a file."""
    if rows:
        await require_room(db, rows[0].game, rows[0].campaign, len(rows))
    for row in rows:
        await journal.add(db, row)


async def discard(db: Connection, row: Row, now: float) -> None:
    await inventory.require_live(db, row.campaign)
    await journal.mark(db, row.id, now)


async def bring_back(db: Connection, row: Row) -> None:
    await require_room(db, row.game, row.campaign)
    await journal.mark(db, row.id, None)
