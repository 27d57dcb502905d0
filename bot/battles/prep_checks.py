"""Keeping a battle's copy of the library to what its GMs may read.

A battle starts with its starter's library. The database marks it for a check when it gains a GM, or when an
entry's readers change, so no other step reads the library.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiosqlite import Connection
from msgspec import DecodeError, json

from bot.battles.model.table import Table
from bot.content.library import merge
from bot.gate.authors import ANYONE, GuildEntries, Reader
from bot.rules.core.entries import Content
from bot.rules.core.seats import GM
from bot.store import battles, entries
from bot.store.entries import GM_ROLE, Key
from bot.store.record import snapshots
from bot.store.record.snapshots import Snapshot

Readable = dict[tuple[str, tuple[Reader, ...]], tuple[Content, set[Key]]]
"""By game and readers, their library and the prep that is withheld. One transaction's checks share it."""


async def run_if_due(db: Connection, table: Table, readable: Readable) -> bool:
    """Make any check that the battle is marked for, and return whether its state has changed."""
    if not table.saved.prep_unchecked:
        return False
    await battles.mark_prep_checked(db, table.id)
    return await run(db, table, [holder.user for holder in table.people.holders(GM)], readable)


async def run(db: Connection, table: Table, gms: list[int], readable: Readable) -> bool:
    """Take out of the battle, and out of all that undo can return to, prep that one of `gms` may not read."""
    game, battle = table.game, table.battle
    restricted = game.prep.restricted
    alone = bool(gms) and sum(holder.seat == GM for holder in table.people.ever_seated) == 1
    # A lesson has only bundled entries, and a file's entries are its importer's.
    if restricted is None or battle.teaching.lesson or (battle.imported and alone):
        return False
    # Roles are known only while someone is asking. A starter had the role, unless anyone could have started.
    role = {GM_ROLE} if alone and not battle.guided else set()
    readers = tuple(ANYONE | role | {user} for user in gms) or (ANYONE,)
    if (game.id, readers) not in readable:
        catalogue = await GuildEntries.load(db, game)
        deleted = GuildEntries(game, ()).having(await entries.as_if_restored(db, game.id))
        readable[game.id, readers] = (
            merge(game.bundled, catalogue.own(*readers).content),
            catalogue.withheld(*readers) | (deleted.withheld(*readers) - catalogue.items.keys()),
        )
    library, withheld = readable[game.id, readers]
    return await _rewrite(db, table, lambda state: restricted(state, library, withheld if alone else None))


async def _rewrite(db: Connection, table: Table, change: Callable[[Any], Any]) -> bool:
    game, before = table.game, table.saved.snapshot
    for step in await snapshots.kept_steps(db, table.id):
        with suppress(DecodeError):
            state = game.states.read(await snapshots.load(db, table.id, step))
            if (changed := change(state)) is not state:
                snapshot = Snapshot.of(json.encode(changed), game.library_keys)
                await snapshots.replace(db, table.id, step, snapshot)
                if step == table.saved.step:
                    table.saved.snapshot, table.state = snapshot, None
                    table.refresh()
    return table.saved.snapshot != before
