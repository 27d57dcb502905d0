"""The one way to change a guild's entries. Forms, imports, removals, Undo and restoring all pass through."""

import asyncio
from collections.abc import Container, Iterator, Sequence

from aiosqlite import Connection
from msgspec import Struct
from msgspec.structs import replace

from bot.content.library import merge
from bot.gate.authors import ANYONE, GuildEntries, Reader, may_change
from bot.library import checks
from bot.narration.english import agree, listing
from bot.refusals import NotAllowed
from bot.rules.core.faults import Fault
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent, PastLimit
from bot.store import belongings, entries
from bot.store.belongings import Kept
from bot.store.entries import EVERYONE, GM_ROLE, EntryRow, Key

LARGEST_LIBRARY = 1_000_000
ANOTHERS = "something private of another member's"


class Change(Struct, tag="LibraryChange"):
    """What was written, which is enough to take it back."""

    game: str
    rows: list[tuple[EntryRow | None, EntryRow]]
    """Each as it was, unless it is new, and as it is."""


class InUse(BadContent):
    """A change would spoil other entries, or saved belongings."""

    def __init__(self, users: Sequence[str]) -> None:
        self.users = listing(users, 8)
        self.advice = (
            "Keep it, or ask in the channel who uses it."
            if ANOTHERS in users
            else f"Change or remove {agree(len(users), 'that', 'those')} first."
        )
        super().__init__(f"That would spoil {self.users}, so nothing was changed.", self.advice)


def require_names(
    before: GuildEntries, who: Reader, rows: Sequence[EntryRow], made: Container[Key] = ()
) -> None:
    """Refuse rows whose names belong to entries that this person may not change.

    Those that were `made` afresh are not meant as changes, so they replace nobody else's entry.
    """
    seen = before.seen_by(who)

    def is_free(row: EntryRow) -> bool:
        held = before.items.get(row.key)
        if held is None or held.row.id != row.id:
            return held is None
        meant = held.row.author is None or row.key not in made
        return held.row.author in who or (meant and may_change(held.row, who) and seen.get(row.key) == held)

    if taken := [f"“{row.name}” ({row.kind.replace('_', ' ')})" for row in rows if not is_free(row)]:
        raise NotAllowed(
            f"{agree(len(taken), 'The name', 'The names')} {listing(taken, 8)}"
            f" {agree(len(taken), 'is', 'are')} taken, so nothing was changed.",
            "Use another name. To change that entry, have it shared with you and use /library edit.",
        )


async def write(db: Connection, before: GuildEntries, who: Reader, rows: Sequence[EntryRow]) -> Change:
    """Store these rows, unless the library would be too large or something that works would stop working."""
    after = before.having(rows)
    old, new = (sum(len(item.row.data) for item in one.items.values()) for one in (before, after))
    if new > max(old, LARGEST_LIBRARY):
        raise PastLimit("This server's library would pass 1 MB.", "Make room with /library remove.")
    kept = await belongings.of_kind(db, before.game.keeping.personal) if before.game.unreadable else []
    if users := await asyncio.to_thread(lambda: list(dict.fromkeys(_spoilt(before, after, who, kept)))):
        raise InUse(users)
    change = Change(before.game.id, [])
    for row in rows:
        was = await entries.get(db, row.id) if row.id else None
        change.rows.append((was, replace(row, id=await entries.save(db, row))))
    return change


def _spoilt(before: GuildEntries, after: GuildEntries, who: Reader, kept: Sequence[Kept]) -> Iterator[str]:
    """Whatever a change would spoil, named only if this person may read it."""
    game = before.game
    for fault in _new_faults(before, after, who):
        yield f"“{fault.entry}” ({fault.kind})" if fault.entry else fault.cause
    withheld = before.withheld(who)
    for author in {before.items[key].row.author for key in withheld}:
        faults = _new_faults(before, after, frozenset({author or EVERYONE, EVERYONE, GM_ROLE}))
        if any((fault.kind, fold(fault.entry)) in withheld for fault in faults):
            yield ANOTHERS
    old, new = (merge(game.bundled, one.own(ANYONE).content) for one in (before, after))
    for one in kept if old != new else ():
        assert game.unreadable
        if (lost := game.unreadable(one.data, new)) and (lost := lost - game.unreadable(one.data, old)):
            yield from sorted(lost) if one.owner in who else [ANOTHERS]


def _new_faults(before: GuildEntries, after: GuildEntries, who: Reader) -> list[Fault]:
    old, new = before.own(who).content, after.own(who).content
    return [] if old == new else checks.new_faults(before.game, old, new, set())
