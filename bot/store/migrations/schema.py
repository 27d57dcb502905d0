"""Bringing a guild's file up to date. Its `user_version` is the number of migrations that it has had."""

from collections.abc import Awaitable, Callable, Sequence
from importlib.resources import files

from aiosqlite import Connection

from bot.store.migrations import format_3
from bot.store.migrations.script import run_script

Part = Callable[[Connection], Awaitable[None]]


class NewerFile(Exception):
    """The file was written by a later release."""


def _sql_file(name: str) -> Part:
    script = (files("bot.store.migrations") / name).read_text("utf-8")
    return lambda db: run_script(db, script)


MIGRATIONS: list[Sequence[Part]] = [
    [_sql_file("001_first.sql")],
    [_sql_file("002_campaigns.sql")],
    format_3.PARTS,
]


async def prepare(db: Connection) -> None:
    """Set up a new connection, and migrate its file. Closing it rolls back a migration that failed."""
    [(version,)] = await db.execute_fetchall("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise NewerFile(f"format {version}, but this release reads up to {len(MIGRATIONS)}")
    # FULL: a confirmed action survives a power cut, not only a crash. macOS also needs fullfsync.
    await db.executescript(
        "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        # The log would otherwise reach 4 MB, and never shrink while the file is open.
        "PRAGMA wal_autocheckpoint = 256; PRAGMA journal_size_limit = 1048576;"
        "PRAGMA secure_delete = ON; PRAGMA cache_size = -512; PRAGMA foreign_keys = OFF"
    )
    for number, parts in enumerate(MIGRATIONS[version:], version + 1):
        await db.execute("BEGIN IMMEDIATE")
        for part in parts:
            await part(db)
            assert db.in_transaction, f"A part of migration {number} committed"
        await db.execute(f"PRAGMA user_version = {number}")
        await db.commit()
    await db.execute("PRAGMA foreign_keys = ON")
