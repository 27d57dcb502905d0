"""What the steps assume: screens, Decoys, Mines, cloaks, carriers, Point Defense and Missiles."""

import pytest

from bot.space_empires.rules.enums import Ending
from bot.space_empires.rules.model import events as ev
from tests.space_empires.rules.table import EVERY, A, D, Table, first_volley, needs, only, volleys


def test_ten_against_five_may_screen_five():
    table = Table("6 CA, 4 DD", "5 SC")
    table.do(A, "go.plan", screen=("A2", "A1"))
    (opened,) = only(table.go(), ev.RoundOpened)
    assert [(group.mark, group.count) for group in opened.screened] == [("A1", 1), ("A2", 4)]


def test_screened_ships_stay_safe_all_round_even_if_their_cover_dies():
    table = Table("SC, 2 DD", "BB")
    table.edit("count", group="D1", count=2)
    table.do(A, "go.plan", screen=("A2",))
    table.go(1, 1)
    assert (table.zones("A2"), table.result) == ({"line": 1, "lost": 1}, None)


def test_a_screened_ship_can_still_retreat():
    table = Table("2 CA, DD", "SC")
    table.go()
    table.do(A, "go.plan", screen=("A2",), withdraw=("A2",))
    table.go()
    assert table.zones("A2") == {"retreated": 1}


def test_a_damaged_ship_is_screened_as_a_group_of_its_own():
    table = Table("3 CA", "2 BB")
    table.go(1)
    table.do(A, "go.plan", screen=("A1",))
    table.go(1)
    assert [(table.token(mark).count, table.token(mark).damage) for mark in ("A1", "A2")] == [(2, 1), (1, 1)]


def test_a_titan_is_never_screened():
    assert Table("TN, 2 CA", "SC").choices(A, "go.plan", "screen") == ["A2"]


def test_decoys_are_removed_and_count_for_nothing():
    assert needs("2 CA", "SC, 3 Decoys") == 5


def test_a_side_that_meets_only_decoys_reveals_nothing():
    table = Table("3 DN", "2 Decoys")
    assert (table.result.ending, table.result.winner) == (Ending.DECOYS, A)
    assert table.view(D) == Table("SC", "2 Decoys").view(D)
    assert table.events == Table("SC", "2 Decoys").events
    assert table.view(A).attacker.tokens[0].code == "DN"


def test_each_sweeper_clears_its_level_and_each_mine_left_destroys_a_ship():
    table = Table("SW2, SW, 3 DN", "5 Mines, SC")
    removed = only(table.go(), ev.Removed)
    assert [(e.cause, e.group.mark, e.group.count) for e in removed] == [
        ("swept", "D1", 3),
        ("mine", "A3", 2),
    ]


def test_mines_only_damage_a_titan():
    table = Table("TN", "3 Mines, SC")
    table.go()
    assert table.token("A1").damage == 3


def test_mines_pass_over_cloaked_raiders_and_battle_carriers_and_spare_ones_guard_the_colony():
    table = Table("R, BV, 2 F", "4 Mines", colony=5)
    table.go()
    assert [table.zones(mark) for mark in ("A1", "A2", "A3")] == [{"orbit": 1}, {"orbit": 1}, {"lost": 2}]
    assert (table.zones("D1"), table.result.space_winner, table.view().colony.cp) == ({"line": 2}, A, 5)


def test_a_mines_owner_picks_its_target():
    table = Table("DN, SC", "Mine, SC", EVERY)
    table.go()
    table.do(D, "pick", group="A2")
    assert table.zones("A2") == {"lost": 1}


def test_a_cloaked_raider_fires_at_class_a_with_a_bonus_in_round_1():
    table = Table("R", "CA")
    shots = volleys(table.go(), "A1") + volleys(table.go(), "A1")
    assert [(shot.volley, shot.to_hit) for shot in shots] == [("A", 4), ("A", 3)]


@pytest.mark.parametrize(("raider", "scanner", "fires_at"), [(1, 1, "D"), (2, 1, "A"), (2, 2, "D")])
def test_a_cloak_works_only_above_the_best_scanner(raider, scanner, fires_at):
    assert first_volley(f"R cloak{raider}", f"DD scan{scanner}").volley == fires_at


def test_raiders_cloak_again_once_the_last_scanner_is_gone():
    table = Table("BB, R", "DD scan1, CA")
    assert volleys(table.go(1), "A2")[0].volley == "D"
    assert volleys(table.go(), "A2")[0].volley == "A"


def with_stance(attacker, stance):
    table = Table(attacker, "CA", ready=False, experience=True)
    table.do(A, "ready", cloak=stance)
    table.do(D, "ready")
    return table


@pytest.mark.parametrize(("stance", "zone"), [("hide", "cloaked"), ("withdraw", "retreated")])
def test_raiders_that_stay_out_keep_their_tech_and_experience_secret_for_good(stance, zone):
    plain, fancy = with_stance("SC, 2 R", stance), with_stance("SC, 2 R a2 t3 elite", stance)
    for table in (plain, fancy):
        assert table.view(D) == plain.view(D)
    for table in (plain, fancy):
        table.go(1, 10)
    assert (fancy.zones("A2"), fancy.result.winner) == ({zone: 2}, D)
    assert (fancy.view(D), fancy.events) == (plain.view(D), plain.events)
    assert fancy.tokens("A2", A)[0].tech == "a2 t3"


def test_hidden_raiders_may_join_once_tech_is_shown():
    table = with_stance("SC, R", "hide")
    table.do(A, "go.plan", cloak="fight")
    assert volleys(table.go(), "A2")
    assert table.token("A2").known


def test_raiders_choose_before_the_enemys_tech_is_shown():
    plain, fancy = Table("R", "F, SC", EVERY), Table("R", "F3 a1 d1, SC", EVERY)
    assert (fancy.view(A), fancy.events) == (plain.view(A), plain.events)
    assert fancy.choices(A, "orders", "priorities") == plain.choices(A, "orders", "priorities")
    fancy.do(A, "stance.fight")
    assert fancy.token("D1").code == "F3"


def test_fighters_shield_their_carrier_unless_one_is_screened():
    table = Table("CV, 3 F", "BB")
    table.do(D, "go.plan", priorities=("Carrier",))
    assert volleys(table.go(), "D1")[0].target.mark == "A2"
    table.do(A, "go.plan", screen=("A2",))
    assert volleys(table.go(), "D1")[0].target.mark == "A1"


def test_fighters_give_up_their_shot_and_leave_with_their_carrier():
    table = Table("CV, 3 F", "CA")
    table.go()
    table.do(A, "go.retreat")
    events = table.go(1)
    assert [(e.group.mark, e.group.count, e.waiting) for e in only(events, ev.Retreated)] == [
        ("A2", 3, True),
        ("A1", 1, False),
        ("A2", 2, False),
    ]
    assert not volleys(events, "A2")


def test_a_carrier_may_not_strand_its_fighters():
    table = Table("2 CV, 3 F", "SC")
    table.go()
    table.do(A, "go.plan", withdraw=("A1",))
    table.go()
    assert (table.zones("A1"), table.zones("A2")) == ({"line": 1, "retreated": 1}, {"line": 3})


def test_fighters_whose_titan_is_shot_down_fight_on_and_are_lost_afterwards():
    table = Table("TN hull-4, 2 F", "Base")
    table.do(D, "go.plan", priorities=("Titan",))
    table.go(1, 1, 1)
    table.go(10, 1)
    assert (table.result.winner, table.zones("A2")) == (A, {"lost": 2})


def test_fighters_with_no_carrier_are_lost_after_a_stalemate_too():
    table = Table("TN hull-4, 2 F", "DN a3 t1", round_cap=1)
    table.do(D, "orders", priorities=("Titan",))
    table.go(1)
    assert (table.result.ending, table.zones("A2")) == ("stalemate", {"lost": 2})


def test_point_defense_is_a7_at_fighters_and_e4_at_anything_else():
    at_fighter, at_ship = first_volley("SC pd1 a1", "F"), first_volley("SC pd1 a1", "DD")
    assert [(shot.volley, shot.to_hit) for shot in (at_fighter, at_ship)] == [("A", 7), ("E", 4)]


def test_point_defense_gives_one_shot_a_round():
    shots = volleys(Table("2 SC pd1", "F, CA").go(1), "A1")
    assert [(shot.volley, len(shot.shots)) for shot in shots] == [("A", 1), ("E", 1)]


@pytest.mark.parametrize(("fighter", "needed"), [("F1", 8), ("F2", 7), ("F3", 6), ("F4", 6)])
def test_better_fighters_evade_point_defense(fighter, needed):
    assert needs("SC pd3", fighter) == needed


def test_a_missile_can_be_shot_down_between_launch_and_strike():
    table = Table("2 MB", "BC")
    table.do(D, "go.plan", priorities=("Missile",))
    events = table.go(1)
    assert [(shot.volley, shot.target.mark, len(shot.shots)) for shot in volleys(events)] == [
        ("B", "A1m", 1),
        ("E", "D1", 1),
    ]


def test_a_missile_strikes_though_its_boat_is_gone():
    table = Table("MB", "CA")
    table.go(1, 1)
    assert (table.result.winner, table.zones("A1"), table.zones("D1")) == (None, {"lost": 1}, {"lost": 1})


def test_a_missiles_kill_promotes_its_boat():
    table = Table("MB", "2 SC", experience=True)
    table.go(10, 10, 1, 1)
    assert table.token("A1").promoted


@pytest.mark.parametrize(
    ("cruisers", "needed"), [("2 CA", 8), ("2 CA jam1", 6), ("CA jam2, CA", 6), ("2 CA jam2", 3)]
)
def test_jammers_blunt_missiles(cruisers, needed):
    assert needs("2 MB a3", cruisers, "A1m") == needed


def test_a_lost_transport_takes_the_troops_that_its_owner_picks():
    table = Table("2 Tran, 5 Marines, 3 Infantry", "BB, BB", EVERY)
    table.go(1)
    table.do(A, "pick", group="A3", count=2)
    assert (table.zones("A2"), table.zones("A3")) == ({"orbit": 5}, {"orbit": 1, "lost": 2})


def test_troops_retreat_with_their_transport():
    table = Table("Tran, 4 Infantry", "SC")
    table.go()
    table.do(A, "go.retreat")
    table.go()
    assert table.zones("A2") == {"retreated": 4}


def test_a_modifier_stands_in_for_a_card():
    assert needs("CA attack+2", "SC printed defense-1") == 7


def test_the_books_long_example_plays_out_shot_for_shot():
    table = Table(
        "2 CV, 6 F, 3 CA, 2 BB, 2 R, Colony Ship", "Base, 2 F, 2 BC, 2 CA, SY, SC, Mine", EVERY, colony=5
    )
    table.do(A, "stance.fight")
    table.go()
    table.do(D, "pick", group="A1")
    assert (table.zones("A2"), table.state.pending[0].left) == ({"line": 3, "lost": 3}, 2)
    table.do(A, "pick.enough")
    table.do(D, "fire.a5", 5)
    table.do(A, "defer", group="A5")
    table.do(A, "fire.d3", 10, 8)
    table.do(A, "fire.d3", 7, 2)
    table.do(D, "fire.a2", 5, 6)
    table.do(D, "fire.a2", 6, 5)
    table.do(A, "fire.d5", 5)
    table.do(D, "fire.a3", 3, 4)
    table.do(A, "fire.d3", 3, 3, 4)
    table.do(D, "fire.a2", 3)
    table.do(A, "fire.d2", 3)

    assert [shot.to_hit for shot in volleys(table.events)] == [7, 4, 4, 5, 5, 5, 3, 3, 3, 3]
    assert table.seen(ev.RoundOpened)[0].bonus is None
    yellow, green = (
        {token.code: (token.count, token.damage) for token in side.tokens if token.zone == "line"}
        for side in table.view().sides
    )
    assert yellow == {"CV": (1, 0), "CA": (3, 1), "BB": (2, 0), "R": (2, 1)}
    assert green == {"Base": (1, 0), "BC": (1, 1), "F": (1, 0), "CA": (2, 0), "SC": (1, 0)}
    table.do(A, "pick", group="A1", count=1)
    table.do(A, "pick.enough")
    assert (table.zones("A1")["screened"], table.view().turn.mark) == (1, "D1")
    table.do(D, "hold")
    assert "retreat" in table.actions()
