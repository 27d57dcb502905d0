"""Respell every Space Empires fleet that is stored as text, so that today's notation reads it as before.

The commands and events of past steps stay as they are: they are a record, and are never read as fleets.
"""

from typing import Any

from aiosqlite import Connection
from msgspec import json

from bot.space_empires.upgrades import Respeller

_GAME = "space-empires"
_BATTLES = f"""(SELECT id FROM battles WHERE instr(CAST(data AS TEXT), '"game":"{_GAME}"'))"""
_PLACES = {
    ("library", "data"): f"game = '{_GAME}'",
    ("belongings", "data"): "kind = 'empire'",
    ("battles", "data"): f"id IN {_BATTLES}",
    ("snapshots", "state"): f"""battle IN {_BATTLES} AND (instr(CAST(state AS TEXT), '"notation"')
        OR instr(CAST(state AS TEXT), '"prizes"'))""",
    ("drafts", "data"): f"battle IN {_BATTLES}",
    ("offers", "data"): f"""instr(CAST(data AS TEXT), '{_GAME}') OR instr(CAST(data AS TEXT), '"notation"')
        OR instr(CAST(data AS TEXT), '"attacker"') OR instr(CAST(data AS TEXT), '"fleet"')""",
}


async def migrate(db: Connection) -> None:
    respeller = await _respeller(db)
    fresh_loans = list(await db.execute_fetchall("SELECT battle, belonging FROM loans WHERE NOT stale"))
    for (table, column), where in _PLACES.items():
        for (row,) in await db.execute_fetchall(f"SELECT rowid FROM {table} WHERE {where}"):
            [(data,)] = await db.execute_fetchall(f"SELECT {column} FROM {table} WHERE rowid = ?", (row,))
            value = _decoded(data)
            if (respelt := respeller.respelt(value)) != value:
                await db.execute(
                    f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (json.encode(respelt), row)
                )
    # A battle's copy of an empire has changed in the same way, and so is no more out of date than it was.
    await db.executemany("UPDATE loans SET stale = 0 WHERE battle = ? AND belonging = ?", fresh_loans)


async def _respeller(db: Connection) -> Respeller:
    units: dict[str, Any] = {}
    async with db.execute("SELECT DISTINCT data FROM battle_libraries WHERE key = 'units'") as copies:
        async for (data,) in copies:
            units |= {str(unit.get("name")): unit for unit in _decoded(data) or () if isinstance(unit, dict)}
    own = await db.execute_fetchall("SELECT data FROM library WHERE game = ?", (_GAME,))
    empires = await db.execute_fetchall("SELECT data FROM belongings WHERE kind = 'empire'")
    libraries = [{"units": list(units.values())}, *(_table(data) for (data,) in own)]
    fleets = [fleet for (data,) in empires for fleet in _table(data).get("fleets") or ()]
    return Respeller(libraries, {str(fleet.get("name")) for fleet in fleets if isinstance(fleet, dict)})


def _decoded(data: bytes) -> Any:
    """Return None for what is damaged, which is left as it is."""
    try:
        return json.decode(data)
    except ValueError:
        return None


def _table(data: bytes) -> dict[str, Any]:
    value = _decoded(data)
    return value if isinstance(value, dict) else {}
