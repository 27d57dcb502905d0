"""Sharing, claiming and reassigning entries. Prep is shared together with the prep that it uses."""

from collections.abc import Collection, Mapping, Sequence

from aiosqlite import Connection
from msgspec.structs import replace

from bot.actor import Actor
from bot.gate import authors
from bot.gate.authors import GuildEntries, OwnEntry
from bot.refusals import NotAllowed, NotNow
from bot.rules.core.refusals import PastLimit
from bot.store import entries
from bot.store.entries import EVERYONE, GM_ROLE, EntryRow, Key

MOST_SHARES = 25
GROUPS = {EVERYONE: "everyone", GM_ROLE: "the GM role"}


def _lacking(row: EntryRow, members: Mapping[int, str]) -> dict[int, str]:
    """Those of the members who cannot read it."""
    if EVERYONE in row.shares:
        return {}
    return {member: name for member, name in members.items() if member not in row.audience}


def _widened(catalogue: GuildEntries, user: int, key: Key, members: Mapping[int, str]) -> list[EntryRow]:
    """The prep that an entry uses, once it is shared with those of these members who cannot read it."""
    rows = []
    for used in catalogue.with_links([key])[1:]:
        row = catalogue.items[used].row
        if lacking := _lacking(row, members):
            if row.author == user:
                rows.append(replace(row, shares=row.shares | lacking))
            elif used not in catalogue.bundled:
                raise NotAllowed(
                    f"“{catalogue.items[key].row.name}” uses “{row.name}”, which only its author can share.",
                    "Ask them to share it with the same people, or use a copy under another name.",
                )
    return rows


def needed_by(before: GuildEntries, user: int, rows: Sequence[EntryRow]) -> dict[Key, EntryRow]:
    """Return the user's prep that has to be shared, now that these shared entries have come to use it.

    Nothing is opened to everyone that way.
    """
    after, shared = before.having(rows), dict[Key, EntryRow]()
    for row in rows:
        if not (row.id and row.shares and authors.is_prep(before.game, row.kind)):
            continue
        old = before.links(before.items[row.key])
        for link in sorted(after.links(after.items[row.key]) - old - before.bundled):
            used = after.items[link].row
            if not (lacking := _lacking(used, row.audience)):
                continue
            if used.author != user or EVERYONE in lacking:
                raise NotAllowed(
                    f"“{row.name}” is shared with people who may not read “{used.name}”.",
                    "Share that too, or make this private or save it under a new name. See /library list.",
                )
            widened = [replace(used, shares=used.shares | lacking), *_widened(after, user, link, lacking)]
            shared |= {one.key: one for one in widened}
            after = after.having(widened)
    return shared


async def readable(db: Connection, catalogue: GuildEntries, actor: Actor, number: int) -> OwnEntry:
    """The entry with that id, if the actor may read it."""
    for item in catalogue.seen_by(await authors.reader(db, actor)).values():
        if item.row.id == number:
            return item
    raise gone()


def gone() -> NotNow:
    return NotNow("That is not in your library now.", "See /library list.")


def _require_author(row: EntryRow, user: int) -> None:
    if row.author != user:
        raise NotAllowed("Only its author says who it is shared with.", "Ask them.")


async def share(
    db: Connection, catalogue: GuildEntries, user: int, row: EntryRow, members: Mapping[int, str]
) -> list[EntryRow]:
    """Let these members read and change an entry. Returns the prep that it uses and was shared with it."""
    _require_author(row, user)
    members = {member: name for member, name in members.items() if member != user}
    if len(row.shares | members) > MOST_SHARES:
        raise PastLimit(f"An entry is shared with at most {MOST_SHARES} people.", "Share it with everyone.")
    is_prep = authors.is_prep(catalogue.game, row.kind)
    if is_prep and row.key in catalogue.withheld(frozenset({user, EVERYONE, GM_ROLE})):
        raise NotNow("It uses prep that is no longer shared with you.", "Take that out of it first.")
    used = _widened(catalogue, user, row.key, members) if is_prep else []
    for one in (replace(row, shares=row.shares | members), *used):
        await entries.save(db, one)
    return used


async def unshare(
    db: Connection, catalogue: GuildEntries, user: int, rows: Sequence[EntryRow], members: Collection[int]
) -> list[EntryRow]:
    """Take entries back from these members, with the user's prep that only those entries gave them a use for.

    Returns that prep.
    """
    for row in rows:
        _require_author(row, user)
    keys = [row.key for row in rows if authors.is_prep(catalogue.game, row.kind)]
    own = {key for key in catalogue.with_links(keys) if catalogue.items[key].row.author == user}
    narrowed = {row.key: row for row in rows}
    for member in members:
        others = [
            key
            for key, (row, _) in catalogue.items.items()
            if key not in own and member in row.audience and authors.is_prep(catalogue.game, row.kind)
        ]
        for key in own.difference(catalogue.with_links(others)).union(row.key for row in rows):
            if member in (row := narrowed.get(key, catalogue.items[key].row)).shares:
                narrowed[key] = replace(
                    row, shares={one: n for one, n in row.shares.items() if one != member}
                )
    for row in narrowed.values():
        await entries.save(db, row)
    return list(narrowed.values())[len(rows) :]


def claimable(catalogue: GuildEntries, row: EntryRow) -> bool:
    return row.author is None and authors.is_prep(catalogue.game, row.kind)


async def claim(
    db: Connection, catalogue: GuildEntries, actor: Actor, rows: Sequence[EntryRow]
) -> list[EntryRow]:
    """Make open prep the actor's alone, with the open prep that it uses. Returns all that they claimed."""
    if not all(claimable(catalogue, row) for row in rows):
        raise NotNow("That is not open to be claimed.", "See /library list.")
    seen = catalogue.seen_by(await authors.reader(db, actor))
    claimed = [
        replace(row, author=actor.user, author_name=actor.name)
        for key in catalogue.with_links(row.key for row in rows)
        if key in seen and (row := seen[key].row).author is None
    ]
    for row in claimed:
        await entries.save(db, row)
    await unshare(db, catalogue.having(claimed), actor.user, claimed[: len(rows)], GROUPS)
    return claimed


async def reassign(db: Connection, catalogue: GuildEntries, author: int | None, to: int, name: str) -> int:
    """Make all of one author's entries another's, and return how many there were."""
    rows = [row for row, _ in catalogue.items.values() if row.author == author]
    for row in rows:
        shares = {member: known for member, known in row.shares.items() if member != to}
        await entries.save(db, replace(row, author=to, author_name=name, shares=shares))
    return len(rows)
