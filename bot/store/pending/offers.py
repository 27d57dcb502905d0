"""What a button can still do for one member, for a while: an Undo, a corrected command, a refused form."""

from typing import Any, TypeVar

from aiosqlite import Connection
from msgspec import DecodeError, json

from bot.store.readback import checked

LASTS = 15 * 60
MOST_KEPT = 50
"""Of each kind, for each person, so that a run of Undo buttons pushes out no called roll or request."""
_KIND = "CASE WHEN json_valid(CAST({0} AS TEXT)) THEN json_extract(CAST({0} AS TEXT), '$.type') END"

T = TypeVar("T")


async def add(db: Connection, user: int, offer: Any, now: float, lasts: float = LASTS) -> int:
    """The id of a new offer. Those that have expired go."""
    data = checked(offer, "that")
    cursor = await db.execute("INSERT INTO offers VALUES (NULL, ?, ?, ?)", (user, now + lasts, data))
    await db.execute(
        "DELETE FROM offers WHERE expires <= ? OR id IN (SELECT id FROM offers WHERE user = ?"
        f" AND {_KIND.format('data')} IS {_KIND.format('?')} ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (now, user, data, data, MOST_KEPT),
    )
    assert cursor.lastrowid
    return cursor.lastrowid


async def get(db: Connection, user: int, number: int, kind: type[T], now: float) -> T | None:
    """An offer of that kind, if it is this person's and still stands."""
    for (data,) in await db.execute_fetchall(
        "SELECT data FROM offers WHERE id = ? AND user = ? AND expires > ?", (number, user, now)
    ):
        try:
            return json.decode(data, type=kind)
        except DecodeError:
            break
    return None


async def stands(db: Connection, user: int, offer: Any, now: float) -> bool:
    """Whether this person already has the very same offer."""
    query = "SELECT 1 FROM offers WHERE user = ? AND data = ? AND expires > ?"
    return bool(await db.execute_fetchall(query, (user, checked(offer, "that"), now)))


async def update(db: Connection, number: int, offer: Any) -> None:
    await db.execute("UPDATE offers SET data = ? WHERE id = ?", (checked(offer, "that"), number))


async def remove(db: Connection, number: int) -> None:
    await db.execute("DELETE FROM offers WHERE id = ?", (number,))
