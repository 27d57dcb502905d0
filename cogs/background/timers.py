"""Deadlines and retries, and finding both again after a restart."""

import asyncio
import logging
import sqlite3

from discord.ext import commands, tasks

from bot.battles.model.table import Table
from bot.fairness import GUILD
from bot.store import battles
from bot.store.disk import files
from cogs.base import BaseBot
from cogs.posting.courier import stop

log = logging.getLogger(__name__)

TICK = 5
RETRY_AFTER = (30, 60, 300)
"""Seconds. The last is repeated for as long as a guild's deadlines fail."""
MOST_AT_ONCE = 16
"""Guilds. After a long stop, thousands can be due together."""
STALLED = 60
"""Seconds, after which an autopilot that has failed is started again."""


class Timers(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._referee = bot.referee
        self._due: dict[int, float] = {}
        self._failures: dict[int, int] = {}
        self._scanned = False
        self._runs: dict[int, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)
        bot.referee.listeners.append(self._changed)

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()
        await stop(self._runs.values())

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        if not self._scanned:
            self._scanned = True
            for guild, when in (await asyncio.to_thread(self._scan)).items():
                self._schedule(guild, when)
            await self._bot.timekeeper.scan(self._bot.stored_guilds)
        self._bot.courier.retry_due()
        self._bot.timekeeper.run_due()
        now = self._referee.clock()
        for guild in [guild for guild, when in self._due.items() if when <= now and guild not in self._runs]:
            del self._due[guild]
            await self._slots.acquire()
            self._runs[guild] = asyncio.create_task(self._run(guild))

    async def _run(self, guild: int) -> None:
        """Each guild has a task of its own, so that none waits for another's lock."""
        GUILD.set(guild)
        try:
            if files.path(self._referee.store.data_dir, guild).exists():
                await self._attend(guild)
        finally:
            self._slots.release()
            del self._runs[guild]

    def _changed(self, guild: int, table: Table) -> None:
        if table.battle.thinking:
            self._schedule(guild, self._referee.clock() + STALLED)
        elif when := table.battle.timing.remind_at or table.battle.timing.due_at:
            self._schedule(guild, when)

    def _schedule(self, guild: int, when: float) -> None:
        self._due[guild] = min(when, self._due.get(guild, when))

    def _scan(self) -> dict[int, float]:
        found = {}
        for guild in self._bot.stored_guilds():
            try:
                when = files.next_work(self._referee.store.data_dir, guild)
            except sqlite3.Error:
                when = 0  # Opening it properly will migrate it, or log what is wrong.
            if when is not None:
                found[guild] = when
        return found

    async def _attend(self, guild: int) -> None:
        failed = False
        agenda = []
        try:
            async with self._referee.store.open(guild) as db:
                agenda = await battles.agenda(db)
        except Exception as error:
            log.warning("Guild %d: its deadlines could not be read: %s", guild, error)
            failed = True
        for battle, owed, wake_at in agenda:
            if owed:
                self._bot.courier.nudge(guild, battle)
            if wake_at is not None and wake_at > self._referee.clock():
                self._schedule(guild, wake_at)
            elif wake_at is not None:
                try:
                    await self._referee.wake(guild, battle)
                except Exception:
                    log.exception("Guild %d, battle %d: a deadline failed", guild, battle)
                    failed = True
        failures = self._failures.pop(guild, 0)
        if failed:
            self._failures[guild] = min(failures + 1, len(RETRY_AFTER) - 1)
            self._schedule(guild, self._referee.clock() + RETRY_AFTER[failures])
