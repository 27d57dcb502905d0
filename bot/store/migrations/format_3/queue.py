"""Let a battle stand aside from its channel: while it waits its turn, or if it was settled beside another."""

from aiosqlite import Connection

from bot.store.migrations.script import run_script

_SCRIPT = """
ALTER TABLE battles ADD COLUMN aside INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_battle_a_channel;
CREATE UNIQUE INDEX one_battle_a_channel ON battles (channel) WHERE NOT closed AND NOT aside;
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _SCRIPT)
