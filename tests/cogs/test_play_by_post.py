from tests.cogs.club import HOUR
from tests.cogs.plays import fleet_battle, ship_battle, snapshot, tap_on


def pings(club):
    return [post.pings for post in club.posts() if post.pings]


async def test_only_those_waited_on_are_pinged_and_only_once(club):
    await ship_battle(club)
    assert pings(club) == [[club.ada.id, club.bo.id]]
    await club.tap(club.ada, club.board(), "Kael")
    await club.slash(club.gm, "gm skip", seat="Kael")
    await club.slash(club.ada, "battle status")
    assert len(pings(club)) == 1
    await club.slash(club.bo, "act", action="end")
    assert pings(club) == [[club.gm.id]]


async def test_a_player_can_turn_their_pings_off(club):
    await club.slash(club.ada, "setup pings", on=False)
    await ship_battle(club)
    assert pings(club) == [[club.bo.id]]


async def test_a_deadline_reminds_then_applies_a_logged_default_once(club):
    await ship_battle(club, deadline=24.0)
    assert f"<t:{int(club.clock.now + 24 * HOUR)}:f>" in club.board()
    await club.slash(club.ada, "act", action="end")
    await club.wait(17 * HOUR)
    assert not club.said("⏰")
    await club.wait(2 * HOUR)
    await club.wait(2 * HOUR)
    assert [post.pings for post in club.said("⏰")] == [[club.bo.id]]
    await club.wait(3 * HOUR)
    await club.wait(1 * HOUR)
    assert club.times_said("Time is up for Rook") == club.times_said("Time is up") == 1
    assert [prompt.seat for prompt in (await club.table()).waited] == ["gm"]


async def test_a_press_that_lands_on_the_deadline_makes_one_action(club):
    await fleet_battle(club, "6 BB", "6 BB", deadline=1.0)
    await club.tap(club.ada, club.board(), "Ready")
    board = club.board()
    club.clock.now += HOUR
    await club.tap(club.bo, board, "Ready")
    after = await snapshot(club)
    await club.wait(0)
    assert await snapshot(club) == after and not club.said("Time is up")


async def test_pausing_stops_the_clock(club):
    await ship_battle(club, deadline=1.0)
    await club.slash(club.gm, "gm pause")
    await club.wait(9 * HOUR)
    await club.slash(club.gm, "gm resume")
    await club.wait(HOUR / 2)
    assert not club.said("Time is up")


async def test_a_battle_that_everyone_has_left_pauses_itself(club):
    await ship_battle(club, deadline=1.0)
    for _ in range(8):
        await club.wait(HOUR)
    assert club.times_said("Time is up") == 3 and "Paused" in club.board()


async def test_a_battle_runs_over_days_with_restarts_and_an_absent_player(club):
    await ship_battle(club, club.ada, club.bo, club.cy, deadline=24.0)
    [absent] = (await club.table()).playing(club.cy.id)
    days = 0
    while not (table := await club.table()).battle.over:
        if table.waited[0].seat == absent:
            days += 1
            club.clock.now += 25 * HOUR
            await club.restart()
            await club.wait(0)
            assert club.times_said("Time is up for Juno") == days
        else:
            await tap_on(club)
    assert days >= 2 and len(club.said("🏁")) == 1


async def test_with_interleaved_turns_a_sleeper_holds_nobody_up(club):
    await ship_battle(club)
    await club.tap(club.ada, club.board(), "Kael")
    assert "not your turn" in await club.slash(club.bo, "act", action="advantage")
    form = await club.pick(club.gm, await club.slash(club.gm, "gm defaults"), "nterleave")
    await club.press(club.gm, form, form.buttons[0])
    assert "2d" in await club.slash(club.bo, "act", action="advantage")


async def test_orders_queue_a_turn_for_someone_who_is_away(club):
    await ship_battle(club)
    await club.tap(club.ada, club.board(), "Kael")
    assert "no seat" not in await club.slash(club.bo, "orders")
    assert "you play no seat" in await club.slash(club.cy, "orders")
    await club.slash(club.bo, "act", action="queue", choice="Advantage")
    await club.slash(club.gm, "gm skip", seat="Kael")
    assert "Rook" in (log := await club.slash(club.bo, "battle log")) and "Advantage" in log


async def test_catching_up_tells_only_what_happened_since_you_last_acted(club):
    await ship_battle(club)
    await club.tap(club.ada, club.board(), "Kael")
    await club.slash(club.gm, "gm skip", seat="Kael")
    await club.slash(club.gm, "act", action="edit:narrate", text="A comet drifts by")
    assert "comet" in await club.tap(club.bo, club.board(), "Catch me up")
    await club.slash(club.bo, "act", action="end")
    assert "comet" not in await club.slash(club.bo, "battle catchup")
    await club.tap(club.gm, club.board(), "Resolve")
    assert "### Round 1" in await club.slash(club.bo, "battle catchup")


async def test_someone_kept_out_by_a_slow_turn_gets_a_ping_and_a_whole_deadline(club):
    await ship_battle(club, deadline=10.0)
    await club.tap(club.ada, club.board(), "Kael")
    await club.wait(9.9 * HOUR)
    await club.slash(club.gm, "gm skip", seat="Kael")
    assert pings(club)[-1] == [club.bo.id]
    await club.wait(9 * HOUR)
    assert not club.said("Time is up")
