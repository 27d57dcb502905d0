"""Puts the bot together."""

import time
from collections.abc import Callable
from pathlib import Path

from bot.battles.referee import Referee
from bot.games import GAMES
from bot.settings import Settings
from bot.store.disk.space import MB
from bot.store.pool import Store
from cogs.client import Starmarshal
from cogs.interactions.features import Registry
from cogs.tree import CLOCKS, FEATURES


def create_bot(
    data_dir: Path, settings: Settings | None = None, clock: Callable[[], float] = time.time
) -> Starmarshal:
    """The bot, not yet started."""
    settings = settings or Settings()
    referee = Referee(Store(data_dir), GAMES, clock, quota=settings.guild_quota_mb * MB)
    bot = Starmarshal(settings, referee, Registry(FEATURES))
    bot.timekeeper.attendants = CLOCKS
    return bot
