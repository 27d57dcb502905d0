"""Ten thousand guilds on one real bot process, behind Discord's rate limits. Reads /proc, so Linux only."""

import asyncio
import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks import crowd
from tests.benchmarks.limits import Limits
from tests.hosting.loopback import serving

RATES, SECONDS = (30, 24), 30
SHARDS = 4
MOST_MB = 400


def usage(pid):
    """A process's peak megabytes, and its processor seconds so far."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return int(status["VmHWM"].split()[0]) * 1024 / 1e6, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


async def load(folder, moments, count, rate):
    random, limits, guilds = Random(1), Limits(), [number << 22 for number in range(1, count + 1)]
    tapping = {guild: random.choice(moments) for guild in random.sample(guilds, min(count, rate * SECONDS))}
    async with serving(guilds, [limits.middleware]) as discord:
        for guild in guilds:
            crowd.settle(discord, folder, guild, tapping.get(guild, moments[0]))
        os.sync()
        start = perf_counter()
        process = await crowd.start(discord, folder, SHARD_COUNT=str(SHARDS))
        try:
            for _ in range(SHARDS):
                await discord.identified.get()
            print(f"{count:,} guilds: connected in {perf_counter() - start:.0f} s")
            await asyncio.sleep(10)
            before = usage(process.pid)[1]
            acknowledged, posted = await crowd.tap(discord, folder, tapping, rate)
            megabytes, seconds = usage(process.pid)
        finally:
            await crowd.stop(process)
    each, calls = (seconds - before) / len(tapping), limits.counts["channel calls"] / len(tapping)
    print(f"  {len(tapping):,} taps at {rate} a second, all stored, {each * 1000:.0f} ms of processor each")
    crowd.report("acknowledged", acknowledged, 1)
    crowd.report("posted", posted, 2)
    print(f"  {calls:.2f} channel calls a tap, and {limits.counts['429']} refused with 429")
    verdict = "ok" if megabytes <= MOST_MB else "MISSED"
    print(f"  {megabytes:.0f} MB at the peak  {verdict} (target {MOST_MB})")


async def main(count):
    with TemporaryDirectory() as seed:
        moments = await crowd.moments(Path(seed))
        for rate in RATES:
            with TemporaryDirectory() as folder:
                await load(Path(folder), moments, count, rate)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
