"""Changing a message through the last press on it, which is outside the bot's global rate limit."""

from collections.abc import Awaitable
from datetime import timedelta
from typing import Any

import discord
from cachetools import TTLCache

LASTS = timedelta(minutes=14)
"""Just under the 15 minutes for which Discord honours an interaction."""
MOST_KEPT = 1000


class Presses:
    def __init__(self) -> None:
        self._latest: TTLCache[int, discord.Interaction[Any]] = TTLCache(MOST_KEPT, LASTS.total_seconds())
        """By message."""

    def add(self, interaction: discord.Interaction[Any]) -> None:
        """Keep a press that was acknowledged as an update of its message."""
        assert interaction.message
        self._latest[interaction.message.id] = interaction

    def __contains__(self, message: int) -> bool:
        press = self._latest.get(message)
        return press is not None and discord.utils.utcnow() - press.created_at < LASTS

    async def edit(self, message: int, contents: dict[str, Any]) -> bool:
        """Whether the message was edited."""
        press = self._latest.get(message)
        return press is not None and await self._worked(message, press.edit_original_response(**contents))

    async def delete(self, message: int) -> bool:
        """Whether the message was deleted."""
        press = self._latest.pop(message, None) if message in self else None
        return press is not None and await self._worked(message, press.delete_original_response())

    async def _worked(self, message: int, request: Awaitable[object]) -> bool:
        try:
            await request
        except discord.HTTPException:
            # The channel's own route is tried next, and its error is the one that is acted on.
            self._latest.pop(message, None)
            return False
        return True
