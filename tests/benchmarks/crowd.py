"""Many guilds in the middle of real battles, and their taps, for the load and fairness benchmarks."""

import asyncio
import itertools
import logging
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from bot.store.disk import files
from cogs.ui.controls import Control, Verb
from tests.hosting.loopback import MEMBER, boards, serving, until

PLAYERS = (8, 9, 10)
SHIP = [("battle join", player, {}) for player in PLAYERS] + [("act", MEMBER, {"action": "begin"})]
FLEET = [("battle join", 8, {})]
OPENINGS = {"toll-road": SHIP, "siren-song": SHIP, "tannhill-gap": FLEET, "fall-of-meridian": FLEET}
_SHIFTS = itertools.count(step=100_000)
"""Keep the copies' message ids apart."""
# It logs each request that the end of a run cuts short.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)


@dataclass
class Moment:
    """A battle just before a tap."""

    file: Path
    messages: dict
    control: Control
    user: int


def value(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return (db.execute(query).fetchone() or [None])[0]


async def start(discord, folder, **settings):
    """A bot whose warnings go to the terminal."""
    return await discord.start_bot(folder, None, LOG_LEVEL="WARNING", **settings)


async def stop(process):
    process.terminate()
    assert await process.wait() == 0


async def _play(discord, folder, guild, scenario):
    """Each moment of a battle in which the first button is pressed by whoever may."""
    path, moments = files.path(folder, guild), []
    for name, user, options in [("battle start", MEMBER, {"scenario": scenario}), *OPENINGS[scenario]]:
        await (await discord.slash(guild, name, by=user, **options)).reply
    while True:
        await until(lambda: files.next_work(folder, guild) != 0)
        control = next((one for one in boards(discord, guild)[-1] if one.verb == Verb.SUBMIT), None)
        if not control:
            return moments
        copy, messages = folder / f"{guild}-{len(moments)}.db", dict(discord.messages[guild])
        value(path, f"VACUUM INTO '{copy}'")
        step = value(path, "SELECT step FROM battles")
        for user in (*PLAYERS, MEMBER):
            press = await discord.press(guild, control, user)
            await until(lambda: press.reply.done() or value(path, "SELECT step FROM battles") > step)  # noqa: B023
            if value(path, "SELECT step FROM battles") > step:
                moments.append(Moment(copy, messages, control, user))
                break
        else:
            raise AssertionError(f"nobody may press {control}")


async def moments(folder):
    """Every tap of two battles of each game, from Begin or Ready to the last."""
    async with serving(range(1, len(OPENINGS) + 1)) as discord:
        process = await start(discord, folder)
        await discord.identified.get()
        try:
            played = await asyncio.gather(
                *(_play(discord, folder, guild, name) for guild, name in enumerate(OPENINGS, 1))
            )
        finally:
            await stop(process)
    return [moment for battle in played for moment in battle]


def settle(discord, folder, guild, moment):
    """Give a guild that battle, in its file and in its channel."""
    path = files.path(folder, guild)
    path.parent.mkdir(exist_ok=True)
    shutil.copy(moment.file, path)
    shift = next(_SHIFTS)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            f"PRAGMA synchronous = OFF; UPDATE posts SET message = message - {shift};"
            f"UPDATE battles SET channel = {guild}, board_message = board_message - {shift};"
            "PRAGMA journal_mode = WAL"
        )
    discord.messages[guild] = {
        number - shift: message | {"id": str(number - shift), "channel_id": str(guild)}
        for number, message in moment.messages.items()
    }


async def tap(discord, folder, crowd, rate):
    """Press once in each guild of `crowd`, and wait until all is stored and posted.

    Returns the seconds until each press was acknowledged, and until its channel's last new or edited message.
    """
    presses, began = {}, perf_counter()
    for count, (guild, moment) in enumerate(crowd.items()):
        await asyncio.sleep(began + count / rate - perf_counter())
        presses[guild] = await discord.press(guild, moment.control, moment.user)
    await asyncio.sleep(3)
    for guild, moment in crowd.items():
        await until(lambda: guild in discord.written and files.next_work(folder, guild) != 0)  # noqa: B023
        steps = [value(path, "SELECT step FROM battles") for path in (moment.file, files.path(folder, guild))]
        assert steps[0] < steps[1], "a press was not stored"
    posted = [discord.written[guild] - press.sent for guild, press in presses.items()]
    return [press.delay for press in presses.values()], posted


def report(what, seconds, target):
    ordered = sorted(seconds)
    middle, late = ordered[len(ordered) // 2], ordered[(len(ordered) * 99 + 99) // 100 - 1]
    print(
        f"  {what} in {middle:.2f} s (median), {late:.2f} s (99%), {ordered[-1]:.2f} s (worst)"
        f"  {'ok' if late <= target else 'MISSED'} (target {target} s)"
    )
