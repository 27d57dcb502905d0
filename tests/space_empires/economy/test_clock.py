from contextlib import suppress
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from bot.rules.core.refusals import PastLimit, Refusal
from bot.space_empires.economy import clock as c
from bot.space_empires.economy.clock import Clock, GameStage, Motion


def seated(players=3):
    clock = Clock()
    for id in range(1, players + 1):
        clock = c.join(clock, id, f"Player {id}")
    return clock


def after_bids(bids):
    return c.close_phase(c.begin(seated(), economy=True), bids)


def test_eight_players_join_in_an_order():
    with pytest.raises(PastLimit):
        seated(9)
    assert c.begin(c.arrange(c.resign(seated(), 2), [3, 1])).order == (3, 1)


def test_three_turns_lead_to_an_economic_phase():
    clock, seen = c.begin(seated(2)), []
    with pytest.raises(Refusal, match="Player 1's move"):
        c.pass_move(clock, 2)
    while clock.stage is GameStage.MOVING:
        seen.append((clock.turn, clock.mover))
        clock = c.pass_move(clock, clock.mover)
    assert seen == [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2)]
    assert (clock.stage, c.mark_sheet(clock, 1).waiting) == (GameStage.ECONOMY, (2,))


def test_the_highest_bidder_picks_who_starts_and_a_tie_goes_to_the_earlier():
    clock = after_bids({2: 4, 3: 4})
    with pytest.raises(Refusal):
        c.choose_first(clock, 3, 3)
    clock = c.choose_first(clock, 2, 3)
    assert (clock.order, clock.phase, clock.game_turn) == ((3, 1, 2), 2, 4)
    while clock.stage is GameStage.MOVING:
        clock = c.pass_move(clock, clock.mover)
    assert c.close_phase(clock, {}).winner == 3


def test_play_goes_on_without_a_player_who_resigns():
    assert c.resign(c.begin(seated()), 1).mover == 2
    assert c.resign(after_bids({2: 5, 3: 1}), 2).mover == 3
    assert c.resign(c.mark_sheet(c.begin(seated(2), economy=True), 1), 2).waiting == ()


def test_ending_needs_every_remaining_player():
    clock = c.agree(c.propose(c.begin(seated()), 1, Motion.END), 2, Motion.END)
    assert clock.stage is GameStage.MOVING
    with pytest.raises(Refusal):
        c.agree(clock, 9, Motion.END)
    with pytest.raises(Refusal):
        c.agree(c.decline(clock, 3, Motion.END), 3, Motion.END)
    assert c.agree(clock, 3, Motion.END).stage is c.resign(clock, 3).stage is GameStage.ENDED


def test_a_reopened_phase_resumes_play_unless_the_bid_changes_hands():
    playing = c.pass_move(c.choose_first(after_bids({2: 1}), 2, 2), 2)
    clock = c.propose(playing, 1, Motion.REOPEN)
    clock = c.agree(c.agree(clock, 2, Motion.REOPEN), 3, Motion.REOPEN)
    assert (clock.stage, clock.phase, clock.waiting) == (GameStage.ECONOMY, 1, (1, 2, 3))
    assert replace(c.close_phase(clock, {2: 1}), moves=0) == replace(playing, moves=0)
    assert c.close_phase(clock, {}).waiting == (1,)


def test_the_clock_stops_short_of_a_61st_phase():
    clock = c.close_phase(c.begin(seated(1), phase=60, economy=True), {})
    with pytest.raises(PastLimit, match="60"):
        c.pass_move(c.pass_move(c.pass_move(clock, 1), 1), 1)


@pytest.mark.parametrize("seed", range(20))
def test_any_run_of_presses_leaves_a_sound_clock(seed):
    random, clock = Random(seed), c.begin(seated(4), phase=59 if seed % 2 else 1)
    for _ in range(300):
        id, action = random.randint(1, 4), random.choices(range(7), (40, 5, 10, 3, 15, 0.3, 1))[0]
        with suppress(Refusal):
            match action:
                case 0:
                    clock = c.pass_move(clock, clock.mover)
                case 1:
                    clock = c.close_phase(clock, {id: 1})
                case 2:
                    clock = c.choose_first(clock, clock.mover, id)
                case 3:
                    clock = c.propose(clock, id, Motion.REOPEN)
                case 4:
                    clock = c.agree(clock, id, Motion.REOPEN)
                case 5:
                    clock = c.resign(clock, id)
                case 6:
                    clock = c.decline(clock, id, clock.vote.motion if clock.vote else Motion.END)
        c.check(json.decode(json.encode(clock), type=Clock))


def test_a_clock_whose_mover_is_no_player_is_refused():
    with pytest.raises(Refusal):
        c.check(replace(c.begin(seated()), mover=9))
