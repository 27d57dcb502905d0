"""Characters, ships and empires, kept between battles."""

from collections.abc import Container

from aiosqlite import Connection
from msgspec import Struct

GUILD = 0
"""The owner of what the whole group shares."""


class Kept(Struct):
    id: int
    kind: str
    owner: int
    name: str
    data: bytes
    lent_to: int | None
    campaign: int


async def owned(db: Connection, owner: int, kind: str | None, campaign: int | None) -> list[Kept]:
    """An owner's belongings of a kind in a campaign. None stands for every kind, or every campaign."""
    rows = await db.execute_fetchall(
        "SELECT * FROM belongings WHERE owner = ? AND kind = coalesce(?, kind)"
        " AND campaign = coalesce(?, campaign) ORDER BY id",
        (owner, kind, campaign),
    )
    return [Kept(*row) for row in rows]


async def of_campaign(db: Connection, campaign: int, kinds: Container[str]) -> list[Kept]:
    rows = await db.execute_fetchall("SELECT * FROM belongings WHERE campaign = ? ORDER BY id", (campaign,))
    return [Kept(*row) for row in rows if row[1] in kinds]


async def of_kind(db: Connection, kind: str) -> list[Kept]:
    """Everyone's, in every campaign."""
    rows = await db.execute_fetchall("SELECT * FROM belongings WHERE kind = ? ORDER BY id", (kind,))
    return [Kept(*row) for row in rows]


async def get(db: Connection, key: int) -> Kept | None:
    rows = await db.execute_fetchall("SELECT * FROM belongings WHERE id = ?", (key,))
    return next((Kept(*row) for row in rows), None)


async def add(db: Connection, kind: str, owner: int, name: str, data: bytes, campaign: int) -> Kept:
    cursor = await db.execute(
        "INSERT INTO belongings (kind, owner, name, data, campaign) VALUES (?, ?, ?, ?, ?)",
        (kind, owner, name, data, campaign),
    )
    assert cursor.lastrowid
    return Kept(cursor.lastrowid, kind, owner, name, data, None, campaign)


async def update(db: Connection, key: int, data: bytes) -> None:
    await db.execute("UPDATE belongings SET data = ? WHERE id = ?", (data, key))


async def rename(db: Connection, key: int, name: str) -> None:
    await db.execute("UPDATE belongings SET name = ? WHERE id = ?", (name, key))


async def remove(db: Connection, key: int) -> None:
    await db.execute("DELETE FROM belongings WHERE id = ?", (key,))


async def lend(db: Connection, key: int, battle: int, seat: str, lock: bool) -> None:
    """Have a battle settle this belonging, and with `lock` keep everything else from changing it."""
    await db.execute("REPLACE INTO loans VALUES (?, ?, ?, 0)", (battle, key, seat))
    if lock:
        await db.execute("UPDATE belongings SET lent_to = ? WHERE id = ?", (battle, key))


async def borrowed(db: Connection, battle: int) -> list[Kept]:
    rows = await db.execute_fetchall(
        "SELECT belongings.* FROM belongings JOIN loans ON id = belonging WHERE battle = ? ORDER BY id",
        (battle,),
    )
    return [Kept(*row) for row in rows]


async def borrowers(db: Connection, key: int) -> list[int]:
    rows = await db.execute_fetchall("SELECT battle FROM loans WHERE belonging = ? ORDER BY battle", (key,))
    return [battle for (battle,) in rows]


async def take_back(db: Connection, battle: int, key: int) -> None:
    await db.execute("DELETE FROM loans WHERE battle = ? AND belonging = ?", (battle, key))
    await db.execute("UPDATE belongings SET lent_to = NULL WHERE id = ? AND lent_to = ?", (key, battle))
