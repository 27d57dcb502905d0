"""Whoever carries things, a character or the party, and a change to what they carry."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from aiosqlite import Connection
from msgspec import json

from bot.battles.carry_over import settlement
from bot.burn_bryte.rules.model.actors import Item
from bot.burn_bryte.rules.setup.belongings import Character
from bot.burn_bryte.rules.sheets import things
from bot.burn_bryte.rules.sheets.argent import Party, party_of
from bot.campaigns import inventory
from bot.games import BURN_BRYTE
from bot.gate import gms
from bot.refusals import NotNow
from bot.rules.core.names import fold
from bot.store.belongings import Kept
from bot.store.campaigns import Campaign
from cogs.burn_bryte import access, screens
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import Transaction, undoable

CHANGE_THINGS = "change the party's things"


class Whose(NamedTuple):
    key: int
    """A character's id, or the key of the party's campaign."""
    party: bool = False


@dataclass
class Carrier:
    campaign: Campaign
    kept: Kept | None
    """None for the party."""
    has: Any
    """A `Character`, or the `Party`."""

    @property
    def name(self) -> str:
        return things.name_of(self.has)

    def thing(self, number: int | str) -> Item:
        """The thing that a control names."""
        for item in things.carried(self.has):
            if str(number_of(item)) == str(number):
                return item
        raise NotNow(f"{self.name} no longer has that.", "It has been given away, renamed or removed.")

    async def save(self, db: Connection, has: Character | Party) -> None:
        if isinstance(has, Party):
            await access.save_party(db, self.campaign, has)
        elif self.kept:
            if self.kept.lent_to is not None and has.items != self.has.items:
                raise NotNow(
                    f"{self.name} is in a battle, so their things with figures cannot change.",
                    "Do that when it is over. A thing without figures can be given at any time.",
                )
            await inventory.replace(db, BURN_BRYTE.keeping, self.kept, has)
        self.has = has


def number_of(item: Item) -> int:
    return screens.number(fold(item.kind.name))


async def stored(db: Connection, call: Call, whose: Whose) -> Carrier:
    """The carrier as stored, with no check of who asks."""
    if whose.party:
        campaign = await access.campaign_by_key(db, call, whose.key)
        return Carrier(campaign, None, party_of(campaign.settings))
    kept = await access.character_by_id(db, whose.key)
    campaign = await access.campaign_by_key(db, call, kept.campaign)
    return Carrier(campaign, kept, json.decode(kept.data, type=Character))


async def seen(db: Connection, call: Call, whose: Whose) -> Carrier:
    """The carrier as they stand in any battle, for someone who may see them."""
    carrier = await stored(db, call, whose)
    if carrier.kept:
        carrier.has = (await access.load(db, call, carrier.kept)).character
    return carrier


async def for_changing(db: Connection, call: Call, whose: Whose) -> Carrier:
    carrier = await stored(db, call, whose)
    if carrier.kept:
        await gms.require_sheet(db, carrier.campaign, call.actor, carrier.kept)
    else:
        await gms.require_keeper(db, carrier.campaign, call.actor, CHANGE_THINGS)
    return carrier


@asynccontextmanager
async def changing(call: Call, whose: Whose, *others: Whose) -> AsyncIterator[tuple[Carrier, Transaction]]:
    """One transaction with one Undo. A finished battle first gives back everyone who is named."""
    async with call.db() as db:
        campaign = (await for_changing(db, call, whose)).campaign
        for one in (whose, *others):
            if (kept := (await stored(db, call, one)).kept) and kept.campaign == campaign.key:
                await settlement.reclaim(db, BURN_BRYTE, kept)
    async with undoable(call) as change:
        yield await for_changing(change.db, call, whose), change
