"""What /odds does for 12 against 12: parse, simulate in the workers, and draw the chart."""

import asyncio
from time import perf_counter, time

from bot.games import SPACE_EMPIRES
from bot.odds.pool import Workers
from bot.space_empires.odds.jobs import job
from bot.space_empires.odds.simulation import match_up

FLEET = "2 BB a2 d1, 2 BC a2 d1, 3 CA a2 d1, 3 DD a1 d1, 2 SC a1 d1"


async def main():
    workers = Workers(time)
    for user, name in enumerate(("First request, starting the workers", "Later request")):
        start = perf_counter()
        results = await workers.run(user, job(match_up(SPACE_EMPIRES.bundled, FLEET, FLEET)))
        SPACE_EMPIRES.forecast.chart(results)
        took, margin = perf_counter() - start, results[0].margin * 100
        print(f"{name}: {took:.2f} s to ±{margin:.2f} points")
    workers.close()


if __name__ == "__main__":
    asyncio.run(main())
