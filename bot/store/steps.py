"""A battle's record, step by step, and the snapshots that undo returns to."""

from collections.abc import Iterable

from aiosqlite import Connection
from msgspec import Struct, structs

from bot.rules.core.seats import SeatId

UNDO_DEPTH = 100


class Recorded(Struct):
    step: int
    seat: SeatId
    """Whose move it was. Empty for the table's own business, such as a pause."""
    label: str
    headline: str
    rolled: bool
    closes_round: bool
    undone: bool
    commands: bytes
    events: bytes


async def add(db: Connection, battle: int, steps: Iterable[Recorded]) -> None:
    await db.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(battle, *structs.astuple(step)) for step in steps],
    )


async def since(db: Connection, battle: int, first: int = 0) -> list[Recorded]:
    rows = await db.execute_fetchall(
        "SELECT * FROM steps WHERE battle = ? AND step >= ? ORDER BY step", (battle, first)
    )
    return [
        Recorded(step, seat, label, headline, bool(rolled), bool(closes), bool(undone), commands, events)
        for _, step, seat, label, headline, rolled, closes, undone, commands, events in rows
    ]


async def round_began(db: Connection, battle: int) -> int:
    """The step that closed the last round, or 0."""
    rows = await db.execute_fetchall(
        "SELECT step FROM steps WHERE battle = ? AND closes_round AND NOT undone ORDER BY step DESC LIMIT 1",
        (battle,),
    )
    return next((step for (step,) in rows), 0)


async def mark_undone(db: Connection, battle: int, first: int) -> None:
    await db.execute(
        "UPDATE steps SET undone = 1 WHERE battle = ? AND step >= ? AND seat != ''", (battle, first)
    )


async def keep_snapshot(db: Connection, battle: int, step: int, state: bytes, depth: int) -> None:
    """Keep this state, and only `depth` before it."""
    await db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", (battle, step, state))
    if step > depth:
        await db.execute("DELETE FROM snapshots WHERE battle = ? AND step < ?", (battle, step - depth))


async def oldest_snapshot(db: Connection, battle: int) -> int:
    [(step,)] = await db.execute_fetchall("SELECT min(step) FROM snapshots WHERE battle = ?", (battle,))
    return int(step or 0)


async def snapshot(db: Connection, battle: int, step: int) -> bytes:
    [(state,)] = await db.execute_fetchall(
        "SELECT state FROM snapshots WHERE battle = ? AND step = ?", (battle, step)
    )
    return bytes(state)
