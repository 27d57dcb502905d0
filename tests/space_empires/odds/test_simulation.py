"""Space Empires odds."""

import pickle
from math import sqrt

import pytest

from bot.rules.core.refusals import BadContent, IllegalChoice, NotOffered
from bot.rules.core.seats import PUBLIC
from bot.space_empires.odds.jobs import can_retreat, from_here
from bot.space_empires.odds.outcomes import Tally
from bot.space_empires.odds.simulation import match_up, play
from tests.space_empires.rules.table import CONTENT, EVERY, A, D, Table


def odds(attacker, defender, fights=2000, **options):
    return play(match_up(CONTENT, attacker, defender, **options), fights, seed=1)


def near(seen, exact, fights):
    return abs(seen - exact) < 3.5 * sqrt(exact * (1 - exact) / fights)


@pytest.mark.parametrize(
    ("attacker", "defender", "exact"),
    [
        ("1 SC", "1 SC", 0.4118),
        ("3 CA", "5 DD", 0.6761),
        ("8 SC a1", "2 BC a1 d1", 0.9661),
        ("1 DN a3 d3", "9 SC a3 d3", 0.1589),
        ("3 CA a1 d1", "1 Base a2 d2", 0.4845),
    ],
)
def test_win_chances_match_the_exact_values(attacker, defender, exact):
    assert near(odds(attacker, defender, 10_000, experience=False).attacker_wins, exact, 10_000)


def test_losses_and_survivors_follow_from_the_wins():
    tally = odds("SC", "DD")
    assert tally.attacker.cp_lost == pytest.approx(6 * tally.defender_wins)
    assert tally.defender.ships_lost == tally.attacker_wins
    assert tally.attacker.survivors == (tally.defender_wins, tally.attacker_wins)
    assert (tally.undecided, tally.has_colony) == (0, False)


def test_terrain_and_experience_change_the_odds():
    plain = odds("2 CA a2 elite", "4 DD", experience=False).attacker_wins
    assert odds("2 CA a2 elite", "4 DD").attacker_wins > plain + 0.1
    assert odds("2 CA a2 elite", "4 DD", experience=False, terrain=["asteroids"]).attacker_wins < plain - 0.1


def test_a_bombardment_destroys_a_colony_as_often_as_enough_shots_hit():
    tally = odds("3 BB", "", colony=5, assault="bombard")
    assert near(tally.colony_destroyed, 0.5**3, 2000)
    assert (tally.attacker_wins, tally.colony_captured) == (1, 0)


def test_an_invasion_is_won_as_often_as_its_duel():
    # Infantry fires first at 5, and the one Militia answers at 4.
    assert near(
        odds("Tran gc3, Inf", "", colony=1, assault="invade").colony_captured, 0.5 / (1 - 0.5 * 0.6), 2000
    )


def test_both_softens_a_colony_without_destroying_it():
    fleet = "4 BB, Tran gc3, 2 Inf"
    both, invade = (odds(fleet, "", 500, colony=5, assault=plan) for plan in ("both", "invade"))
    assert both.colony_destroyed == 0
    assert both.colony_captured > invade.colony_captured + 0.2


@pytest.mark.parametrize(("assault", "destroyed"), [("bombard", 1), ("both", 0), ("invade", 0)])
def test_only_a_bombardment_tells_a_titan_to_fire(assault, destroyed):
    assert odds("TN", "2 Inf", 20, colony=30, assault=assault).colony_destroyed == destroyed


def test_a_side_of_decoys_or_a_fleet_lost_to_mines_has_lost():
    assert odds("SC", "Decoy", 5).attacker_wins == odds("SC", "Mine", 5).defender_wins == 1


def test_workers_tallies_add_up_and_narrow_the_margin():
    match = pickle.loads(pickle.dumps(match_up(CONTENT, "SC", "SC")))
    parts = [play(match, 1200, seed) for seed in (1, 2)]
    total = sum(parts, Tally())
    assert parts[0] == play(match, 1200, 1) != parts[1]
    assert total.attacker_wins == pytest.approx((parts[0].attacker_wins + parts[1].attacker_wins) / 2)
    assert (total.fights, total.margin) == (2400, pytest.approx(0.0197, abs=0.0003))


def test_a_spent_budget_stops_the_run():
    assert play(match_up(CONTENT, "SC", "SC"), 10**9, 1, seconds=-1).fights == 1


def test_bad_input_is_refused_and_a_cap_is_noted():
    with pytest.raises(BadContent, match="empty"):
        match_up(CONTENT, "SC", "")
    with pytest.raises(BadContent, match="99 CP"):
        match_up(CONTENT, "SC", "", colony=99)
    with pytest.raises(IllegalChoice, match="swamp"):
        match_up(CONTENT, "SC", "SC", terrain=["swamp"])
    assert match_up(CONTENT, "SC a3", "SC").notes == ("Scout: Attack 3 is capped at 1.",)


def test_odds_from_here_start_in_mid_round():
    table = Table("SC", "SC", EVERY)
    table.go()
    table.do(D, "hold")
    assert near(play(from_here(table.view(PUBLIC)), 4000, 1).attacker_wins, 1 - 0.4118, 4000)


def test_retreating_now_saves_ships_and_gives_up_the_fight():
    table = Table("3 DD", "2 BB")
    table.go()
    stay, run = (play(from_here(table.view(A), retreat), 500, 1) for retreat in (False, True))
    assert run.attacker.cp_lost < stay.attacker.cp_lost - 10
    assert (run.attacker_wins, can_retreat(table.view(A)), can_retreat(table.view(PUBLIC))) == (
        0,
        True,
        False,
    )


def test_odds_from_here_know_nothing_of_the_enemys_orders():
    plain, fleeing = Table("3 DD", "2 BB"), Table("3 DD", "2 BB")
    fleeing.do(D, "orders", retreat="now")
    assert play(from_here(plain.view(A)), 50, 1) == play(from_here(fleeing.view(A)), 50, 1)


def test_an_invasion_screens_its_transports_as_a_battle_does():
    match = match_up(CONTENT, "6 CA a1, 1 Tran, 6 Mar", "3 BC a1", colony=3)
    assert play(match, 200, 1).colony_captured > 0.9
    assert not any("screen" in note for note in match.notes)


def test_there_are_no_odds_before_the_reveal():
    with pytest.raises(NotOffered):
        from_here(Table("SC", "SC", ready=False).view(A))


def test_a_missile_that_outlives_its_boat_can_leave_nobody_the_winner():
    # Each round the Cruiser hits on 4 and the jammed Missile on 3, and either hit is a kill.
    tally = play(match_up(CONTENT, "MB", "CA jam1", experience=False), 4000, seed=1)
    assert tally.attacker_wins == pytest.approx(0.6 * 0.3 / 0.58, abs=0.025)
    assert tally.undecided == pytest.approx(0.4 * 0.3 / 0.58, abs=0.025)


def test_what_a_card_musters_for_one_battle_is_no_loss():
    cannons = next(card for card in CONTENT.cards if 134 in card.numbers)
    tally = play(match_up(CONTENT, "6 DN a3 d3", "SC", colony=5, cards=[cannons.name]), 50, 1)
    assert (tally.attacker_wins, tally.defender.ships_lost) == (1, 1)
