"""Worker processes for simulations, shared fairly so that they never delay a battle."""

import asyncio
import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from math import ceil
from multiprocessing import get_context, parent_process
from typing import TypeVar

from bot.fairness import GUILD, FairSemaphore
from bot.rules.core.refusals import Refusal

T = TypeVar("T")

WORKERS = 2
MOST_QUEUED = 8
"""Requests. Past this, only a guild that has none waiting can add one, up to twice as many."""
MOST_ASIDE = 3
PER_MINUTE = 5
"""Requests from one person."""


class Busy(Refusal):
    pass


def processes(count: int) -> ProcessPoolExecutor:
    # Forking a process that has threads can deadlock the child.
    return ProcessPoolExecutor(count, get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


class Workers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._pool: ProcessPoolExecutor | None = None
        self._recent: list[tuple[float, int, float]] = []
        self._queued: Counter[int] = Counter()
        self._aside, self._waiting_aside = asyncio.Lock(), 0
        self._turns = FairSemaphore(WORKERS, WORKERS)

    async def run(self, user: int, *jobs: Callable[[], T], share: float = 1) -> list[T]:
        """One person's request, as picklable jobs that each keep to their own time budget.

        A brief one counts as only that `share` of a request.
        """
        now = self._clock()
        # A request that lies in the future was made before the clock was set back.
        self._recent = [request for request in self._recent if now - 60 < request[0] <= now]
        own = [(when, used) for when, who, used in self._recent if who == user]
        if sum(used for _, used in own) >= PER_MINUTE:
            raise Busy(
                f"You can ask for odds {PER_MINUTE} times a minute.",
                f"Try again in {ceil(own[0][0] + 60 - now)} s.",
            )
        guild = GUILD.get()
        if self._queued.total() >= MOST_QUEUED * (1 if self._queued[guild] else 2):
            raise Busy("Many people are asking for odds just now.", "Try again in a few seconds.")
        self._recent.append((now, user, share))
        self._queued += Counter([guild])
        try:
            return await self._attempt(jobs)
        except BrokenProcessPool:
            # One dead worker breaks the whole pool, even if it died idle.
            return await self._attempt(jobs)
        finally:
            self._queued -= Counter([guild])

    async def run_aside(self, job: Callable[[], T]) -> T | None:
        """A job that nobody asked for. It takes one worker at most, and gives None if they are busy."""
        if self._waiting_aside >= MOST_ASIDE:
            return None
        self._waiting_aside += 1
        try:
            async with self._aside:
                return None if self._queued.total() >= WORKERS else (await self._attempt([job]))[0]
        except BrokenProcessPool:
            return None
        finally:
            self._waiting_aside -= 1

    async def _attempt(self, jobs: Iterable[Callable[[], T]]) -> list[T]:
        pool = self._pool = self._pool or processes(WORKERS)
        loop = asyncio.get_running_loop()

        async def in_turn(job: Callable[[], T]) -> T:
            async with self._turns.take():
                return await loop.run_in_executor(pool, job)

        try:
            return await asyncio.gather(*map(in_turn, jobs))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
