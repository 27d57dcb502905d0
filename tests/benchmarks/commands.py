"""The processor time of every command, control and autocomplete, on a server and on one ten times as large.

It follows the walk that looks for leaks, so a new command joins by itself. Maps and simulations have their
own benchmarks, and are left out. The times include the simulated Discord's own work.
"""

import asyncio
import gc
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import pytest
import simcord

from bot.client import create_bot
from cogs.ui.controls import Control
from tests.cogs.club import Clock, Club, shut_down
from tests.cogs.conftest import go_offline, simulate
from tests.cogs.empire.empires import give_roster
from tests.cogs.gate import walk
from tests.cogs.gate.server import SECRETS, Server

SCALES = (1, 10)
PEOPLE = ("owner", "battle_gm", "campaign_gm", "manager")
RUNS = 2
SHOWN = 12


async def grow(server, scale):
    """Per unit of scale: 100 entries, 6 characters, 2 fleets, 15 Groups, 5 closed battles, a campaign."""
    club = server.club
    server.channels["past"] = club.guild.create_text_channel("past")
    for author in ("battle_gm", "campaign_gm"):
        entries = (
            f'[[enemies]]\nname = "{author} foe {n}"\n[[scenarios]]\nname = "{author} raid {n}"\n'
            f'forces = [{{ name = "{author} foe {n}" }}]'
            for n in range(25 * scale)
        )
        file = "\n".join(['game = "burn-bryte"', *entries]).encode()
        assert "Saved" in await server.slash(author, "library import", file=("more.toml", file))
    for n in range(2 * scale):
        await server.slash("owner", "fleet save", name=f"Fleet {n}", fleet="3 CA a1, 2 DD, 4 SC")
        member = club.member(f"member {n}")
        for character in ("Kael", "Rook", "Juno"):
            await club.slash(member, "crew add", character=character, name=f"{character} {n}")
    groups = (f"Place {n}: DD#{n + 2} x2, CA#{n + 3} x2, SC#{n + 1} x2" for n in range(5 * scale))
    await give_roster(club, server.people["ally"], "\n".join(groups))
    for _ in range(5 * scale):
        await server.slash("battle_gm", "battle start", "past", scenario="toll-road")
        await server.slash("battle_gm", "battle join", "past")
        await club.tap(
            server.people["battle_gm"], await server.slash("battle_gm", "battle end", "past"), "Call it off"
        )
    for n in range(scale):
        await club.slash(
            club.gm,
            "campaign new",
            club.guild.create_text_channel(f"saga-{n}"),
            name=f"Saga {n}",
            game="burn-bryte",
        )


def timed(patch, owner, method, name_of, times):
    call = getattr(owner, method)

    async def wrapper(*given, **named):
        gc.disable()
        start = process_time()
        result = await call(*given, **named)
        times[name_of(*given)].append(1000 * (process_time() - start))
        gc.enable()
        return result

    patch.setattr(owner, method, wrapper)


async def walked(server, person):
    """Milliseconds, by what was used."""
    times = defaultdict(list)
    with pytest.MonkeyPatch.context() as patch:
        walker = walk.Walk(server, person, patch)
        walker.depth, actor = walk.DEPTH, type(walker.member)
        timed(patch, actor, "slash", lambda _, channel, path: f"/{path}", times)
        timed(
            patch, actor, "autocomplete", lambda _, channel, path, option, typed: f"/{path} {option}:", times
        )
        timed(patch, actor, "submit_modal", lambda _, shown, values: f"form {verb(shown.modal)}", times)
        timed(
            patch, server.club, "send", lambda _, message, control, values: f"control {control.verb}", times
        )
        await walker.everything(walk.REGISTRY.commands, server.private)
    return times


def verb(form):
    return Control.parse(form["custom_id"]).verb


async def measure(folder, patch, scale):
    """The slowest use of each thing, in the quickest of the runs."""
    go_offline(patch)
    strict, clock = simulate(patch), Clock()
    env = simcord.Env(create_bot(folder, clock=clock), settle_timeout=60)
    await env.start()
    try:
        return await _slowest(Club(env, clock, folder, strict), patch, scale)
    finally:
        await env.shutdown()
        await shut_down(env.bot)


async def _slowest(club, patch, scale):
    walk.wait_without_polling(club, patch)
    walk.make_comparable(club, patch)
    server = Server(club, {name: secret.values[0] for name, secret in SECRETS.items()})
    await server.open()
    await grow(server, scale)
    walk.stop_posting(club, patch)
    slowest = defaultdict(float)
    for person in PEOPLE:
        runs = [await walked(server, person) for _ in range(RUNS)]
        for name in runs[0]:
            slowest[name] = max(slowest[name], min(max(run[name]) for run in runs if name in run))
    return slowest


def main():
    found = []
    for scale in SCALES:
        with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            found.append(asyncio.run(measure(Path(folder), patch, scale)))
    small, large = found
    names = small.keys() & large.keys()
    print(f"{len(names)} commands, controls, forms and autocompletes")
    print(
        f"The median: {median(small.values()):.0f} ms, and {median(large.values()):.0f} on the large server"
    )
    shown = None if "--all" in sys.argv else SHOWN
    for title, key in (("Slowest", large.get), ("Growing most", lambda name: large[name] / small[name])):
        print(f"{title}:")
        for name in sorted(names, key=key, reverse=True)[:shown]:
            print(f"  {name}: {small[name]:.0f} ms, then {large[name]:.0f}")


if __name__ == "__main__":
    main()
