"""Posting again as soon as the bot is let back into a channel."""

import discord
from discord.abc import GuildChannel
from discord.ext import commands

from cogs.base import BaseBot
from cogs.posting.obstacles import lacking


class PermissionChanges(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._courier, self._timekeeper = bot.courier, bot.timekeeper

    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_guild_channel_update")
    async def _rights_changed(self, _: object, changed: discord.Role | discord.Member | GuildChannel) -> None:
        """Without the members intent, the only member whose changes arrive is the bot."""
        guild = changed.guild

        def may_post(place: int) -> bool:
            channel = guild.get_channel_or_thread(place)
            # An archived thread is not cached, so only trying will tell.
            return channel is None or not lacking(channel.permissions_for(guild.me), channel)

        self._courier.resume(guild.id, may_post)
        self._timekeeper.resume(guild.id)

    @commands.Cog.listener("on_thread_join")
    async def _added_to_thread(self, thread: discord.Thread) -> None:
        self._courier.resume(thread.guild.id, lambda channel: channel == thread.id)

    @commands.Cog.listener("on_raw_thread_update")
    async def _thread_changed(self, update: discord.RawThreadUpdateEvent) -> None:
        if not update.data["thread_metadata"].get("locked"):
            self._courier.resume(update.guild_id, lambda channel: channel == update.thread_id)
