"""Belongings and campaigns as plain rows, for an Undo to compare and put back."""

from collections.abc import Mapping
from typing import Any

from aiosqlite import Connection

Key = tuple[str, int | str]
"""A table, and a row's key in it."""
Row = dict[str, Any]

_COLUMNS = {
    "campaigns": ("id", "data"),
    "belongings": ("id", "kind", "owner", "name", "campaign", "data"),
}


async def every(db: Connection) -> dict[Key, Row]:
    return {
        (table, row[0]): dict(zip(columns, row, strict=True))
        for table, columns in _COLUMNS.items()
        for row in await db.execute_fetchall(f"SELECT {', '.join(columns)} FROM {table}")
    }


async def put(db: Connection, key: Key, row: Mapping[str, Any] | None) -> None:
    """Write a row, or with None delete it."""
    table, columns = key[0], _COLUMNS[key[0]]
    if row is None:
        await db.execute(f"DELETE FROM {table} WHERE {columns[0]} = ?", key[1:])
        return
    updates = ", ".join(f"{one} = excluded.{one}" for one in columns[1:])
    await db.execute(
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        f" ON CONFLICT ({columns[0]}) DO UPDATE SET {updates}",
        [row[column] for column in columns],
    )
