"""Naming a campaign's GMs, and seeing that its players hear of it."""

from collections.abc import Iterable

from aiosqlite import Connection

from bot.actor import Actor
from bot.campaigns import directory
from bot.game_api.game import Game
from bot.gate import gms
from bot.refusals import NotNow
from bot.rules.core.refusals import PastLimit
from bot.store import campaigns, journal
from bot.store.belongings import Kept
from bot.store.campaigns import Campaign
from bot.store.journal import Kind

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


async def exposed_to(db: Connection, game: Game, campaign: Campaign, actor: Actor) -> list[set[int]]:
    """Whose secrets are opened if Manage Server alone names a GM: each note's author, and the players."""
    if not actor.manager or await gms.is_gm(db, campaign, actor):
        return []
    authors = {row.author for row in await journal.of_campaign(db, campaign) if row.entry.kind is Kind.NOTE}
    kept = [] if game.keeping.secret else await directory.contents(db, game, campaign)
    groups = [*({author} for author in sorted(authors)), gms.members(campaign, kept)]
    return [others for group in groups if (others := group - {actor.user, 0})]


async def note_new_role(db: Connection, games: Iterable[Game], told_in: int) -> None:
    """Make news of a new GM role, in each campaign where it can now read what players keep."""
    for game in games:
        for campaign in [] if game.keeping.secret else await directory.every(db, [game]):
            if await directory.contents(db, game, campaign):
                campaign.gms_told_in = told_in
                await campaigns.save(db, campaign)


async def take_news(db: Connection, campaign: Campaign, actor: Actor) -> bool:
    """Whether the actor's channel is now to be told who the GMs are.

    A GM can be named where no player reads, so the news stands until someone else uses the campaign.
    """
    told_in, is_gm = campaign.gms_told_in, await gms.is_gm(db, campaign, actor)
    if told_in is None or (told_in and is_gm):
        return False
    campaign.gms_told_in = actor.channel if is_gm else None
    await campaigns.save(db, campaign)
    return told_in != actor.channel and await gms.has_gm(db, campaign)


async def record_maker(db: Connection, campaign: Campaign, kept: Kept, user: int) -> None:
    campaign.makers = campaign.makers | {kept.id: user}
    await campaigns.save(db, campaign)
