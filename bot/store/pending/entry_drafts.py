"""Each member's work on library entries that they have yet to save."""

from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.store.readback import checked

SET_ASIDE_FOR = 7 * 24 * 3600
"""Seconds for which a draft stays behind Undo, once it is discarded or has a later version."""


class DraftRow(NamedTuple):
    id: int
    data: bytes
    changed_at: float


async def add(db: Connection, user: int, draft: Any, now: float) -> int:
    cursor = await db.execute(
        "INSERT INTO entry_drafts VALUES (NULL, ?, ?, ?, NULL)", (user, checked(draft, "the draft"), now)
    )
    await db.execute("DELETE FROM entry_drafts WHERE set_aside_at < ?", (now - SET_ASIDE_FOR,))
    assert cursor.lastrowid
    return cursor.lastrowid


async def get(db: Connection, user: int, number: int) -> bytes | None:
    rows = await db.execute_fetchall(
        "SELECT data FROM entry_drafts WHERE id = ? AND user = ?", (number, user)
    )
    return next((bytes(data) for (data,) in rows), None)


async def current(db: Connection, user: int) -> list[DraftRow]:
    """Those that are not set aside, latest first."""
    rows = await db.execute_fetchall(
        "SELECT id, data, changed_at FROM entry_drafts WHERE user = ? AND set_aside_at IS NULL"
        " ORDER BY id DESC",
        (user,),
    )
    return [DraftRow(*row) for row in rows]


async def update(db: Connection, number: int, draft: Any) -> None:
    await db.execute("UPDATE entry_drafts SET data = ? WHERE id = ?", (checked(draft, "the draft"), number))


async def set_aside(db: Connection, user: int, number: int, at: float | None) -> None:
    """Take a draft out of its owner's list or, with None, put it back."""
    await db.execute("UPDATE entry_drafts SET set_aside_at = ? WHERE id = ? AND user = ?", (at, number, user))


async def remove(db: Connection, user: int, number: int) -> None:
    """Erase a draft, if it has been set aside."""
    await db.execute(
        "DELETE FROM entry_drafts WHERE id = ? AND user = ? AND set_aside_at NOT NULL", (number, user)
    )
