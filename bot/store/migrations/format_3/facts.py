"""Move the facts about people out of `seats`, where format 2 kept them as `saw:SIDE` and `asks:SIDE`."""

from aiosqlite import Connection

from bot.store.migrations.script import run_script

_SQL = """
CREATE TABLE facts (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    kind TEXT NOT NULL,
    seat TEXT NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (battle, kind, seat, user)
) WITHOUT ROWID;

INSERT INTO facts SELECT battle, 'saw', substr(seat, 5), user, name FROM seats WHERE seat GLOB 'saw:*';
INSERT INTO facts SELECT battle, 'asks', substr(seat, 6), user, name FROM seats WHERE seat GLOB 'asks:*';
DELETE FROM seats WHERE seat GLOB 'saw:*' OR seat GLOB 'asks:*';
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _SQL)
