"""Bringing closed battles back from files into journals, for both import commands."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence

from aiosqlite import Connection

from bot import long_jobs
from bot.archives import shelving, zip_file
from bot.archives.shelving import Shelved
from bot.campaigns import directory
from bot.game_api.game import Game
from bot.gate import gms
from bot.narration.english import count, joined, listing
from bot.narration.markdown import escape
from bot.rules.core.names import is_named
from bot.store.campaigns import Campaign
from cogs.interactions.attachments import pictures
from cogs.interactions.call import Call


async def from_zip(call: Call, data: bytes) -> None:
    found = [
        await long_jobs.run(member.file_size, zip_file.read, data, member, call.referee.games)
        for member in await asyncio.to_thread(zip_file.members, data)
    ]
    await shelve(call, found, {})


async def shelve(call: Call, found: Sequence[tuple[Shelved, str]], art: Mapping[str, bytes]) -> None:
    """Add each battle to the journal of the campaign named with it, or else of the one in use here."""
    added: Counter[str] = Counter()
    async with call.db() as db:
        await call.referee.require_room(db)
        await pictures.keep(call, db, art)
        for one, name in found:
            game = call.referee.games[one.battle.game]
            campaign = await _campaign(db, call, game, name)
            await gms.require_keeper(db, campaign, call.actor, "add to its journal")
            if not await shelving.is_stored(db, campaign.key, one):
                await shelving.add(db, game, campaign.key, [one], call.actor)
                added[campaign.name] += 1
    places = (
        f"{count(number, 'battle')} to the journal of **{escape(name)}**" for name, number in added.items()
    )
    there = len(found) - added.total()
    await call.say(
        joined(
            added and f"Imported {listing(places)}.",
            there and f"Already in its journal: {count(there, 'battle')}.",
            "`/campaign show` has each one's log and replay.",
            by=" ",
        ),
        await pictures.lacking(call, b"".join(one.state for one, _ in found)),
    )


async def _campaign(db: Connection, call: Call, game: Game, name: str) -> Campaign:
    for campaign in await directory.every(db, [game]):
        if is_named(name, [campaign.name]):
            return campaign
    return await directory.here(db, game, call.actor)
