"""Storing a campaign's clock, and its part in files, restoring and privacy."""

from collections.abc import Mapping, Set

from aiosqlite import Connection
from msgspec import Raw

from bot.campaigns import inventory
from bot.game_api.game import Game
from bot.store import clocks
from bot.store.campaigns import Campaign
from bot.store.clocks import StoredClock


async def keep(db: Connection, clock: StoredClock) -> None:
    await inventory.require_live(db, clock.campaign)
    await clocks.save(db, clock)


async def exported(db: Connection, game: Game, campaign: Campaign, user: int) -> bytes | None:
    data = await clocks.load(db, game.id, campaign.key)
    return game.keeping.clock.exported(data, user) if data and game.keeping.clock else None


async def battle_options(
    db: Connection, game: Game, campaign: Campaign, users: Set[int]
) -> Mapping[str, int]:
    data = await clocks.load(db, game.id, campaign.key)
    return (
        game.keeping.clock.battle_options(data, campaign.settings, users)
        if data and game.keeping.clock
        else {}
    )


async def restart(db: Connection, game: Game, campaign: Campaign) -> None:
    """Start the clock of a campaign that has been brought back."""
    if game.keeping.clock and (data := await clocks.load(db, game.id, campaign.key)):
        await keep(db, StoredClock(game.id, campaign.key, game.keeping.clock.restored(data)))


async def personal(db: Connection, games: Mapping[str, Game], user: int) -> list[Raw]:
    """Return what each clock holds about a member."""
    return [
        Raw(found)
        for stored in await clocks.mentioning(db, user)
        if (clock := games[stored.game].keeping.clock) and (found := clock.personal(stored.data, user))
    ]


async def forget(db: Connection, games: Mapping[str, Game], user: int) -> None:
    """Take a member out of every clock. Each is then owed the attention that moves play past them."""
    for stored in await clocks.mentioning(db, user):
        if clock := games[stored.game].keeping.clock:
            await clocks.save(db, stored._replace(data=clock.forget(stored.data, user), owed=True))
