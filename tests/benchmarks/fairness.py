"""Other guilds' presses and deadlines, while six guilds do the worst that the limits allow."""

import asyncio
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import Raw, json, structs

from bot import delays
from bot.battles.record import FileStep, Record
from bot.cli.records import autoplay
from bot.content.reader import read
from bot.games import BURN_BRYTE, CONTENT_TYPES, GAMES
from bot.store.disk import files
from cogs.background.timers import TICK
from tests.benchmarks import crowd
from tests.benchmarks.limits import Limits
from tests.hosting.loopback import MEMBER, serving, text_of

RATE, SECONDS = 4, 60
SETTING_UP = 45
CHANNELS = 16
DEADLINES = 20
GLUT = b"""game = "burn-bryte"
enemies = [{ name = "Hulk", rating = "minion", health = 99, speed = 0, reach = "near" }]
[[scenarios]]
name = "glut"
escape = false
forces = [{ name = "Hulk", place = "fore far", count = 30 }, { name = "Hulk", place = "aft far", count = 30 }]
"""
"""Sixty enemies that can neither reach the ship nor be killed in time."""
FLEET = "20 DN a3 d3, 20 BB a2, 20 BC d2, 20 CA, 20 DD, 20 SC"


async def long_battle():
    """The file of a glut that is fought to its end, padded with its diceless events to nearly 8 MB."""
    bundled, added = BURN_BRYTE.bundled, read(GLUT, CONTENT_TYPES)[1]
    library = structs.replace(bundled, enemies=bundled.enemies + added.enemies)
    record = Record(await autoplay(BURN_BRYTE, added.scenarios[0], 1, library, crew=12), GAMES)
    padding = [Raw(json.encode(event)) for event in record.standing() if not event.dice()]
    file, last = record.file, record.file.steps[-1].step
    copies = (7_700_000 - len(json.encode(file))) // len(json.encode(padding))
    file.steps += [FileStep(last + number + 1, padding) for number in range(copies)]
    return json.encode(file)


class Hog:
    def __init__(self, discord, guild, done):
        self._discord, self._guild, self._done = discord, guild, done

    async def use(self, name, at=0, by=MEMBER, **options):
        interaction = await self._discord.slash(self._guild, name, by, self._guild + at, **options)
        reply = await interaction.reply
        self._done[name] += 1
        return text_of(reply)

    async def muster(self, at=0, bots=True):
        """Twelve characters against sixty tokens, paused."""
        await self.use("library import", file=GLUT)
        assert "has begun" in await self.use("battle start", at, scenario="glut", autopilot="gm")
        await self.use("gm pause", at)
        for player in range(100, 112):
            await self.use("battle join", at, player)
            if bots:
                await self.use("battle autopilot", at, player, on=True)

    async def repeat(self, *commands, at=0):
        """Each time as a new member, if it is for odds, which ration each person."""
        for user in count(1000 * (at + 1)):
            for name, options in commands:
                await self.use(name, at, user if name.startswith("odds") else MEMBER, **options)


async def hogs(discord, file, done):
    """Set six guilds up, and return what each of them then keeps doing."""
    bots, fleets, imports, exports, odds, skips = (Hog(discord, n << 22, done) for n in range(1, 7))
    await asyncio.gather(*(bots.muster(at) for at in range(CHANNELS)), skips.muster(bots=False))
    assert "Imported" in await exports.use("battle import", file=file)
    await skips.use("gm resume")
    fleet_battle = ("battle start", {"scenario": "fall-of-meridian", "autopilot": "attacker defender"})
    return [
        *(bots.use("gm resume", at) for at in range(CHANNELS)),
        *(fleets.repeat(fleet_battle, ("battle status", {}), at=at) for at in range(CHANNELS)),
        imports.repeat(("battle import", {"file": file}), ("battle end", {})),
        *(exports.repeat((name, {})) for name in ("battle export", "battle log", "battle catchup")),
        *(odds.repeat(("odds fleets", {"attacker": FLEET, "defender": FLEET}), at=at) for at in range(4)),
        *(skips.repeat((name, {})) for name in ("gm skip", "battle map", "battle status")),
    ]


def set_deadline(folder, guild, when):
    crowd.value(
        files.path(folder, guild),
        f"UPDATE battles SET wake_at = {when},"
        f" data = CAST(json_set(CAST(data AS TEXT), '$.deadline', 3600, '$.due_at', {when}) AS BLOB)",
    )


async def main():
    random, done, file = Random(1), Counter(), await long_battle()
    with TemporaryDirectory() as seed, TemporaryDirectory() as name:
        folder, moments = Path(name), await crowd.moments(Path(seed))
        others = {n << 22: random.choice(moments) for n in range(7, 7 + RATE * SECONDS + DEADLINES)}
        limits, start = Limits(), time.time() + SETTING_UP
        async with serving([*(n << 22 for n in range(1, 7)), *others], [limits.middleware]) as discord:
            for guild, moment in others.items():
                crowd.settle(discord, folder, guild, moment)
            due = {others.popitem()[0]: start + random.uniform(5, SECONDS - 10) for _ in range(DEADLINES)}
            for guild, when in due.items():
                set_deadline(folder, guild, when)
            process, busy = await crowd.start(discord, folder), []
            try:
                await discord.identified.get()
                work = await hogs(discord, file, done)
                await asyncio.sleep(start - time.time())
                done.clear()
                busy = [asyncio.create_task(one) for one in work]
                acknowledged, posted = await crowd.tap(discord, folder, others, RATE)
                ended = time.time()
                for task in busy:
                    assert task.cancel() or not task.exception()
                await crowd.until(lambda: delays.read(folder, ended)[0].written > ended)
                stall = delays.read(folder, ended)[0].longest_stall
            finally:
                await crowd.stop(process)
    print(f"Six guilds, with a file of {len(file) / 1e6:.1f} MB, got through: {dict(done)}")
    print(f"{len(others)} presses in other guilds, {RATE} a second; {limits.counts['429']} 429s in all")
    crowd.report("acknowledged", acknowledged, 1)
    crowd.report("posted", posted, 2)
    epoch = time.time() - time.perf_counter()
    crowd.report("deadlines posted", [epoch + discord.written[one] - due[one] for one in due], TICK + 2)
    print(f"  Longest stall of the event loop: {stall * 1000:.0f} ms  {'ok' if stall <= 0.05 else 'MISSED'}")


if __name__ == "__main__":
    asyncio.run(main())
