"""The campaign's party, as someone who starts a battle may bring it in."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import json

from bot.battles.carry_over import settlement
from bot.battles.moderation.lifecycle import Person
from bot.burn_bryte.rules.enums import MOST_CHARACTERS
from bot.burn_bryte.rules.setup.belongings import SHIP, Character, Ship
from bot.games import BURN_BRYTE
from bot.gate import gms
from bot.store import belongings
from bot.store.belongings import GUILD, Kept
from cogs.burn_bryte.access import everyone, in_use
from cogs.interactions.call import Call
from cogs.interactions.members import find_member, reads_here


class Muster(NamedTuple):
    free: list[tuple[Kept, Character]]
    """Each player's newest living character, unless a battle has them."""
    busy: list[str]
    extra: list[str]
    """Those for whom a battle has no room."""
    ship: Ship | None
    narrowed: bool
    """The party has others, whom this person may not bring."""


async def muster(call: Call, counts: bool) -> Muster:
    """Who could be in a new battle here. One that `counts` borrows them, and the party's ship."""
    async with call.db() as db:
        campaign = await in_use(db, call)
        kept = await everyone(db, campaign)
        allowed = await gms.may_bring(db, campaign, call.actor, kept)
        newest = {}
        for each in allowed:
            data, table = await settlement.live(db, BURN_BRYTE, each)
            # This channel's own battle has to end before another starts, and gives its characters back.
            elsewhere = table and not table.battle.over and table.saved.channel != call.actor.channel
            if not (character := json.decode(data, type=Character)).dead:
                newest[each.owner] = each, character, counts and elsewhere
        ship = None
        for each in await belongings.owned(db, GUILD, SHIP, campaign.key) if counts else ():
            ship = json.decode((await settlement.live(db, BURN_BRYTE, each))[0], type=Ship)
    free = [(each, character) for each, character, busy in newest.values() if not busy]
    names = [each.name for each, _, busy in newest.values() if busy]
    extra = [each.name for each, _ in free[MOST_CHARACTERS:]]
    return Muster(free[:MOST_CHARACTERS], names, extra, ship, len(allowed) < len(kept))


async def with_players(call: Call, characters: Sequence[Kept]) -> list[tuple[Kept, Person | None]]:
    """Each character with their player, who is None if they have left the server.

    Only a GM of the campaign takes a character where its player cannot see.
    """
    async with call.db() as db:
        is_gm = await gms.is_gm(db, await in_use(db, call), call.actor)

    async def player(kept: Kept) -> Person | None:
        member = await find_member(call, kept.owner)
        if member and (is_gm or kept.owner == call.user or await reads_here(call, member)):
            return kept.owner, member.display_name
        return None

    return list(zip(characters, await asyncio.gather(*map(player, characters)), strict=True))
