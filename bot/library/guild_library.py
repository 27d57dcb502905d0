"""A guild's library: its own entries over the bundled ones. No change may add a fault to it."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import json

from bot.content import stored
from bot.content.library import entries, merge
from bot.content.stored import Damaged, Own
from bot.game_api.game import Game
from bot.library import checks
from bot.narration.english import listing
from bot.rules.core.entries import Content, Entry
from bot.rules.core.faults import Fault
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent, PastLimit
from bot.store import guild, readback

LARGEST_LIBRARY = 1_000_000


class Added(NamedTuple):
    """What `add` did. Entries are given by kind and name."""

    new: list[tuple[str, str]]
    replaced: list[tuple[str, str]]
    """The guild's own, by the names that they had."""
    covered: list[tuple[str, str]]
    """The bundled entries that now give way to the guild's own."""
    unchanged: list[tuple[str, str]]
    cautions: list[Fault]


class Restored(NamedTuple):
    """What `restore` did to the guild's own entries, by kind and name."""

    removed: list[tuple[str, str]]
    returned: list[tuple[str, str]]
    reverted: list[tuple[str, str]]


async def everything(db: Connection, game: Game) -> Own:
    """The guild's own entries, with any that cannot be used."""
    return stored.load(await guild.library(db, game.id), game.rules.content_type)


async def own(db: Connection, game: Game) -> Content:
    return (await everything(db, game)).content


async def whole(db: Connection, game: Game) -> Content:
    return merge(game.bundled, await own(db, game))


async def add(db: Connection, game: Game, content: Content, misread: Sequence[Fault]) -> Added:
    """Add every entry, or none. An entry replaces one of the same kind and name.

    `misread` holds the faults met in reading `content`, which are refused together with any others.
    """
    before = await everything(db, game)
    await asyncio.to_thread(checks.require_sound, game, before.content, content, misread)
    kept = before.only(set(before.names()) - set(Own(content).names()))
    await _save(db, game, before, Own(merge(before.content, content), kept.damaged))
    saved = Added([], [], [], [], await asyncio.to_thread(checks.cautions, game, before.content, content))
    had, bundled = before.names(), Own(game.bundled).names()
    in_force = {
        (kind, fold(entry.name)): entry for kind, entry in entries(merge(game.bundled, before.content))
    }
    for kind, entry in entries(content):
        key = kind, fold(entry.name)
        if in_force.get(key) == entry:
            saved.unchanged.append((kind, entry.name))
        elif key in had:
            saved.replaced.append((kind, had[key]))
        else:
            (saved.covered if key in bundled else saved.new).append((kind, entry.name))
    return saved


async def remove(db: Connection, game: Game, kind: str, entry: Entry | Damaged) -> None:
    before = await everything(db, game)
    after = before.only(set(before.names()) - {(kind, fold(entry.name))})
    if faults := await asyncio.to_thread(checks.new_faults, game, before.content, after.content, set()):
        users = dict.fromkeys(
            f"“{fault.entry}” ({fault.kind})" if fault.entry else fault.cause for fault in faults
        )
        raise BadContent(
            f"“{entry.name}” is in use by {listing(users, 8)}, so it was not removed.",
            f"Change or remove {'that' if len(users) == 1 else 'those'} first.",
        )
    await _save(db, game, before, after)


async def restore(db: Connection, game: Game, data: bytes) -> Restored:
    """Put back what an Undo has worked out, unless a later change now stands in its way."""
    before, after = await everything(db, game), stored.load(data, game.rules.content_type)
    if faults := await asyncio.to_thread(checks.new_faults, game, before.content, after.content, set()):
        raise BadContent(
            f"Undoing that would leave a fault. {faults[0].cause}", "Undo any later change first."
        )
    await _save(db, game, before, after)
    old, new = ({(kind, fold(e.name)): e for kind, e in entries(one.content)} for one in (before, after))
    had, has = before.names(), after.names()
    return Restored(
        [(key[0], name) for key, name in had.items() if key not in has],
        [(key[0], name) for key, name in has.items() if key not in had],
        [(key[0], name) for key, name in has.items() if key in had and old.get(key) != new.get(key)],
    )


async def _save(db: Connection, game: Game, before: Own, after: Own) -> None:
    data = readback.checked(after.content, "the library")
    if after.damaged:
        data = json.encode(after.tables())
    if len(data) > LARGEST_LIBRARY and len(data) > len(json.encode(before.tables())):
        raise PastLimit("This server's library would pass 1 MB.", "Make room with /library remove.")
    await guild.save_library(db, game.id, data)
