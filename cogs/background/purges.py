"""Erasing deleted things when their time is up, whether or not their server is ever used again."""

import asyncio
import logging

from discord.ext import commands, tasks

from bot.store import purging
from bot.store.disk import files
from bot.store.pool import StorageTrouble
from cogs.base import BaseBot

log = logging.getLogger(__name__)

TICK = 5
SCAN_EVERY = 6 * 3600
"""Seconds."""


class Purges(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._store = bot.referee.store
        self._next_scan = 0.0

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        now, due = self._bot.referee.clock(), self._bot.purges_due
        if now >= self._next_scan:
            self._next_scan = now + SCAN_EVERY
            for guild, when in (await asyncio.to_thread(self._scan)).items():
                due[guild] = min(when, due.get(guild, when))
        for guild in [guild for guild, when in due.items() if when <= now]:
            del due[guild]
            if files.path(self._store.data_dir, guild).exists():
                await self._purge(guild, now)

    def _scan(self) -> dict[int, float]:
        times = {guild: purging.next_due(self._store.data_dir, guild) for guild in self._bot.stored_guilds()}
        return {guild: when for guild, when in times.items() if when is not None}

    async def _purge(self, guild: int, now: float) -> None:
        try:
            async with self._store.open(guild) as db:
                await purging.purge(db, now)
                if not await purging.finish_erasure(db, patience=0):
                    self._bot.purges_due[guild] = now
        except StorageTrouble:
            log.warning("Guild %d: what has run out could not be erased, and waits for the next scan", guild)
