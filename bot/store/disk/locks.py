"""Locks on the data folder. They are SQLite's, which work on every system and die with their process."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bot.rules.core.refusals import Refusal

TOOL_PATIENCE = 60
"""Seconds that a starting bot waits for a tool to finish."""


class FolderInUse(Refusal):
    pass


@contextmanager
def for_bot(data_dir: Path, shard_count: int, shards: Iterable[int]) -> Iterator[None]:
    """Hold the folder for these shards. Other processes may run other shards of the same count."""
    busy = FolderInUse(
        "A restore or an erasure is under way in DATA_DIR.", "Start the bot when it has finished."
    )
    with ExitStack() as held:
        held.enter_context(_lock(data_dir / "running.lock", busy, alone=False, timeout=TOOL_PATIENCE))
        own = data_dir / f"shards-{shard_count}.lock"
        mixed = FolderInUse("Another process uses DATA_DIR with another SHARD_COUNT.", "Stop it first.")
        held.enter_context(_lock(own, mixed, alone=False))
        for other in set(data_dir.glob("shards-*.lock")) - {own}:
            with _lock(other, mixed, alone=True, timeout=1):
                pass
        for shard in shards:
            twice = FolderInUse(
                f"Another process already runs shard {shard} in DATA_DIR.",
                "Stop it, or give each process its own SHARD_IDS.",
            )
            held.enter_context(_lock(data_dir / f"shard-{shard}.lock", twice, alone=True))
        yield


@contextmanager
def for_tool(data_dir: Path) -> Iterator[None]:
    """Hold the whole folder, for a tool that writes there."""
    running = FolderInUse(
        "Nothing was changed: the bot is running.", "Stop it, run this again, and start it."
    )
    with _lock(data_dir / "running.lock", running, alone=True):
        yield


@contextmanager
def _lock(file: Path, refusal: FolderInUse, alone: bool, timeout: float = 0) -> Iterator[None]:
    with ExitStack() as held:
        try:
            lock = sqlite3.connect(file, timeout=timeout, isolation_level=None)
            held.callback(lock.close)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise refusal from None
            raise Refusal(
                f"DATA_DIR, {file.parent}, cannot be used: {error}.",
                "Check that its disk has room and that this user may write there.",
            ) from None
        yield
