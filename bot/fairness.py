"""Sharing threads, workers and Discord's rate limit between guilds, so that none waits on a busy one."""

import asyncio
import heapq
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from itertools import count
from time import monotonic
from weakref import WeakValueDictionary

GUILD: ContextVar[int] = ContextVar("guild", default=0)
"""Whose work the running task is doing."""
HANDICAP = 8
"""After holding a slot, a guild lets others go first for this many times as long."""


class FairSemaphore:
    """A semaphore that serves guilds in order of arrival, but for those that have just had long turns."""

    def __init__(self, slots: int, each: int = 1) -> None:
        """One guild holds at most `each` of the slots."""
        self._free, self._each = slots, each
        self._own: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._behind_until: dict[int, float] = {}

    @asynccontextmanager
    async def take(self, patience: float = 0) -> AsyncIterator[None]:
        """Whoever arrives within `patience` seconds goes first."""
        guild = GUILD.get()
        async with self._own.setdefault(guild, asyncio.Semaphore(self._each)):
            await self._wait(max(monotonic() + patience, self._behind_until.get(guild, 0)))
            began = monotonic()
            try:
                yield
            finally:
                now = monotonic()
                self._behind_until[guild] = now + (now - began) * HANDICAP
                self._pass_on()

    async def _wait(self, place: float) -> None:
        if self._free:
            self._free -= 1
            return
        called = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (place, next(self._arrivals), called))
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._queue:
            if not (called := heapq.heappop(self._queue)[2]).cancelled():
                return called.set_result(None)
        self._free += 1
        return None


class Allowance:
    """Lets through `rate` requests a second, and up to `burst` more after a lull."""

    def __init__(self, rate: float, burst: int) -> None:
        self._gap, self._burst = 1 / rate, burst
        self._next = 0.0
        self._turns = FairSemaphore(1)

    async def spend(self, patience: float = 0) -> None:
        async with self._turns.take(patience):
            if (wait := self._next - monotonic()) > 0:
                await asyncio.sleep(wait)
            self._next = max(self._next, monotonic() - self._burst * self._gap) + self._gap
