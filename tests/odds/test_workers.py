import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from bot.odds import pool
from bot.odds.pool import PER_MINUTE, Busy, Workers


async def test_neither_a_dead_worker_nor_a_clock_set_back_costs_a_request():
    now = 10_000
    workers = Workers(lambda: now)
    try:
        [worker] = await workers.run(1, os.getpid)
        os.kill(worker, signal.SIGKILL)
        for _ in range(PER_MINUTE - 1):
            assert await workers.run(1, os.getpid) != [worker]
        with pytest.raises(Busy):
            await workers.run(1, os.getpid)
        now -= 3600
        assert await workers.run(1, os.getpid)
    finally:
        workers.close()


async def test_jobs_that_nobody_asked_for_leave_a_worker_free_and_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(pool, "processes", ThreadPoolExecutor)
    workers, release = pool.Workers(lambda: 0), Event()
    aside = [
        asyncio.create_task(workers.run_aside(partial(release.wait, 30))) for _ in range(pool.MOST_ASIDE + 1)
    ]
    assert await aside[-1] is None
    assert await workers.run(1, lambda: "odds") == ["odds"]
    assert not any(task.done() for task in aside[:-1])
    release.set()
    assert await asyncio.gather(*aside[:-1]) == [True] * pool.MOST_ASIDE
    workers.close()
