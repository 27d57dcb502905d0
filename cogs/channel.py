"""Sending to one battle's channel, so that a repeat is not a duplicate and a refusal is not a dead end."""

import logging
import zlib
from contextlib import suppress
from typing import Any

import discord

from cogs.composer import STAND_IN
from cogs.layout import Screen

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
# The message is deleted; it is old and has been edited too often; its thread is archived.
CANNOT_EDIT = {10008, 30046, 50083}
LOOK_BACK = 50


class Channel:
    def __init__(self, client: discord.Client, guild: int, channel: int, tag: str, sure: bool) -> None:
        """Unless `sure`, an earlier send may have gone through without its reply coming back."""
        self._client = client
        self._channel = client.get_partial_messageable(channel, guild_id=guild)
        self._tag = tag
        self._recent: list[discord.Message] | None = [] if sure else None
        self._no_files = False

    async def already_sent(self, name: str) -> list[int]:
        """Recent messages sent under this name. A nonce lasts only minutes, so this seeks the marker."""
        if self._recent is None:
            self._recent = []
            with suppress(discord.Forbidden):
                self._recent = [message async for message in self._channel.history(limit=LOOK_BACK)]
        return [
            message.id
            for message in self._recent
            if message.author == self._client.user
            and any(getattr(part, "id", None) == self._marker(name) for part in message.components)
        ]

    async def put(self, name: str, screen: Screen, message: int | None, attempt: str = "") -> int:
        """Edit `message`, or send a new one if that fails. `attempt` sets apart sends of one name."""
        if message is not None:
            try:
                return await self._with_fallbacks(name, screen, message, "")
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
        return await self._with_fallbacks(name, screen, None, f"{attempt}/{message}")

    async def delete(self, message: int) -> None:
        """A leftover does no harm: its controls are checked like any others."""
        with suppress(discord.HTTPException):
            await self._channel.get_partial_message(message).delete()

    async def _with_fallbacks(self, name: str, screen: Screen, message: int | None, attempt: str) -> int:
        bare = screen.without_files()
        has_files = len(bare.blocks) < len(screen.blocks)
        bare.blocks.append("-# ⚠️ I need the **Attach Files** permission here to show pictures.")
        try:
            return await self._write(name, bare if has_files and self._no_files else screen, message, attempt)
        except discord.HTTPException as error:
            if (
                isinstance(error, discord.Forbidden)
                and error.code == 50013
                and has_files
                and not self._no_files
            ):
                self._no_files = True
                return await self._write(name, bare, message, attempt)
            # Discord will never take this content (AutoMod, for one), and it must not block what follows.
            if (error.status in (400, 413) and error.code not in CANNOT_EDIT) or error.code in (
                200000,
                200001,
            ):
                log.error("Channel %d refused a post: %s", self._channel.id, error)
                controls = [block for block in screen.blocks if isinstance(block, list)]
                return await self._write(name, Screen([*STAND_IN.blocks, *controls]), message, attempt)
            raise

    async def _write(self, name: str, screen: Screen, message: int | None, attempt: str) -> int:
        view, files = screen.build(self._marker(name))
        mentions = discord.AllowedMentions.none()
        if message is not None:
            await self._channel.get_partial_message(message).edit(
                view=view, attachments=files, allowed_mentions=mentions
            )
            return message
        if screen.pings:
            mentions.users = [discord.Object(user) for user in screen.pings[:100]]
        nonce = f"{self._tag}{zlib.crc32(f'{name}/{attempt}'.encode()):08x}"
        uploads: dict[str, Any] = {"files": files} if files else {}
        return (await self._channel.send(view=view, nonce=nonce, allowed_mentions=mentions, **uploads)).id

    def _marker(self, name: str) -> int:
        # Above the small ids that Discord gives the other components.
        return 1000 + zlib.crc32(f"{self._tag}/{name}".encode()) % 2**30
