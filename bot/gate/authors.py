"""Who may read and change each library entry. Every use of a guild's library starts from a `GuildEntries`."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import json

from bot.actor import Actor
from bot.content import stored
from bot.content.library import gather
from bot.content.stored import StoredEntries, UnusableEntry
from bot.game_api.game import Game
from bot.rules.core.entries import Content, Entry
from bot.rules.core.names import fold
from bot.store import entries, guild
from bot.store.entries import EVERYONE, GM_ROLE, EntryRow, Key

Reader = frozenset[int]
"""A member's id, and each group that they count as."""
ANYONE: Reader = frozenset({EVERYONE})

_UNSHARED = "It uses prep that is no longer shared with you."


async def reader(db: Connection, actor: Actor | None) -> Reader:
    """Return who an actor counts as. Manage Server adds nothing."""
    if actor is None:
        return ANYONE
    has_role = (await guild.settings(db)).gm_role in actor.roles
    return frozenset({actor.user, EVERYONE, *([GM_ROLE] if has_role else [])})


def may_change(row: EntryRow, who: Reader) -> bool:
    return not who.isdisjoint(row.audience)


def is_prep(game: Game, kind: str) -> bool:
    """Whether entries of this kind are private. What is left of a damaged library could hold anything."""
    return kind in game.prep.kinds or kind not in game.rules.content_type.__struct_fields__


class OwnEntry(NamedTuple):
    row: EntryRow
    entry: Entry | UnusableEntry


class GuildEntries:
    """All of a guild's own entries for one game, whoever may read them."""

    def __init__(self, game: Game, items: Iterable[OwnEntry]) -> None:
        self.game = game
        self.items = {item.row.key: item for item in items}

    @classmethod
    async def load(cls, db: Connection, game: Game) -> "GuildEntries":
        return cls(game, ()).having(await entries.of_game(db, game.id))

    def having(self, rows: Iterable[EntryRow]) -> "GuildEntries":
        """Return the catalogue as it would be once these rows were written."""
        items = dict(self.items)
        content_type: type[Content] = self.game.rules.content_type
        for row in rows:
            if row.deleted_at is None:
                items[row.key] = OwnEntry(row, stored.load(row.kind, row.data, content_type))
            else:
                items.pop(row.key, None)
        return GuildEntries(self.game, items.values())

    @cached_property
    def bundled(self) -> set[Key]:
        return set(StoredEntries(self.game.bundled).names())

    def links(self, item: OwnEntry) -> set[Key]:
        """The guild's own prep that an entry refers to."""
        named = self.game.prep.links(item.entry) if isinstance(item.entry, Entry) else ()
        return {(kind, fold(name)) for kind, name in named} & self.items.keys()

    def with_links(self, keys: Iterable[Key]) -> list[Key]:
        """These entries, and all the guild's own prep that they lead to."""
        found = list(keys)
        seen = set(found)
        for key in found:
            found += sorted(self.links(self.items[key]) - seen)
            seen.update(found[len(seen) :])
        return found

    def withheld(self, *readers: Reader) -> set[Key]:
        """The prep that one of these may not read, and the prep that cannot do without that.

        A bundled entry stands in for one of its name that is withheld.
        """
        prep = {key: item for key, item in self.items.items() if is_prep(self.game, key[0])}
        found = {key for key, item in prep.items() if not all(may_change(item.row, one) for one in readers)}
        links = {key: self.links(item) for key, item in prep.items() if found and key not in found}
        fresh = set(found)
        while missing := fresh - self.bundled if fresh else None:
            fresh = {key for key, used in links.items() if used & missing} - found
            found |= fresh
        return found

    def seen_by(self, *readers: Reader) -> dict[Key, OwnEntry]:
        """The entries as all of these may read them. None names prep that is withheld."""
        if not (withheld := self.withheld(*readers)):
            return self.items
        missing, seen = withheld - self.bundled, {}
        for key, item in self.items.items():
            row = item.row
            if key not in withheld:
                cut = self.links(item) & missing
                seen[key] = OwnEntry(row, self.game.prep.unlinked(item.entry)) if cut else item
            elif all(row.author in one for one in readers):
                seen[key] = OwnEntry(row, UnusableEntry(row.kind, row.name, json.decode(row.data), _UNSHARED))
        return seen

    def own(self, *readers: Reader) -> StoredEntries:
        """`seen_by`, as a library."""
        seen = self.seen_by(*readers).values()
        usable = ((row.kind, entry) for row, entry in seen if isinstance(entry, Entry))
        damaged = tuple(entry for _, entry in seen if isinstance(entry, UnusableEntry))
        return StoredEntries(gather(self.game.rules.content_type, usable), damaged)
