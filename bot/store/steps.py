"""A battle's record, step by step, and the snapshots that undo returns to."""

from collections.abc import Iterable, Sequence

from aiosqlite import Connection
from msgspec import Raw, Struct, json, structs

from bot.rules.core.seats import SeatId

UNDO_DEPTH = 100

_WITH_LIBRARY = """INSERT INTO snapshots
SELECT ?1, ?2, ?3, id FROM battle_libraries WHERE battle = ?1 AND data = ?4 LIMIT 1"""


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


async def redact(db: Connection, battle: int, step: int, commands: bytes, events: bytes) -> None:
    await db.execute(
        "UPDATE steps SET commands = ?, events = ? WHERE battle = ? AND step = ?",
        (commands, events, battle, step),
    )


async def keep_snapshot(
    db: Connection, battle: int, step: int, state: bytes, depth: int, library_keys: Sequence[str]
) -> None:
    """Keep this state, and only `depth` before it. What it holds under `library_keys` is stored once."""
    parts = _parts(state) if library_keys else {}
    if keys := [key for key in library_keys if key in parts]:
        # The others follow the first's value, just as they will in the state that `whole_state` makes.
        others = [b',"%s":%s' % (key.encode(), bytes(parts.pop(key))) for key in keys[1:]]
        library = b"".join([bytes(parts.pop(keys[0])), *others])
        values = battle, step, json.encode(parts), library
        if not (await db.execute(_WITH_LIBRARY, values)).rowcount:
            await _add_library(db, battle, keys[0], library)
            await db.execute(_WITH_LIBRARY, values)
    else:
        await db.execute("INSERT INTO snapshots VALUES (?, ?, ?, NULL)", (battle, step, state))
    if step > depth:
        await db.execute("DELETE FROM snapshots WHERE battle = ? AND step < ?", (battle, step - depth))


async def snapshot_steps(db: Connection, battle: int) -> list[int]:
    rows = await db.execute_fetchall("SELECT step FROM snapshots WHERE battle = ? ORDER BY step", (battle,))
    return [step for (step,) in rows]


async def replace_snapshot(
    db: Connection, battle: int, step: int, state: bytes, library_keys: Sequence[str]
) -> None:
    """Change a state that is already kept, leaving no copy of a library that only it had."""
    await db.execute("DELETE FROM snapshots WHERE battle = ? AND step = ?", (battle, step))
    await keep_snapshot(db, battle, step, state, step, library_keys)
    await _drop_unused_libraries(db, battle)


def _parts(state: bytes) -> dict[str, Raw]:
    try:
        return json.decode(state, type=dict[str, Raw])
    except ValueError:
        return {}  # A damaged state is carried along as it is, so that its battle can still be ended.


async def _drop_unused_libraries(db: Connection, battle: int) -> None:
    await db.execute(
        "DELETE FROM battle_libraries WHERE battle = ?1"
        " AND id NOT IN (SELECT library FROM snapshots WHERE battle = ?1 AND library NOT NULL)",
        (battle,),
    )


async def _add_library(db: Connection, battle: int, key: str, data: bytes) -> None:
    await _drop_unused_libraries(db, battle)
    await db.execute("INSERT INTO battle_libraries VALUES (NULL, ?, ?, ?)", (battle, key, data))


def whole_state(state: bytes | None, key: str | None, library: bytes | None) -> bytes:
    """A snapshot with its library put back."""
    if not (state and key and library and state.endswith(b"}")):
        return state or b""
    return b'%s%s"%s":%s}' % (state[:-1], b"" if state == b"{}" else b",", key.encode(), library)


async def oldest_snapshot(db: Connection, battle: int) -> int:
    [(step,)] = await db.execute_fetchall("SELECT min(step) FROM snapshots WHERE battle = ?", (battle,))
    return int(step or 0)


async def snapshot(db: Connection, battle: int, step: int) -> bytes:
    [row] = await db.execute_fetchall(
        "SELECT CAST(state AS BLOB), key, CAST(data AS BLOB) FROM snapshots"
        " LEFT JOIN battle_libraries ON id = library WHERE snapshots.battle = ? AND step = ?",
        (battle, step),
    )
    return whole_state(*row)
