"""Times taps and commands in whichever checkout it is started in.

Each line of input is answered with the size of a batch, and the processor seconds of its taps and commands.
The command sets a deadline just after a tap, so the board changes and its map does not.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import crowd
from tests.benchmarks.load import usage
from tests.hosting.loopback import serving

RATE, BATCH = 15, 40


async def set_deadlines(discord, guilds):
    for guild in guilds:
        await (await discord.slash(guild, "gm deadline", hours=5.0)).reply
    await asyncio.sleep(3)


async def main(seed, folder):
    moments = await crowd.moments(seed)
    tapping = {number << 22: moment for number, moment in enumerate(moments, 1)}
    async with serving(tapping) as discord:
        for guild, moment in tapping.items():
            crowd.settle(discord, folder, guild, moment)
        process = await crowd.start(discord, folder)
        try:
            await discord.identified.get()
            await asyncio.sleep(3)
            for first in range(0, len(tapping), BATCH):
                await asyncio.to_thread(sys.stdin.readline)
                batch, start = dict(list(tapping.items())[first : first + BATCH]), usage(process.pid)[1]
                await crowd.tap(discord, folder, batch, RATE)
                middle = usage(process.pid)[1]
                await set_deadlines(discord, batch)
                print(len(batch), middle - start, usage(process.pid)[1] - middle, flush=True)
        finally:
            await crowd.stop(process)


if __name__ == "__main__":
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        asyncio.run(main(Path(one), Path(other)))
