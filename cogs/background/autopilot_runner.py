"""Keeps the autopilot playing, slice by slice, and lets the channel keep up with it."""

import asyncio
import logging

from discord.ext import commands

from bot.battles.model.table import Table
from bot.fairness import GUILD
from bot.store.people import NOBODY
from cogs.base import BaseBot
from cogs.posting.courier import stop

log = logging.getLogger(__name__)


class AutopilotRunner(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._runs: dict[tuple[int, int], asyncio.Task[None]] = {}
        self._again: set[tuple[int, int]] = set()
        bot.referee.sliced = True
        bot.referee.listeners.append(self._changed)

    async def cog_unload(self) -> None:
        """What is left to play is stored with its battle, and goes on after the restart."""
        self._bot.referee.listeners.remove(self._changed)
        await stop(self._runs.values())

    def _changed(self, guild: int, table: Table) -> None:
        if table.battle.thinking:
            self._again.add(key := (guild, table.id))
            if key not in self._runs:
                self._runs[key] = asyncio.create_task(self._play(guild, table))

    async def _play(self, guild: int, table: Table) -> None:
        GUILD.set(guild)
        key, mover, rounds = (guild, table.id), table.mover, 0
        try:
            if table.watched:
                await self._show(*key)
            while key in self._again:
                self._again.discard(key)
                # Whoever set off a short reply is still there, and needs no ping for their next turn.
                step = await self._bot.referee.think(*key, mover if rounds < 2 else NOBODY)
                rounds += step.closes_round
                if step.closes_round and step.battle.thinking and (rounds > 1 or step.table.watched):
                    await self._show(*key)
        except Exception:
            # The timers try again.
            log.exception("Guild %d, battle %d: the autopilot failed", *key)
            self._bot.courier.nudge(*key)
        finally:
            del self._runs[key]

    async def _show(self, guild: int, battle: int) -> None:
        self._bot.courier.nudge(guild, battle)
        await self._bot.courier.attempted(guild, battle)
        await self._bot.let_read()
