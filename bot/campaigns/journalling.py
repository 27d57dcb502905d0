"""Writing in a campaign's journal. Every entry comes this way."""

from collections.abc import Sequence

from aiosqlite import Connection
from msgspec.structs import replace

from bot.actor import Actor
from bot.campaigns import inventory
from bot.gate import journals
from bot.refusals import NotNow
from bot.rules.core.refusals import PastLimit
from bot.store import journal
from bot.store.campaigns import Campaign
from bot.store.journal import MOST_ENTRIES, Row


class JournalFull(PastLimit):
    pass


async def require_room(db: Connection, game: str, campaign: int, adding: int = 1) -> None:
    await inventory.require_live(db, campaign)
    if await journal.count(db, game, campaign) + adding > MOST_ENTRIES:
        raise JournalFull(
            f"A journal holds {MOST_ENTRIES:,} entries, and this one is full.",
            "A GM can make room in /campaign show.",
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


async def disclose(db: Connection, campaign: Campaign, actor: Actor, number: int) -> Row:
    """Open to everyone a private reward that this person can read."""
    rows = [row for row in await journal.of_campaign(db, campaign) if row.id == number and row.entry.private]
    for row in await journals.readable(db, campaign, actor, rows, member=False):
        await journal.rewrite(db, row.id, replace(row.entry, private=False))
        return row
    raise NotNow("That has been told already, or undone.", "See the journal in /campaign show.")


async def discard(db: Connection, row: Row, now: float) -> None:
    await inventory.require_live(db, row.campaign)
    await journal.mark(db, row.id, now)


async def bring_back(db: Connection, row: Row) -> None:
    await require_room(db, row.game, row.campaign)
    await journal.mark(db, row.id, None)


async def oldest(db: Connection, campaign: Campaign) -> list[Row]:
    """The entries that go to make room: a tenth of what a journal holds."""
    return (await journal.of_campaign(db, campaign))[: max(MOST_ENTRIES // 10, 1)]


async def discard_up_to(db: Connection, campaign: Campaign, last: int, now: float) -> int:
    """Remove the `oldest`, as far as the one with this id, and return how many went."""
    rows = [row for row in await oldest(db, campaign) if row.id <= last]
    for row in rows:
        await discard(db, row, now)
    return len(rows)


async def bring_back_with(db: Connection, campaign: Campaign, last: int) -> int:
    """Restore the entries that were removed along with this one, and return how many."""
    gone = [
        row for row in await journal.deleted(db) if (row.game, row.campaign) == (campaign.game, campaign.key)
    ]
    when = next((row.deleted_at for row in gone if row.id == last), None)
    rows = [row for row in gone if row.deleted_at == when and row.id <= last]
    await require_room(db, campaign.game, campaign.key, len(rows))
    for row in rows:
        await journal.mark(db, row.id, None)
    return len(rows)
