import asyncio

import pytest

from bot import fairness
from bot.fairness import GUILD, Allowance, FairSemaphore


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(fairness, "monotonic", lambda: now[0])
    return now


async def work(turns, guild, order, clock, seconds=0.0, patience=0):
    GUILD.set(guild)
    async with turns.take(patience):
        order.append(guild)
        await asyncio.sleep(0)
        clock[0] += seconds


async def test_a_guild_with_a_long_queue_delays_another_by_one_job(clock):
    turns, order = FairSemaphore(1), []
    await asyncio.gather(*(work(turns, guild, order, clock) for guild in [1] * 5 + [2]))
    assert order == [1, 2, 1, 1, 1, 1]


async def test_patient_work_lets_only_those_who_come_soon_after_go_first(clock):
    turns, order = FairSemaphore(1), []
    jobs = [(1, 0, 0), (2, 0, 1), (3, 0, 0)]
    early = [asyncio.create_task(work(turns, guild, order, clock, *how)) for guild, *how in jobs]
    await asyncio.sleep(0)
    clock[0] += 2
    await asyncio.gather(work(turns, 4, order, clock), *early)
    assert order == [1, 3, 2, 4]


async def test_a_guild_goes_before_those_that_have_just_had_long_turns(clock):
    turns, order = FairSemaphore(1), []
    await asyncio.gather(*(work(turns, guild, order, clock, 1) for guild in (1, 2, 3)))
    await asyncio.gather(*(work(turns, guild, order, clock) for guild in (1, 2, 3, 4)))
    assert order[3:] == [1, 4, 2, 3]


@pytest.mark.parametrize("ticks", range(1, 4))
async def test_a_cancelled_wait_loses_no_slot(clock, ticks):
    turns, order = FairSemaphore(1), []
    first, second = (asyncio.create_task(work(turns, guild, order, clock)) for guild in (1, 2))
    for _ in range(ticks):
        await asyncio.sleep(0)
    second.cancel()
    await asyncio.gather(first, second, return_exceptions=True)
    await asyncio.wait_for(work(turns, 3, order, clock), 30)
    assert order[-1] == 3


async def test_an_allowance_spaces_requests_after_its_burst(clock, monkeypatch):
    async def sleep(seconds):
        clock[0] += seconds

    monkeypatch.setattr(fairness.asyncio, "sleep", sleep)
    allowance, times = Allowance(rate=8, burst=3), []
    for _ in range(20):
        await allowance.spend()
        times.append(clock[0] - 100)
    assert times[:4] == [0] * 4
    assert times[-1] == 2
