"""Fleets that format 2 stored as text keep their meaning, in a guild's file and in exported ones."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.archives import campaign_file
from bot.battles.record import Record
from bot.games import GAMES
from bot.store.disk import files
from bot.store.pool import Store

FORMAT_2 = Path(__file__).parents[1] / "fixtures/format-2"
OLD, NEW = "4 BB Defense-2, 2 Wraith #5", "4 BB printed Defense-2, 2 Wraith card 5"


def saved(text):
    return {"name": "Raiders #2", "notation": text}


def rows(text):
    """What each table is given, or should come to hold."""
    scenario = {"name": "Raid", "attacker": text, "allies": [{"side": "defender", "fleet": text}]}
    patch = {"path": ["data", "fleets", "home", "notation"], "old": "1 SC", "new": text}
    return {
        "library": [{"units": [{"name": "Wraith"}], "scenarios": [scenario]}],
        "belongings": [{"fleets": [saved(text)]}],
        "snapshots": [{"sides": [{"origin": saved(text), "empire": {"fleets": [saved(text)]}}]}],
        "drafts": [{"fleet": text}, {"fleet": "Raiders #2", "enemy": text}],
        "offers": [
            {"type": "fleet", "name": "Home", "notation": text},
            {"type": "matchup", "attacker": text, "defender": "Raiders #2"},
            {"type": "Reversal", "changes": [[["belongings", 1], [patch]]]},
            {
                "type": "RefusedEntry",
                "kind": "space-empires scenarios",
                "values": {"details": f"attacker: {text}"},
            },
        ],
    }


async def test_every_stored_fleet_is_respelt_and_nothing_else(tmp_path):
    path = files.path(tmp_path, 1)
    path.parent.mkdir()
    shutil.copyfile(FORMAT_2 / "guild.db", path)
    with closing(sqlite3.connect(path)) as old, old:
        by_game = {json.loads(data)["game"]: row for row, data in old.execute("SELECT id, data FROM battles")}
        battle = by_game["space-empires"]
        inserts = {
            "library": "REPLACE INTO library VALUES ('space-empires', ?)",
            "belongings": "INSERT INTO belongings (kind, owner, name, data) VALUES ('empire', 7, 'Seven', ?)",
            "snapshots": f"INSERT INTO snapshots (battle, step, state) VALUES ({battle}, 9999, ?)",
            "drafts": f"INSERT INTO drafts (battle, user, data) VALUES ({battle}, 7, ?)",
            "offers": "INSERT INTO offers VALUES (NULL, 7, 0, ?)",
        }
        for table, values in rows(OLD).items():
            old.executemany(inserts[table], [(json.dumps(value).encode(),) for value in values])
        old.execute(inserts["offers"], (b'{"notation": "damaged',))
        old.execute("INSERT INTO loans SELECT ?, id, 'x', 0 FROM belongings WHERE owner = 7", (battle,))
        other_game = (by_game["burn-bryte"], 8, b'{"enemy": "Scout #2"}')
        old.execute("INSERT INTO drafts (battle, user, data) VALUES (?, ?, ?)", other_game)
    store = Store(tmp_path)
    async with store.open(1) as db:
        expected = rows(NEW)
        [library] = expected.pop("library")
        for table, values in (expected | {"entries": library["units"] + library["scenarios"]}).items():
            column = "state" if table == "snapshots" else "data"
            found = await db.execute_fetchall(f"SELECT {column} FROM {table}")
            stored = [json.loads(data) for (data,) in found if b'"damaged' not in data]
            assert all(value in stored for value in values), table
        assert list(await db.execute_fetchall("SELECT stale FROM loans WHERE seat = 'x'")) == [(0,)]
        assert list(await db.execute_fetchall("SELECT battle, user, data FROM drafts WHERE user = 8")) == [
            other_game
        ]
    await store.close()


@pytest.mark.parametrize(("version", "read"), [(2, NEW), (3, OLD)])
def test_a_battle_file_is_read_by_its_format(version, read):
    file = json.loads((FORMAT_2 / "space-empires.json").read_bytes()) | {"format": version}
    file["state"]["sides"][0] |= {"origin": saved(OLD)}
    record = Record(json.dumps(file).encode("utf-16"), GAMES)
    assert record.state.owner(0).origin.notation == read


@pytest.mark.parametrize(("version", "read"), [(2, NEW), (3, OLD)])
def test_a_campaign_file_is_read_by_its_format(version, read):
    empire = {"kind": "empire", "owner": "7", "name": "Zoë", "data": {"fleets": [saved(OLD)]}}
    file = {"format": version, "campaign": "Saga", "game": "space-empires", "belongings": [empire]}
    (found,) = campaign_file.read(json.dumps(file, ensure_ascii=False).encode("cp1252"), GAMES).belongings
    assert (found.name, json.loads(bytes(found.data))["fleets"]) == ("Zoë", [saved(read)])
