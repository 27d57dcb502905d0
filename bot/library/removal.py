"""Deleting entries, bringing them back, undoing a change, and erasing an author."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import json
from msgspec.structs import replace

from bot.actor import Actor
from bot.content.library import gather
from bot.game_api.game import Game
from bot.gate import authors, server
from bot.gate.authors import GuildEntries, Reader
from bot.library import checks, sharing, writing
from bot.library.writing import Change, InUse
from bot.refusals import NotAllowed, NotNow
from bot.rules.core.entries import Entry
from bot.rules.core.refusals import BadContent
from bot.store import entries
from bot.store.entries import EVERYONE, EntryRow


class UndoneEntries(NamedTuple):
    """What `undo` did to the guild's own entries, by kind and name."""

    removed: list[tuple[str, str]]
    returned: list[tuple[str, str]]
    reverted: list[tuple[str, str]]


async def remove(db: Connection, game: Game, actor: Actor, number: int, now: float) -> Change:
    """Mark an entry as deleted. Manage Server is enough for any that the actor can read."""
    before, who = await GuildEntries.load(db, game), await authors.reader(db, actor)
    row = (await sharing.readable(db, before, actor, number)).row
    if not (actor.manager or authors.may_change(row, who)):
        raise NotAllowed(
            f"“{row.name}” is {row.author_name}'s, so it was not removed.",
            "Ask them to remove it, or to share it with you.",
        )
    try:
        return await writing.write(db, before, who, [replace(row, deleted_at=now, deleted_by=actor.user)])
    except InUse as refusal:
        cause = f"“{row.name}” is in use by {refusal.users}, so it was not removed."
        raise BadContent(cause, refusal.advice) from None


async def remove_prep_of(db: Connection, game: Game, author: int | None, now: float) -> int:
    """Mark an author's prep as deleted, but for what other entries use. Returns how many entries went."""
    before = await GuildEntries.load(db, game)
    theirs = {
        key: row
        for key, (row, _) in before.items.items()
        if row.author == author and authors.is_prep(game, row.kind)
    }
    used = set(before.with_links(before.items.keys() - theirs.keys()))
    rows = [replace(row, deleted_at=now) for key, row in theirs.items() if key not in used]
    return len((await writing.write(db, before, authors.ANYONE, rows)).rows)


async def restore(db: Connection, games: Mapping[str, Game], actor: Actor, number: int) -> EntryRow:
    """Bring back an entry that the actor wrote or deleted, with any such prep that it cannot do without."""
    deleted = [
        replace(one, deleted_at=None, deleted_by=None) for one in await entries.deleted(db, actor.user)
    ]
    row = next((one for one in deleted if one.id == number), None)
    if row is None:
        raise NotNow("That is no longer among your deleted things.", "See /library list.")
    await server.require_host(db, actor, "change the library")
    before = await GuildEntries.load(db, games[row.game])
    present = before.items.keys() | before.bundled
    every = before.having([*(one for one in deleted if one.game == row.game and one.key not in present), row])
    needed = [every.items[key].row for key in every.with_links([row.key])[1:] if key not in present]
    await _put_back(db, before, await authors.reader(db, actor), [row, *needed])
    return row


async def undo(db: Connection, game: Game, actor: Actor, change: Change, now: float) -> UndoneEntries:
    """Take a change back, unless a later one stands in its way. Later changes to who may read stand."""
    await server.require_host(db, actor, "change the library")
    rows, done = [], UndoneEntries([], [], [])
    for old, new in change.rows:
        row = await entries.get(db, new.id)
        if row is None or (row.data, row.deleted_at) != (new.data, new.deleted_at):
            raise NotNow(
                "That has been changed again since.",
                "Undo the later change, or change it back, and tap again.",
            )
        if old is None:
            rows.append(replace(row, deleted_at=now))
            done.removed.append((row.kind, row.name))
            continue
        given = new.shares.keys() - old.shares.keys()
        shares = {member: name for member, name in row.shares.items() if member not in given}
        rows.append(
            replace(row, name=old.name, data=old.data, deleted_at=None, deleted_by=None, shares=shares)
        )
        (done.reverted if row.deleted_at is None else done.returned).append((old.kind, old.name))
    await _put_back(db, await GuildEntries.load(db, game), await authors.reader(db, actor), rows)
    for old, new in change.rows:
        if old is None:
            await entries.erase(db, new.id)
    return done


async def _put_back(db: Connection, before: GuildEntries, who: Reader, rows: Sequence[EntryRow]) -> None:
    for row in rows:
        if (held := before.items.get(row.key)) and held.row.id != row.id:
            raise NotNow(
                f"There is a new {row.name} now, so its name is taken.", "Once that one is gone, try again."
            )
    writing.require_names(before, who, rows)
    after, game = before.having(rows), before.game
    seen = after.seen_by(who)
    back = [seen[row.key] for row in rows if row.key in seen]
    content = gather(game.rules.content_type, ((r.kind, one) for r, one in back if isinstance(one, Entry)))
    # What leaves with the same Undo is judged by `write`.
    readable = before.own(who).content
    await asyncio.to_thread(checks.require_sound, game, readable, content, ())
    await writing.write(db, before, who, rows)


async def forget(db: Connection, games: Iterable[Game], user: int) -> None:
    """Erase the prep that a member alone could read, and their name from the rest.

    What they shared passes to the first person that they shared it with, or else stays open to its readers.
    """
    await entries.drop_member(db, user)
    for game in games:
        catalogue, erased = await GuildEntries.load(db, game), set()
        for key, (row, _) in catalogue.items.items():
            if row.author == user and not row.shares and authors.is_prep(game, row.kind):
                erased.add(key)
                await entries.erase(db, row.id)
        for key, item in catalogue.items.items():
            row = _passed_on(item.row) if item.row.author == user else item.row
            if not authors.is_prep(game, row.kind) and catalogue.links(item) & erased - catalogue.bundled:
                row = replace(row, data=json.encode(game.prep.unlinked(item.entry)))
            if key not in erased and row != item.row:
                await entries.save(db, row)


def _passed_on(row: EntryRow) -> EntryRow:
    shares = dict(row.shares or {EVERYONE: sharing.GROUPS[EVERYONE]})
    heir = next((member for member in shares if member not in sharing.GROUPS), None)
    return replace(row, author=heir, author_name=shares.pop(heir) if heir else "", shares=shares)
