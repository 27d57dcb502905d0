"""Have the database hold campaigns and belongings together, after mending what format 2 let slip.

Nothing is lost: what has no campaign gets one, and of two campaigns the older keeps a shared name or home.
"""

from contextlib import suppress
from itertools import count
from typing import Any

from aiosqlite import Connection
from msgspec import json

from bot.rules.core.names import fold
from bot.store.migrations.script import run_script

_TITLES = {"burn-bryte": "Burn Bryte", "space-empires": "Space Empires 4X"}
_GAMES = {"character": "burn-bryte", "ship": "burn-bryte", "empire": "space-empires"}


def _field(name: str) -> str:
    text = "CAST(data AS TEXT)"
    return f"{name} AS (CASE WHEN json_valid({text}) THEN json_extract({text}, '$.{name}') END)"


# Only a key above 0 has a row: see `campaigns.MAIN` and `campaigns.PURGED`.
_CAMPAIGN_ROW = "campaign_row INTEGER AS (CASE WHEN campaign > 0 THEN campaign END) REFERENCES campaigns"

_COLUMNS = f"""
ALTER TABLE campaigns ADD COLUMN name_key TEXT;
ALTER TABLE campaigns ADD COLUMN deleted_at REAL;
ALTER TABLE campaigns ADD COLUMN {_field("game")};
ALTER TABLE campaigns ADD COLUMN {_field("home")};
ALTER TABLE campaigns ADD COLUMN {_field("main")};
ALTER TABLE belongings ADD COLUMN name_key TEXT;
ALTER TABLE belongings ADD COLUMN deleted_at REAL;
ALTER TABLE belongings ADD COLUMN {_CAMPAIGN_ROW} ON DELETE CASCADE;
ALTER TABLE battles ADD COLUMN {_CAMPAIGN_ROW};
ALTER TABLE picks ADD COLUMN channel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE picks ADD COLUMN {_CAMPAIGN_ROW} ON DELETE CASCADE;

-- Has a row while the write-ahead log may still hold something that was erased.
CREATE TABLE erasure_owed (id INTEGER PRIMARY KEY CHECK (id = 1));
"""

_ORPHANED = "campaign > 0 AND campaign NOT IN (SELECT id FROM campaigns)"
_IN_DELETED = "(SELECT deleted_at FROM campaigns WHERE id = NEW.campaign) NOT NULL"
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'its campaign is deleted'); END"

_RULES = f"""
UPDATE battles SET campaign = -1 WHERE {_ORPHANED};
DELETE FROM picks WHERE {_ORPHANED};

CREATE UNIQUE INDEX one_campaign_a_name ON campaigns (name_key) WHERE deleted_at IS NULL;
CREATE UNIQUE INDEX one_campaign_a_home ON campaigns (game, home) WHERE deleted_at IS NULL;
CREATE UNIQUE INDEX one_main_campaign ON campaigns (game) WHERE main;
CREATE UNIQUE INDEX one_belonging_a_name ON belongings (owner, campaign, kind, name_key)
    WHERE deleted_at IS NULL;
CREATE UNIQUE INDEX one_shared_belonging ON belongings (campaign, kind)
    WHERE owner = 0 AND deleted_at IS NULL;
CREATE INDEX belongings_by_campaign ON belongings (campaign);
CREATE INDEX battles_by_campaign ON battles (campaign);

CREATE TRIGGER nothing_joins_a_deleted_campaign BEFORE INSERT ON belongings WHEN {_IN_DELETED} {_REFUSE};
-- Data is left open, as forgetting a member rewrites what others know of them.
CREATE TRIGGER nothing_moves_in_a_deleted_campaign BEFORE UPDATE OF deleted_at, campaign ON belongings
    WHEN {_IN_DELETED} {_REFUSE};
CREATE TRIGGER nothing_deleted_is_lent BEFORE INSERT ON loans
    WHEN (SELECT deleted_at FROM belongings WHERE id = NEW.belonging) NOT NULL
    BEGIN SELECT RAISE(ABORT, 'it is deleted'); END;
"""


async def migrate(db: Connection) -> None:
    await run_script(db, _COLUMNS)
    await _recover_campaigns(db)
    await _separate_belongings(db)
    await _separate_campaigns(db)
    await run_script(db, _RULES)


async def _recover_campaigns(db: Connection) -> None:
    """Bring back each deleted campaign that still has a belonging or an open battle."""
    games = {
        key: _GAMES.get(kind, "")
        for key, kind in await db.execute_fetchall(f"SELECT campaign, kind FROM belongings WHERE {_ORPHANED}")
    }
    for key, data in await db.execute_fetchall(
        f"SELECT campaign, CAST(data AS BLOB) FROM battles WHERE NOT closed AND {_ORPHANED}"
    ):
        if (battle := _table(data)).get("campaign"):
            games.setdefault(key, battle.get("game", ""))
    for key, game in games.items():
        await _add_recovered(db, key, game)


async def _add_recovered(db: Connection, key: int | None, game: str) -> int:
    cursor = await db.execute("INSERT INTO campaigns (id, data) VALUES (?, '')", (key,))
    assert cursor.lastrowid
    data = json.encode({"id": cursor.lastrowid, "game": game, "name": "Recovered"})
    await db.execute("UPDATE campaigns SET data = ? WHERE id = ?", (data, cursor.lastrowid))
    return cursor.lastrowid


async def _separate_belongings(db: Connection) -> None:
    """Move a second ship, empire or namesake to a campaign of its own."""
    taken = set()
    for number, campaign, owner, kind, name in await db.execute_fetchall(
        "SELECT id, campaign, owner, kind, name FROM belongings ORDER BY id"
    ):
        place = campaign, owner, kind, fold(name) if owner and kind != "empire" else ""
        filed = await _add_recovered(db, None, _GAMES.get(kind, "")) if place in taken else campaign
        taken.add(place)
        await db.execute(
            "UPDATE belongings SET name_key = ?, campaign = ? WHERE id = ?", (fold(name), filed, number)
        )


async def _separate_campaigns(db: Connection) -> None:
    rows = await db.execute_fetchall("SELECT id, CAST(data AS BLOB) FROM campaigns ORDER BY main DESC, id")
    found = {number: one for number, data in rows if "game" in (one := _table(data)) and "name" in one}
    mains = {one["game"] for one in found.values() if one.get("main")}
    taken: set[object] = {fold(title) for game, title in _TITLES.items() if game not in mains}
    names = {fold(one["name"]) for one in found.values()}
    for number, one in found.items():
        if fold(one["name"]) in taken:
            tries = (f"{one['name'][:58]} {suffix}" for suffix in count(2))
            one["name"] = next(name for name in tries if fold(name) not in names | taken)
        for key in ("home", "main"):
            if one.get(key) and (key, one["game"], one[key]) in taken:
                del one[key]
            taken.add((key, one["game"], one.get(key)))
        taken.add(fold(one["name"]))
        one["settings"] = {
            name: value for name, value in one.get("settings", {}).items() if _usable(name, value)
        }
        await db.execute(
            "UPDATE campaigns SET data = ?, name_key = ? WHERE id = ?",
            (json.encode(one), fold(one["name"]), number),
        )


def _usable(setting: str, value: object) -> bool:
    """Whether format 2 could use it. Only an edited file brought in any other."""
    if setting in ("argent", "sealed_argent"):
        return type(value) is int and 0 <= value <= 999_999_999
    if setting == "cards":
        return isinstance(value, str) and len(value) <= 1000
    return setting == "players_recover" and isinstance(value, bool)


def _table(data: bytes) -> dict[str, Any]:
    """Return nothing for what is damaged, which is left as it is."""
    with suppress(ValueError):
        return json.decode(data, type=dict[str, Any])
    return {}
