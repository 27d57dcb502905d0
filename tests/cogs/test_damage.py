"""Damaged files, full disks and faults in a game's own code."""

import sqlite3

import pytest

from bot.store import battles
from bot.store.disk import files
from bot.store.readback import Unstorable
from tests.cogs.club import HOUR
from tests.cogs.plays import owed, results, snapshot, tap_on


async def test_a_corrupt_state_can_be_undone_or_exported_and_ended(club, opening, errors):
    button = await opening(club)
    await club.press(club.ada, club.board(), button)

    async def corrupt():
        async with club.bot.referee.store.open(club.guild.id) as db:
            await db.execute("UPDATE snapshots SET state = '{\"x' WHERE step = (SELECT step FROM battles)")

    await corrupt()
    assert "cannot be read" in await club.slash(club.ada, "act")
    await club.tap(club.gm, await club.slash(club.gm, "gm undo"), "Undo")
    assert (await club.slash(club.ada, "act")).buttons
    await corrupt()
    assert b'"steps":[{' in await (await club.slash(club.gm, "battle export")).file()
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert (await club.table()).saved.closed and not club.boards()
    assert "cannot be read" in errors.take()


async def test_a_corrupt_guild_file_touches_no_other_guild(club, opening, errors):
    other = club.another()
    button = await opening(other)
    await opening(club)
    await club.close_files()
    files.path(club.data_dir, club.guild.id).write_bytes(b"not a database" * 100)
    await club.restart()
    assert "damaged" in await club.slash(club.ada, "act")
    assert str(club.guild.id) in errors.take()
    await other.press(other.ada, other.board(), button)
    assert results(other)


async def test_a_full_disk_is_explained_and_loses_nothing(club, opening, errors):
    button, before = await opening(club), await snapshot(club)
    async with club.bot.referee.store.open(club.guild.id) as db:
        await db.execute("VACUUM")
        await db.execute("PRAGMA max_page_count = 1")
    for _ in range(5):
        if "disk is full" in (await club.slash(club.gm, "act", action="edit:narrate", text="x" * 250)):
            break
        before = await snapshot(club)
    assert "full" in errors.take() and await snapshot(club) == before
    await club.press(club.ada, club.board(), button)
    assert results(club)


@pytest.mark.parametrize("part", ["rules", "draw", "narrator"])
async def test_an_exception_in_a_game_is_logged_and_leaves_the_battle_whole(
    club, opening, part, monkeypatch, errors
):
    button, before = await opening(club), await snapshot(club)
    game = (await club.table()).game

    def fail(*_):
        raise RuntimeError("struck down")

    with monkeypatch.context() as patch:
        if part == "draw":
            patch.setitem(vars(game), "draw", fail)
        else:
            patch.setattr(type(getattr(game, part)), "apply" if part == "rules" else "tell", fail)
        reply = await club.press(club.ada, club.board(), button)
    assert "struck down" in errors.take()
    if part == "rules":
        assert "went wrong" in reply and await snapshot(club) == before
    else:
        assert any("could not be" in post for post in club.posts()) and not await owed(club)
    await tap_on(club)


async def test_a_battle_can_be_ended_though_settling_it_fails(club, opening, monkeypatch, errors):
    await club.slash(club.gm, "ship new", model="Wayfarer")
    await opening(club)
    monkeypatch.setattr(type((await club.table()).rules), "settle", None)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert (await club.table()).saved.closed and "could not be settled" in errors.take()


@pytest.mark.parametrize("kept", [0, 10, 150, 330])
async def test_a_battle_whose_row_is_cut_short_can_be_exported_played_and_ended(club, opening, kept, errors):
    await club.slash(club.gm, "ship new", model="Wayfarer")
    button = await opening(club)
    await club.press(club.ada, club.board(), button)
    async with club.bot.referee.store.open(club.guild.id) as db:
        await db.execute("UPDATE battles SET data = substr(data, 1, ?)", (kept,))
    assert b'"steps":[{' in await (await club.slash(club.gm, "battle export")).file()
    await tap_on(club)
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    assert "is retired" in await club.slash(club.gm, "ship retire")
    assert "has begun" in await club.slash(club.gm, "battle start", scenario="toll-road")
    assert "is damaged" in errors.take()


async def test_a_step_whose_events_are_cut_short_stops_neither_play_nor_the_log(club, opening):
    button = await opening(club)
    await club.press(club.ada, club.board(), button)
    async with club.bot.referee.store.open(club.guild.id) as db:
        await db.execute("UPDATE steps SET events = substr(events, 1, length(events) - 9) WHERE rolled")
    assert b"record is damaged" in await (await club.slash(club.gm, "battle log")).file()
    assert b"record is damaged" in await (await club.slash(club.gm, "battle export")).file()
    closed = len(club.said("### Round"))
    while len(club.said("### Round")) == closed:
        await tap_on(club)


async def test_a_deadline_fires_once_however_long_the_file_was_locked(club, opening, errors, monkeypatch):
    await opening(club, deadline=1)

    async def locked(*_):
        raise sqlite3.OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(battles, "agenda", locked)
        for _ in range(12):
            await club.wait(HOUR)
    assert "cannot be used" in errors.take()
    for _ in range(3):
        await club.wait(300)
    assert (await (await club.slash(club.gm, "battle log")).file()).count(b"Time is up") == 1


async def test_a_state_that_could_not_be_read_back_is_not_stored(club, opening):
    await opening(club)
    before = await snapshot(club)
    with pytest.raises(Unstorable):
        async with club.bot.referee.intervene(club.guild.id, 1) as step:
            step.table.state.round, step.touched = "next", True
    assert await snapshot(club) == before
