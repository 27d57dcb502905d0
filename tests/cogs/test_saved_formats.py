"""What earlier releases stored must open whole, and play on."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.battles.record import FORMAT, Record
from bot.games import GAMES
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
