"""Clearing up after a channel is deleted, or the bot is removed from a guild."""

import asyncio
import logging
from collections.abc import Callable

import discord
from discord.ext import commands, tasks

from bot.store import battles
from bot.store.disk import files
from cogs.base import BaseBot

log = logging.getLogger(__name__)

GRACE = 30 * 24 * 3600
FEW = 3
"""This many departed guilds never trip the brake."""


class Departures(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._data_dir = bot.referee.store.data_dir

    async def cog_unload(self) -> None:
        self._sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._sweep.is_running():
            self._sweep.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._bot.courier.forget(guild.id)
        if files.path(self._data_dir, guild.id).exists():
            await asyncio.to_thread(files.left_at, self._data_dir, guild.id, self._bot.referee.clock())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await asyncio.to_thread(files.returned, self._data_dir, guild.id)

    @commands.Cog.listener("on_guild_channel_delete")
    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        """A channel takes its threads with it, and the archived ones are not cached."""
        guild = channel.guild
        await self._check(guild.id, lambda place: guild.get_channel_or_thread(place) is None)

    @commands.Cog.listener("on_raw_thread_delete")
    async def _thread_deleted(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._check(payload.guild_id, lambda place: place == payload.thread_id)

    async def _check(self, guild: int, may_be_gone: Callable[[int], bool]) -> None:
        if files.path(self._data_dir, guild).exists():
            async with self._bot.referee.store.open(guild) as db:
                for battle in await battles.live(db):
                    saved = await battles.load(db, battle)
                    if saved and may_be_gone(saved.channel):
                        self._bot.courier.check(guild, battle)

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        try:
            # A guild in an outage is still listed, as unavailable.
            for guild in await asyncio.to_thread(self._expired, {guild.id for guild in self._bot.guilds}):
                if self._bot.get_guild(guild) is None:
                    await self._bot.referee.store.erase(guild)
                    log.info("Guild %d: erased, 30 days after the bot was removed", guild)
        except (OSError, ValueError):
            log.exception("Departed guilds could not be swept")

    def _expired(self, present: set[int]) -> list[int]:
        stored = self._bot.stored_guilds()
        gone = [guild for guild in stored if guild not in present]
        for guild in present.intersection(stored):
            files.returned(self._data_dir, guild)
        # Removals that were seen, or noted while the brake was off, are no sign of a wrong token.
        unexplained = {guild for guild in gone if not files.has_left(self._data_dir, guild)}
        if len(unexplained) > max(FEW, len(stored) * self._bot.settings.purge_brake):
            log.warning(
                "%d of %d guilds seem to have vanished, so none is erased. Check DISCORD_TOKEN and DATA_DIR;"
                " if they really are gone, raise PURGE_BRAKE.",
                len(unexplained),
                len(stored),
            )
            return []
        now = self._bot.referee.clock()
        return [guild for guild in gone if now - files.left_at(self._data_dir, guild, now) >= GRACE]
