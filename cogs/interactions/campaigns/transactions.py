"""Changes to belongings and campaigns, each with its Undo button."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from aiosqlite import Connection

from bot.battles.carry_over import settlement
from bot.campaigns import directory, inventory, reversal
from bot.game_api.game import Game
from bot.narration.markdown import escape
from bot.store import documents
from bot.store.campaigns import Campaign
from bot.store.pending import offers
from cogs.interactions.call import Call
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Button


class Deletion(StrEnum):
    LIST = "deleted"


DELETED_THINGS = Button("Deleted things", Control(Deletion.LIST))
"""Opens the list from which whoever presses it restores what they have deleted."""


@dataclass
class Transaction:
    """A transaction that can be taken back."""

    db: Connection
    buttons: list[Button] = field(default_factory=list)
    """Undo, once the transaction has ended, if it changed anything."""
    campaign: Campaign = field(init=False)
    """Only from `changing_belongings`."""
    taken: reversal.Taken | None = None
    """Any save offers that it took from a battle."""
    journalled: list[int] = field(default_factory=list)
    """The journal's entries that tell of it."""


@asynccontextmanager
async def undoable(call: Call) -> AsyncIterator[Transaction]:
    """A transaction whose changes to belongings and campaigns get an Undo button."""
    async with call.db() as db, _reversible(call, db) as change:
        yield change


@asynccontextmanager
async def _reversible(call: Call, db: Connection) -> AsyncIterator[Transaction]:
    change, before = Transaction(db), await documents.every(db)
    yield change
    if way_back := await reversal.finish(db, call.referee.games, before, call.referee.clock()):
        way_back.taken, way_back.journalled = change.taken, change.journalled
        number = await offers.add(db, call.user, way_back, call.referee.clock())
        change.buttons = [Button("Undo", Control(Verb.RESTORE, ref=number))]
        change.buttons += [DELETED_THINGS] if way_back.deletes else []


async def campaign_in_use(call: Call, db: Connection, game: Game) -> Campaign:
    """The campaign that this person means, here."""
    campaign = call.uses(await directory.here(db, game, call.actor))
    if not campaign.main:
        call.preface = f"-# Campaign: {escape(campaign.name)}"
    return campaign


@asynccontextmanager
async def changing_belongings(
    call: Call, game: Game, owner: int | None = None, campaign: Campaign | None = None
) -> AsyncIterator[Transaction]:
    """Like `undoable`, for an owner's belongings, which any finished battle first gives back."""
    async with call.db() as db:
        campaign = campaign or await campaign_in_use(call, db, game)
        await inventory.require_live(db, campaign.key)
        for kept in await directory.contents(db, game, campaign):
            if kept.owner == (call.user if owner is None else owner):
                await settlement.reclaim(db, game, kept)
        async with _reversible(call, db) as change:
            change.campaign = campaign
            yield change
