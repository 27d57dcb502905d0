"""The worked cases of the expansions, by number, with scripted dice. The other dice show 10, a miss."""

import pytest

from bot.content.library import merge
from bot.content.reader import read
from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.units.content import Content
from tests.space_empires.rules.table import (
    CONTENT,
    EVERY,
    STANDING,
    A,
    D,
    Table,
    needs,
    only,
    order_of_fire,
    volleys,
)

PLANETS = b"""
game = "space-empires"

[[cards]]
name = "Defensible Planet"
effects = [{ type = "add", stat = "defense", amount = 1, role = "defender", roll = ["ground"] }]
"""


def fought(attacker, defender, *faces, rounds=8, **options):
    table = Table(attacker, defender, STANDING, round_cap=rounds, **options)
    table.go(*faces)
    return table


def by_round(table, mark, phase="space"):
    return [shot.to_hit for shot in volleys(table.events, mark) if shot.phase == phase]


def bombs(attacker, defender="none", **options):
    return fought(attacker, defender, colony=5, **options).seen(ev.Bombarded)[0].to_hit


def invasion(attacker, defender, *faces, cp=3, **options):
    table = Table(attacker, defender, STANDING, colony=cp, round_cap=3, **options)
    table.do(A, "orders.colony", assault="invade")
    table.go(*faces)
    return table


def first_retreat(table, seat):
    table.do(seat, "orders", retreat="now")
    table.go()
    return table.seen(ev.Retreated)[0].round


def test_case_01_a_warrior_race_has_one_more_attack_attacking_and_one_less_defending():
    (shot,) = volleys(Table("Warrior Race, CA a1", "DD d1").go(), "A1")
    assert (shot.to_hit, ev.Term("Warrior Race", 1) in shot.terms) == (5, True)
    assert needs("DD d1", "Warrior Race, CA a1", "D1") == 3


def test_case_02_a_warrior_race_has_no_bonus_bombarding_or_boarding():
    assert (bombs("Warrior Race, CA a1"), needs("Warrior Race, BD", "CA")) == (5, 3)


def test_case_03_a_giant_destroyer_has_hull_2_for_tech_damage_and_boarding():
    giant = "Giant Race, DD a2 d2"
    assert (needs(giant, "CA"), needs(giant, "CA", "D1"), needs("BD", giant)) == (5, 2, 3)
    effects = [shot.shots[0].effect for shot in volleys(fought("CA", giant, 1, 10, 1).events, "A1")]
    assert effects == ["hit", "destroyed"]


def test_case_04_an_insectoid_destroyer_has_hull_0():
    insect = "Insectoids, DD a2"
    assert (needs(insect, "SC"), needs("BD", insect)) == (4, 5)
    (roll,) = fought("SC", insect, 10, 1, experience=True).seen(ev.ExperienceRolled)
    assert roll.needs == (2,)


def test_case_05_a_hive_mind_gains_defense_then_attack_then_hull():
    table = fought("BC", "Hive Mind, CA", rounds=6)
    assert (by_round(table, "A1"), by_round(table, "D1")) == ([4, 3, 3, 3, 3, 3], [3, 3, 3, 4, 4, 4])
    assert [shot.hull for shot in volleys(table.events, "A1")] == [2, 2, 2, 2, 2, 3]


def test_case_06_a_hive_mind_counts_ground_rounds_afresh():
    table = Table("Hive Mind, Tran, Inf", "SC", STANDING, colony=1, round_cap=6)
    table.go(*[10] * 9, 1)
    assert (len(by_round(table, "A1")), by_round(table, "D2", "ground")[:2]) == (5, [4, 3])


def test_case_07_a_fearless_race_fires_first_in_round_1_and_cannot_retreat_before_round_4():
    fired = [shot.firer.mark for shot in volleys(fought("Fearless Race, SC", "BC", rounds=2).events)]
    assert fired == ["A1", "D1", "D1", "A1"]
    assert first_retreat(Table("Fearless Race, SC", "BC", STANDING), A) == 4
    assert order_of_fire("Fearless Race, SC", "BC", terrain=["nebula"]) == ["D1", "A1"]


def test_case_08_knights_charge_once_and_pay_for_it():
    table = Table("Celestial Knights, 3 CA", "2 BB")
    table.go()
    (charge,) = volleys(table.go(), "A1")
    table.do(A, "orders", retreat="now")
    table.go()
    table.go()
    assert (len(charge.shots), charge.to_hit, by_round(table, "D1")) == (6, 2, [4, 4, 5, 5])
    assert [event.round for event in table.seen(ev.Retreated)] == [4]


def test_case_09_immortals_stop_one_damage_a_round():
    assert fought("DD", "Immortals, SC", *[1, 10] * 8).result.winner is None
    assert fought("TN", "Immortals, SC", 1).result.winner == A


def test_case_10_horsemen_fire_and_leave_before_round_2_and_bombard_better():
    table = Table("Horsemen of the Plains, 2 BC", "2 BB")
    assert volleys(table.go(), "A1")
    table.do(A, "go.retreat")
    assert not volleys(table.go())
    assert (table.zones("A1"), bombs("Horsemen of the Plains, SC", "Inf")) == ({"retreated": 2}, 4)


def test_case_11_swords_arm_the_militia_too():
    table = invasion("Tran gc3, Inf", "And We Still Carry Swords")
    assert (by_round(table, "D1", "ground")[0], by_round(table, "A2", "ground")[0]) == (5, 4)


def test_case_12_berserkers_roll_by_hull_whatever_the_defense():
    table = Table("Berserker Genome, BC, SC, SW", "DN d3, 2 BB")
    table.do(D, "orders", priorities=("Battlecruiser", "Scout"))
    last = [s for s in volleys(table.go(1, 1, 1, 10, 3, 2)) if s.terms[0].label == "Berserker Genome"]
    assert [(shot.to_hit, shot.damage, shot.shots[0].effect) for shot in last] == [
        (3, 1, "hit"),
        (2, 1, "hit"),
    ]


def test_case_13_the_house_of_speed_is_easier_to_hit_and_board_but_not_its_bases():
    speed = "House of Speed, "
    assert [needs("SC", speed + "DD"), needs("SC", speed + "Base"), needs("BD", speed + "CA")] == [5, 1, 5]


def test_case_14_emissive_armor_adds_a_hit_and_no_hull():
    armored = "Emissive Armor, CA a3"
    table = fought("CA", armored, 10, 1, 10, 1, 10, 1, experience=True)
    assert [shot.shots[0].effect for shot in volleys(table.events, "A1")] == ["hit", "hit", "destroyed"]
    assert (table.seen(ev.ExperienceRolled)[0].needs, needs("BD", armored), needs("SC", armored, "D1")) == (
        (4,),
        3,
        6,
    )


@pytest.mark.parametrize(
    ("enemy", "classes", "numbers"), [("SC", "AAAA", [6, 4, 4, 4]), ("DD scan1", "ABCD", [4, 4, 4, 4])]
)
def test_case_15_an_adaptive_cloak(enemy, classes, numbers):
    shots = volleys(fought("Adaptive Cloaking Device, R cloak1", enemy, rounds=4).events, "A1")
    assert ("".join(shot.volley for shot in shots), [shot.to_hit for shot in shots]) == (classes, numbers)


def test_case_16_an_overloaded_shot_doubles_its_tech_and_kills_a_dreadnought():
    table = fought("Overload Weapons, BC a1", "DN", 10, 4)
    (shot,) = volleys(table.events, "A1")
    assert (shot.to_hit, shot.damage, table.result.winner) == (4, 3, A)
    assert by_round(fought("Overload Weapons round 1, BC a1", "SC", rounds=2), "A1") == [7, 1]


def test_case_17_air_support_alone_cannot_capture_a_colony():
    table = invasion("Air Support, Tran, Inf", "none", 10, 1, 1, cp=1)
    assert [(shot.firer.name, shot.volley, shot.to_hit) for shot in volleys(table.events, "A1")][-1] == (
        "Transport",
        "B",
        6,
    )
    assert (table.zones("A2"), table.view().colony.fate) == ({"lost": 1}, "defended")
    assert table.view().attacker.survivors == "1 Tran"


def test_case_18_long_lance_and_longbowmen_do_not_stack():
    assert Table("Long Lance Torpedo, Longbowmen, DD", "SC").token("A1").weapon_class == "B"


def test_case_19_a_first_officer_stacks_with_long_lance_and_works_in_terrain():
    fleet = "Long Lance Torpedo, DD with First Officer"
    assert order_of_fire(fleet, "BB t1") == ["A1", "D1"]
    assert order_of_fire(fleet, "BB t2") == ["D1", "A1"]
    assert Table(fleet, "SC", terrain=["asteroids"]).token("A1").weapon_class == "D"


def test_case_20_star_wolves_fighters_with_photon_bombs_at_a_titan():
    assert needs("Star Wolves, Photon Bomb, 3 F, CV", "TN") == 6


@pytest.mark.parametrize(("ships", "bonus"), [(5, None), (8, A)])
def test_case_21_tacticians_and_an_admiral_of_the_navy_cancel(ships, bonus):
    (opened,) = only(
        Table(f"Expert Tacticians, {ships} SC", "4 SC with Admiral of the Navy").go(), ev.RoundOpened
    )
    assert opened.bonus == bonus


def test_case_22_swords_and_stim_packs_against_a_defensible_planet():
    content = merge(CONTENT, read(PLANETS, {"space-empires": Content})[1])
    table = invasion("card 47, Stim Packs, Tran gc3, Marines", "Defensible Planet", content=content)
    assert by_round(table, "A2", "ground")[0] == 7


def test_case_23_swords_militia_on_familiar_terrain():
    table = invasion("Tran gc3, Marines", "card 47, Defending Familiar Terrain")
    militia, marines = volleys(table.events)[:2]
    assert (militia.volley, militia.to_hit, marines.to_hit, militia.hull, marines.hull) == ("C", 6, 3, 2, 2)


def test_case_24_overconfidence_delays_a_fearless_retreat_to_round_5():
    assert first_retreat(Table("Fearless Race, SC", "Overconfidence, BC", STANDING), A) == 5


def test_case_25_a_missed_rendezvous_and_overconfidence_delay_a_retreat_to_round_4():
    table = Table("SC, DD", "Missed Rendezvous armed, Overconfidence, BC", STANDING, round_cap=5)
    table.do(D, "card.missed-rendezvous", targets=("A2",))
    table.do(A, "orders", retreat="now")
    table.go()
    assert [(event.group.mark, event.round) for event in table.seen(ev.Retreated)] == [("A1", 3), ("A2", 4)]
    assert [shot.round for shot in volleys(table.events, "A2")] == [2, 3]


def test_case_26_late_hive_mind_ships_count_their_own_rounds():
    table, defenses = Table("Hive Mind, CA, CA late", "SC"), []
    for _ in range(2):
        table.go()
        defenses.append([table.token(mark).defense for mark in ("A1", "A2")])
    assert defenses == [[2, 1], [2, 2]]


def test_case_27_unconventional_boarding_ignores_security_but_not_a_legendary_hull():
    def tries(attacker, defender):
        shots = volleys(Table(f"Unconventional Boarding, {attacker}", defender, experience=True).go(), "A1")
        return [shot.to_hit for shot in shots if shot.boarding]

    assert tries("BB, BD", "CA legendary sec2") == [4]
    assert not any(
        [
            tries("Immortals, BB", "CA"),
            tries("BB", "Immortals, CA"),
            tries("BB alt", "CA"),
            tries("BB", "CA alt"),
        ]
    )


def test_case_29_horsemen_against_a_tough_planet():
    assert bombs("Horsemen of the Plains, CA a1", "4 Inf", cards=("Tough Planets",)) == 3


def test_case_30_scenario_cards_fix_a_giants_shipyards_and_cannons():
    table = Table("SC", "Giant Race, SY a3", colony=5, cards=("Tough Shipyards", "Ion Cannons"))
    assert [
        (token.code, token.count, token.hull, token.attack) for token in table.view().defender.tokens
    ] == [("SY", 1, 2, 5), ("Ion", 3, 1, 6)]


def test_case_31_play_dead_and_splash_damage_both_stand():
    table = Table("Splash Damage, 2 BB", "Play Dead, BC, 3 SC", experience=True)
    table.do(A, "orders", priorities=("Battlecruiser",))
    events = table.go(1, 1, 1, 5, 6)
    assert [event.card for event in only(events, ev.CardPlayed)] == ["Splash Damage", "Play Dead"]
    assert [(shot.to_hit, shot.shots[0].effect) for shot in volleys(events, "")] == [
        (5, "destroyed"),
        (5, "miss"),
    ]
    assert only(events, ev.ExperienceRolled)[0].promoted


@pytest.mark.parametrize(
    ("card", "attack", "hull"),
    [("Giant Race", 4, 3), ("Warrior Race", 4, 2), ("Electronic Warfare Module", 5, 2)],
)
def test_case_32_what_a_prize_keeps(card, attack, hull):
    table = Table("BD", f"{card}, CA, Base")
    table.go(10, 10, 1)
    assert (table.token("A2").attack, table.token("A2").hull) == (attack, hull)


def test_case_33_out_of_supply_stops_at_its_minimums():
    assert (needs("DD a1 out of supply", "SC"), needs("SC", "DD out of supply")) == (2, 3)


def test_case_34_a_projector_guards_against_mines_until_it_dies():
    table = Table("DN projector, Tran, 2 Inf", "Mine, SC", EVERY)
    events = table.go()
    assert [event.group.code for event in only(events, ev.Removed)] == ["DN"]
    assert volleys(table.events, "D2")[0].target.code == "Tran"


@pytest.mark.parametrize(("enemy", "leaves"), [("CA", False), ("R", True)])
def test_case_35_a_tractor_holds_a_screened_ship_but_not_a_cloaked_one(enemy, leaves):
    table = Table("BB tractor", f"{enemy}, SY")
    table.go()
    table.do(D, "orders", screen=("D1",), retreat="now")
    assert bool(only(table.go(), ev.Retreated)) == leaves


def test_case_36_a_second_salvo_goes_at_the_same_type_and_earns_no_more():
    shots = volleys(Table("CA salvo", "DD, SC, DD").go(4, 1), "A1")
    assert [(shot.target.code, [one.face for one in shot.shots]) for shot in shots] == [
        ("DD", [4]),
        ("DD", [1]),
    ]


def test_case_47_a_quantum_filament_leaves_only_guns():
    shots = volleys(Table("CV, 3 F, R, BD", "2 CA, 2 DD", terrain=["quantum-filament"]).go())
    ours = {
        shot.firer.code: (shot.volley, shot.terms[0].value, shot.boarding)
        for shot in shots
        if shot.firer.seat == A
    }
    assert ours == {"R": ("D", 4, False), "CV": ("E", 3, False), "BD": ("F", 1, False)}


@pytest.mark.parametrize(
    ("officer", "face", "dies"), [(False, 2, False), (False, 3, True), (True, 4, False), (True, 5, True)]
)
def test_case_48_crew_roll_to_survive_their_group(officer, face, dies):
    table = fought("BB", "SC with Squadron Leader" + " with Security Officer" * officer, 1, face)
    assert (table.view().defender.cards[0].state == "lost") == dies


@pytest.mark.parametrize(
    ("fleet", "options", "reason"),
    [
        ("Giant Race, CV, 3 F", {}, "cannot have Fighter tech"),
        ("Insectoids, SC academy1", {}, "cannot have Academy tech"),
        ("Immortals, BD", {}, "cannot have Boarding tech"),
        ("House of Speed, R", {}, "cannot have Cloak tech"),
        ("Cloaking Geniuses, CA cloak1", {}, "needs Cloak 2"),
        ("Giant Race, Hive Mind, CA", {}, "1 Empire Advantage"),
        ("Heroic Ships, CA with Captain", {}, "game with Crew"),
        ("CA with Captain with Hero with Governor", {}, "at most 2 Crew"),
        ("Giant Race, CA", {"cards": ("117",)}, "Thick Asteroids cannot be used with Giant Race"),
        ("Unique B5-1x2", {"cards": ("Close Quarters",)}, "does not allow the Unique Ship"),
        ("CA", {"cards": ("116",), "terrain": ["nebula"]}, "no battle is fought"),
        ("CA", {"cards": ("Warrior Race",)}, "not a Scenario card"),
        ("Bloody Combat, CA", {}, "belongs to the battle"),
    ],
)
def test_an_illegal_mix_is_refused_with_its_reason(fleet, options, reason):
    with pytest.raises(BadContent, match=reason):
        Table(fleet, "SC", **options)
