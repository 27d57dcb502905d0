"""A guild's library as one person may read it: its own entries over the bundled ones. And adding to it."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import json
from msgspec.structs import replace

from bot.actor import Actor
from bot.content.library import entries, gather, merge, twins
from bot.content.stored import StoredEntries
from bot.game_api.game import Game
from bot.gate import authors
from bot.gate.authors import GuildEntries
from bot.library import checks, merging, sharing, writing
from bot.library.writing import Change
from bot.rules.core.entries import Content, Entry
from bot.rules.core.faults import Fault
from bot.rules.core.names import fold
from bot.store import readback
from bot.store.entries import EntryRow, Key


class Added(NamedTuple):
    """What `add` did. Entries are given by kind and name."""

    change: Change
    new: list[tuple[str, str]]
    replaced: list[tuple[str, str]]
    """The guild's own, by the names that they had."""
    covered: list[tuple[str, str]]
    """The bundled entries that now give way to the guild's own."""
    unchanged: list[tuple[str, str]]
    shared: list[tuple[str, str]]
    """Prep that is now shared, because a shared entry has come to use it."""
    cautions: list[Fault]


async def own(db: Connection, game: Game, actor: Actor | None = None) -> Content:
    """The guild's own entries that the actor may read or, with no actor, that everyone may."""
    return (await GuildEntries.load(db, game)).own(await authors.reader(db, actor)).content


async def whole(db: Connection, game: Game, actor: Actor | None = None) -> Content:
    """`own`, over the bundled entries."""
    return merge(game.bundled, await own(db, game, actor))


def changed_for_all(game: Game, content: Content) -> list[str]:
    """The names of the bundled entries, other than prep, that are different in this library."""
    bundled = {(kind, fold(one.name)): one for kind, one in entries(game.bundled)}
    return [
        one.name
        for kind, one in entries(content)
        if not authors.is_prep(game, kind) and bundled.get((kind, fold(one.name)), one) != one
    ]


async def add(
    db: Connection,
    game: Game,
    actor: Actor,
    content: Content,
    misread: Sequence[Fault] = (),
    opened: Content | None = None,
) -> Added:
    """Add every entry, or none. An entry replaces one of its kind and name, if the actor may change that.

    `misread` holds the faults met in reading `content`, which are refused together with any others.
    If the entries come from forms, `opened` has them as the forms did at first, and only the rest is written.
    """
    before, who = await GuildEntries.load(db, game), await authors.reader(db, actor)
    readable = before.own(who).content
    if opened:
        content = merging.onto(merge(game.bundled, readable), opened, content)
    in_force: dict[Key, object] = {(kind, fold(one.name)): one for kind, one in entries(game.bundled)}
    in_force |= {key: item.entry for key, item in before.seen_by(who).items()}
    changed = [(kind, one) for kind, one in entries(content) if in_force.get((kind, fold(one.name))) != one]
    different = gather(type(content), changed)
    await asyncio.to_thread(checks.require_sound, game, readable, different, [*misread, *twins(content)])
    readback.checked(different, "the library")
    rows = [_row(before, actor, kind, entry) for kind, entry in changed]
    keys = {row.key for row in rows}
    writing.require_names(before, who, rows, keys - StoredEntries(opened).names().keys() if opened else ())
    shared = sharing.needed_by(before, actor.user, rows)
    change = await writing.write(db, before, who, list(({row.key: row for row in rows} | shared).values()))
    return Added(
        change,
        [(row.kind, row.name) for row in rows if not row.id and row.key not in before.bundled],
        [(row.kind, before.items[row.key].row.name) for row in rows if row.id],
        [(row.kind, row.name) for row in rows if not row.id and row.key in before.bundled],
        [(kind, entry.name) for kind, entry in entries(content) if (kind, fold(entry.name)) not in keys],
        [(row.kind, row.name) for row in shared.values()],
        await asyncio.to_thread(checks.cautions, game, readable, content),
    )


def _row(before: GuildEntries, actor: Actor, kind: str, entry: Entry) -> EntryRow:
    data = json.encode(entry)
    if held := before.items.get((kind, fold(entry.name))):
        return replace(held.row, name=entry.name, data=data)
    return EntryRow(0, before.game.id, kind, entry.name, data, actor.user, actor.name)
