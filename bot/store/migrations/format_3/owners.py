"""Say whose secrets each battle's sides hold, and whose each move was, as far as format 2 can tell."""

from aiosqlite import Connection

from bot.store.migrations.script import run_script

_SQL = """
CREATE TABLE movers (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    step INTEGER NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (battle, step)
) WITHOUT ROWID;

-- A seat that several have held or seen has moves of unknown authors.
INSERT INTO movers SELECT battle, step, user FROM steps JOIN (
    SELECT battle, seat, min(user) AS user
    FROM (SELECT battle, seat, user FROM seats UNION SELECT battle, seat, user FROM facts WHERE kind = 'saw')
    GROUP BY battle, seat HAVING count(*) = 1
) USING (battle, seat) WHERE user;

INSERT INTO facts SELECT battle, 'owns', seat, user, '' FROM seats
WHERE seat != 'gm' AND seat NOT GLOB 'crew-*' AND (held OR NOT EXISTS (
    SELECT 1 FROM seats AS others
    WHERE (others.battle, others.seat) = (seats.battle, seats.seat) AND others.held
));
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _SQL)
