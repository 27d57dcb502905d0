"""Tells the host how the bot is doing: a line in the log, and figures for `starmarshal status`."""

import asyncio
import gc
import logging
import time
from contextlib import suppress

from discord.ext import commands, tasks

from bot import delays
from bot.store.disk import census
from cogs.base import BaseBot

log = logging.getLogger(__name__)

LOGGED_EVERY = 600
CHECKED_EVERY = 0.02
"""Seconds."""


class Monitor(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._folder = bot.referee.store.data_dir
        self._shards = "-".join(map(str, bot.settings.shard_ids or ())) or "all"
        self._stall = 0.0

    async def cog_load(self) -> None:
        self._stall_watch = asyncio.create_task(self._measure_stalls())
        self._write.start()
        self._log.start()

    async def cog_unload(self) -> None:
        for running in (self._stall_watch, self._write, self._log):
            running.cancel()
        with suppress(OSError):
            delays.path(self._folder, self._shards).unlink()

    @commands.Cog.listener()
    async def on_shard_ready(self, _: int) -> None:
        """Spare the garbage collector, which stops every thread, from going over what lasts.

        That is the code and discord.py's guilds. Those of an earlier connection are collected first.
        """
        gc.unfreeze()
        gc.collect()
        gc.freeze()

    async def _measure_stalls(self) -> None:
        await self._bot.wait_until_ready()
        while True:
            began = time.monotonic()
            await asyncio.sleep(CHECKED_EVERY)
            self._stall = max(self._stall, time.monotonic() - began - CHECKED_EVERY)

    def _delays(self) -> delays.Delays:
        bot = self._bot
        return delays.Delays(
            self._shards, time.time(), bot.acknowledgements.late(), bot.courier.delays.late(), self._stall
        )

    @tasks.loop(seconds=delays.WRITTEN_EVERY)
    async def _write(self) -> None:
        with suppress(OSError):  # A full disk shows in the log line.
            await asyncio.to_thread(delays.write, self._folder, self._delays())

    @tasks.loop(seconds=LOGGED_EVERY)
    async def _log(self) -> None:
        if self._log.current_loop:
            await self.report()

    async def report(self) -> None:
        counted = await asyncio.to_thread(lambda: census.take(self._folder, self._bot.stored_guilds()))
        log.info("Status: %s; %s", counted, self._delays())
        self._stall = 0.0
