"""Give a campaign a clock: whose move it is in the game that its battles belong to."""

from aiosqlite import Connection

from bot.store.migrations.script import run_script

_SQL = """
CREATE TABLE clocks (
    game TEXT NOT NULL,
    campaign INTEGER NOT NULL,
    data BLOB NOT NULL,
    wake_at REAL,
    owed INTEGER NOT NULL,
    campaign_row INTEGER AS (CASE WHEN campaign > 0 THEN campaign END) REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (game, campaign)
);
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _SQL)
