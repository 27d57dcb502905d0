"""The states that undo returns to. A battle's copy of the library is stored once, apart from them."""

from collections.abc import Sequence

from aiosqlite import Connection
from msgspec import Raw, Struct, json

UNDO_DEPTH = 100

_WITH_LIBRARY = """INSERT INTO snapshots
SELECT ?1, ?2, ?3, id FROM battle_libraries WHERE battle = ?1 AND data = ?4 LIMIT 1"""


class Snapshot(Struct, frozen=True):
    state: bytes = b""
    """A JSON object, without the library's keys."""
    key: str | None = None
    """The first of those."""
    library: bytes | None = None
    """Its value, and then any other keys and values, as they follow in the whole state."""

    @classmethod
    def of(cls, whole: bytes, library_keys: Sequence[str]) -> "Snapshot":
        try:
            parts = json.decode(whole, type=dict[str, Raw])
        except ValueError:
            parts = {}  # A damaged state is carried along as it is, so that its battle can still be ended.
        if not (keys := [key for key in library_keys if key in parts]):
            return cls(whole)
        others = [b',"%s":%s' % (key.encode(), bytes(parts.pop(key))) for key in keys[1:]]
        library = b"".join([bytes(parts.pop(keys[0])), *others])
        return cls(json.encode(parts), keys[0], library)

    @property
    def whole(self) -> bytes:
        """The state with its library put back."""
        state = self.state
        if not (self.key and self.library and state.endswith(b"}")):
            return state
        return b'%s%s"%s":%s}' % (
            state[:-1],
            b"" if state == b"{}" else b",",
            self.key.encode(),
            self.library,
        )


async def add(db: Connection, battle: int, step: int, snapshot: Snapshot) -> None:
    values = battle, step, snapshot.state, snapshot.library
    if snapshot.library is None:
        await db.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?)", values)
    elif not (await db.execute(_WITH_LIBRARY, values)).rowcount:
        await _drop_unused_libraries(db, battle)
        row = battle, snapshot.key, snapshot.library
        await db.execute("INSERT INTO battle_libraries VALUES (NULL, ?, ?, ?)", row)
        await db.execute(_WITH_LIBRARY, values)


async def drop_before(db: Connection, battle: int, step: int) -> None:
    await db.execute("DELETE FROM snapshots WHERE battle = ? AND step < ?", (battle, step))


async def replace(db: Connection, battle: int, step: int, snapshot: Snapshot) -> None:
    """Change a state that is already kept, leaving no copy of a library that only it had."""
    await db.execute("DELETE FROM snapshots WHERE battle = ? AND step = ?", (battle, step))
    await add(db, battle, step, snapshot)
    await _drop_unused_libraries(db, battle)


async def _drop_unused_libraries(db: Connection, battle: int) -> None:
    await db.execute(
        "DELETE FROM battle_libraries WHERE battle = ?1"
        " AND id NOT IN (SELECT library FROM snapshots WHERE battle = ?1 AND library NOT NULL)",
        (battle,),
    )


async def kept_steps(db: Connection, battle: int) -> list[int]:
    rows = await db.execute_fetchall("SELECT step FROM snapshots WHERE battle = ? ORDER BY step", (battle,))
    return [step for (step,) in rows]


async def oldest(db: Connection, battle: int) -> int:
    [(step,)] = await db.execute_fetchall("SELECT min(step) FROM snapshots WHERE battle = ?", (battle,))
    return int(step or 0)


async def load(db: Connection, battle: int, step: int) -> Snapshot:
    [row] = await db.execute_fetchall(
        "SELECT CAST(state AS BLOB), key, CAST(data AS BLOB) FROM snapshots"
        " LEFT JOIN battle_libraries ON id = library WHERE snapshots.battle = ? AND step = ?",
        (battle, step),
    )
    return Snapshot(*row)
