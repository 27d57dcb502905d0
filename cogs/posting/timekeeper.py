"""Wakes each campaign's clock when it owes a post or a deadline is due, after a restart too."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence

import aiohttp
import discord

from bot.rules.core.refusals import Refusal
from bot.store import clocks
from cogs.posting.channel import Route
from cogs.posting.courier import RETRY_AFTER, RETRY_FORBIDDEN_AFTER
from cogs.posting.scheduler import Scheduler

log = logging.getLogger(__name__)

Attend = Callable[[Route, int, int, bool], Awaitable[None]]
"""Does all that is due for a guild's campaign, given whether its last run is known to have finished."""


class Timekeeper(Scheduler):
    def __init__(self, route: Route) -> None:
        super().__init__(route.referee)
        self.attendants: Mapping[str, Attend] = {}
        """By game."""
        self._route = route
        self._sure: set[tuple[int, str, int]] = set()

    def _next_work(self, guild: int) -> float | None:
        return clocks.next_work(self._referee.store.data_dir, guild)

    async def _attempt(self, guild: int) -> Sequence[float]:
        try:
            errors = await self._attend(guild)
        except Exception as error:
            errors = [error]
        for failure in errors:
            if isinstance(failure, discord.HTTPException | aiohttp.ClientError | OSError | Refusal):
                log.warning("Guild %d: a clock's posts are still owed: %s", guild, failure)
            else:
                log.error("Guild %d: a clock failed", guild, exc_info=failure)
        if not errors:
            return ()
        forbidden = all(isinstance(error, discord.Forbidden) for error in errors)
        return RETRY_FORBIDDEN_AFTER if forbidden else RETRY_AFTER

    async def _attend(self, guild: int) -> list[Exception]:
        """One campaign's failure holds up neither another's, nor its own next deadline."""
        errors, now = [], self._referee.clock()
        async with self._referee.store.open(guild) as db:
            agenda = await clocks.agenda(db)
        for game, campaign, wake_at, owed in agenda:
            if owed or (wake_at is not None and wake_at <= now):
                key = guild, game, campaign
                try:
                    await self.attendants[game](self._route, guild, campaign, key in self._sure)
                    self._sure.add(key)
                except Exception as error:
                    self._sure.discard(key)
                    errors.append(error)
        async with self._referee.store.open(guild) as db:
            for _, _, wake_at, _ in await clocks.agenda(db):
                if wake_at is not None and wake_at > now:
                    self.schedule(guild, wake_at)
        return errors
