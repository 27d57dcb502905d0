"""Who may read and remove the entries of a campaign's journal."""

from collections.abc import Iterable

from aiosqlite import Connection

from bot.actor import Actor
from bot.gate import gms
from bot.store.campaigns import Campaign
from bot.store.journal import Kind, Row


async def readable(
    db: Connection, campaign: Campaign, actor: Actor, rows: Iterable[Row], member: bool
) -> list[Row]:
    """A GM reads all. Others read no note, and only what they could have seen in its channel or on a sheet.

    A `member`, who keeps something in the campaign, also reads what belongs to no channel.
    """
    is_gm = await gms.is_gm(db, campaign, actor)

    def open_to_them(row: Row) -> bool:
        if row.entry.secret:
            return row.entry.kind is not Kind.NOTE and actor.user in (row.subject, row.author)
        there = row.channel in (actor.channel, actor.parent) if row.channel else member
        return there or actor.manager or actor.user in (row.author, row.subject)

    return [row for row in rows if is_gm or open_to_them(row)]


async def removable(db: Connection, campaign: Campaign, actor: Actor, rows: Iterable[Row]) -> list[Row]:
    """Those that they may remove and restore: a GM's or Manage Server's to read, or else their own words."""
    if actor.manager or await gms.is_gm(db, campaign, actor):
        return await readable(db, campaign, actor, rows, member=True)
    return [row for row in rows if row.author == actor.user and not row.entry.secret]
