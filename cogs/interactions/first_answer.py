"""An interaction's first answer, which Discord takes once and only for three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Self

import discord

from cogs.posting.channel import UNKNOWN_MESSAGE

log = logging.getLogger(__name__)

PATIENCE = 2.0
"""Seconds that a handler has to answer by itself, before the interaction is acknowledged for it."""


class FirstAnswer:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._turn = asyncio.Lock()
        self._timer: asyncio.Task[None] | None = None
        self.lost = False
        """Whether Discord takes no answer at all, as the message that was pressed has gone."""

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> Self:
        found: Self = interaction.extras.setdefault(cls, cls(interaction))
        return found

    async def give(self, answer: Callable[[], Awaitable[object]]) -> bool:
        """Whether this became the first answer. If there has been one, nothing is sent."""
        async with self._turn:
            if self._timer and self._timer is not asyncio.current_task():
                self._timer.cancel()
            if self.lost or self._interaction.response.is_done():
                return False
            await answer()
            return True

    async def acknowledge(self) -> bool:
        """Whether this became the first answer, which promises another."""
        return await self.give(self._defer)

    def acknowledge_if_late(self) -> None:
        """Acknowledge for the running handler if it is kept waiting, or else stop it before it saves."""
        if handler := asyncio.current_task():
            timer = self._timer = asyncio.create_task(self._watch(handler))
            handler.add_done_callback(lambda _: timer.cancel())

    async def _watch(self, handler: asyncio.Task[Any]) -> None:
        await asyncio.sleep(PATIENCE)
        try:
            await self.acknowledge()
        except (discord.HTTPException, OSError) as error:
            log.warning("Guild %s: could not acknowledge: %s", self._interaction.guild_id, error)
            handler.cancel()

    async def _defer(self) -> None:
        response, pressed = self._interaction.response, self._interaction.message is not None
        try:
            await response.defer(ephemeral=True, thinking=not pressed)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            # The message was replaced under the press or the form, which still counts.
            try:
                await response.defer(ephemeral=True, thinking=True)
            except discord.HTTPException:
                self.lost = True
