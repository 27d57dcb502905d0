"""Erasing what has been kept long enough, and what is erased from the write-ahead log too."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from aiosqlite import Connection

from bot.store import pictures
from bot.store.campaigns import PURGED
from bot.store.disk import files
from bot.store.pending.entry_drafts import SET_ASIDE_FOR

KEPT_DAYS = 30
KEPT_FOR = KEPT_DAYS * 24 * 3600
"""Seconds for which something deleted can be restored."""

_EXPIRIES = {
    "belongings": f"deleted_at + {KEPT_FOR}",
    "campaigns": f"deleted_at + {KEPT_FOR}",
    "entries": f"deleted_at + {KEPT_FOR}",
    "entry_drafts": f"set_aside_at + {SET_ASIDE_FOR}",
    "journal": f"deleted_at + {KEPT_FOR}",
    "offers": "expires",
}
"""Each table whose rows run out, and when a row does."""


def next_due(data_dir: Path, guild: int) -> float | None:
    """When the guild next has something to erase. This blocks, and never migrates the file."""
    times = []
    with suppress(sqlite3.Error), closing(files.connect(data_dir, guild, timeout=0.1)) as db:
        for table, expiry in (_EXPIRIES | {"erasure_owed": "0", "pictures": "check_at"}).items():
            with suppress(sqlite3.OperationalError):  # An older format lacks the table or the column.
                times += db.execute(f"SELECT min({expiry}) FROM {table}").fetchone()
    return min((when for when in times if when is not None), default=None)


async def purge(db: Connection, now: float) -> None:
    """Erase all that has run out. A purged campaign's battles stay readable in their own channels."""
    due = f"campaign IN (SELECT id FROM campaigns WHERE {_EXPIRIES['campaigns']} <= ?)"
    await db.execute(f"DELETE FROM battles WHERE channel = 0 AND {due}", (now,))
    await db.execute(f"UPDATE battles SET campaign = {PURGED} WHERE {due}", (now,))
    for table, expiry in _EXPIRIES.items():
        if (await db.execute(f"DELETE FROM {table} WHERE {expiry} <= ?", (now,))).rowcount:
            await owe_erasure(db)
    if await pictures.sweep(db, now):
        await owe_erasure(db)


async def owe_erasure(db: Connection) -> None:
    """Note, in the transaction that erases something, that `finish_erasure` has to follow."""
    await db.execute("REPLACE INTO erasure_owed VALUES (1)")


async def finish_erasure(db: Connection, patience: float) -> bool:
    """Commit, and empty the write-ahead log of old copies. Returns False if a reader kept it from that.

    `patience` is the seconds to wait for one.
    """
    await db.commit()
    if not await db.execute_fetchall("SELECT 1 FROM erasure_owed"):
        return True
    [(usual,)] = await db.execute_fetchall("PRAGMA busy_timeout")
    await db.execute_fetchall(f"PRAGMA busy_timeout = {int(patience * 1000)}")
    try:
        [(blocked, _, _)] = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await db.execute_fetchall(f"PRAGMA busy_timeout = {usual}")
    if not blocked:
        await db.execute("DELETE FROM erasure_owed")
    return not blocked
