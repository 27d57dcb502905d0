"""What earlier releases stored must open whole, and play on."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.json import decode

from bot.battles.record import FORMAT, Record
from bot.burn_bryte.rules.model.content import Library
from bot.content import stored as stored_entries
from bot.games import GAMES
from bot.space_empires.keeping import clocks
from bot.space_empires.rules.model.empires import SavedFleet
from bot.store import journal
from bot.store.disk import files
from tests.cogs.plays import finish
from tests.fixtures.save import CHANNELS, GUILD, USER, contains

FORMATS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))

every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def every_file(pattern):
    found = [path for folder in FORMATS for path in sorted(folder.glob(pattern))]
    return pytest.mark.parametrize("path", found, ids=lambda path: f"{path.parent.name}/{path.name}")


@every_format
@pytest.mark.parametrize("game", CHANNELS)
async def test_a_saved_guild_opens_whole_and_its_battle_plays_to_the_end(club, folder, game):
    club = club.another(id=GUILD)
    path = files.path(club.data_dir, GUILD)
    path.parent.mkdir(exist_ok=True)
    shutil.copy(folder / "guild.db", path)
    async with club.bot.referee.store.open(GUILD) as db:
        # The simulation hands out its own ids.
        await db.execute(
            "UPDATE battles SET channel = ? WHERE channel = ?", (club.channel.id, CHANNELS[game])
        )
        for table, column in (
            ("seats", "user"),
            ("quiet", "user"),
            ("belongings", "owner"),
            ("entries", "author"),
        ):
            await db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (club.gm.id, USER))
    stored = json.loads((folder / f"{game}.json").read_bytes())
    assert contains(json.loads(msgspec.json.encode((await club.table()).state)), stored["state"])
    await club.slash(club.gm, "battle status")
    assert club.said("### Round 1") and not club.board().alts
    assert "Wren" in await club.slash(club.gm, "crew show") and "Heron" in await club.slash(
        club.gm, "ship show"
    )
    listed = await club.slash(club.gm, "library list")
    assert "Grub" in listed and "Monitor" in listed
    await club.slash(club.gm, "gm seat autopilot", seat="defender" if game == "space-empires" else "Wren")
    await finish(club)
    await club.slash(club.gm, "battle end")
    assert club.said("has been saved")


@every_format
@pytest.mark.parametrize("game", CHANNELS)
async def test_a_saved_battle_file_and_homebrew_open_whole(club, folder, game):
    data = (folder / f"{game}.json").read_bytes()
    record = Record(data, GAMES)
    assert record.verify() > 0
    stored = [step["events"] for step in json.loads(data)["steps"]]
    assert contains(json.loads(msgspec.json.encode(record.events)), stored)
    assert "Imported" in await club.slash(club.gm, "battle import", file=("battle.json", data))
    assert "Saved" in await club.slash(
        club.gm, "library import", file=("a.toml", (folder / f"{game}.toml").read_bytes())
    )


@every_file("finished-*.json")
async def test_a_finished_battle_opens_whole(club, path):
    record, stored = Record(path.read_bytes(), GAMES), json.loads(path.read_bytes())
    read = json.loads(msgspec.json.encode([record.state, record.events]))
    assert contains(read, [stored["state"], [step["events"] for step in stored["steps"]]])
    assert "Imported" in await club.slash(club.gm, "battle import", file=("b.json", path.read_bytes()))
    assert club.said("🏁")


@every_file("campaign.json")
async def test_a_saved_campaign_opens_whole_from_its_guild_and_from_its_file(club, path):
    there = club.another(id=GUILD)
    files.path(club.data_dir, GUILD).parent.mkdir(exist_ok=True)
    shutil.copy(path.with_name("guild.db"), files.path(club.data_dir, GUILD))
    await club.slash(club.admin, "campaign import", file=("c.json", path.read_bytes()))
    await there.slash(there.admin, "campaign gm", member=there.admin, campaign="Long Haul")
    for place in (club, there):
        exported = await place.slash(place.admin, "campaign export", campaign="Long Haul")
        assert contains(json.loads(await exported.file()), json.loads(path.read_bytes()) | {"format": FORMAT})


def whole(read, stored):
    return contains(json.loads(msgspec.json.encode(read)), json.loads(stored))


@every_file("busy.db")
async def test_all_that_a_busy_server_stored_reads_whole(club, path):
    files.path(club.data_dir, GUILD).parent.mkdir(exist_ok=True)
    shutil.copy(path, files.path(club.data_dir, GUILD))
    referee, kinds = (
        club.bot.referee,
        {k: t for game in GAMES.values() for k, t in game.keeping.types.items()},
    )
    readers = {
        "SELECT data, kind FROM belongings": lambda data, kind: decode(
            data, type=kinds.get(kind, SavedFleet)
        ),
        "SELECT data, kind FROM entries": lambda data, kind: stored_entries.load(kind, data, Library),
        "SELECT data FROM clocks": clocks.read,
        "SELECT data FROM journal": lambda data: decode(data, type=journal.JournalEntry),
    }
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as old:
        async with referee.store.open(GUILD) as db:
            for query, read in readers.items():
                rows = list(zip(await db.execute_fetchall(query), old.execute(query), strict=True))
                assert rows and all(whole(read(*now), before[0]) for now, before in rows), query
            for battle, state in old.execute(
                "SELECT id, state FROM battles JOIN snapshots USING (step) WHERE battle = id"
            ):
                table = await referee.table(db, battle)
                assert whole(table.state, state) and (table.saved.closed or table.waited)
            query = "SELECT ref, data FROM picture_files"
            assert list(await db.execute_fetchall(query)) == old.execute(query).fetchall() != []


@every_file("busy-*.json")
async def test_a_busy_campaigns_file_imports_with_all_that_it_holds(club, path):
    data = path.read_bytes()
    for owner in {one["owner"] for one in json.loads(data)["belongings"]}:
        data = data.replace(owner.encode(), str(club.admin.id).encode())
    await club.slash(club.admin, "campaign import", file=("c.json", data), name="Copy")
    exported = json.loads(await (await club.slash(club.admin, "campaign export", campaign="Copy")).file())
    held = json.loads(data)
    assert contains(exported["settings"], held["settings"])
    assert contains([one["entry"] for one in exported["journal"]], [one["entry"] for one in held["journal"]])
    # The battles that had its Groups were still open, so they are not in the file.
    things = re.sub(r', "battle": \d+|"battles": \[[\d, ]+\], ', "", json.dumps(held["belongings"]))
    assert contains(exported["belongings"], json.loads(things))


async def test_format_2s_drafts_are_listed_and_keep_their_undo(club):
    club = club.another(id=GUILD)
    path = files.path(club.data_dir, GUILD)
    path.parent.mkdir(exist_ok=True)
    shutil.copyfile(FORMATS[1] / "guild.db", path)
    draft = '{"type":"entry-draft","kind":"scenarios","content":{"scenarios":[{"name":"%s"}]}%s}'
    with closing(sqlite3.connect(path)) as old, old:
        # Format 2 kept them among the offers for a week, each naming the one before it.
        for number, member, name, rest in (
            (901, club.gm, "Hold-up", ""),
            (902, club.gm, "Heist", ',"before":901'),
            (903, club.ada, "Picnic", ""),
        ):
            row = (number, member.id, club.clock.now + 3600, (draft % (name, rest)).encode())
            old.execute("INSERT INTO offers VALUES (?, ?, ?, ?)", row)
    club.clock.now += 7200
    listed = await club.slash(club.gm, "library build")
    assert [option["label"] for option in listed.menus[0]["options"]] == ["Heist"]
    assert "Hold-up" in await club.tap(club.gm, await club.pick(club.gm, listed, "Heist"), "Undo")
    theirs = await club.pick(club.ada, await club.slash(club.ada, "library build"), "Picnic")
    assert "Added: Picnic" in await club.tap(club.ada, theirs, "Save")
