"""Running one kind of stored work for each guild when it is due, after a failure and a restart too."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from bot.battles.referee import Referee
from bot.fairness import GUILD
from bot.store.disk import files
from cogs.posting.courier import stop

MOST_AT_ONCE = 16
"""Guilds. After a long stop, thousands can be due together."""


class Scheduler(ABC):
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._due: dict[int, float] = {}
        self._runs: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self._failures: dict[int, int] = {}
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)

    @abstractmethod
    def _next_work(self, guild: int) -> float | None:
        """Return when the guild's file says that it next needs attention. This may block."""

    @abstractmethod
    async def _attempt(self, guild: int) -> Sequence[float]:
        """Do all that is due. If any fails, return the seconds between retries, of which the last repeats."""

    def schedule(self, guild: int, when: float) -> None:
        self._due[guild] = min(when, self._due.get(guild, when))

    async def scan(self, guilds: Callable[[], Iterable[int]]) -> None:
        """Find the work that was waiting when the bot stopped."""
        found = await asyncio.to_thread(lambda: {guild: self._next_work(guild) for guild in guilds()})
        for guild, when in found.items():
            if when is not None:
                self.schedule(guild, when)

    def run_due(self) -> None:
        now = self._referee.clock()
        for guild in [guild for guild, when in self._due.items() if when <= now]:
            del self._due[guild]
            self.nudge(guild)

    def nudge(self, guild: int) -> None:
        """Attend to the guild now. Nudges during a run fold into one more."""
        self._again.add(guild)
        if guild not in self._runs:
            self._runs[guild] = asyncio.create_task(self._run(guild))

    def resume(self, guild: int) -> None:
        """Try again at once, if the guild's work has been failing."""
        if guild in self._failures:
            self.nudge(guild)

    async def close(self, grace: float = 0) -> None:
        """What is not done in that many seconds stays stored, and is done after the restart."""
        await stop(self._runs.values(), grace)

    async def _run(self, guild: int) -> None:
        """Each guild has a task of its own, so that none waits for another's lock."""
        GUILD.set(guild)
        try:
            while guild in self._again:
                async with self._slots:
                    self._again.discard(guild)
                    if files.path(self._referee.store.data_dir, guild).exists():
                        self._plan_retry(guild, await self._attempt(guild))
        finally:
            del self._runs[guild]

    def _plan_retry(self, guild: int, waits: Sequence[float]) -> None:
        failures = self._failures.pop(guild, 0)
        if waits:
            self._failures[guild] = failures + 1
            self.schedule(guild, self._referee.clock() + waits[min(failures, len(waits) - 1)])
