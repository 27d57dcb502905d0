"""Clauses of cards that show only where two rules meet. The dice fall as given, and then show 10, a miss."""

import pytest

from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model import events as ev
from tests.space_empires.cards.test_books import cards, removed, results
from tests.space_empires.cards.test_worked_cases import by_round, fought
from tests.space_empires.rules.table import EVERY, STANDING, A, D, Table, needs, order_of_fire

CANNONS = {"colony": 3, **cards("Ion Cannons")}


def test_an_advantage_works_on_ion_cannons_but_leaves_their_figures():
    assert by_round(fought("DD", "Celestial Knights, BB", rounds=3, **CANNONS), "A1") == [4, 4, 5]
    assert results(fought("CA", "Immortals, none", 10, 10, 10, 1, rounds=1, **CANNONS)) == ["blocked"]
    assert needs("CA", "Warrior Race, none", "D1", **CANNONS) == needs("CA", "none", "D1", **CANNONS)


def test_lost_ion_cannons_do_not_count_towards_a_coup():
    def coups(ships):
        table = fought("Coup, 6 DN, 3 DN", f"{ships} SC", 10, 10, 10, *[1] * (3 + ships), **CANNONS)
        return len(table.seen(ev.CardPlayed))

    assert (coups(5), coups(6)) == (0, 1)


def test_an_overloaded_ship_keeps_none_of_its_attack_tech():
    fleet = "Overload Weapons round 1, BB a3"
    assert by_round(fought(fleet, "2 SC", rounds=2), "A1") == [11, 1]
    assert fought(fleet, "SC", colony=5).seen(ev.Bombarded)[0].to_hit == 1


def test_a_ship_that_played_dead_joins_the_bombardment():
    table = fought("Play Dead, BB, CA", "Mine", colony=5)
    assert {one.firer.code for one in table.seen(ev.Bombarded)} == {"BB", "CA"}


def test_aliens_are_attacked_at_their_planet():
    assert needs("BB with Planetary Admiral", "NPA B6-2x1") == needs("BB", "NPA B6-2x1") + 1
    assert needs("BB with Planetary Admiral", "NPA B6-2x1 prize") == needs("BB", "NPA B6-2x1 prize")


def test_a_colonys_own_heavy_infantry_are_lost_before_trained_defenders():
    table = Table("Tran gc3, 2 Grav", "2 HI", STANDING, colony=0, **cards("Trained Defenders"))
    table.do(A, "orders.colony", assault="invade")
    table.do(A, "orders.pace", pace=EVERY.value)
    table.go()
    table.do(A, "bombard.stop")
    table.do(A, "pick.follow")
    table.do(A, "fire.d2", *[1] * 5)
    table.do(A, "fire.d2", 10, 1)
    assert (removed(table, "card"), removed(table, "disbanded")) == ([("D1", 1)], [("D2", 1)])


@pytest.mark.parametrize(("stay", "left"), [(0, 2), (1, 2), (4, 4), (5, 5)])
def test_as_many_fighters_as_are_ordered_stay_when_the_fleet_flees(stay, left):
    early = Table("BB", "Retreat When Engaged held, CV, 5 F", colony=5, ready=False)
    early.do(D, "card.retreat-when-engaged", trigger="play", stay=stay)
    early.ready()
    late = Table("BB", "Shape Shifters, CV, 5 F", colony=5)
    late.do(D, "card.shape-shifters", trigger="play", stay=stay)
    late.go()
    for table in (early, late):
        assert [(group.design.unit.code, group.count) for group in table.state.present(1)] == [("F", left)]


@pytest.mark.parametrize(
    ("ship", "enemy", "tech"),
    [
        ("CA t2", "BB", ""),
        ("CA t2", "CA t1", "t2"),
        ("CA t1", "CA t1", ""),
        ("MB t1", "SC", "t1"),
        ("SC pd1", "BB", ""),
        ("SC pd1", "CV, F", "pd1"),
        ("DD scan1", "BB", ""),
        ("DD scan1", "R", "scan1"),
        ("CA sec1", "BB", ""),
        ("CA sec1", "BD", "sec1"),
        ("CA alt jam1", "BB", ""),
        ("CA alt jam1", "MB", "jam1"),
        ("SW sweep2, 2 DN", "BB", ""),
        ("SW sweep2", "2 Mines, BB", "sweep2"),
    ],
)
def test_shape_shifters_show_only_the_tactics_and_equipment_that_they_use(ship, enemy, tech):
    hidden, plain = (fought(fleet, enemy, rounds=1) for fleet in (f"Shape Shifters, {ship}", ship))
    assert hidden.token("A1").tech.replace("alt", "").strip() == tech
    assert hidden.seen(ev.Fired) == plain.seen(ev.Fired)


def test_shape_shifters_answer_each_others_tactics():
    assert order_of_fire("Shape Shifters, CA t1", "Shape Shifters, CA t1") == ["D1", "A1"]


@pytest.mark.parametrize(
    ("attacker", "defender", "gained"),
    [
        ("", "BB tractor", [Tech.TRACTOR_BEAM]),
        ("", "DN projector", [Tech.SHIELD_PROJECTOR]),
        (", BB tractor", "BB tractor", []),
        ("", "BB alt tractor", []),
        (", CA alt", "BB tractor", []),
    ],
)
def test_a_captured_colony_yields_tractor_beams_and_shield_projectors(attacker, defender, gained):
    table = Table(f"Tran gc3, Grav, 4 DN t1{attacker}", defender, STANDING, colony=0)
    table.do(A, "orders.colony", assault="invade")
    table.go(1, 1, 1)
    assert [one.tech for one in table.seen(ev.TechGained)] == gained
