"""A campaign that takes a channel as its home displaces the one that commands there meant until then."""

from typing import NamedTuple

from aiosqlite import Connection

from bot.actor import Actor
from bot.campaigns import directory, management
from bot.game_api.game import Game
from bot.gate import gms
from bot.refusals import NotAllowed, NotNow
from bot.store import battles
from bot.store.campaigns import Campaign


class Displaced(NamedTuple):
    campaign: Campaign
    people: set[int]
    """Its GMs, and whoever has things in it."""
    played_here: bool
    """Whether the channel's latest battle was one of its own."""


async def displaced_by(db: Connection, game: Game, newcomer: Campaign, actor: Actor) -> Displaced | None:
    """What the newcomer's home would mean without it, if that home is where the actor is."""
    if not newcomer.home or newcomer.home not in (actor.channel, actor.parent):
        return None
    every = await directory.every(db, [game])
    parent = actor.parent if newcomer.home == actor.channel else None
    old = management.at_home(every, game.id, parent) or every[0]
    if old.key == newcomer.key:
        return None
    people = gms.members(old, await directory.contents(db, game, old)) | set(old.gms)
    return Displaced(old, people, await battles.last_campaign(db, game.id, newcomer.home) == old.key)


async def give_back(db: Connection, game: Game, newcomer: Campaign, actor: Actor) -> Campaign:
    """Take away the newcomer's home for those who were playing there, and return their campaign."""
    old = await displaced_by(db, game, newcomer, actor)
    if not (old and old.played_here):
        raise NotNow(
            "This channel has moved on since.", "/campaign list shows which campaign is in use here."
        )
    await gms.require_keeper(db, old.campaign, actor, "take this channel back")
    if not (actor.manager or actor.user in old.people or await gms.is_gm(db, old.campaign, actor)):
        raise NotAllowed(f"That is for someone with things saved in {old.campaign.name}.", "Ask one of them.")
    await management.move_home(db, newcomer, None)
    return old.campaign
