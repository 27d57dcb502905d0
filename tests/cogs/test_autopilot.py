"""The autopilot plays in slices, with no lock held."""

import asyncio

import pytest

from bot.actor import Actor
from bot.battles.moderation import deadlines
from bot.battles.playing import autopilot
from bot.store.record import steps
from tests.cogs.plays import ship_battle

FLEETS = {"scenario": "tannhill-gap", "autopilot": "attacker defender"}


async def recorded(club):
    table = await club.table()
    async with club.bot.referee.store.open(club.guild.id) as db:
        return await steps.since(db, table.id)


def meanwhile(club, monkeypatch, deed, number=2):
    """Do something while the autopilot is thinking out that slice. It needs the guild's lock."""
    think, loop, count = autopilot.think, asyncio.get_running_loop(), iter(range(1, 10_000))

    def slowly(step):
        think(step)
        if next(count) == number:
            asyncio.run_coroutine_threadsafe(deed(), loop).result(30)

    monkeypatch.setattr(autopilot, "think", slowly)


async def test_bot_against_bot_is_stored_and_posted_a_round_at_a_time(club):
    await club.slash(club.gm, "battle start", **FLEETS)
    table, rows = await club.table(), await recorded(club)
    rounds = [row.events.count(b'"type":"RoundEnded"') for row in rows]
    assert table.battle.over
    assert sum(rounds) > 2 >= max(rounds)
    assert not [post for post in club.posts() if post.pings]


async def test_the_gm_can_stop_it_while_it_thinks_and_that_slice_is_dropped(club, monkeypatch):
    boards = []

    async def pause():
        boards.append(club.board())
        async with club.bot.referee.change(Actor(club.guild.id, club.channel.id, club.gm.id)) as step:
            deadlines.pause(step, True)

    meanwhile(club, monkeypatch, pause)
    await club.slash(club.gm, "battle start", **FLEETS)
    assert "The autopilot is playing" in boards[0]
    assert "Paused" in club.board()
    assert [bool(row.seat) for row in await recorded(club)] == [False, True, False]
    await club.slash(club.gm, "gm resume")
    assert (await club.table()).battle.over


async def test_it_plays_on_after_a_restart(club, monkeypatch, errors):
    with monkeypatch.context() as broken:
        broken.setattr(autopilot, "think", lambda step: 1 / 0)
        await club.slash(club.gm, "battle start", **FLEETS)
    assert "the autopilot failed" in errors.take()
    assert (await club.table()).battle.thinking
    await club.restart()
    await club.wait(1)
    assert (await club.table()).battle.over


async def test_one_that_goes_in_circles_pauses_the_battle(club, monkeypatch):
    monkeypatch.setattr(autopilot, "MOST_MOVES", autopilot.SLICE)
    await club.slash(club.gm, "battle start", **FLEETS)
    assert (await club.table()).battle.paused
    assert club.said("getting nowhere")


@pytest.fixture
async def with_stand_ins(club, monkeypatch):
    monkeypatch.setattr(autopilot, "REPLY", 0)
    monkeypatch.setattr(autopilot, "SLICE", 1)
    await ship_battle(club, club.gm)
    await club.slash(club.gm, "gm seat autopilot", seat="gm")
    before = await club.table()
    await club.tap(club.gm, club.board(), "end turn")
    return before


async def test_a_long_reply_does_not_ping_the_player_who_is_still_there(club, with_stand_ins):
    table = await club.table()
    assert table.saved.step > with_stand_ins.saved.step + 1
    assert "Round 2" in club.board()
    assert not [post for post in club.posts() if post.pings]


async def test_a_long_reply_is_undone_with_the_move_that_it_answers(club, with_stand_ins):
    preview = await club.slash(club.gm, "gm undo")
    assert "Undo 1 step?" in preview
    assert "Skiff" in preview
    await club.tap(club.gm, preview, "Undo")
    table = await club.table()
    assert table.state == with_stand_ins.state
    assert table.battle.autopilot == with_stand_ins.battle.autopilot
