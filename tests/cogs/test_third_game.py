"""A game that the shared code has never heard of, played through the real cogs."""

import pytest

from bot.battles.record import Record
from bot.games import CONTENT_TYPES, GAMES
from cogs.commands.battle import starting
from tests.cogs.darts import DARTS
from tests.cogs.plays import finish


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """What one more line in bot/games.py would do."""
    monkeypatch.setitem(GAMES, DARTS.id, DARTS)
    monkeypatch.setitem(CONTENT_TYPES, DARTS.id, DARTS.rules.content_type)
    monkeypatch.setattr(starting.FEATURE, "commands", [starting.start_command(list(GAMES.values()))])


async def test_its_own_seats_and_options_start_it_and_it_plays_to_a_checked_export(club):
    await club.slash(club.gm, "battle start", red=club.ada, blue=club.bo, goal=9)
    assert "first to 9" in club.board()
    assert "Red's to make" in await club.tap(club.bo, club.board(), "Throw")
    throws = await finish(club)
    assert club.said(" wins")
    await club.slash(club.gm, "battle end")
    record = Record(await (await club.slash(club.ada, "battle export")).file(), GAMES)
    assert record.verify() == throws >= 3


async def test_it_is_listed_and_the_autopilot_can_play_it(club):
    assert "Pub night" in (await club.slash(club.gm, "battle start")).labels
    await club.slash(club.ada, "battle start", autopilot="blue")
    await club.tap(club.ada, club.board(), "Throw")
    assert (await club.table()).state.throws == 2


async def test_another_games_option_is_refused_by_name(club):
    refusal = await club.slash(club.gm, "battle start", scenario="pub", colony=3)
    assert "only for Space Empires" in refusal and "colony" in refusal
    assert "only for Darts" in await club.slash(club.gm, "battle start", scenario="toll-road", goal=3)
    assert not club.posts()
