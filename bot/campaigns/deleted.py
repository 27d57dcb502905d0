"""The one list of a member's deleted things, and restoring them. Each sort of thing has a `Bin`."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import json

from bot.actor import Actor
from bot.campaigns import directory, inventory, journalling, management
from bot.campaigns.inventory import Newcomer
from bot.game_api.game import Game
from bot.gate import gms, journals
from bot.library import guild_library, removal
from bot.narration.markdown import shorten
from bot.refusals import NotNow
from bot.rules.core.names import is_named
from bot.store import battles, belongings, campaigns, entries, journal
from bot.store.belongings import GUILD, Kept
from bot.store.campaigns import Campaign
from bot.store.purging import KEPT_FOR

Games = Mapping[str, Game]


class Deleted(NamedTuple):
    id: int
    name: str
    what: str
    """Plain text, such as "character in Saga"."""
    deleted_at: float


class Bin(NamedTuple):
    listed: Callable[[Connection, Games, Actor], Awaitable[list[Deleted]]]
    """What this person may restore. Nothing else is ever passed to `restore`."""
    restore: Callable[[Connection, Games, Actor, int, float], Awaitable[str]]
    """From an id and the time to what was done, in plain text."""


async def listed(db: Connection, games: Games, actor: Actor, now: float) -> dict[str, Deleted]:
    """All that this person can restore, latest first, by the key that `restore` takes."""
    found = [
        (f"{name}:{one.id}", one)
        for name, bin in BINS.items()
        for one in await bin.listed(db, games, actor)
        if one.deleted_at + KEPT_FOR > now
    ]
    return dict(sorted(found, key=lambda pair: (-pair[1].deleted_at, -pair[1].id)))


async def restore(db: Connection, games: Games, actor: Actor, key: str, now: float) -> str:
    """Bring something back, through the same checks as any change, and say what was done."""
    if not (found := (await listed(db, games, actor, now)).get(key)):
        raise NotNow("That is no longer among your deleted things.", "It was restored, or its time ran out.")
    return await BINS[key.partition(":")[0]].restore(db, games, actor, found.id, now)


async def stranded(db: Connection, games: Games, user: int, now: float) -> list[tuple[Campaign, float]]:
    """The deleted campaigns in which this person has something, and when each was deleted."""
    return [
        (campaign, when)
        for campaign, when in await campaigns.deleted(db, now - KEPT_FOR)
        if await directory.is_member(db, games[campaign.game], campaign, user)
    ]


async def _campaigns(db: Connection, games: Games, actor: Actor) -> list[Deleted]:
    return [
        Deleted(campaign.id, campaign.name, f"{games[campaign.game].title} campaign", when)
        for campaign, when in await campaigns.deleted(db)
        if actor.manager or await gms.is_gm(db, campaign, actor)
    ]


async def _restore_campaign(db: Connection, games: Games, _: Actor, number: int, now: float) -> str:
    campaign, when = next(pair for pair in await campaigns.deleted(db) if pair[0].id == number)
    others = await directory.every(db, games.values())
    told = f"{campaign.name} is back, with all that was in it."
    if (name := management.free_name(campaign.name, others)) != campaign.name:
        campaign.name, told = name, f"{told} Its name has been taken, so it is now called {name}."
    if resident := management.at_home(others, campaign.game, campaign.home):
        campaign.home, told = None, f"{told} It has no home channel, as {resident.name} is there now."
    last = await battles.latest(db, campaign.home) if campaign.home else None
    if last and last.battle.game == campaign.game and last.battle.in_journal and last.battle.began > when:
        campaign.home = None
        told += " It has no home channel, as another campaign has played there since."
    await management.bring_back(db, games.values(), campaign)
    return told


def _game_of(games: Games, kept: Kept) -> Game:
    return next(game for game in games.values() if kept.kind in game.keeping.kinds)


async def _own_and_shared(db: Connection, actor: Actor) -> list[tuple[Kept, float]]:
    return await belongings.deleted(db, actor.user) + await belongings.deleted(db, GUILD)


async def _belongings(db: Connection, games: Games, actor: Actor) -> list[Deleted]:
    found, live = [], {(one.game, one.key): one for one in await directory.every(db, games.values())}
    for kept, when in await _own_and_shared(db, actor):
        campaign = live.get((_game_of(games, kept).id, kept.campaign))
        if campaign and (kept.owner != GUILD or await gms.is_keeper(db, campaign, actor)):
            found.append(Deleted(kept.id, kept.name, f"{kept.kind} in {campaign.name}", when))
    return found


async def _restore_belonging(db: Connection, games: Games, actor: Actor, number: int, now: float) -> str:
    gone = next(kept for kept, _ in await _own_and_shared(db, actor) if kept.id == number)
    game = _game_of(games, gone)
    keeping, campaign = game.keeping, await directory.by_key(db, game, gone.campaign)
    told = f"{gone.name} is back in {campaign.name}."
    if keeping.blank:
        kept = await inventory.own_or_blank(db, keeping, gone.owner, gone.campaign)
    else:
        owned = await belongings.owned(db, gone.owner, gone.kind, gone.campaign)
        if not (
            namesakes := [one for one in owned if gone.owner != GUILD and is_named(gone.name, [one.name])]
        ):
            await inventory.bring_back(db, keeping, gone)
            return told
        [kept] = namesakes
    await belongings.remove(db, gone.id)
    if keeping.parts and gone.kind == keeping.parts.kind:
        thing = keeping.parts.restored(kept.data, gone.data, await guild_library.whole(db, game))
        await inventory.replace(db, keeping, kept, thing, kept.name)
        swapped = await inventory.keep_lost_parts(db, keeping, kept, json.encode(thing), now)
    else:
        new = Newcomer(kept.kind, kept.owner, gone.name, gone.data)
        await inventory.supersede(db, keeping, kept, new, now)
        swapped = kept.data != keeping.blank
    return f"{told} The one that it replaces is now among your deleted things." if swapped else told


async def _entries(db: Connection, games: Games, actor: Actor) -> list[Deleted]:
    return [
        Deleted(row.id, row.name, f"{games[row.game].title} library entry", row.deleted_at or 0)
        for row in await entries.deleted(db, actor.user)
    ]


async def _restore_entry(db: Connection, games: Games, actor: Actor, number: int, now: float) -> str:
    return f"{(await removal.restore(db, games, actor, number)).name} is back in the library."


async def _journal(db: Connection, games: Games, actor: Actor) -> list[Deleted]:
    found, gone = [], await journal.deleted(db)
    for campaign in await directory.every(db, games.values()):
        own = [row for row in gone if (row.game, row.campaign) == (campaign.game, campaign.key)]
        for row in await journals.removable(db, campaign, actor, own) if own else ():
            name, what = shorten(" ".join(row.entry.text.split()), 40), f"{row.entry.kind} in {campaign.name}"
            found.append(Deleted(row.id, name, what, row.deleted_at or 0))
    return found


async def _restore_to_journal(db: Connection, games: Games, actor: Actor, number: int, now: float) -> str:
    await journalling.bring_back(db, next(row for row in await journal.deleted(db) if row.id == number))
    return "The entry is back in the journal."


BINS = {
    "campaign": Bin(_campaigns, _restore_campaign),
    "belonging": Bin(_belongings, _restore_belonging),
    "entry": Bin(_entries, _restore_entry),
    "journal": Bin(_journal, _restore_to_journal),
}
