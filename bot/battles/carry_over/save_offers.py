"""Offers to save what a finished battle would not keep by itself: a ship, a character, a prize."""

import logging

from aiosqlite import Connection
from msgspec import json

from bot.actor import Actor
from bot.battles.model.table import Table
from bot.campaigns import appointments, directory
from bot.campaigns.inventory import keep, own_or_blank, replace, require_live
from bot.game_api.keeping import SaveOffer
from bot.gate import gms, rights
from bot.refusals import NotAllowed, NotNow
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import GM
from bot.store import battles, belongings
from bot.store.belongings import GUILD

log = logging.getLogger(__name__)


async def offered(db: Connection, table: Table) -> list[SaveOffer]:
    """The offers that the battle's players can still take."""
    keeping, battle = table.game.keeping, table.battle
    if not battle.over or battle.guided:
        return []
    counted = {*battle.carry_over.returned, *(kept.id for kept in await belongings.borrowed(db, table.id))}
    shared = await belongings.owned(db, GUILD, keeping.shared, table.saved.campaign)
    try:
        every = list(keeping.save_offers(table.state, counted))
    except Exception:
        # A battle must always be able to close.
        log.exception("Battle %d: its save offers could not be listed", table.id)
        return []
    return [
        one
        for one in every
        if table.people.holders(one.seat)
        and _mark(one) not in battle.carry_over.offers_taken
        and not (one.seat == GM and shared)
    ]


async def take(db: Connection, table: Table, actor: Actor, name: str) -> str:
    """Keep this person's save offer of that name, and say what was done."""
    if not table.battle.over:
        raise NotNow("This battle is under way again.", "Keep it once the battle is over.")
    await require_live(db, table.saved.campaign)
    named = [one for one in await offered(db, table) if one.name == name]
    own = [one for one in named if one.seat in table.people.held_by(actor.user)]
    if named and not own and named[0].seat == GM:
        rights.require_gm(table, actor.user, "keep that for the group")
    if not own:
        raise await _nothing_left(db, table, actor.user, name)
    campaign = await directory.by_key(db, table.game, table.saved.campaign)
    for one in own:
        if table.game.keeping.blank:
            kept = await own_or_blank(db, table.game.keeping, actor.user, campaign.key)
            thing, pieces = one.make(kept.data), table.game.keeping.pieces
            if pieces and not table.saved.closed:
                thing = json.decode(pieces.with_receipt(kept.data, json.encode(thing), table.id, _mark(one)))
            await replace(db, table.game.keeping, kept, thing, kept.name)
        else:
            thing, shared = one.make(b""), one.seat == GM
            if shared:
                await gms.require_keeper(db, campaign, actor, "keep that for the group")
            owner = GUILD if shared else actor.user
            kept = await keep(db, table.game.keeping, one.kind, owner, thing.name, thing, campaign.key)
            if shared:
                await appointments.record_maker(db, campaign, kept, actor.user)
    table.battle.carry_over.offers_taken += map(_mark, own)
    await battles.save(db, table.saved)
    return " ".join(one.done for one in own)


def _mark(save_offer: SaveOffer) -> str:
    return f"{save_offer.seat} {save_offer.name}"


async def _nothing_left(db: Connection, table: Table, user: int, name: str) -> Refusal:
    """Why this person has no save offer of that name to take."""
    keeping, seats = table.game.keeping, table.people.held_by(user)
    every = [one for one in keeping.save_offers(table.state, ()) if one.name == name]
    for one in every:
        if _mark(one) in table.battle.carry_over.offers_taken and one.seat in (*seats, GM):
            return NotNow("That has been done already.", one.done)
    if not seats:
        return NotAllowed("You had no seat in this battle.", "That button is for those who played.")
    if any(one.seat == GM for one in every):
        return NotNow(f"The party already has a {keeping.shared}.", "Let that one go first.")
    for kept in await belongings.owned(db, user, name, table.saved.campaign):
        if kept.id in table.rules.settle(table.state):
            return NotNow(f"Your {name} is kept already.", f"{kept.name} came into this battle saved.")
    return NotAllowed("That button is for another player.", "It has nothing of yours to keep or update.")
