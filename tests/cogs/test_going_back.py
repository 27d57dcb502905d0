"""Undo, taking an undo back, and deadlines that have nothing to apply."""

import pytest

from bot.battles.record import Record
from bot.games import GAMES
from tests.cogs.club import HOUR
from tests.cogs.plays import finish, fleet_battle, ship_battle, snapshot, tap_on

TAKE_BACK = "Take back the undo"


async def undo(club, member, back=1):
    step = (await club.suggest(member, "gm undo", "step"))[back - 1]["value"]
    await club.tap(member, await club.slash(member, "gm undo", step=step), "Undo")


async def standing(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return list(await db.execute_fetchall("SELECT step, undone, events FROM steps WHERE seat != ''"))


async def test_undos_are_taken_back_in_turn_with_their_dice_and_the_record_verifies(club, opening):
    button = await opening(club)
    await club.press(club.ada, club.board(), button)
    for _ in range(4):
        await tap_on(club)
    await undo(club, club.gm)
    await tap_on(club)
    (_, state), rows = await snapshot(club), await standing(club)
    await undo(club, club.gm, 3)
    await undo(club, club.gm)
    await club.restart()
    assert "Only the GM" in await club.tap(club.cy, club.board(), TAKE_BACK)
    for _ in range(2):
        await club.tap(club.gm, club.board(), TAKE_BACK)
    assert (await snapshot(club))[1] == state and await standing(club) == rows
    assert TAKE_BACK not in club.board().labels
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    file = await (await club.slash(club.gm, "battle export")).file()
    assert Record(file, GAMES).verify()


async def test_an_undo_stands_once_someone_has_moved(club):
    await ship_battle(club)
    await club.tap(club.ada, club.board(), "Kael")
    await undo(club, club.gm)
    board = club.board()
    assert "Only the GM" in await club.tap(club.ada, board, TAKE_BACK)
    await club.tap(club.bo, board, "Rook")
    before = await snapshot(club)
    assert "moved since" in await club.tap(club.gm, board, TAKE_BACK) and await snapshot(club) == before


async def test_a_rival_must_agree_to_take_an_undo_back(club):
    await club.slash(club.ada, "battle start", attacker=club.ada, defender=club.bo)
    await club.slash(club.ada, "act", action="fleet", text="3 CA")
    await undo(club, club.ada)
    await club.tap(club.bo, club.board(), "Agree")
    await club.tap(club.ada, club.board(), TAKE_BACK)
    assert (await standing(club))[-1][1]
    await club.tap(club.bo, club.board(), "Agree")
    assert not (await standing(club))[-1][1]


async def test_an_undone_ending_comes_back_with_the_autopilot(club):
    await fleet_battle(club, "9 BB", "2 DD")
    await club.slash(club.bo, "battle leave")
    await club.slash(club.gm, "gm seat autopilot", seat="defender")
    await finish(club)
    before = await club.table()
    await undo(club, club.gm, 2)
    assert not (await club.table()).battle.over
    await club.tap(club.gm, club.board(), TAKE_BACK)
    after = await club.table()
    assert after.battle.over and after.battle.autopilot == before.battle.autopilot == ["defender"]


async def test_an_undone_edit_is_struck_through_and_a_seat_is_named_once(club):
    await ship_battle(club)
    await club.slash(club.gm, "act", action="edit:narrate", text="A comet passes")
    await undo(club, club.gm)
    assert any("comet" in line and line.endswith("~~") for line in club.board().text.splitlines())
    await club.slash(club.bo, "act", action="end")
    [latest, *_] = await club.suggest(club.gm, "gm undo", "step")
    assert latest["name"].count("Rook") == 1


async def test_a_deadline_with_no_default_is_told_once_and_claims_nothing(club):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo, deadline=1.0)
    for _ in range(3):
        await club.wait(2 * HOUR)
    assert club.times_said("has no default") == 1 and not club.said("default applied")
    await club.slash(club.ada, "act", action="fleet", text="3 CA")
    assert (await club.table()).battle.timing.due_at


@pytest.mark.parametrize("hours", [0.00001, 0.09])
async def test_a_deadline_that_nobody_could_meet_is_refused(club, hours):
    await ship_battle(club)
    assert "at least 0.1" in await club.slash(club.gm, "gm deadline", hours=hours)
    assert not (await club.table()).battle.timing.deadline
