"""Format 3's migration, on a file that format 2 wrote."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import battle_info, battles, belongings, campaigns, members
from bot.store.disk import files
from bot.store.people import Fact, FactKind
from bot.store.pool import Store

FORMAT_2 = Path(__file__).parents[1] / "fixtures/format-2/guild.db"
WATCHER = 424242


@pytest.fixture
async def migrated(tmp_path):
    """The open file and a live battle in it, where someone had seen one side and asked for the other."""
    files.path(tmp_path, 1).parent.mkdir()
    shutil.copyfile(FORMAT_2, files.path(tmp_path, 1))
    with closing(sqlite3.connect(files.path(tmp_path, 1))) as old, old:
        [battle] = old.execute("SELECT max(id) FROM battles WHERE NOT closed").fetchone()
        for seat, name in (("saw:attacker", ""), ("asks:defender", "Wat")):
            old.execute("INSERT INTO seats VALUES (?, ?, ?, ?, 0)", (battle, seat, WATCHER, name))
    store = Store(tmp_path)
    async with store.open(1) as db:
        yield db, battle
    await store.close()


async def test_facts_about_people_leave_the_seats(migrated):
    people = (await battles.load(*migrated)).people
    assert [fact for fact in people.facts if fact.user == WATCHER] == [
        Fact(FactKind.ASKS, "defender", WATCHER, "Wat"),
        Fact(FactKind.SAW, "attacker", WATCHER),
    ]
    assert people.ever_seated and not people.ever_held_by(WATCHER)


async def test_facts_are_exported_and_forgetting_leaves_only_that_someone_saw(migrated):
    db, battle = migrated
    assert json.loads(await members.export(db, WATCHER))["facts"] == [
        {"battle": battle, "kind": "asks", "seat": "defender", "name": "Wat"},
        {"battle": battle, "kind": "saw", "seat": "attacker", "name": ""},
    ]
    await members.forget(db, WATCHER)
    people = (await battles.load(db, battle)).people
    assert not [fact for fact in people.facts if fact.user == WATCHER or fact.name]
    assert people.seen_by(0) == {"attacker"}


async def test_foreign_keys_are_on_once_it_is_done(migrated):
    db, battle = migrated
    await db.execute("DELETE FROM battles WHERE id = ?", (battle,))
    assert not await db.execute_fetchall("SELECT * FROM facts")


async def test_a_battle_is_stored_under_the_keys_that_format_2_used(migrated):
    for (data,) in await migrated[0].execute_fetchall("SELECT CAST(data AS BLOB) FROM battles"):
        assert json.loads(data).items() <= json.loads(battle_info.encode(battle_info.decode(data))).items()


async def test_orphans_and_doubles_are_mended_with_nothing_lost(tmp_path):
    files.path(tmp_path, 1).parent.mkdir()
    shutil.copyfile(FORMAT_2, files.path(tmp_path, 1))
    with closing(sqlite3.connect(files.path(tmp_path, 1))) as old, old:
        for number, name in ((20, "Saga"), (21, "SAGA"), (22, "Saga 2"), (23, "Space Empires 4X")):
            campaign = {
                "id": number,
                "game": "space-empires",
                "name": name,
                "home": 5,
                "settings": {"cards": 7},
            }
            old.execute("INSERT INTO campaigns VALUES (?, ?)", (number, json.dumps(campaign).encode()))
        for campaign in (10, 20, 20):
            row = "empire", 7, f"In {campaign}", b"{}", campaign
            old.execute(
                "INSERT INTO belongings (kind, owner, name, data, campaign) VALUES (?, ?, ?, ?, ?)", row
            )
        old.execute("INSERT INTO battles (channel, closed, data, campaign) VALUES (9, 1, '{}', 11)")
        old.execute("INSERT INTO picks VALUES (7, 'burn-bryte', 11)")
        counts = old.execute(
            count := "SELECT (SELECT count(*) FROM belongings), count(*) FROM battles"
        ).fetchall()
    store = Store(tmp_path)
    async with store.open(1) as db:
        assert not await db.execute_fetchall("PRAGMA foreign_key_check")
        assert await db.execute_fetchall(count) == counts
        found = {one.id: one for one in await campaigns.stored(db) if one.id >= 10 and not one.main}
        filed = [found[kept.campaign].name for kept in await belongings.owned(db, 7, "empire", None)]
    await store.close()
    assert filed == ["Recovered", "Saga", "Recovered 2"]
    assert [(found[key].name, found[key].home, found[key].settings) for key in range(20, 24)] == [
        ("Saga", 5, {}),
        ("SAGA 3", None, {}),
        ("Saga 2", None, {}),
        ("Space Empires 4X 2", None, {}),
    ]
