"""A battle's record, step by step."""

from collections.abc import Iterable

from aiosqlite import Connection
from msgspec import Struct, structs

from bot.rules.core.seats import SeatId


class StoredStep(Struct):
    step: int
    seat: SeatId
    """Whose move it was. Empty for a change that is no move, such as a pause."""
    label: str
    headline: str
    rolled: bool
    closes_round: bool
    undone: bool
    commands: bytes
    events: bytes


async def add(db: Connection, battle: int, steps: Iterable[StoredStep]) -> None:
    await db.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(battle, *structs.astuple(step)) for step in steps],
    )


async def since(db: Connection, battle: int, first: int = 0) -> list[StoredStep]:
    rows = await db.execute_fetchall(
        "SELECT * FROM steps WHERE battle = ? AND step >= ? ORDER BY step", (battle, first)
    )
    return [
        StoredStep(step, seat, label, headline, bool(rolled), bool(closes), bool(undone), commands, events)
        for _, step, seat, label, headline, rolled, closes, undone, commands, events in rows
    ]


async def round_began(db: Connection, battle: int) -> int:
    """The step that closed the last round, or 0."""
    rows = await db.execute_fetchall(
        "SELECT step FROM steps WHERE battle = ? AND closes_round AND NOT undone ORDER BY step DESC LIMIT 1",
        (battle,),
    )
    return next((step for (step,) in rows), 0)


async def mark_undone(db: Connection, battle: int, numbers: Iterable[int], undone: bool) -> None:
    await db.executemany(
        "UPDATE steps SET undone = ? WHERE battle = ? AND step = ?",
        [(undone, battle, one) for one in numbers],
    )


async def redact(db: Connection, battle: int, row: StoredStep) -> None:
    await db.execute(
        "UPDATE steps SET label = ?, commands = ?, events = ? WHERE battle = ? AND step = ?",
        (row.label, row.commands, row.events, battle, row.step),
    )
