"""Characters, ships and empires, kept between battles."""

from collections.abc import Container, Iterable

from aiosqlite import Connection
from msgspec import Struct

from bot.rules.core.names import fold
from bot.store.campaigns import IN_A_LIVE_CAMPAIGN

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


_COLUMNS = "id, kind, owner, name, data, lent_to, campaign"
_ADD = """INSERT INTO belongings (kind, owner, name, data, campaign, name_key, deleted_at)
VALUES (?, ?, ?, ?, ?, ?, ?)"""


async def _select(db: Connection, where: str, *values: object) -> list[Kept]:
    rows = await db.execute_fetchall(f"SELECT {_COLUMNS} FROM belongings WHERE {where} ORDER BY id", values)
    return [Kept(*row) for row in rows]


async def owned(db: Connection, owner: int, kind: str | None, campaign: int | None) -> list[Kept]:
    """An owner's belongings of a kind in a campaign. None stands for every kind, or every campaign."""
    where = "owner = ? AND kind = coalesce(?, kind) AND campaign = coalesce(?, campaign)"
    return await _select(
        db, f"{where} AND deleted_at IS NULL AND {IN_A_LIVE_CAMPAIGN}", owner, kind, campaign
    )


async def ever_owned(db: Connection, owner: int) -> list[Kept]:
    """All that is stored of an owner's, deleted or not."""
    return await _select(db, "owner = ?", owner)


async def of_kind(db: Connection, kind: str) -> list[Kept]:
    """Everyone's, in every campaign, even a deleted one."""
    return await _select(db, "kind = ? AND deleted_at IS NULL", kind)


async def of_campaign(db: Connection, campaign: int, kinds: Container[str]) -> list[Kept]:
    """What a campaign holds or, if it is deleted, held."""
    return [
        one for one in await _select(db, "campaign = ? AND deleted_at IS NULL", campaign) if one.kind in kinds
    ]


async def names_in(db: Connection, campaign: int, kinds: Container[str]) -> list[tuple[str, int, str]]:
    """The kind, owner and name of each."""
    rows = await db.execute_fetchall(
        "SELECT kind, owner, name FROM belongings WHERE campaign = ? AND deleted_at IS NULL", (campaign,)
    )
    return [(kind, owner, name) for kind, owner, name in rows if kind in kinds]


async def get(db: Connection, key: int) -> Kept | None:
    """None if it or its campaign is deleted."""
    return next(iter(await _select(db, f"id = ? AND deleted_at IS NULL AND {IN_A_LIVE_CAMPAIGN}", key)), None)


async def deleted(db: Connection, owner: int) -> list[tuple[Kept, float]]:
    """An owner's deleted belongings, and when each was deleted."""
    rows = await db.execute_fetchall(
        f"SELECT deleted_at, {_COLUMNS} FROM belongings WHERE owner = ? AND deleted_at NOT NULL", (owner,)
    )
    return [(Kept(*row), when) for when, *row in rows]


async def add(
    db: Connection,
    kind: str,
    owner: int,
    name: str,
    data: bytes,
    campaign: int,
    deleted_at: float | None = None,
) -> Kept:
    cursor = await db.execute(_ADD, (kind, owner, name, data, campaign, fold(name), deleted_at))
    assert cursor.lastrowid
    return Kept(cursor.lastrowid, kind, owner, name, data, None, campaign)


async def add_all(db: Connection, new: Iterable[tuple[str, int, str, bytes]], campaign: int) -> None:
    """Add each by its kind, owner, name and data."""
    await db.executemany(_ADD, [(*one, campaign, fold(one[2]), None) for one in new])


async def mark(db: Connection, key: int, deleted_at: float | None) -> None:
    """Mark it as deleted, or with None bring it back."""
    await db.execute("UPDATE belongings SET deleted_at = ? WHERE id = ?", (deleted_at, key))


async def update(db: Connection, key: int, data: bytes) -> None:
    await db.execute("UPDATE belongings SET data = ? WHERE id = ?", (data, key))


async def update_pieces(db: Connection, key: int, data: bytes) -> None:
    """Change only what no battle has a copy of, so that none of those copies becomes stale."""
    fresh = await db.execute_fetchall("SELECT battle FROM loans WHERE belonging = ? AND NOT stale", (key,))
    await update(db, key, data)
    await db.executemany(
        "UPDATE loans SET stale = 0 WHERE battle = ? AND belonging = ?", [(row[0], key) for row in fresh]
    )


async def mentioning(db: Connection, kind: str, user: int) -> list[Kept]:
    """Those of a kind, deleted or not, whose data may hold this member's id."""
    return await _select(db, "kind = ? AND instr(CAST(data AS TEXT), ?)", kind, str(user))


async def rename(db: Connection, key: int, name: str) -> None:
    await db.execute("UPDATE belongings SET name = ?, name_key = ? WHERE id = ?", (name, fold(name), key))


async def remove(db: Connection, key: int) -> None:
    await db.execute("DELETE FROM belongings WHERE id = ?", (key,))


async def lend(db: Connection, key: int, battle: int, seat: str, lock: bool) -> None:
    """Have a battle settle this belonging, and with `lock` keep everything else from changing it."""
    await db.execute("REPLACE INTO loans VALUES (?, ?, ?, 0)", (battle, key, seat))
    if lock:
        await db.execute("UPDATE belongings SET lent_to = ? WHERE id = ?", (battle, key))


async def borrowed(db: Connection, battle: int) -> list[Kept]:
    return await _select(db, "id IN (SELECT belonging FROM loans WHERE battle = ?)", battle)


async def borrowers(db: Connection, key: int) -> list[int]:
    rows = await db.execute_fetchall("SELECT battle FROM loans WHERE belonging = ? ORDER BY battle", (key,))
    return [battle for (battle,) in rows]


async def take_back(db: Connection, battle: int, key: int) -> None:
    await db.execute("DELETE FROM loans WHERE battle = ? AND belonging = ?", (battle, key))
    await db.execute("UPDATE belongings SET lent_to = NULL WHERE id = ? AND lent_to = ?", (key, battle))
