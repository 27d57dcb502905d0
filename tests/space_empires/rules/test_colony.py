"""Steps 11 to 24."""

import pytest

from bot.space_empires.rules.enums import Fate, Gain, Phase, Tech
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.units.content import DefendedColony, SideName
from tests.space_empires.rules.table import EVERY, A, D, Table, only, volleys


def in_orbit(attacker, garrison="none", colony=5, **options):
    table = Table(attacker, garrison, colony=colony, **options)
    table.go()
    return table


def bombard(attacker, *faces, garrison="none", colony=5, **orders):
    table = in_orbit(attacker, garrison, colony)
    table.do(A, "go.plan", *faces, **orders)
    return table


def invade(attacker, garrison="none", *faces, colony=1, **options):
    """Up to the first choice on the ground."""
    table = in_orbit(attacker, garrison, colony, **options)
    table.do(A, "go.plan", *faces, assault="invade")
    return table


def ground_round(table, number=1):
    while table.view().round <= number and not table.result:
        table.go()
    return [shot for shot in volleys(table.events, round=number) if shot.phase is Phase.GROUND]


def test_step_11_a_colony_can_be_bombarded_once_space_is_won():
    table = Table("BB", "SC", colony=5)
    assert not only(table.go(1), ev.Bombarded)
    assert only(table.go(), ev.Bombarded)


def test_step_11_its_original_owner_may_not_bombard_it():
    table = in_orbit("BB", colony=DefendedColony(original_owner=SideName.ATTACKER))
    assert table.result
    assert not table.seen(ev.Bombarded)


def test_step_11_nor_may_an_attacker_that_has_dropped_troops():
    table = Table("BB, Tran, Inf", "SC", colony=5, round_cap=4)
    table.do(A, "go.plan", landing="early")
    table.go()
    assert only(table.go(), ev.Landed)
    table.go(1)
    assert (table.view().phase, table.seen(ev.Bombarded)) == (Phase.GROUND, [])


@pytest.mark.parametrize(("ships", "needed"), [("6 CA", 4), ("CA a2 elite", 6), ("BD", 1), ("MB a2", 8)])
def test_step_12_ships_add_attack_and_tech_and_nothing_else(ships, needed):
    assert bombard(ships).seen(ev.Bombarded)[0].to_hit == needed


@pytest.mark.parametrize(("garrison", "needed"), [("none", 5), ("1 Inf", 4), ("3 Grav", 4), ("4 Inf", 3)])
def test_step_13_a_garrison_gives_the_colony_its_defense(garrison, needed):
    assert bombard("BB", garrison=garrison).seen(ev.Bombarded)[0].to_hit == needed


def test_step_14_each_ship_fires_once():
    table = bombard("3 CA, 2 DD")
    assert [len(event.shots) for event in table.seen(ev.Bombarded)] == [3, 2]
    assert table.result


def test_step_14_a_titan_turns_the_planet_to_asteroids_with_no_roll():
    view = bombard("TN", garrison="4 Inf", colony=30, titan="true").view()
    assert (view.colony.fate, view.terrain, view.defender.lost) == (Fate.SHATTERED, ("asteroids",), 4)


def test_step_14_a_titan_fires_only_when_told_to():
    assert not bombard("TN").seen(ev.Bombarded)


def test_step_14_a_titan_can_shatter_an_empty_planet():
    table = Table("TN", "none", planet=True)
    table.go()
    table.do(A, "go.plan", titan="true")
    assert (table.view().planet, table.view().terrain) == (False, ("asteroids",))


@pytest.mark.parametrize(
    ("cp", "hits", "left"),
    [(5, 1, 3), (5, 2, 1), (5, 3, None), (0, 1, None), (30, 1, 25), (30, 5, 5), (30, 6, None)],
)
def test_step_15_each_hit_reduces_the_colony_one_step(cp, hits, left):
    colony = bombard("6 CA", *[4] * hits, colony=cp).view().colony
    assert (colony.cp, colony.fate) == ((left, Fate.STANDING) if left else (0, Fate.DESTROYED))


def test_step_15_a_missile_takes_two_steps():
    assert bombard("MB", 1).view().colony.cp == 1


def test_step_15_orders_stop_the_bombardment_at_a_size_and_spare_a_colony_that_is_to_be_invaded():
    assert bombard("6 CA", 1, bombard_to=3).seen(ev.Bombarded)[0].shots == (ev.Shot(1, ev.ShotResult.HIT),)
    assert bombard("6 CA, Tran, Inf", 1, 1).seen(ev.MilitiaMustered)[0].count == 1


def test_step_15_an_attacker_can_stop_after_any_shot():
    table = in_orbit("3 CA", pace=EVERY)
    table.do(A, "bombard", 1, count=1)
    table.do(A, "bombard.stop")
    assert (table.view().colony.cp, table.result.headline) == (3, "The colony holds")


@pytest.mark.parametrize(
    ("barren", "tech", "lands"), [(False, "", True), (True, "", False), (True, "terraform1", True)]
)
def test_step_16_troops_land_but_a_barren_planet_needs_terraforming(barren, tech, lands):
    table = invade(f"Tran {tech}, Inf", colony=DefendedColony(barren=barren))
    assert bool(table.seen(ev.Landed)) == lands


def test_step_16_troops_dropped_after_round_2_fight_even_if_space_is_lost():
    table = Table("Tran gc3, 2 Cyb", "Base", colony=0)
    table.do(A, "go.plan", landing="early")
    assert not only(table.go(), ev.Landed)
    assert only(table.go(), ev.Landed)
    table.go(1)
    assert (table.result.space_winner, table.result.winner, table.zones("D1")) == (D, A, {"lost": 1})


def test_step_16_a_defender_can_unload_onto_its_colony():
    table = Table("CA", "Tran, 2 Inf aboard", colony=5)
    table.go()
    assert table.view().colony.defense == 0
    table.go()
    assert table.view().colony.defense == 1


@pytest.mark.parametrize("cp", [3, 30])
def test_step_17_the_defender_musters_one_militia_for_each_cp(cp):
    table = invade("Tran, Inf, Marines", colony=cp)
    assert (table.token("D1").name, table.token("D1").count) == ("Militia", cp)


def test_step_18_the_larger_force_may_screen_the_difference():
    table = invade("Tran gc3, 4 Inf, 2 Marines", "Inf", colony=3)
    table.do(A, "go.plan", screen=("A2",))
    assert len(volleys(ground_round(table), "A2")[0].shots) == 2


@pytest.mark.parametrize(("ship", "fires"), [("Tran", False), ("Tran gc3", True)])
def test_step_19_troops_without_drop_ships_do_not_fire_in_the_first_round(ship, fires):
    table = invade(f"{ship}, 2 Inf, Marines")
    assert bool(volleys(ground_round(table, 1), "A2")) == fires
    assert volleys(ground_round(table, 2), "A2")


def test_step_19_drop_ships_carry_only_their_own_load():
    landed = invade("Tran gc3, Tran, 4 Marines, 4 Inf").seen(ev.Landed)
    assert [(e.groups[0].code, e.groups[0].count, e.drop_ships) for e in landed] == [
        ("Mar", 4, True),
        ("Inf", 2, True),
        ("Inf", 2, False),
    ]


def test_step_20_each_grav_in_excess_supports_one_other_unit():
    table = invade("Tran gc3, Inf, Inf", "3 Grav, Marines")
    table.do(A, "go.plan", priorities=("Space Marines",))
    shots = {shot.firer.mark: (shot.volley, shot.to_hit) for shot in ground_round(table)}
    assert shots == {"D1": ("C", 5), "D2": ("D", 5), "D3": ("E", 5), "A2": ("D", 3), "A3": ("D", 3)}


def test_step_20_cyber_counts_as_three_grav():
    table = invade("Tran gc3, 2 Marines, Cyb, 2 Grav", "6 Grav", colony=5)
    shots = volleys(ground_round(table), "D2")
    assert [(group.name, group.count) for group in table.seen(ev.RoundOpened)[0].supported] == [
        ("Militia", 1)
    ]
    assert [(len(shot.shots), shot.to_hit) for shot in shots] == [(1, 5), (4, 4)]


def test_step_21_ground_fire_goes_by_class_then_the_defender_with_no_bonus_from_ships():
    table = invade("Tran gc3 a1 t3, Inf a3 t3, 4 Marines, HI", "Marines, HI", terrain=["quasar"])
    table.do(A, "go.plan", priorities=("Heavy Infantry",))
    shots = [(shot.firer.mark, shot.volley, shot.to_hit) for shot in ground_round(table)]
    assert shots == [
        ("D2", "C", 5),
        ("A3", "C", 4),
        ("D1", "D", 4),
        ("A2", "D", 3),
        ("A4", "D", 2),
        ("D3", "E", 4),
    ]


def test_step_21_there_is_no_fleet_size_bonus_on_the_ground():
    table = invade("Tran gc3, 6 Inf")
    assert (ground_round(table)[0].to_hit, table.seen(ev.RoundOpened)[0].bonus) == (5, None)


def test_step_22_nobody_retreats_on_the_ground():
    table = in_orbit("Tran gc3, Inf", colony=1)
    table.do(A, "orders", retreat="now")
    table.do(A, "go.plan", 10, 10, 10, 10, 1, assault="invade")
    assert ([shot.round for shot in volleys(table.events, "A2")], table.seen(ev.Retreated)) == ([1, 2, 3], [])


def test_step_23_a_colony_that_destroys_its_invaders_is_defended_and_its_militia_go():
    table = invade("Tran, Inf")
    table.go(1)
    view = table.view()
    assert (view.colony.fate, view.colony.cp, view.result.winner) == (Fate.DEFENDED, 1, D)
    assert (view.defender.tokens, view.defender.lost) == ((), 0)


@pytest.mark.parametrize(("cp", "left"), [(0, 0), (1, 0), (3, 1), (5, 3), (10, 5)])
def test_step_24_a_colony_with_no_defenders_left_is_captured_a_step_smaller(cp, left):
    table = in_orbit("2 Tran gc3, 11 Cyb, Inf", colony=cp)
    table.do(A, "orders.colony", assault="invade")
    table.do(D, "orders.pace", pace="standing-orders")
    table.do(A, "orders.pace", *[1] * cp, pace="standing-orders")
    colony = table.view().colony
    assert (colony.fate, colony.cp, colony.homeworld) == (Fate.CAPTURED, left, False)
    assert table.zones("A4") == {"lost": 1}


@pytest.mark.parametrize(
    ("colony", "options", "gains"),
    [
        (DefendedColony(cp=0), {}, [Gain(Tech.MOVE, 3)]),
        (DefendedColony(cp=0, home_system=True), {}, [Gain(Tech.MOVE, 3), Gain(Tech.SECURITY, 1)]),
        (DefendedColony(cp=0, original_owner=SideName.ATTACKER), {}, []),
        (DefendedColony(cp=0), {"spoils": False}, []),
    ],
)
def test_step_24_a_capture_yields_levels_in_tech_that_the_loser_leads_in(colony, options, gains):
    table = invade("Tran move2, Inf", "Miner move5 sec2 academy1", colony=colony, **options)
    assert list(table.view().attacker.gains) == gains


@pytest.mark.parametrize(("cards", "gains"), [("", [Gain(Tech.EXPLORATION, 1)]), ("Powerful Psychics, ", [])])
def test_step_24_exploration_is_captured_except_from_psychics(cards, gains):
    table = invade("Tran, Inf", f"{cards}Miner explore1", colony=DefendedColony(cp=0))
    assert list(table.view().attacker.gains) == gains
