"""Half-filled forms. A draft never changes, so a button always submits the values shown beside it."""

from aiosqlite import Connection
from msgspec import json

from bot.rules.core.commands import Value

MOST_KEPT = 100
"""For each person."""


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


async def clear(db: Connection, battle: int) -> None:
    await db.execute("DELETE FROM drafts WHERE battle = ?", (battle,))
