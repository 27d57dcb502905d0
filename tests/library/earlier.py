"""A library as format 2 stored it, brought up to date by the real migration."""

from bot.store.migrations.format_3 import entries
from bot.store.migrations.script import run_script

_BACK = """
DROP TRIGGER another_gm; DROP TABLE entry_shares; DROP TABLE entries; DROP TABLE entry_drafts;
DROP TABLE prep_checks; CREATE TABLE library (game TEXT PRIMARY KEY, data BLOB NOT NULL);
"""


async def leave_library(club, game, data):
    async with club.bot.referee.store.open(club.guild.id) as db:
        await run_script(db, _BACK)
        await db.execute("INSERT INTO library VALUES (?, ?)", (game, data))
        await entries.migrate(db)
