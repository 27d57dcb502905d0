"""What the data folder holds, counted for the host. These calls block."""

import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from bot.store.disk import files
from bot.store.disk.space import MB


class Census(Struct):
    guilds: int = 0
    unreadable: int = 0
    live_battles: int = 0
    owed_posts: int = 0
    """Posts and pings, and a board for each battle whose channel is behind."""
    bytes_used: int = 0
    largest_guild_bytes: int = 0
    bytes_free: int = 0

    def __str__(self) -> str:
        unreadable = f" ({self.unreadable:,} unreadable)" if self.unreadable else ""
        return (
            f"guilds {self.guilds:,}{unreadable}, live battles {self.live_battles:,},"
            f" owed posts {self.owed_posts:,}, disk {self.bytes_used / MB:,.1f} MB"
            f" (largest guild {self.largest_guild_bytes / MB:,.1f} MB, free {self.bytes_free / MB:,.0f} MB)"
        )


_COUNT = """
SELECT (SELECT count(*) FROM battles WHERE NOT closed),
    (SELECT count(*) FROM battles WHERE board_step < step)
    + (SELECT count(*) FROM posts JOIN battles ON battles.id = battle
        WHERE board_step < battles.step AND sent < revision AND beat IS NULL AND kind != 'leftover')
"""


def take(data_dir: Path, guilds: Iterable[int]) -> Census:
    census = Census(bytes_free=shutil.disk_usage(data_dir).free)
    for guild in guilds:
        census.guilds += 1
        size = 0
        for suffix in (".db", ".db-wal"):
            with suppress(OSError):
                size += files.path(data_dir, guild).with_suffix(suffix).stat().st_size
        census.bytes_used += size
        census.largest_guild_bytes = max(census.largest_guild_bytes, size)
        try:
            with closing(files.connect(data_dir, guild, timeout=1)) as db:
                live, owed = db.execute(_COUNT).fetchone()
        except sqlite3.Error:
            census.unreadable += 1
        else:
            census.live_battles += live
            census.owed_posts += owed
    return census
