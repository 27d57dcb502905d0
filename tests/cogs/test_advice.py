from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.battles.playing.advice import Given, basis
from bot.odds import pool
from bot.rules.core.advice import Suggestion
from bot.rules.core.commands import Command
from bot.space_empires.odds import advice, jobs
from bot.store.pending import offers
from cogs.interactions.call import Call
from cogs.ui.controls import Control, Verb
from tests.cogs.plays import fleet_battle, ship_battle, snapshot

FOLLOW = "Give that order"


@pytest.fixture
async def revealed(club, monkeypatch):
    """A battle before its first round, in which Ada should shoot at the Battlecruisers."""
    monkeypatch.setattr(advice, "FIGHTS", 1000)
    monkeypatch.setattr(advice, "SECONDS", 60)
    monkeypatch.setattr(pool, "processes", ThreadPoolExecutor)
    monkeypatch.setattr(jobs, "SECONDS", 60)
    await fleet_battle(club, "2 BB d2", "2 BC a3, 6 SC", experience=False)
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Ready")


async def orders(club):
    return (await club.table()).state.sides[0].orders


async def test_the_odds_gain_a_better_order_that_one_tap_gives_even_after_a_restart(club, revealed):
    before = await snapshot(club)
    shown = await club.tap(club.ada, club.board(), "Odds")
    assert "Exact" in shown and "A better order:** shoot first at Battlecruiser" in shown
    assert await snapshot(club) == before
    assert "used, or has expired" in await club.tap(club.bo, shown, FOLLOW)
    await club.tap(club.bo, club.board(), "Open fire")
    await club.restart()
    await club.tap(club.ada, shown, FOLLOW)
    assert (await orders(club)).priorities[0] == "Battlecruiser"
    assert not any("better order" in str(post) for post in club.posts())


async def test_the_odds_are_shown_before_advice_is_looked_for(club, revealed, monkeypatch):
    async def fail(job):
        raise AssertionError("Advice was looked for first.")

    async def show(call, screen, replace=True):
        monkeypatch.setattr(club.bot.workers, "run_aside", run_aside)
        await real(call, screen, replace)

    real, run_aside = Call.show, club.bot.workers.run_aside
    monkeypatch.setattr(Call, "show", show)
    monkeypatch.setattr(club.bot.workers, "run_aside", fail)
    assert FOLLOW in (await club.slash(club.ada, "odds battle")).labels


async def test_advice_that_the_battle_has_left_behind_is_explained_and_changes_nothing(club, revealed):
    shown = await club.slash(club.ada, "odds battle")
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Open fire")
    before = await snapshot(club)
    assert "moved on since that advice" in await club.tap(club.ada, shown, FOLLOW)
    assert await snapshot(club) == before


async def test_only_the_gm_turns_advice_off_and_then_no_old_button_works(club, revealed):
    shown = await club.slash(club.ada, "odds battle")
    assert "GM" in await club.slash(club.bo, "gm advice", on=False)
    assert (await club.table()).battle.advice
    await club.slash(club.gm, "gm advice", on=False)
    assert club.said("turned advice off")
    assert "better order" not in await club.slash(club.ada, "odds battle")
    assert "turned advice off" in await club.tap(club.ada, shown, FOLLOW)
    assert not (await orders(club)).priorities


async def test_an_onlooker_gets_odds_and_no_advice(club, revealed):
    shown = await club.slash(club.gm, "odds battle")
    assert "Attacker" in shown and "better order" not in shown


async def test_the_buttons_of_the_last_release_still_answer(club, revealed):
    table, panel = await club.table(), await club.slash(club.ada, "act")
    assert "Advise me" not in panel.labels
    old = Control(Verb.ADVISE, table.id, seat="attacker")
    assert FOLLOW in club.reply(await club.send(club.ada, panel, old)).labels
    assert "Battlecruiser" not in club.reply(await club.send(club.bo, club.board(), old))

    leave = Suggestion("Take 2", (Command("orders", {"retreat": "half"}), Command("go")), "Done.")
    given = Given(table.id, "attacker", basis(table.game.adviser, table.view("attacker")), (leave, leave))
    async with club.bot.referee.store.open(club.guild.id) as db:
        number = await offers.add(db, club.ada.id, given, club.bot.referee.clock(), 60)
    await club.send(club.ada, club.board(), Control("follow", table.id, number, index=1))
    assert (await orders(club)).retreat == "half"


async def test_a_game_without_an_adviser_offers_none(club):
    await ship_battle(club)
    assert "have no advice" in await club.slash(club.gm, "gm advice", on=False)
