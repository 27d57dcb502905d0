"""`/privacy forget` reaches every copy, and takes only that person's part."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.battles.record import Record
from bot.games import GAMES
from bot.store import belongings
from bot.store.disk import files
from tests.cogs.plays import finish, fleet_battle, ship_battle, tap_on
from tests.cogs.test_deleting import delete, make, on_disk


async def forget(club, member):
    return await club.tap(member, await club.slash(member, "privacy forget"), "Forget me")


@pytest.mark.parametrize("ending", ["unrevealed", "under way", "called off", "finished"])
async def test_an_empire_leaves_every_battle_that_borrowed_it(club, ending):
    for member, mark in ((club.ada, "Zeb"), (club.bo, "Yak")):
        await club.slash(member, "fleet save", name=f"{mark}van", fleet="3 BB")
        await club.slash(member, "fleet save", name=f"{mark}rear", fleet="7 Raiders")
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    for member, mark in ((club.ada, "Zeb"), (club.bo, "Yak")):
        await club.slash(member, "act", action="fleet", text=f"{mark}van")
    for member in (club.ada, club.bo) if ending != "unrevealed" else ():
        await club.tap(member, club.board(), "Ready")
    if ending == "called off":
        await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    elif ending == "finished":
        await finish(club)
        await club.slash(club.gm, "battle end")
    assert b"Zebrear" in on_disk(club)
    assert "forgotten" in await forget(club, club.ada)
    assert b"Zeb" not in on_disk(club)
    table = await club.table()
    assert table.state.owner(1).origin.name == "Yakvan" and len(table.state.owner(1).empire.fleets) == 2
    assert await (await club.slash(club.bo, "battle export")).file()
    if ending == "under way":
        await club.slash(club.admin, "battle join")
        await finish(club)
        assert "closed" in await club.slash(club.gm, "battle end")


async def test_a_name_leaves_the_posts_that_are_still_to_be_sent(club):
    zed, other = club.member("Zed_d"), club.member("Zed_d Two")
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    await club.slash(club.gm, "gm seat give", seat="attacker", member=zed)
    await club.slash(club.gm, "gm seat give", seat="defender", member=other)
    await forget(club, zed)
    stored = on_disk(club)
    assert b"Someone now plays" in stored and b"d Two now plays" in stored and b"_d now plays" not in stored


async def test_a_reader_only_delays_the_last_traces_and_the_bot_says_so(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wrenna")
    with closing(sqlite3.connect(files.path(club.data_dir, club.guild.id), isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM belongings").fetchall()
        assert "is reading its file" in await forget(club, club.ada)
        await club.wait(5)
        reader.execute("COMMIT")
        await club.wait(5)
        assert b"Wrenna" not in on_disk(club)


async def test_a_rivals_intelligence_in_a_deleted_campaign_forgets_them_too(club):
    await make(club, game="space-empires")
    await fleet_battle(club, "3 BB", "3 BB")
    await finish(club)
    await club.slash(club.gm, "battle end")
    await delete(club)
    async with club.bot.referee.store.open(club.guild.id) as db:
        [empire] = await belongings.ever_owned(db, club.bo.id)
    assert str(club.ada.id).encode() in empire.data
    assert "forgotten" in await forget(club, club.ada)
    assert str(club.ada.id).encode() not in on_disk(club)


@pytest.mark.parametrize("name", ["Xan_tha", "Xa"])
async def test_a_characters_name_leaves_its_battle_which_plays_on(club, name):
    await club.slash(club.ada, "crew add", character="Kael", name=name)
    await club.slash(club.bo, "crew add", character="Rook", name=f"Old {name}")
    await ship_battle(club)
    await tap_on(club)
    await forget(club, club.ada)
    assert [mate.name for mate in (await club.table()).state.crew] == ["Someone", f"Old {name}"]
    assert not re.search(rb'(?<!Old )Xan|"name":"Xa"', on_disk(club))
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    await tap_on(club)
    assert "Someone joined" in await club.slash(club.bo, "battle log")
    assert Record(await (await club.slash(club.gm, "battle export")).file(), GAMES).verify()
