"""Guild files and their connections."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite
from aiosqlite import Connection

from bot.rules.core.refusals import Refusal
from bot.store.disk import files
from bot.store.migrations.schema import NewerFile, prepare

log = logging.getLogger(__name__)

MOST_OPEN = 48
"""Each connection costs a thread and three open files."""

PATIENCE = 2.0
"""Seconds to wait for a file that another program has locked."""

_TROUBLES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_BUSY: "This server's saved games are locked by another program",
    sqlite3.SQLITE_CORRUPT: "This server's saved games are damaged",
    sqlite3.SQLITE_NOTADB: "This server's saved games are damaged",
}


class StorageTrouble(Refusal):
    """The guild's file cannot be used just now."""


class Store:
    def __init__(self, data_dir: Path, most_open: int = MOST_OPEN) -> None:
        self.data_dir = data_dir
        self._most_open = most_open
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(most_open)
        self._idle: dict[int, Connection] = {}
        """Least recently used first. A connection in use is not here, so it is never evicted."""
        self._in_use = 0
        self._closed = False

    @asynccontextmanager
    async def open(self, guild: int) -> AsyncIterator[Connection]:
        """The guild's file, under its lock. All that is written is one transaction, committed on leaving."""
        async with self._locks.setdefault(guild, asyncio.Lock()), self._slots:
            if self._closed:
                raise StorageTrouble("The bot is restarting.", "Try again in a minute.")
            self._in_use += 1
            db = self._idle.pop(guild, None)
            try:
                db = db or await self._connect(guild)
                try:
                    yield db
                    if db.in_transaction:
                        await db.commit()
                except BaseException:
                    # Queued behind any statement that a cancellation left running.
                    await db.rollback()
                    raise
            except (sqlite3.Error, OSError, NewerFile) as error:
                log.error("Guild %d: its file cannot be used: %s", guild, error)
                broken, db = db, None
                if broken:
                    await broken.close()
                raise _explain(error) from error
            finally:
                self._in_use -= 1
                if db:
                    self._idle[guild] = db

    async def erase(self, guild: int) -> None:
        async with self._locks.setdefault(guild, asyncio.Lock()):
            if db := self._idle.pop(guild, None):
                await db.close()
            await asyncio.to_thread(files.erase, self.data_dir, guild)

    async def close(self) -> None:
        """Let transactions under way finish, then close every file."""
        self._closed = True
        for lock in list(self._locks.values()):
            async with lock:
                pass
        while self._idle:
            await self._idle.popitem()[1].close()

    async def _connect(self, guild: int) -> Connection:
        while self._idle and len(self._idle) + self._in_use > self._most_open:
            await self._idle.pop(next(iter(self._idle))).close()
        path = files.path(self.data_dir, guild)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = await aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=PATIENCE)
        try:
            await prepare(db)
        except BaseException:
            await db.close()
            raise
        return db


async def together(*writes: Awaitable[None]) -> None:
    """Hand writes to the connection's thread all at once, so that none waits for the event loop in between.

    Their first statements run in this order. All have ended before an error is raised, so that none can
    follow the rollback.
    """
    for result in await asyncio.gather(*writes, return_exceptions=True):
        if result is not None:
            raise result


def _explain(error: Exception) -> StorageTrouble:
    if isinstance(error, NewerFile):
        return StorageTrouble(
            "This server's saved games come from a newer Starmarshal.", "Ask the bot's host to upgrade it."
        )
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    cause = _TROUBLES.get(code, "This server's saved games cannot be reached")
    return StorageTrouble(
        f"{cause}, so nothing was changed.", "Try again, and tell the bot's host if it lasts."
    )
