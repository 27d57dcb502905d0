"""Load, apply and commit of one action, against a bare transaction and as a battle grows long.

With BENCH_BASELINE set to another checkout, that one's own benchmark runs too, for comparison.
"""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import aiosqlite
from msgspec import json

from bot.actor import Actor
from bot.battles.moderation import lifecycle
from bot.battles.playing import play
from bot.battles.referee import Referee
from bot.content.library import scenarios
from bot.game_api.game import event_lines
from bot.games import GAMES
from bot.gate import rights
from bot.rules.core.commands import Command
from bot.rules.core.seats import NEWCOMER
from bot.store.disk import files
from bot.store.pool import Store

BATTLES = {"burn-bryte": ("siren-song", "presets"), "space-empires": ("tannhill-gap", "orders.pace")}
"""A scenario, and an action that can be repeated without end."""


async def begin(referee, game, channel):
    actor = Actor(1, channel, 1)
    scenario = next(one for one in scenarios(game.bundled) if one.name == BATTLES[game.id][0])
    async with referee.begin(actor, game, "Benchmark") as step:
        await lifecycle.start(step, actor, game.bundled, scenario, {})
        for _ in range(4):
            for prompt in [prompt for prompt in step.table.prompts if prompt.seat == NEWCOMER]:
                await step.apply(prompt, Command("join"))
    return actor, step.table


async def act(referee, actor, table, prompt, command):
    start = perf_counter()
    async with referee.change(actor) as step:
        await play.answer(
            step, actor, rights.prompt(step.table, 1, table.prompt_id(prompt), prompt.seat), command
        )
    return perf_counter() - start, step


async def bare(db, data):
    start = perf_counter()
    await db.execute("INSERT INTO written VALUES (?)", (data,))
    await db.commit()
    return perf_counter() - start


async def against_bare(referee, game, db):
    ours, theirs = [], []
    for channel in range(100, 110):
        actor, table = await begin(referee, game, channel + 100 * len(game.id))
        while not table.battle.over:
            prompt = table.waited[0]
            took, step = await act(
                referee, actor, table, prompt, game.rules.autopilot(table.view(prompt.seat), prompt)
            )
            table = step.table
            written = (
                table.saved.snapshot.state
                + event_lines(step.events)
                + json.encode([table.battle, step.posts])
            )
            ours.append(took)
            theirs.append(await bare(db, written))
    ratio = median(ours) / median(theirs)
    print(
        f"{game.title}: {median(ours) * 1000:.2f} ms an action, {median(theirs) * 1000:.2f} ms bare, "
        f"{ratio:.1f} times  [median of {len(ours)}]"
    )
    return median(ours) * 1000


def baseline_times(checkout):
    command, env = [sys.executable, "-m", "tests.benchmarks.actions"], {"PYTHONPATH": checkout}
    said = subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True, check=True).stdout
    return {title: float(ms) for title, ms in re.findall(r"(?m)^(.+?): ([\d.]+) ms an action", said)}


async def long_battle(referee, game, folder):
    name = BATTLES[game.id][1]
    actor, table = await begin(referee, game, len(game.id))
    times = []
    for _ in range(1010):
        prompt = next((p for p in table.prompts if any(action.name == name for action in p.actions)), None)
        prompt, command = (prompt, Command(name)) if prompt else (table.waited[0], Command("begin"))
        took, step = await act(referee, actor, table, prompt, command)
        table = step.table
        times.append(took)
    ratio = median(times[990:]) / median(times[:20])
    verdict = "ok" if ratio <= 1.5 else "MISSED"
    print(f"{game.title}: the 1,000th action takes {ratio:.2f} times the 10th (target 1.5)  {verdict}")
    await referee.store.close()
    print(f"{game.title}: its guild's file is then {files.path(folder, 1).stat().st_size / 1e6:.1f} MB")


async def main(baseline):
    for game in GAMES.values():
        # Beside the checkout, because a temporary folder can be in memory, where a commit costs nothing.
        with TemporaryDirectory(dir=".") as name:
            folder = Path(name)
            referee = Referee(Store(folder / "short"), GAMES)
            async with aiosqlite.connect(folder / "bare.db") as db:
                await db.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE written (data)"
                )
                ms = await against_bare(referee, game, db)
            if old := baseline.get(game.title):
                print(f"{game.title}: {ms / old:.2f} of the baseline's {old} ms")
            await referee.store.close()
            await long_battle(Referee(Store(folder), GAMES), game, folder)


if __name__ == "__main__":
    checkout = os.environ.get("BENCH_BASELINE")
    asyncio.run(main(baseline_times(os.path.abspath(checkout)) if checkout else {}))
