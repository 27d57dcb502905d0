"""Give a campaign's journal entries beside its battles."""

from aiosqlite import Connection

from bot.store.migrations.script import run_script

_SQL = """
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    campaign INTEGER NOT NULL,
    at REAL NOT NULL,
    after_battle INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    author INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    battle INTEGER REFERENCES battles ON DELETE CASCADE,
    step INTEGER,
    deleted_at REAL,
    data BLOB NOT NULL,
    campaign_row INTEGER AS (CASE WHEN campaign > 0 THEN campaign END) REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX journal_by_campaign ON journal (campaign, game);
CREATE INDEX journal_by_battle ON journal (battle);
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _SQL)
