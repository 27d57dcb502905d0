"""Wakes each campaign's clock when it owes a post or a deadline is due, after a restart too."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterable, Mapping

import aiohttp
import discord

from bot.fairness import GUILD
from bot.rules.core.refusals import Refusal
from bot.store import clocks
from bot.store.disk import files
from cogs.posting.channel import Route
from cogs.posting.courier import GRACE, RETRY_AFTER, RETRY_FORBIDDEN_AFTER, stop

log = logging.getLogger(__name__)

MOST_AT_ONCE = 16

Attend = Callable[[Route, int, int, bool], Awaitable[None]]
"""Does all that is due for a guild's campaign, given whether its last run is known to have finished."""


class Timekeeper:
    def __init__(self, route: Route) -> None:
        self.attendants: Mapping[str, Attend] = {}
        """By game."""
        self._route = route
        self._referee = route.referee
        self._due: dict[int, float] = {}
        self._runs: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self._sure: set[tuple[int, str, int]] = set()
        self._failures: dict[int, int] = {}
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)

    def nudge(self, guild: int) -> None:
        """Attend to the guild's clocks now. Nudges during a run fold into one more."""
        self._again.add(guild)
        if guild not in self._runs:
            self._runs[guild] = asyncio.create_task(self._run(guild))

    def resume(self, guild: int) -> None:
        """Try again at once, if the guild's posts have been failing."""
        if guild in self._failures:
            self.nudge(guild)

    async def scan(self, guilds: Callable[[], Iterable[int]]) -> None:
        """Find the work that was waiting when the bot stopped."""
        folder = self._referee.store.data_dir
        found = await asyncio.to_thread(lambda: {one: clocks.next_work(folder, one) for one in guilds()})
        for guild, when in found.items():
            if when is not None:
                self._schedule(guild, when)

    def _schedule(self, guild: int, when: float) -> None:
        self._due[guild] = min(when, self._due.get(guild, math.inf))

    def run_due(self) -> None:
        for guild in [guild for guild, when in self._due.items() if when <= self._referee.clock()]:
            del self._due[guild]
            self.nudge(guild)

    async def close(self) -> None:
        """What is not sent in time stays owed."""
        await stop(self._runs.values(), GRACE)

    async def _run(self, guild: int) -> None:
        GUILD.set(guild)
        try:
            while guild in self._again:
                async with self._slots:
                    self._again.discard(guild)
                    if files.path(self._referee.store.data_dir, guild).exists():
                        await self._attempt(guild)
        finally:
            del self._runs[guild]

    async def _attempt(self, guild: int) -> None:
        try:
            errors = await self._attend(guild)
        except Exception as error:
            errors = [error]
        failures = self._failures.pop(guild, 0)
        if errors:
            forbidden = all(isinstance(error, discord.Forbidden) for error in errors)
            waits = RETRY_FORBIDDEN_AFTER if forbidden else RETRY_AFTER
            self._failures[guild] = failures + 1
            self._schedule(guild, self._referee.clock() + waits[min(failures, len(waits) - 1)])
        for failure in errors:
            if isinstance(failure, discord.HTTPException | aiohttp.ClientError | OSError | Refusal):
                log.warning("Guild %d: a clock's posts are still owed: %s", guild, failure)
            else:
                log.error("Guild %d: a clock failed", guild, exc_info=failure)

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
                    self._schedule(guild, wake_at)
        return errors
