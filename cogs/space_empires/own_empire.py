"""Reading and changing a player's empire. Every change outside a battle comes through here."""

from collections.abc import Callable
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import json

from bot.battles.carry_over import settlement
from bot.campaigns import inventory
from bot.games import SPACE_EMPIRES
from bot.library import guild_library
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.game.state import NO_GAME, CampaignGame
from bot.space_empires.economy.model.books import Books
from bot.space_empires.keeping import clocks
from bot.space_empires.keeping.changes import tidied
from bot.space_empires.keeping.kept import KeptEmpire, options
from bot.space_empires.rules.model import empires
from bot.space_empires.rules.units.content import Content
from bot.store import belongings
from bot.store import clocks as stored_clocks
from bot.store.campaigns import Campaign
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import campaign_in_use, changing_belongings
from cogs.ui.layout import Button

Change = Callable[[KeptEmpire, Catalogue], KeptEmpire]


class Own(NamedTuple):
    """An empire, with the rules that it is kept by."""

    empire: KeptEmpire
    catalogue: Catalogue
    campaign: Campaign

    @property
    def books(self) -> Books:
        return self.empire.books


class Altered(NamedTuple):
    old: KeptEmpire
    own: Own
    undo: list[Button]

    @property
    def new(self) -> KeptEmpire:
        return self.own.empire

    @property
    def content(self) -> Content:
        return self.own.catalogue.content


async def whole_library(db: Connection) -> Content:
    """The server's whole Space Empires library."""
    content = await guild_library.whole(db, SPACE_EMPIRES)
    assert isinstance(content, Content)
    return content


async def game_of(db: Connection, campaign: Campaign) -> CampaignGame:
    data = await stored_clocks.load(db, SPACE_EMPIRES.id, campaign.key)
    return clocks.read(data) if data else NO_GAME


async def catalogue_of(db: Connection, campaign: Campaign) -> Catalogue:
    spoils = clocks.allows_spoils(await game_of(db, campaign), campaign.settings)
    return Catalogue(await whole_library(db), options(campaign.settings), spoils)


async def read(db: Connection, campaign: Campaign, user: int) -> KeptEmpire:
    """Return a member's empire, with the results of any battle that is over and not yet closed."""
    for kept in await belongings.owned(db, user, empires.KIND, campaign.key):
        return json.decode(await settlement.reclaimed(db, SPACE_EMPIRES, kept), type=KeptEmpire)
    return KeptEmpire()


async def write(db: Connection, campaign: Campaign, user: int, change: Change) -> Altered:
    """Change a member's empire in the caller's transaction, with no Undo of its own."""
    catalogue = await catalogue_of(db, campaign)
    kept = await inventory.own_or_blank(db, SPACE_EMPIRES.keeping, user, campaign.key)
    kept = await settlement.reclaim(db, SPACE_EMPIRES, kept)
    new = await inventory.alter(
        db,
        SPACE_EMPIRES.keeping,
        kept,
        KeptEmpire,
        lambda old: tidied(old, change(old, catalogue), catalogue),
    )
    return Altered(json.decode(kept.data, type=KeptEmpire), Own(new, catalogue, campaign), [])


def of_books(change: Callable[[Books, Catalogue], Books]) -> Change:
    return lambda empire, catalogue: empire.with_books(change(empire.books, catalogue))


async def look(call: Call) -> Own:
    """Return the caller's empire in the campaign meant."""
    async with call.db() as db:
        campaign = await campaign_in_use(call, db, SPACE_EMPIRES)
        return Own(await read(db, campaign, call.user), await catalogue_of(db, campaign), campaign)


async def empire(call: Call) -> KeptEmpire:
    async with call.db() as db:
        return await read(db, await campaign_in_use(call, db, SPACE_EMPIRES), call.user)


async def change_empire(call: Call, change: Change) -> Altered:
    """Change the caller's empire, in a way that they can undo."""
    async with changing_belongings(call, SPACE_EMPIRES) as made:
        done = await write(made.db, made.campaign, call.user, change)
    return done._replace(undo=made.buttons)
