"""Deadlines and retries, and finding both again after a restart."""

import logging
import sqlite3
from collections.abc import Sequence

from discord.ext import commands, tasks

from bot.battles.model.table import Table
from bot.store import battles
from bot.store.disk import files
from cogs.base import BaseBot
from cogs.posting.scheduler import Scheduler

log = logging.getLogger(__name__)

TICK = 5
RETRY_AFTER = (30, 60, 300)
"""Seconds. The last is repeated for as long as a guild's deadlines fail."""
STALLED = 60
"""Seconds, after which an autopilot that has failed is started again."""


class Timers(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._deadlines = BattleDeadlines(bot)
        self._scanned = False

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()
        await self._deadlines.close()

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        if not self._scanned:
            self._scanned = True
            await self._deadlines.scan(self._bot.stored_guilds)
            await self._bot.timekeeper.scan(self._bot.stored_guilds)
        self._bot.courier.retry_due()
        self._bot.timekeeper.run_due()
        self._deadlines.run_due()


class BattleDeadlines(Scheduler):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot.referee)
        self._bot = bot
        bot.referee.listeners.append(self._changed)

    def _changed(self, guild: int, table: Table) -> None:
        if table.battle.thinking:
            self.schedule(guild, self._referee.clock() + STALLED)
        elif when := table.battle.timing.remind_at or table.battle.timing.due_at:
            self.schedule(guild, when)

    def _next_work(self, guild: int) -> float | None:
        try:
            return files.next_work(self._referee.store.data_dir, guild)
        except sqlite3.Error:
            return 0  # Opening it properly will migrate it, or log what is wrong.

    async def _attempt(self, guild: int) -> Sequence[float]:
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
                self.schedule(guild, wake_at)
            elif wake_at is not None:
                try:
                    await self._referee.wake(guild, battle)
                except Exception:
                    log.exception("Guild %d, battle %d: a deadline failed", guild, battle)
                    failed = True
        return RETRY_AFTER if failed else ()
