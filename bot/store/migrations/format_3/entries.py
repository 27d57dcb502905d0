"""Give each library entry a row and an author, and each draft of one a row apart from the offers.

This part comes last: its triggers would be lost if a later one rebuilt `battles` or `seats`.
"""

from itertools import count
from typing import Any

from aiosqlite import Connection
from msgspec import json

from bot.rules.core.names import fold
from bot.store.migrations.script import run_script

_PREP = ("scenarios", "enemies", "allies", "sites", "remains")
_EVERYONE, _GM_ROLE = {0: "everyone"}, {-1: "the GM role"}

_TABLES = """
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The name, folded.
    key TEXT NOT NULL,
    data BLOB NOT NULL,
    author INTEGER,
    author_name TEXT NOT NULL,
    deleted_at REAL,
    deleted_by INTEGER
);
CREATE UNIQUE INDEX one_entry_a_name ON entries (game, kind, key) WHERE deleted_at IS NULL;

-- Member 0 is everyone, and -1 is whoever has the server's GM role.
CREATE TABLE entry_shares (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    member INTEGER NOT NULL,
    member_name TEXT NOT NULL,
    UNIQUE (entry, member)
);

CREATE TABLE entry_drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL,
    data BLOB NOT NULL,
    changed_at REAL NOT NULL,
    set_aside_at REAL
);
CREATE INDEX drafts_by_user ON entry_drafts (user);

-- A draft keeps its number, which its buttons hold. It was an offer that lasted a week.
INSERT INTO entry_drafts SELECT id, user, data, expires - 604800, NULL FROM offers
WHERE CAST(data AS TEXT) LIKE '{"type":"entry-draft"%' AND json_valid(CAST(data AS TEXT));
UPDATE entry_drafts SET set_aside_at = changed_at
WHERE id IN (SELECT json_extract(CAST(data AS TEXT), '$.before') FROM entry_drafts);
DELETE FROM offers WHERE id IN (SELECT id FROM entry_drafts)
    OR CAST(data AS TEXT) LIKE '{"type":"Reversal"%[["library",%';
"""

_CHECKS = """
DROP TABLE library;

-- The battles whose copy of the library has to be checked against what their GMs may read.
CREATE TABLE prep_checks (battle INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE);
INSERT INTO prep_checks SELECT id FROM battles;

CREATE TRIGGER prep_shared AFTER INSERT ON entry_shares BEGIN
    INSERT INTO prep_checks SELECT id FROM battles WHERE NOT closed AND id NOT IN prep_checks;
END;
CREATE TRIGGER prep_unshared AFTER DELETE ON entry_shares BEGIN
    INSERT INTO prep_checks SELECT id FROM battles WHERE id NOT IN prep_checks;
END;
CREATE TRIGGER prep_reassigned AFTER UPDATE OF author ON entries WHEN OLD.author IS NOT NEW.author BEGIN
    INSERT INTO prep_checks SELECT id FROM battles WHERE id NOT IN prep_checks;
END;
CREATE TRIGGER another_gm AFTER INSERT ON seats
WHEN NEW.seat = 'gm' AND NEW.battle NOT IN prep_checks
    AND (SELECT count(*) FROM seats WHERE battle = NEW.battle AND seat = 'gm') > 1
BEGIN
    INSERT INTO prep_checks VALUES (NEW.battle);
END;
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _TABLES)
    settings = [_object(data) for (data,) in await db.execute_fetchall("SELECT data FROM settings")]
    role = _GM_ROLE if any(one.get("gm_role") for one in settings) else {}
    for game, data in await db.execute_fetchall("SELECT game, CAST(data AS BLOB) FROM library"):
        gms = await _gms(db, game)
        for kind, tables in _kinds(data).items():
            author, *others = list(gms) if gms and kind in _PREP else [None]
            shares = {gm: gms[gm] for gm in others if gm} | (role if kind in _PREP else {})
            for table in _named(tables):
                name = str(table["name"])
                cursor = await db.execute(
                    "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
                    (game, kind, name, fold(name), json.encode(table), author, gms[author] if author else ""),
                )
                await db.executemany(
                    "INSERT INTO entry_shares VALUES (?, ?, ?)",
                    [(cursor.lastrowid, *one) for one in (shares or ({} if author else _EVERYONE)).items()],
                )
    await run_script(db, _CHECKS)


async def _gms(db: Connection, game: str) -> dict[int, str]:
    """The name of each GM of the game's campaigns, by id. The main campaign's come first."""
    rows = await db.execute_fetchall("SELECT data FROM campaigns ORDER BY id")
    campaigns = sorted((_object(data) for (data,) in rows), key=lambda one: not one.get("main"))
    seated = await db.execute_fetchall("SELECT user, name FROM seats WHERE name != '' ORDER BY battle")
    names = {user: name for user, name in seated}  # noqa: C416
    return {
        gm: names.get(gm, "a campaign's GM")
        for campaign in campaigns
        if campaign.get("game") == game
        for gm in campaign.get("gms", ())
    }


def _object(data: bytes) -> dict[str, Any]:
    try:
        return json.decode(data, type=dict[str, Any])
    except ValueError:
        return {}


def _kinds(data: bytes) -> dict[str, list[dict[str, Any]]]:
    """The entries of each kind, unchecked. What is not even that becomes one entry that holds its text."""
    try:
        return json.decode(data, type=dict[str, list[dict[str, Any]]])
    except ValueError:
        return {"remains": [{"name": "Damaged library", "text": data.decode(errors="replace")}]}


def _named(tables: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The same entries, each with a name of its own. Of namesakes, the last was the one in force."""
    names = [str(table.get("name", "")).strip() for table in tables]
    last = {fold(name): index for index, name in enumerate(names) if name}
    named = []
    for index, (table, name) in enumerate(zip(tables, names, strict=True)):
        if last.get(fold(name)) != index:
            spares = (f"{name[:56] or 'Unnamed'} {number}" for number in count(1))
            table = table | {"name": next(spare for spare in spares if fold(spare) not in last)}
            last[fold(table["name"])] = index
        named.append(table)
    return named
