"""Who runs a campaign."""

from collections.abc import Awaitable, Callable

from aiosqlite import Connection

from bot.actor import Actor
from bot.refusals import NotAllowed, NotNow
from bot.rules.core.refusals import PastLimit
from bot.store import battles, campaigns, guild
from bot.store.belongings import Kept
from bot.store.campaigns import Campaign

MOST_GMS = 10

Decision = Callable[[Connection, Campaign, Actor, str], Awaitable[None]]


async def is_gm(db: Connection, campaign: Campaign, actor: Actor) -> bool:
    """Whether they are a named GM, can take over any battle, or with none named ran its latest battle."""
    if actor.user in campaign.gms or actor.trusted(await guild.settings(db)):
        return True
    for number in [] if campaign.gms else (await battles.of_campaign(db, campaign.game, campaign.key))[:1]:
        saved = await battles.load(db, number)
        return saved is not None and saved.people.is_gm(actor.user)
    return False


async def require_gm(db: Connection, campaign: Campaign, actor: Actor, to_do: str) -> None:
    if not await is_gm(db, campaign, actor):
        raise NotAllowed(
            f"Only a GM of {campaign.name} can {to_do}.",
            "Ask one, or have someone with Manage Server name you with /campaign gm.",
        )


async def require_organiser(db: Connection, campaign: Campaign, actor: Actor, to_do: str) -> None:
    """Refuse all but a GM and Manage Server, which can rescue, reassign and remove."""
    if not actor.manager:
        await require_gm(db, campaign, actor, to_do)


async def require_keeper(db: Connection, campaign: Campaign, actor: Actor, to_do: str) -> None:
    """Refuse a change to what the group shares, but from a GM or, with none named, any battle host."""
    if campaign.gms:
        await require_gm(db, campaign, actor, to_do)
    else:
        actor.require_host(await guild.settings(db), to_do)


async def require_sheet(db: Connection, campaign: Campaign, actor: Actor, kept: Kept) -> None:
    if kept.owner != actor.user:
        await require_gm(db, campaign, actor, "use someone else's character")


async def set_gm(db: Connection, campaign: Campaign, user: int, on: bool) -> None:
    if on == (user in campaign.gms):
        raise NotNow(f"They are {'already' if on else 'not'} a GM of {campaign.name}.", "See /campaign show.")
    if on and len(campaign.gms) >= MOST_GMS:
        raise PastLimit(f"A campaign has at most {MOST_GMS} GMs.", "Remove one first.")
    campaign.gms = [*campaign.gms, user] if on else [one for one in campaign.gms if one != user]
    await campaigns.save(db, campaign)
