"""Finding a kept character, and who may see or change them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiosqlite import Connection
from msgspec import json

from bot.actor import Actor
from bot.battles.carry_over import settlement
from bot.battles.model.table import Table
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.setup.belongings import CHARACTER, SHIP, Character, Ship
from bot.burn_bryte.rules.sheets.argent import Party, party_of
from bot.campaigns import directory, inventory
from bot.games import BURN_BRYTE
from bot.gate import gms
from bot.library import guild_library
from bot.narration.markdown import escape
from bot.refusals import NotAllowed, NotNow
from bot.rules.core.names import find, fold, is_named
from bot.rules.core.prompts import Choice
from bot.store import belongings, campaigns
from bot.store.belongings import GUILD, Kept
from bot.store.campaigns import Campaign
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import Transaction, campaign_in_use, changing_belongings
from cogs.interactions.completion import named
from cogs.interactions.features import source

NONE_YET = "Make one with /crew create or /crew add."


@dataclass
class SeenCharacter:
    """A kept character as someone is allowed to see them."""

    kept: Kept
    character: Character
    """As they stand, in any battle that has them."""
    table: Table | None
    campaign: Campaign
    library: Library

    @property
    def in_battle(self) -> bool:
        return self.table is not None and not self.table.battle.over


async def whole_library(db: Connection, actor: Actor | None = None) -> Library:
    """The server's Burn Bryte library as everyone may read it or, given an actor, with their prep."""
    content = await guild_library.whole(db, BURN_BRYTE, actor)
    assert isinstance(content, Library)
    return content


async def read_library(call: Call, actor: Actor | None = None) -> Library:
    async with call.db() as db:
        return await whole_library(db, actor)


async def mine(db: Connection, call: Call, name: str | None, exact: bool = False) -> Kept:
    campaign = await in_use(db, call)
    namesakes = [kept for kept in await everyone(db, campaign) if name and is_named(name, [kept.name])]
    if namesakes and all(kept.owner != call.user for kept in namesakes):
        raise NotAllowed(
            f"{namesakes[0].name} is another player's character.", "/crew party shows whose. Ask them."
        )
    return await inventory.named(db, CHARACTER, call.user, name, NONE_YET, campaign.key, exact)


async def owned(db: Connection, call: Call) -> list[Kept]:
    return await belongings.owned(db, call.user, CHARACTER, (await in_use(db, call)).key)


async def everyone(db: Connection, campaign: Campaign) -> list[Kept]:
    return await belongings.of_campaign(db, campaign.key, [CHARACTER])


def choices(crew: list[Kept]) -> list[Choice]:
    """Each character by id. Namesakes are numbered, in the order that `/crew party` lists them."""
    names = [fold(kept.name) for kept in crew]
    return [
        Choice(
            f"#{kept.id}",
            f"{kept.name} ({names[: at + 1].count(name)})" if names.count(name) > 1 else kept.name,
        )
        for at, (kept, name) in enumerate(zip(crew, names, strict=True))
    ]


async def chosen(db: Connection, call: Call, name: str | None) -> Kept:
    """One of this person's characters or, for a GM of the campaign, anyone's."""
    campaign = await in_use(db, call)
    crew = await everyone(db, campaign)
    own = [kept.name for kept in crew if kept.owner == call.user]
    if name is None or is_named(name, own) or len(own) == len(crew):
        return await mine(db, call, name)
    if not await gms.is_gm(db, campaign, call.actor):
        return await mine(db, call, name)
    listed = zip(crew, choices(crew), strict=True)
    return find(name, listed, lambda one: [one[1].label], CHARACTER, value=lambda one: one[1].value)[0]


@source(who=allow.anyone)
async def own_names(call: Call, _: str) -> list[Choice]:
    async with call.db() as db:
        return named(kept.name for kept in await owned(db, call))


@source(who=allow.anyone)
async def names(call: Call, _: str) -> list[Choice]:
    """All that `chosen` would find."""
    async with call.db() as db:
        campaign = await in_use(db, call)
        if await gms.is_gm(db, campaign, call.actor):
            return choices(await everyone(db, campaign))
        return named(kept.name for kept in await owned(db, call))


async def character_by_id(db: Connection, key: int) -> Kept:
    kept = await belongings.get(db, key)
    if kept is None or kept.kind != CHARACTER:
        raise NotNow("That character is no longer kept.", "See /crew show.")
    return kept


async def campaign_by_key(db: Connection, call: Call, key: int) -> Campaign:
    """The campaign that a control belongs to, whichever is in use by now."""
    for campaign in await directory.every(db, [BURN_BRYTE]):
        if campaign.key == key:
            call.preface = "" if campaign.main else f"-# Campaign: {escape(campaign.name)}"
            return campaign
    raise NotNow("That campaign has been deleted.", "See /campaign list.")


async def in_use(db: Connection, call: Call) -> Campaign:
    return await campaign_in_use(call, db, BURN_BRYTE)


async def of_control(db: Connection, call: Call) -> Campaign:
    """The campaign whose key is the control's `ref`."""
    return await campaign_by_key(db, call, call.control.ref)


async def owner_or_gm(call: Call) -> None:
    """The rule for a sheet that a control's `ref` or the `character` option names."""
    name = call.options.get("character")
    if call.control.ref or name:
        async with call.db() as db:
            kept = await (chosen(db, call, name) if name else character_by_id(db, call.control.ref))
            await gms.require_sheet(db, await campaign_by_key(db, call, kept.campaign), call.actor, kept)


async def load(db: Connection, call: Call, kept: Kept) -> SeenCharacter:
    """The sheet, for its player or a GM of its campaign."""
    campaign = await campaign_by_key(db, call, kept.campaign)
    await gms.require_sheet(db, campaign, call.actor, kept)
    data, table = await settlement.live(db, BURN_BRYTE, kept)
    return SeenCharacter(kept, json.decode(data, type=Character), table, campaign, await whole_library(db))


async def look(call: Call, which: int | str | None) -> SeenCharacter:
    """A sheet by its id, or by a typed name as for `chosen`."""
    async with call.db() as db:
        kept = await (character_by_id(db, which) if isinstance(which, int) else chosen(db, call, which))
        return await load(db, call, kept)


@asynccontextmanager
async def editing(call: Call, which: int | str | None) -> AsyncIterator[tuple[SeenCharacter, Transaction]]:
    """A transaction that can be undone, with the sheet as it is stored."""
    found = await look(call, which)
    async with changing_belongings(call, BURN_BRYTE, found.kept.owner, found.campaign) as change:
        sheet = await load(change.db, call, await character_by_id(change.db, found.kept.id))
        sheet.character = json.decode(sheet.kept.data, type=Character)
        yield sheet, change


async def save(db: Connection, sheet: SeenCharacter, character: Character) -> None:
    await inventory.replace(db, BURN_BRYTE.keeping, sheet.kept, character)


async def require_recovery(db: Connection, call: Call, campaign: Campaign) -> None:
    if not party_of(campaign.settings).players_recover:
        await gms.require_gm(db, campaign, call.actor, "change conditions")


async def save_party(db: Connection, campaign: Campaign, party: Party) -> None:
    campaign.settings = json.decode(json.encode(party))
    if not party.things:
        del campaign.settings["things"]
    await campaigns.save(db, campaign)


async def party_ship(db: Connection, campaign: Campaign) -> tuple[Kept, Ship] | tuple[None, None]:
    for kept in await belongings.owned(db, GUILD, SHIP, campaign.key):
        kept = await settlement.reclaim(db, BURN_BRYTE, kept)
        return kept, json.decode(kept.data, type=Ship)
    return None, None
