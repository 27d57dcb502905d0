"""Make a place for uploaded pictures."""

from aiosqlite import Connection

from bot.store.migrations.script import run_script

_TABLES = """
CREATE TABLE pictures (
    ref TEXT PRIMARY KEY,
    uploader INTEGER,
    -- When it is next looked for, and erased if nothing names it.
    check_at REAL NOT NULL
);

-- Apart, so that a check does not write the picture again.
CREATE TABLE picture_files (
    ref TEXT PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    data BLOB NOT NULL
);
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _TABLES)
