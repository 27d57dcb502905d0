"""How much room a guild's file takes, and making more."""

from collections.abc import Iterable

from aiosqlite import Connection

from bot.store import journal

MB = 1_000_000


async def used(db: Connection) -> int:
    """Bytes. The pages that a deletion frees stay in the file, and are filled again before it grows."""
    [(size,)] = await db.execute_fetchall(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return int(size)


async def closed_battles(db: Connection) -> list[int]:
    """Oldest first. One that was imported without its record has nothing to export."""
    rows = await db.execute_fetchall("SELECT id FROM battles WHERE closed AND step ORDER BY id")
    return [battle for (battle,) in rows]


async def size_of(db: Connection, battle: int) -> int:
    """Roughly the bytes that deleting it would free."""
    [(size,)] = await db.execute_fetchall(
        "SELECT (SELECT total(length(commands) + length(events)) FROM steps WHERE battle = ?1)"
        " + (SELECT total(length(state)) FROM snapshots WHERE battle = ?1)"
        " + (SELECT total(length(data)) FROM battle_libraries WHERE battle = ?1)",
        (battle,),
    )
    return int(size)


async def delete(db: Connection, steps: Iterable[tuple[int, int]]) -> int:
    """Delete each battle that is closed and still at the step given with it, and return how many.

    What was narrated in it stays in the journal, as the battle's file has no such entries.
    """
    deleted = 0
    for battle, step in steps:
        if await db.execute_fetchall(
            "SELECT 1 FROM battles WHERE id = ? AND step = ? AND closed", (battle, step)
        ):
            await journal.detach(db, battle)
            deleted += (await db.execute("DELETE FROM battles WHERE id = ?", (battle,))).rowcount
    return deleted
