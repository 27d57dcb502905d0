"""The size of a guild's files after 100 steps of a battle beside a large library, played through the bot."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import simcord

from bot.client import create_bot
from bot.games import GAMES
from bot.store.disk import files
from tests.cogs.club import Clock, Club, shut_down
from tests.cogs.conftest import BLANK, go_offline, simulate
from tests.cogs.plays import ship_battle

STEPS, MOST_MB = 100, 6


def homebrew(kind):
    entries = (f'[[{kind}]]\nname = "Thing {n}"\ndescription = "{"x" * 300}"' for n in range(470))
    return "\n".join(['game = "burn-bryte"', *entries]).encode()


async def fill(club):
    for kind in ("enemies", "allies", "abilities", "equipment", "characters"):
        reply = await club.slash(club.gm, "library import", file=("a.toml", homebrew(kind)))
        assert "Saved" in reply, reply
    await ship_battle(club)
    first = (await club.table()).saved.step
    for step in range(STEPS):
        await club.slash(club.gm, "act", action="edit:nova", choice="Kael", choice2=str(1 + step % 2))
    saved = (await club.table()).saved
    assert saved.step == first + STEPS
    return len(saved.snapshot.whole)


async def play(folder, patch):
    go_offline(patch)
    strict, clock = simulate(patch), Clock()
    patch.setitem(vars(GAMES["burn-bryte"]), "draw", lambda view: BLANK)
    env = simcord.Env(create_bot(folder, clock=clock), settle_timeout=60)
    await env.start()
    try:
        club = Club(env, clock, folder, strict)
        state, path = await fill(club), files.path(folder, club.guild.id)
        running = sum(one.stat().st_size for one in path.parent.iterdir())
    finally:
        await env.shutdown()
        await shut_down(env.bot)
    return state / 1e6, path.stat().st_size / 1e6, running / 1e6


if __name__ == "__main__":
    with TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patched:
        state, size, with_log = asyncio.run(play(Path(name), patched))
    print(f"A battle's state, with its library: {state:.2f} MB")
    print(f"The guild's file after {STEPS} steps: {size:.1f} MB  {'ok' if size < MOST_MB else 'MISSED'}")
    print(f"With the write-ahead log, while the bot runs: {with_log:.1f} MB")
