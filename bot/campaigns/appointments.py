"""Naming a campaign's GMs, and seeing that its players hear of it."""

from aiosqlite import Connection

from bot.actor import Actor
from bot.refusals import NotNow
from bot.rules.core.refusals import PastLimit
from bot.store import campaigns
from bot.store.belongings import Kept
from bot.store.campaigns import Campaign

MOST_GMS = 10


async def name_gm(db: Connection, campaign: Campaign, user: int, told_in: int) -> None:
    """Add a GM. The caller announces it in the channel `told_in`."""
    if user in campaign.gms:
        raise NotNow(f"They are already a GM of {campaign.name}.", "See /campaign show.")
    if len(campaign.gms) >= MOST_GMS:
        raise PastLimit(f"A campaign has at most {MOST_GMS} GMs.", "Remove one first.")
    campaign.gms, campaign.gms_told_in = [*campaign.gms, user], told_in
    await campaigns.save(db, campaign)


async def remove_gm(db: Connection, campaign: Campaign, user: int) -> None:
    if user not in campaign.gms:
        raise NotNow(f"They are not a GM of {campaign.name}.", "See /campaign show.")
    campaign.gms = [one for one in campaign.gms if one != user]
    await campaigns.save(db, campaign)


async def take_news(db: Connection, campaign: Campaign, actor: Actor) -> bool:
    """Whether the actor's channel is now to be told who the GMs are.

    A GM can be named where no player reads, so the news stands until someone else uses the campaign.
    """
    told_in = campaign.gms_told_in
    if told_in is None or (told_in and actor.user in campaign.gms):
        return False
    campaign.gms_told_in = actor.channel if actor.user in campaign.gms else None
    await campaigns.save(db, campaign)
    return bool(campaign.gms) and told_in != actor.channel


async def record_maker(db: Connection, campaign: Campaign, kept: Kept, user: int) -> None:
    campaign.makers = campaign.makers | {kept.id: user}
    await campaigns.save(db, campaign)
