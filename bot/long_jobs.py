"""Work on whole battles and files, kept from holding up the event loop or other guilds."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from bot.fairness import FairSemaphore
from bot.odds.pool import processes

T = TypeVar("T")

SMALL = 100_000
"""Bytes. Work on less than this is over too soon to be worth a turn."""
LARGE = 1_000_000
"""Bytes. From here on, one call to decode or collect holds the interpreter too long for a thread."""

_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, tuple[FairSemaphore, FairSemaphore]] = (
    WeakKeyDictionary()
)


async def run(size: int, job: Callable[..., T], *given: object) -> T:
    """The result of a job on `size` bytes of input. All must be picklable, and the result of few parts.

    Middling jobs share one thread, since each busy thread lengthens the event loop's wait for the
    interpreter. Large ones are rare, so each gets a new process, whose memory goes with it.
    """
    if size < SMALL:
        return await asyncio.to_thread(job, *given)
    loop = asyncio.get_running_loop()
    thread, process = _queues.setdefault(loop, (FairSemaphore(1), FairSemaphore(1)))
    if size < LARGE:
        async with thread.take():
            return await asyncio.to_thread(job, *given)
    async with process.take():
        pool = processes(1)
        try:
            return await loop.run_in_executor(pool, job, *given)
        finally:
            pool.shutdown(wait=False)
