"""Half-filled forms. A draft never changes, so a button always submits the values shown beside it."""

from aiosqlite import Connection
from msgspec import json

from bot.rules.core.commands import Value

MOST_KEPT = 100
"""For each person."""
_FORM = ""
"""No field has this name."""


async def add(db: Connection, battle: int, user: int, values: dict[str, Value]) -> int:
    cursor = await db.execute(
        "INSERT INTO drafts (battle, user, data) VALUES (?, ?, ?)", (battle, user, json.encode(values))
    )
    await db.execute(
        "DELETE FROM drafts WHERE id IN"
        " (SELECT id FROM drafts WHERE user = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (user, MOST_KEPT),
    )
    assert cursor.lastrowid
    return cursor.lastrowid


async def get(db: Connection, battle: int, user: int, draft: int) -> dict[str, Value] | None:
    for (data,) in await db.execute_fetchall(
        "SELECT data FROM drafts WHERE id = ? AND battle = ? AND user = ?", (draft, battle, user)
    ):
        return json.decode(data, type=dict[str, Value])
    return None


async def add_refused(db: Connection, battle: int, user: int, form: str, values: dict[str, Value]) -> None:
    """Keep what was refused, so that the form has it again however it is next opened."""
    await add(db, battle, user, values | {_FORM: form})


async def refused(db: Connection, battle: int, user: int, form: str) -> dict[str, Value]:
    """What this person last had refused in that form, if anything."""
    for (data,) in await db.execute_fetchall(
        "SELECT data FROM drafts WHERE battle = ? AND user = ? ORDER BY id DESC", (battle, user)
    ):
        values = json.decode(data, type=dict[str, Value])
        if values.pop(_FORM, None) == form:
            return values
    return {}


async def clear(db: Connection, battle: int) -> None:
    await db.execute("DELETE FROM drafts WHERE battle = ?", (battle,))
