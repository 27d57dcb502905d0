"""Each campaign's clock, if it has one. Its data is its game's own."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from aiosqlite import Connection

from bot.store.campaigns import IN_A_LIVE_CAMPAIGN
from bot.store.disk import files


class StoredClock(NamedTuple):
    game: str
    campaign: int
    data: bytes
    wake_at: float | None = None
    """Its next reminder or deadline."""
    owed: bool = True
    """It has something to post, or to do at once."""


async def load(db: Connection, game: str, campaign: int) -> bytes | None:
    rows = await db.execute_fetchall(
        "SELECT data FROM clocks WHERE game = ? AND campaign = ?", (game, campaign)
    )
    return next((data for (data,) in rows), None)


async def save(db: Connection, clock: StoredClock) -> None:
    await db.execute(
        "REPLACE INTO clocks (game, campaign, data, wake_at, owed) VALUES (?, ?, ?, ?, ?)", clock
    )


async def mentioning(db: Connection, user: int) -> list[StoredClock]:
    """Those whose data may hold this member's id, in deleted campaigns too."""
    rows = await db.execute_fetchall(
        "SELECT game, campaign, data, wake_at, owed FROM clocks WHERE instr(CAST(data AS TEXT), ?)",
        (str(user),),
    )
    return [StoredClock(*row) for row in rows]


async def agenda(db: Connection) -> list[tuple[str, int, float | None, bool]]:
    """The game, campaign, `wake_at` and `owed` of each with work ahead, but in deleted campaigns."""
    rows = await db.execute_fetchall(
        "SELECT game, campaign, wake_at, owed FROM clocks"
        f" WHERE (owed OR wake_at NOT NULL) AND {IN_A_LIVE_CAMPAIGN}"
    )
    return [(game, campaign, wake_at, bool(owed)) for game, campaign, wake_at, owed in rows]


def next_work(data_dir: Path, guild: int) -> float | None:
    """When a clock of the guild's next needs attention. This blocks, and never migrates the file."""
    query = f"SELECT min(CASE WHEN owed THEN 0 ELSE wake_at END) FROM clocks WHERE {IN_A_LIVE_CAMPAIGN}"
    with suppress(sqlite3.Error), closing(files.connect(data_dir, guild, timeout=0.1)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'clocks'").fetchone():
            return None
        when: float | None = db.execute(query).fetchone()[0]
        return when
    return 0  # Opening it properly will tell.
