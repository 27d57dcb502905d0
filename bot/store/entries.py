"""A guild's own library entries, a row for each, and who they are shared with."""

from aiosqlite import Connection
from msgspec import Raw, Struct, json
from msgspec.structs import replace

from bot.rules.core.names import fold

EVERYONE = 0
GM_ROLE = -1
"""This and `EVERYONE` stand among the members that an entry is shared with."""

Key = tuple[str, str]
"""A kind, and a folded name. No two of a game's entries have one key, unless one is deleted."""


class EntryRow(Struct, frozen=True):
    id: int
    """0 until it is stored."""
    game: str
    kind: str
    name: str
    data: bytes
    author: int | None
    author_name: str = ""
    deleted_at: float | None = None
    deleted_by: int | None = None
    shares: dict[int, str] = {}
    """The name of each member that it is shared with, by id, earliest first."""

    @property
    def key(self) -> Key:
        return self.kind, fold(self.name)

    @property
    def audience(self) -> dict[int, str]:
        return self.shares if self.author is None else {self.author: self.author_name} | self.shares


async def _where(db: Connection, test: str, *values: object) -> list[EntryRow]:
    shares: dict[int, dict[int, str]] = {}
    for entry, member, name in await db.execute_fetchall(
        "SELECT entry, member, member_name FROM entry_shares JOIN entries ON id = entry"
        f" WHERE {test} ORDER BY entry_shares.rowid",
        values,
    ):
        shares.setdefault(entry, {})[member] = name
    rows = await db.execute_fetchall(
        "SELECT id, game, kind, name, CAST(data AS BLOB), author, author_name, deleted_at, deleted_by"
        f" FROM entries WHERE {test} ORDER BY id",
        values,
    )
    return [replace(EntryRow(*row), shares=shares.get(row[0], {})) for row in rows]


async def of_game(db: Connection, game: str) -> list[EntryRow]:
    """Those that are not deleted, oldest first."""
    return await _where(db, "game = ? AND deleted_at IS NULL", game)


async def get(db: Connection, number: int) -> EntryRow | None:
    return next(iter(await _where(db, "id = ?", number)), None)


async def deleted(db: Connection, user: int) -> list[EntryRow]:
    """The deleted entries that this member wrote or deleted, or that anyone may change and nobody wrote."""
    unowned = f"author IS NULL AND id IN (SELECT entry FROM entry_shares WHERE member = {EVERYONE})"
    return await _where(db, f"deleted_at NOT NULL AND (? IN (author, deleted_by) OR {unowned})", user)


async def as_if_restored(db: Connection, game: str) -> list[EntryRow]:
    """A game's deleted entries, without their marks."""
    return [
        replace(row, deleted_at=None) for row in await _where(db, "game = ? AND deleted_at NOT NULL", game)
    ]


async def save(db: Connection, row: EntryRow) -> int:
    """Write a row with its shares, and return its id."""
    [(number,)] = await db.execute_fetchall(
        """INSERT INTO entries VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
        ON CONFLICT (id) DO UPDATE SET name = ?4, key = ?5, data = ?6, author = ?7, author_name = ?8,
            deleted_at = ?9, deleted_by = ?10
        RETURNING id""",
        (
            *(row.id, row.game, row.kind, row.name, fold(row.name), row.data),
            *(row.author, row.author_name, row.deleted_at, row.deleted_by),
        ),
    )
    if row.id:
        await db.execute(
            "DELETE FROM entry_shares WHERE entry = ? AND member NOT IN (SELECT value FROM json_each(?))",
            (number, json.encode(list(row.shares)).decode()),
        )
    if row.shares:
        await db.executemany(
            "INSERT OR IGNORE INTO entry_shares VALUES (?, ?, ?)",
            [(number, member, name) for member, name in row.shares.items()],
        )
    return int(number)


async def erase(db: Connection, number: int) -> None:
    await db.execute("DELETE FROM entries WHERE id = ?", (number,))


async def drop_member(db: Connection, user: int) -> None:
    """Erase a member's deleted entries, and their place in other people's."""
    await db.execute("DELETE FROM entries WHERE author = ? AND deleted_at NOT NULL", (user,))
    await db.execute("UPDATE entries SET deleted_by = NULL WHERE deleted_by = ?", (user,))
    await db.execute("DELETE FROM entry_shares WHERE member = ?", (user,))


async def battles_to_check(db: Connection, user: int) -> list[int]:
    """The battles that could hold prep of this member's that is not in play."""
    rows = await db.execute_fetchall(
        """SELECT battle FROM (
            SELECT battle FROM prep_checks UNION SELECT battle FROM seats WHERE seat = 'gm' AND user = ?1
        ) WHERE ?1 IN (SELECT author FROM entries)""",
        (user,),
    )
    return [battle for (battle,) in rows]


class Authored(Struct):
    game: str
    kind: str
    deleted: bool
    shared_with: list[str]
    entry: Raw


async def authored(db: Connection, user: int) -> list[Authored]:
    """A member's entries, as their personal data lists them."""
    return [
        Authored(row.game, row.kind, row.deleted_at is not None, list(row.shares.values()), Raw(row.data))
        for row in await _where(db, "author = ?", user)
    ]


async def shared_with(db: Connection, user: int) -> list[str]:
    """The names of the entries that have this member among their shares."""
    rows = await _where(db, "id IN (SELECT entry FROM entry_shares WHERE member = ?)", user)
    return [row.name for row in rows]
