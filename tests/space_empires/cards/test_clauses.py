"""Clauses of cards that show only where two rules meet. The dice fall as given, and then show 10, a miss."""

import pytest

from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.units.content import Ally, SideName
from tests.space_empires.cards.test_books import ASTEROIDS, cards, removed, results, used
from tests.space_empires.cards.test_worked_cases import bombs, by_round, fought, invasion
from tests.space_empires.rules.table import EVERY, STANDING, A, D, Table, needs, only, order_of_fire, volleys

PROJECTORS = cards("Big Ships and Shield Projectors")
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


@pytest.mark.parametrize(
    ("attacker", "defender", "mark", "numbers", "options"),
    [
        ("3 CA", "Pirate, Type V with Hive Queen", "D1", [4, 4], {}),
        ("MB with Ordnance Technician", "Type VII", "A1m", [2, 2], {}),
        ("MB", "CA jam1 late, 1 Base", "A1m", [4, 3], {}),
        ("MB a2", "Forced System Shutdown, 2 CA jam2", "A1m", [3, 3], {}),
        ("3 CA, SC late with Admiral of the Navy", "2 SC", "A1", [4, 5], {}),
        ("CA, BB late with Planetary Admiral", "2 SC", "A1", [4, 5], {"colony": 3}),
        ("BB with Tactician, CA, SC late", "2 SC", "A1", [5, 6], {}),
        ("CA late with Tactician, SC, BB", "2 SC", "A2", [3, 3], {}),
        ("DD", "Overload Weapons round 1, Base a1", "D1", [8, 8], {}),
        ("card 94, card 95, 2 SC", "CA a2, DD a1", "D2", [4, 4], {}),
        ("BD", "Flag with Tactical Officer held, CA", "A1", [2, 2], {}),
        ("BB", "DM3", "A1", [5, 5], {"terrain": ["quasar"]}),
        ("BB", "DM3 weak to mines co-op", "A1", [3, 3], {"terrain": ["quasar"]}),
        ("2 Aegis Frigates", "2 Type 0", "A1", [1, 1], {}),
        ("CA", "card 93, NPA B6-2x1, CA", "D1", [6, 6], {"colony": 3}),
    ],
)
def test_what_a_group_needs_in_two_rounds(attacker, defender, mark, numbers, options):
    assert by_round(fought(attacker, defender, rounds=2, **options), mark) == numbers


def targets(table, mark="A1"):
    return [one.target.mark for one in volleys(table.events, mark)]


def played(table):
    return [one.card for one in table.seen(ev.CardPlayed)]


@pytest.mark.parametrize(
    ("attacker", "defender", "number"),
    [
        ("card 98, card 99, SC", "none", 7),
        ("Planetary Bombardment, Tran", "Planetary Bombardment, 4 Inf", 1),
    ],
)
def test_each_planetary_bombardment_counts(attacker, defender, number):
    assert bombs(attacker, defender) == number


@pytest.mark.parametrize("ship", ["Tran heroic", "Tran Jedun trained", "Tran legendary"])
def test_air_support_has_only_the_modifiers_of_ground_units(ship):
    table = Table(f"Air Support, {ship}, Inf", "none", STANDING, colony=1, round_cap=2, experience=True)
    table.do(A, "orders.colony", assault="invade")
    table.go(10, 1)
    assert [(one.to_hit, one.hull) for one in volleys(table.events, round=2)] == [(6, 1), (3, 2)]


def test_a_captured_ship_keeps_air_support_and_its_design_weakness():
    table = fought("BD", "Air Support, Stim Packs, Tran", 10, 1)
    assert [held.card.name for held in table.state.cards.held if held.owner == 0] == ["Air Support"]
    table = Table("BD", "Unique E1-0x1 weakness DD, DD")
    table.do(A, "orders", priorities=("Unique Ship",))
    table.go(10, 10, 1)
    table.do(D, "orders", priorities=("Unique Ship",))
    assert [(one.target.mark, one.to_hit) for one in volleys(table.go(), "D2")] == [("A2", 6)]


def test_a_prize_is_not_out_of_supply_with_its_captors():
    table = fought("out of supply, BD", "CA, Base", 10, 10, 1, rounds=3)
    assert by_round(table, "A2") == [3]


def test_captured_immortals_stop_one_damage_a_round_between_them():
    table = Table("BD, BD", "Immortals, SC, DD, 3 Base", round_cap=2)
    table.go(10, 10, 10, 10, 10, 1, 1)
    table.do(D, "orders", priorities=("Scout", "Destroyer"))
    hits = [shot.effect for one in volleys(table.go(1, 1, 1), "D3") for shot in one.shots]
    assert hits == ["blocked", "destroyed", "destroyed"]


@pytest.mark.parametrize("crew", ["Hero", "Ensign Expendable", "Captain"])
def test_crew_do_not_guard_their_missiles(crew):
    table = Table("CA", f"MB with {crew}", round_cap=1)
    table.do(A, "orders", priorities=("Missile",))
    table.go(1)
    assert (targets(table), results(table)) == (["D1m"], ["destroyed"])


def test_a_missile_has_the_bonus_of_provide_cover():
    table = Table("MB", "Provide Cover, CA, SC", round_cap=1)
    table.do(A, "orders", priorities=("Cruiser",))
    assert [(one.target.mark, one.to_hit) for one in volleys(table.go(), "A1m")] == [("D2", 7)]


def test_no_missile_is_launched_in_thick_asteroids():
    fleet = "MB with Asteroid Navigator with Governor"
    assert not fought(fleet, "BB", rounds=1, **ASTEROIDS, **cards("Thick Asteroids")).seen(ev.Launched)


def test_ships_that_come_late_take_no_part_before_they_do():
    assert not fought("4 BB", "Omega Crystals, CA late, 4 SC", 1, 1, 1, 1, rounds=1).seen(ev.CardUsed)
    table = Table("BB", "2 CV, F, F late", round_cap=1)
    table.do(A, "orders", priorities=("Carrier",))
    assert [one.target.mark for one in volleys(table.go(), "A1")] == ["D2"]
    charge = fought("Celestial Knights, CA, CA late", "SC", rounds=2)
    assert [len(volleys(charge.events, mark, 2)[0].shots) for mark in ("A1", "A2")] == [2, 1]


def test_a_projector_that_misses_the_rendezvous_guards_no_ship_that_makes_it():
    table = Table("DN, CA", "Missed Rendezvous armed, Mine, SC", round_cap=1, **PROJECTORS)
    table.do(D, "card.missed-rendezvous", targets=("A1",))
    table.go()
    assert removed(table, "mine") == [("A2", 1)]


@pytest.mark.parametrize("struck", ["A1", "A2"])
def test_a_ship_that_is_split_off_still_guards_or_is_guarded(struck):
    table = Table("2 DN, 2 SC", "Forced System Shutdown, 2 BB", round_cap=1, **PROJECTORS)
    table.do(D, "card.forced-system-shutdown", targets=(struck,))
    assert {one.target.code for one in volleys(table.go(), "D1")} == {"DN"}


def test_a_commander_counts_ships_once_mines_have_struck():
    assert [played(fought("3 CA with Commander", f"{mines}2 SC")) for mines in ("", "Mine, ")] == [
        ["Commander"],
        [],
    ]


def test_two_strategists_draw_eight_ships():
    table = Table("6 CA, 2 CA", "BB with Strategist, DN with Strategist, SC", round_cap=1)
    assert {one.target.code for one in volleys(table.go()) if one.firer.seat == A} == {"DN"}


@pytest.mark.parametrize(
    ("attacker", "defender", "faces", "lands"),
    [
        ("Tran with Marine Commander round 2, Inf", "SC", (), False),
        ("Tran, Inf", "SC", (), False),
        ("BB, Tran, Inf", "Insectoids, DSN, SC", (1,), True),
    ],
)
def test_troops_land_after_round_1_only_if_it_took_away_the_last_base(attacker, defender, faces, lands):
    stealth = "Commander" not in attacker
    table = Table(attacker, defender, colony=3, round_cap=2, **cards(*["Stealth Transports"] * stealth))
    table.do(A, "orders", priorities=("Defense Satellite Network",) * lands)
    if stealth:
        table.do(A, "card.stealth-transports", trigger="play", round=2)
    table.go(*faces)
    assert [one.round for one in only(table.go(), ev.Landed)][:1] == [2] * lands


def test_a_marine_captain_adds_to_what_a_raider_x_carries():
    assert Table("R with Marine Captain, 2 Inf", "SC", **cards("Raiders")).token("A2").count == 2


def test_trained_defenders_are_there_for_a_marine_lieutenant_but_never_for_aliens():
    table = invasion("Tran with Marine Lieutenant, Inf", "none", cp=1, **cards("Trained Defenders"))
    assert by_round(table, "D2", "ground")[:2] == [3, 5]
    table = fought("Tran gc3, 6 Grav terraform1", "Sparta planet", rounds=1, **cards("Trained Defenders"))
    assert (bool(table.seen(ev.Landed)), table.seen(ev.CardUsed)) == (True, [])


def test_a_defensible_planet_shelters_an_allys_troops():
    ally = Ally(side=SideName.DEFENDER, fleet="Inf")
    table = Table(
        "Tran gc3, Grav", "Defensible planet, none", STANDING, ready=False, allies=(ally,), colony=0
    )
    table.do(A, "orders.colony", assault="invade")
    for seat in (A, D, "defender2"):
        table.do(seat, "ready")
    table.go(10, 10, 1)
    assert by_round(table, "A2", "ground")[0] == 4


def test_befriended_aliens_stay_when_the_fleet_flees():
    early = Table("BB", "Diplomats, Retreat When Engaged armed, NPA B6-2x1, CA")
    assert [group.design.unit.code for group in early.state.present(1)] == ["NPA"]


def test_a_salvaged_ship_still_counts_for_its_crew_and_for_a_coup():
    table = Table("Salvage Experts, 4 CA", "Coup, 6 BB", STANDING)
    table.do(D, "orders", retreat="now")
    table.go(*[1] * 6)
    assert (played(table), table.token("A1").count) == (["Coup"], 2)
    assert "dies on 9" in used(fought("Salvage Experts, 2 CA with Engineer", "Mine"))


def test_salvage_experts_are_paid_for_an_enemy_that_was_captured():
    assert "earns 3 CP" in used(fought("Salvage Experts, BD", "CA", 10, 1))


def test_crew_do_not_roll_for_a_ship_that_was_only_captured():
    assert not fought("BD", "2 CA with Engineer", 10, 10, 1, rounds=1).seen(ev.CardUsed)
    assert "dies on 3" in used(fought("BD", "CA with Engineer", 10, 1))


def test_a_hive_minds_larger_hull_counts_for_experience():
    table = fought("SC", "Hive Mind, SC", *[10] * 11, 1, 10, 1, experience=True)
    assert table.seen(ev.ExperienceRolled)[0].needs == (5,)


def test_skynet_betters_a_scan_ships_class_against_raiders():
    assert volleys(fought("Type Scan with Skynet", "R", rounds=1).events, "A1")[0].volley == "B"


def test_a_raider_cannot_hide_behind_cyber_armor():
    assert not fought("Sensor Blind Spot armed, R, Tran, Cyb", "DD scan1", rounds=1).seen(ev.Retreated)


def test_a_co_op_machine_takes_no_extra_damage_in_an_ion_storm():
    table = fought("DM3 weak to mines co-op", "Mine, BB", 1, 1, rounds=1, terrain=["ion-storm"])
    assert (table.seen(ev.MineStruck)[0].damage, volleys(table.events, "D2")[0].damage) == (1, 1)


@pytest.mark.parametrize(("face", "mark"), [(1, "D1"), (2, "D2")])
@pytest.mark.parametrize("force", ["Type XI", "AP Bot, BB"])
def test_replicators_and_the_ap_bot_roll_between_equal_targets(force, face, mark):
    assert targets(fought(force, "DD scan1, DD", face, rounds=1)) == [mark]


@pytest.mark.parametrize(
    ("firer", "faces", "sides"),
    [("Amoeba3", (10, 1) * 4, [10] * 8), ("2 Type VII", (1, 1, 1), [2, 10, 10])],
)
def test_omega_crystals_account_for_every_die_that_they_undo(firer, faces, sides):
    table = fought(firer, "Omega Crystals, 2 DD scan1, DD, CA", *faces, rounds=1)
    assert [die.sides for die in table.seen(ev.CardUsed)[0].dice()][: len(sides)] == sides


def test_no_die_is_rolled_between_targets_that_are_alike():
    assert results(fought("Type XI", "DD, DD", 1, rounds=1)) == ["destroyed"]


def test_a_hero_is_on_one_ship_of_a_group_that_has_split():
    table = fought("2 CA with Hero with Tactical Officer", "2 SC", rounds=1)
    assert sorted(one.to_hit for one in volleys(table.events) if one.firer.seat == A) == [4, 5]


@pytest.mark.parametrize("fleet", ["Heroic Ships, BB", "BB heroic"])
def test_a_salvaged_ship_is_no_longer_heroic(fleet):
    assert "heroic" not in fought(f"Salvage Experts, {fleet}, SC", "Mine").view().attacker.survivors
    assert "heroic" in fought(f"Play Dead, {fleet}, SC", "Mine").view().attacker.survivors


def test_every_ship_that_reacts_to_defend_a_base_can_miss_the_rendezvous():
    table = Table("Missed Rendezvous armed, BB", "CA, Base", round_cap=1)
    table.do(A, "card.missed-rendezvous", targets=("D1",))
    assert not volleys(table.go(), "D1")


@pytest.mark.parametrize("options", [{}, cards("Stealth Transports")])
def test_a_late_transport_lands_no_troops_before_its_time(options):
    table = Table("CA, Tran late, Inf", "SC", STANDING, colony=3, round_cap=4, **options)
    table.do(A, "orders.colony", assault="invade", landing="early")
    if options:
        table.do(A, "card.stealth-transports", trigger="play")
    assert only(table.go(), ev.Landed)[0].round == 3
