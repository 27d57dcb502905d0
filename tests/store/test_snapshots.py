"""A battle's copy of the library is stored once."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import battle_info, battles
from bot.store.disk import files
from bot.store.pool import Store
from bot.store.record import snapshots

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1/guild.db"


async def test_a_hundred_steps_beside_a_large_library_take_little_more_than_the_library(tmp_path):
    store, library = Store(tmp_path), ["x" * 800] * 1000
    async with store.open(1) as db:
        saved = await battles.create(db, 1, battle_info.BattleInfo(game="any", title="Any", tag="", seals=[]))
        for step in range(1, 101):
            state = json.dumps({"round": step, "library": library[: 1000 - step // 60]}).encode()
            await snapshots.add(db, saved.id, step, snapshots.Snapshot.of(state, ["library"]))
        assert json.loads((await snapshots.load(db, saved.id, 7)).whole) == {"round": 7, "library": library}
        assert len(json.loads((await snapshots.load(db, saved.id, 70)).whole)["library"]) == 999
    await store.close()
    assert files.path(tmp_path, 1).stat().st_size < 2_000_000


async def test_the_migration_keeps_every_snapshot_whole_and_one_library_a_battle(tmp_path):
    path = files.path(tmp_path, 1)
    path.parent.mkdir()
    shutil.copy(FORMAT_1, path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE snapshots SET state = substr(state, 1, 50) WHERE step = 2")
        before = db.execute("SELECT battle, step, state FROM snapshots").fetchall()
    store = Store(tmp_path)
    async with store.open(1) as db:
        for battle, step, state in before:
            after = (await snapshots.load(db, battle, step)).whole
            assert after == state if step == 2 else json.loads(after) == json.loads(state)
        assert len(await db.execute_fetchall("SELECT * FROM battle_libraries")) == 2 < len(before)
    await store.close()
