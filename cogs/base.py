"""The client as commands and background work see it: discord.py's, with the services that they share."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from cachetools import TTLCache
from discord import ui
from discord.ext import commands

from bot.battles.model.table import Table
from bot.battles.referee import Referee
from bot.delays import Samples
from bot.odds.pool import Workers
from bot.settings import Settings
from bot.store.disk import files
from cogs.posting.courier import Courier
from cogs.posting.render_pool import RenderPool
from cogs.posting.timekeeper import Timekeeper


class BaseBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, referee: Referee, **options: Any) -> None:
        super().__init__(commands.when_mentioned, **options)
        self.settings = settings
        self.referee = referee
        self.render_pool = RenderPool(referee.store)
        self.workers = Workers(referee.clock)
        self.courier = Courier(self, referee, self.render_pool)
        self.timekeeper = Timekeeper(self.courier.route)
        self.acknowledgements = Samples()
        self.late_forms: TTLCache[tuple[int, int], ui.Modal] = TTLCache(1000, 15 * 60)
        """Forms that wait behind a button, by person and number."""
        self.full_journals: TTLCache[tuple[int, str, int], bool] = TTLCache(1000, 6 * 3600)
        """By guild, game and campaign, those whose channel has just been told."""
        self.purges_due: dict[int, float] = {}
        """When each guild next has something to erase, as far as is known."""
        self.reading_time = 0.0
        """Seconds between the rounds that the autopilot plays by itself."""
        self.let_read: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(self.reading_time)
        """Waits that long. A simulated Discord, which shows nothing while the bot sleeps, has its own way."""
        referee.listeners.append(self._changed)

    def _changed(self, guild: int, table: Table) -> None:
        if table.was_shown:
            self.courier.trust(guild, table.id)
        # A board that the autopilot is about to outdate is not worth drawing.
        if not table.battle.thinking:
            self.courier.nudge(guild, table.id)

    def stored_guilds(self) -> list[int]:
        """The guilds with a file that belong to this process's shards."""
        return [guild for guild in files.guilds(self.referee.store.data_dir) if self.settings.serves(guild)]
