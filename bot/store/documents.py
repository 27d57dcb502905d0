"""Belongings and campaigns as plain rows, for an Undo to compare."""

from typing import Any

from aiosqlite import Connection

Key = tuple[str, int]
"""A table, and a row's id in it."""
Row = dict[str, Any]
"""Without the columns that are null."""

_COLUMNS = {
    "campaigns": ("id", "data", "deleted_at"),
    "belongings": ("id", "kind", "owner", "name", "campaign", "data", "deleted_at"),
}


async def every(db: Connection) -> dict[Key, Row]:
    return {
        (table, row[0]): {name: value for name, value in zip(columns, row, strict=True) if value is not None}
        for table, columns in _COLUMNS.items()
        for row in await db.execute_fetchall(f"SELECT {', '.join(columns)} FROM {table}")
    }
