"""However closing is cut short, a battle settles exactly once. A prize would show if it were added twice."""

import shutil
import sqlite3

from aiosqlite import Connection
from msgspec import json

from bot.actor import Actor
from bot.battles.moderation import lifecycle
from bot.battles.referee import Referee
from bot.games import GAMES
from bot.store import belongings
from bot.store.campaigns import MAIN
from bot.store.disk import files
from bot.store.pool import StorageTrouble, Store
from tests.cogs.plays import finish, fleet_battle


async def close_once(folder, actor, winner):
    """Start afresh on these files, and close the battle if it is open. Returns its state before and after."""
    referee = Referee(Store(folder), GAMES)

    async def standing():
        async with referee.store.open(actor.guild) as db:
            [empire] = await belongings.owned(db, winner, None, MAIN)
            closed = (await referee.find(db, actor, live=False)).saved.closed
        return closed, len(json.decode(empire.data).get("prizes", []))

    before = await standing()
    if not before[0]:
        async with referee.change(actor) as step:
            await lifecycle.end(step, actor)
    after = await standing()
    await referee.store.close()
    return before, after


async def test_a_kill_or_a_failure_at_any_statement_of_closing_settles_once(
    club, monkeypatch, tmp_path_factory, errors
):
    await fleet_battle(club, "12 BD board2", "1 CA")
    await finish(club)
    referee, actor = club.bot.referee, Actor(club.guild.id, club.channel.id, club.gm.id)
    monkeypatch.setattr(referee, "listeners", [])
    execute, images, made, allowed = Connection._execute, [], 0, 0

    def image():
        """The files as a kill would leave them: the log as far as it is written, and nothing rolled back."""
        images.append(tmp_path_factory.mktemp("killed"))
        source, target = (files.path(one, club.guild.id).parent for one in (club.data_dir, images[-1]))
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("*-shm"))

    async def failing(db, *args, **options):
        nonlocal made
        made += 1
        if made == allowed:
            image()
            raise sqlite3.OperationalError("struck down")
        return await execute(db, *args, **options)

    # Each attempt fails one statement later than the last, on the same files, until one gets through.
    with monkeypatch.context() as patch:
        patch.setattr(Connection, "_execute", failing)
        for allowed in range(1, 200):  # noqa: B007
            made = 0
            try:
                async with referee.change(actor) as step:
                    await lifecycle.end(step, actor)
                break
            except StorageTrouble:
                continue
    assert "struck down" in errors.take() and len(images) > 15
    image()
    found = [await close_once(folder, actor, club.ada.id) for folder in images]
    assert found == [((False, 0), (True, 1))] * (len(images) - 1) + [((True, 1), (True, 1))]
