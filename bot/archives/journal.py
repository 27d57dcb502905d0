"""A campaign's battles and entries, and who may read them."""

from collections.abc import Container

from aiosqlite import Connection

from bot.actor import Actor
from bot.battles.model.table import Table
from bot.battles.referee import Referee
from bot.campaigns import directory
from bot.gate import gms, journals
from bot.refusals import NoBattle, NotAllowed
from bot.store import battles, campaigns, journal
from bot.store.campaigns import Campaign
from bot.store.journal import Row


async def numbers(db: Connection, campaign: Campaign) -> list[int]:
    """Its battles, latest first."""
    return await battles.of_campaign(db, campaign.game, campaign.key)


async def may_read(db: Connection, table: Table, actor: Actor) -> bool:
    """Whether they are in its channel, which may be private, or played in it, or run its campaign."""
    if table.saved.channel == actor.channel or table.people.ever_held_by(actor.user):
        return True
    campaign = await directory.by_key(db, table.game, table.saved.campaign)
    if campaign.key != table.saved.campaign:
        if not (gone := [one for one, _ in await campaigns.deleted(db) if one.id == table.saved.campaign]):
            return actor.manager
        [campaign] = gone
    if not table.saved.channel and await directory.is_member(db, table.game, campaign, actor.user):
        return True
    return actor.manager or await gms.is_gm(db, campaign, actor)


async def entry(referee: Referee, db: Connection, actor: Actor, number: int) -> Table:
    table = await referee.table(db, number)
    if not table.battle.in_journal:
        raise NoBattle
    if not await may_read(db, table, actor):
        raise NotAllowed(
            "That battle was fought in another channel, without you.", "Ask there, or ask the campaign's GM."
        )
    return table


async def readable_entries(
    referee: Referee, db: Connection, campaign: Campaign, actor: Actor, fought: Container[int]
) -> tuple[list[Row], bool]:
    """What they may read, given the battles that they may, and whether more was told elsewhere."""
    rows = await journal.of_campaign(db, campaign)
    member = await directory.is_member(db, referee.games[campaign.game], campaign, actor.user)
    allowed = {row.id for row in await journals.readable(db, campaign, actor, rows, member)}
    allowed |= {row.id for row in rows if row.battle and row.battle in fought}
    withheld = any(row.id not in allowed and not row.entry.secret for row in rows)
    return [row for row in rows if row.id in allowed], withheld
