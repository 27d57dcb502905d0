"""Rules and cards against the books' own text. The dice fall as given, and then show 10, a miss."""

import msgspec
import pytest

from bot.rules.core.refusals import BadContent
from bot.rules.core.ruleset import Belonging
from bot.space_empires.odds.simulation import match_up
from bot.space_empires.rules.combat.retreat import hull_points
from bot.space_empires.rules.enums import Fate, Tech
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.empires import KIND, Empire
from bot.space_empires.rules.planet.colonies import as_captured
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Ally, DefendedColony, SideName
from tests.space_empires.cards.test_worked_cases import by_round, first_retreat, fought, invasion
from tests.space_empires.rules.table import (
    CONTENT,
    EVERY,
    STANDING,
    A,
    D,
    Loaded,
    Table,
    first_volley,
    needs,
    only,
    order_of_fire,
    volleys,
)

ASTEROIDS, NEBULA = {"terrain": ["asteroids"]}, {"terrain": ["nebula"]}


def cards(*names):
    return {"cards": names}


def results(table, mark="A1"):
    return [shot.effect for volley in volleys(table.events, mark) for shot in volley.shots]


def removed(table, cause):
    return [(one.group.mark, one.group.count) for one in table.seen(ev.Removed) if one.cause == cause]


def shown(table):
    return {one.card for one in table.seen(ev.CardShown)}


def used(table):
    return " ".join(one.text for one in table.seen(ev.CardUsed))


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "number"),
    [
        ("out of supply, R", "DD scan1", {}, 4),
        ("out of supply, SC", "SC", {}, 3),
        ("out of supply, CA", "SC", {}, 1),
        ("CA", "Amoeba2", {"terrain": ["quasar"]}, 2),
        ("CA heroic, Heroic Ships", "DD", {}, 5),
        ("Insectoids, R a3 d3", "DD scan2", cards("Raiders"), 6),
        ("R a3 d3", "DD scan2", cards("Raiders"), 7),
        ("Unconventional Boarding, DD", "CA", cards("Bloody Combat"), 3),
        ("Unconventional Boarding, DD with Squadron Leader", "CA with Security Officer", {}, 3),
        ("Unconventional Boarding, Swords, DD", "CA", {}, 4),
        ("Unconventional Boarding, BD2", "BB", {}, 6),
        ("BD with Hero", "CA", {}, 4),
        ("Forced System Shutdown, BB a3", "BC d2 with Defender, SC", {}, 8),
        ("Forced System Shutdown, BB a3", "BC d2 with Defender, SC late", {}, 7),
        ("CA a2, BB", "Forced System Shutdown, 2 SC", {}, 4),
        ("Overload Weapons round 1, BC a2", "Forced System Shutdown, SC", {}, 5),
        ("BD with Fleet Admiral", "CA", {}, 4),
    ],
)
def test_the_roll_that_a_shot_needs(attacker, defender, options, number):
    assert needs(attacker, defender, **options) == number


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "numbers"),
    [
        ("2 DD with Hero", "none", {}, [6, 4]),
        ("Type V with Hive Queen, Type V, Type II with Sonny", "none", {}, [6, 7, 7]),
        ("DDX", "4 Inf", cards("Tough Planets"), [2]),
        ("Planetary Bombardment, DDX", "4 Inf", cards("Tough Planets"), [4]),
        ("BB a3", "Industrious Race, none", ASTEROIDS, [5]),
        ("BB a3", "none", NEBULA, [8]),
        ("BB", "Replicator colony", cards("Tough Planets"), [4]),
        ("BB", "none", cards("Tough Planets"), [5]),
        ("BB", "Time Dilation planet, Replicator colony", {}, [5]),
        ("BB", "Time Dilation planet, none", {}, [5, 5]),
    ],
)
def test_the_rolls_of_a_bombardment(attacker, defender, options, numbers):
    table = fought(attacker, defender, colony=5, **options)
    assert [one.to_hit for one in table.seen(ev.Bombarded) for _ in one.shots] == numbers


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "order"),
    [
        ("BD with Tactical Officer", "CA", {}, ["A1", "D1"]),
        ("BD t1 with Admiral", "SC", {}, ["A1", "D1"]),
        ("BD t1 with Admiral", "SC", ASTEROIDS, ["D1", "A1"]),
        ("Fearless Race, BD", "SC", {}, ["D1", "A1"]),
        ("SC pd1 with Gunnery Officer", "F", ASTEROIDS, ["A1", "D1"]),
        ("Type PD with Hal 10K", "F", NEBULA, ["A1", "D1"]),
        ("Improved Gunnery, Type II rp4", "SC", {}, ["A1", "D1"]),
        ("Improved Gunnery, Type II", "SC", {}, ["D1", "A1"]),
        ("BB", "Ambush planet, Type V", {"colony": 5}, ["A1", "D1"]),
        ("DD with Gunnery Officer with Admiral", "DD with Gunnery Officer", ASTEROIDS, ["D1", "A1"]),
        ("DD t1, BB, DN, CA with Admiral", "CA", {}, ["A2", "A3", "A4", "A1", "D1"]),
        ("BD t1 with Gunnery Officer with Admiral", "SC", NEBULA, ["D1", "A1"]),
    ],
)
def test_the_order_of_fire(attacker, defender, options, order):
    assert order_of_fire(attacker, defender, **options) == order


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "cause"),
    [
        ("On the Move, SB", "SC", {}, "Starbase cannot move"),
        ("On the Move, DSN", "SC", {}, "cannot move"),
        ("Base, CA", "SC", {}, "Base cannot move"),
        ("Heroic Ships, 2 Type V", "CA", {}, "Replicators cannot use Heroic Ships"),
        ("Unconventional Boarding, Type V", "CA", {}, "Replicators cannot use"),
        ("Type V with Governor", "CA", {}, "Replicators cannot use Governor"),
        ("Type V with Mycroft with Sonny", "CA", {}, "at most 1 Crew"),
        ("CA with Hive Queen", "CA", {}, "only for a fleet of Replicators"),
        ("CA", "Type V", cards("Close Quarters"), "not used in a game with Replicators"),
        ("CA", "Replicator colony", {"colony": 5, **cards("Trained Defenders")}, "not used in a game"),
        ("Diplomats, NPA B6-2x1, CA", "SC", {}, "never leave their planet"),
        ("Arena, CA", "Type V", {}, "no Missions"),
    ],
)
def test_what_the_books_forbid_is_refused(attacker, defender, options, cause):
    with pytest.raises(BadContent) as refusal:
        Table(attacker, defender, **options)
    assert cause in refusal.value.cause


def test_on_the_move_lets_bases_and_shipyards_attack_and_makes_them_flee():
    assert order_of_fire("On the Move, Base, SY", "SC") == ["A1", "A2", "D1"]
    table = Table("BB", "On the Move, Retreat When Engaged armed, Base, DSN, CA")
    assert [one.design.unit.code for one in table.state.sides[1].fled] == ["Base", "CA"]


def test_fighters_with_no_carrier_stay_at_the_colony_when_the_fleet_flees():
    table = Table("BB", "Retreat When Engaged armed, CV, 5 F", colony=5)
    assert [(group.design.unit.code, group.count) for group in table.state.present(1)] == [("F", 2)]


@pytest.mark.parametrize(
    ("fleet", "boards"),
    [
        ("3 Tran, 1 Inf aboard", True),
        ("3 Tran, 2 F aboard", True),
        ("3 Tran, 2 F aboard, 1 Inf aboard", False),
        ("RX, Tran, 1 Inf aboard", True),
        ("Tran, 1 Inf aboard", False),
    ],
)
def test_a_ship_with_no_cargo_can_be_boarded(fleet, boards):
    assert first_volley("3 BD", fleet).boarding is boards


def test_the_last_loaded_transport_cannot_be_boarded():
    table = fought("3 BD", "3 Tran, 1 Inf aboard", 10, 10, 10, 1, 1, rounds=1)
    assert [one.boarding for one in volleys(table.events, "A1")] == [True, True, False]


@pytest.mark.parametrize(
    ("written", "tech"),
    [
        ("Inf explore1", Tech.EXPLORATION),
        ("Inf fast1", Tech.FAST),
        ("Inf sytech2", Tech.SHIPYARD),
        ("Inf\nShipyard tech 2", Tech.SHIPYARD),
        ("Inf\nTerraforming 0, Shipyard 2", Tech.SHIPYARD),
    ],
)
def test_a_captured_colony_yields_tech_that_does_nothing_in_battle(written, tech):
    table = invasion("Tran gc3, Grav", written, 1, cp=0)
    assert [one.tech for one in table.seen(ev.TechGained)] == [tech]


def test_a_boarded_ship_teaches_a_base_empire_neither_missile_boats_nor_shipyards():
    table = fought("BD", "MB missile2 sytech2", 10, 1)
    assert table.seen(ev.PrizeTaken)
    assert not {Tech.MISSILE_BOAT, Tech.SHIPYARD} & {one.tech for one in table.seen(ev.TechGained)}


def test_self_destruct_stops_the_theft_from_an_alternate_ship():
    assert fought("BD", "CA alt a2 d1", 10, 1).seen(ev.TechGained)
    table = fought("BD", "CA alt a2 d1, Self Destruct", 10, 1)
    assert ([one.card for one in table.seen(ev.CardPlayed)], table.seen(ev.TechGained)) == (
        ["Self Destruct"],
        [],
    )


@pytest.mark.parametrize("fleet", ["CA with Ensign Expendable", "DD with Hero"])
def test_a_card_that_stops_a_hit_stops_boarders(fleet):
    table = fought("BD", fleet, 10, 1, 10, 1)
    assert results(table) == ["blocked", "captured"]


def test_immortals_do_not_stop_boarders():
    assert results(fought("BD", "Immortals, CA", 10, 1)) == ["captured"]


def test_captains_and_weapons_officers_work_on_boarding_rolls():
    assert results(fought("BD", "DN with Captain held", 10, 1)) == ["captured"]
    assert results(fought("BD with Captain", "CA", 10, 9, 1)) == ["captured"]
    assert results(fought("BD with Tactical Officer", "CA with Captain", 1, 9, rounds=1)) == ["miss"]
    assert results(fought("BD with Weapons Officer", "2 CA", 10, 10, 1, 2, rounds=1)) == ["captured"] * 2


def test_forced_system_shutdown_weakens_a_replicator_and_leaves_its_tactics():
    table = fought("Forced System Shutdown, BB", "Type XIII", rounds=4)
    assert (by_round(table, "A1"), by_round(table, "D1")) == ([3, 3, 3, 1], [6, 6, 6, 8])
    assert volleys(table.events)[0].firer.mark == "D1"
    assert order_of_fire("Type XIII", "Forced System Shutdown, BB") == ["A1", "D1"]


def test_coup_rewards_its_player_against_replicators_and_waits_for_a_homeworld():
    assert "raises its own" in used(fought("Coup, 6 DN a3", "3 Type V", *[1] * 6))
    assert not fought("Coup, 6 DN a3", "DM1", *[1] * 6).seen(ev.CardPlayed)


def test_only_a_players_colony_has_ion_cannons_and_replicators_give_theirs_no_tech():
    options = {"colony": 5, **cards("Ion Cannons")}
    assert len(Table("3 CA", "2 NPA B6-2x1", **options).state.groups) == 2
    cannons = Table("3 CA", "Type V", **options).state.groups[-1]
    assert (cannons.count, cannons.design.tech) == (3, {})


@pytest.mark.parametrize(
    ("attacker", "defender", "swept"),
    [
        ("3 Type SW, Type SW", "Minesweep Jammer, 3 Mines", 2),
        ("Type SW, Type V", "Minesweep Jammer, 3 Mines", 0),
        ("2 Type SW sweep2", "Minesweep Jammer, 3 Mines", 2),
        ("2 SW", "Minesweep Jammer, 3 Mines", 0),
    ],
)
def test_a_minesweep_jammer_halves_what_replicators_sweep(attacker, defender, swept):
    assert sum(count for _, count in removed(fought(attacker, defender), "swept")) == swept


def test_an_allys_minesweep_jammer_guards_only_its_own_mines():
    ally = Ally(side=SideName.DEFENDER, fleet="Minesweep Jammer, DD, Mine")
    table = Table("2 SW, 3 CA", "2 Mines, DD", STANDING, ready=False, allies=(ally,), round_cap=1)
    for seat in (A, D, "defender2"):
        table.do(seat, "ready")
    table.go()
    assert removed(table, "swept") == [("D1", 2)]


@pytest.mark.parametrize(
    ("fleet", "hulls"),
    [
        ("Insectoids, 6 DD", 6),
        ("Giant Race, DSN", 3),
        ("Insectoids, Base", 4),
        ("Base, 2 Mines", 9),
        ("solo, 2 Type II, Type Exp", 2),
    ],
)
def test_hull_points_as_the_solo_book_counts_them(fleet, hulls):
    assert hull_points(Table("SC", fleet).state, 1) == hulls


def test_solo_replicators_retreat_from_insectoids():
    assert fought("Insectoids, 6 DD", "solo, 2 Type II").seen(ev.Retreated)[0].round == 2


def test_a_fearless_raider_may_hide_but_not_slip_away():
    assert set(Table("Fearless Race, R", "CA", EVERY).actions()) == {"stance.fight", "stance.hide"}
    table = Table("Fearless Race, R", "CA", ready=False)
    table.do(A, "ready", cloak="withdraw")
    table.do(D, "ready")
    assert not table.seen(ev.Retreated)


@pytest.mark.parametrize(
    ("attacker", "defender", "number"),
    [
        ("Fearless Race, R with Helmsmen", "CA", 1),
        ("R with Helmsmen", "CA with Commodore", 3),
        ("R with Helmsmen", "Overconfidence, CA", 2),
        ("Fearless Race, DD", "Overconfidence, CA with Commodore", 5),
    ],
)
def test_the_first_round_of_retreat(attacker, defender, number):
    assert first_retreat(Table(attacker, defender, STANDING, round_cap=6), A) == number


def test_a_commodores_group_is_screened_whole_or_not_at_all():
    def screened(attacker):
        table = Table(attacker, "2 SC with Commodore", STANDING, round_cap=3)
        table.do(A, "orders", screen=("A1",))
        return [sum(who.count for who in one.screened) for one in only(table.go(), ev.RoundOpened)]

    assert screened("3 CA, SC") == [0, 0, 2]
    assert screened("3 CA, 2 SC") == [3, 3, 3]


def test_a_befriended_alien_dies_with_the_colony():
    table = Table("Tran gc3 with Marine Commander, Grav", "Diplomats, NPA E7-1x2", STANDING, colony=0)
    table.go(1)
    assert (table.state.fate, removed(table, "colony-lost")) == (Fate.CAPTURED, [("D1", 1)])


def test_every_replicator_has_tactics_3_against_missiles():
    table = fought("Skipper Missiles, MB t2", "Type VII", rounds=1)
    first = volleys(table.events)[0]
    assert (first.firer.mark, first.target.mark) == ("D1", "A1m")


def test_omega_crystals_undo_all_of_a_groups_dice():
    table = fought("4 BB", "Omega Crystals, CA, SC, DD", 1, 1, 1, 1, 9, 9, 9, 9, rounds=1)
    (card,) = table.seen(ev.CardUsed)
    assert (card.faces, results(table)) == ((1, 1, 1, 1), ["miss"] * 4)
    assert [group.count for group in table.state.present(1)] == [1, 1, 1]


def test_omega_crystals_are_not_spent_on_one_die_of_four():
    assert not fought("4 BB", "Omega Crystals, CA, SC, DD", 1, 1, 9, 9, rounds=1).seen(ev.CardUsed)
    table = Table("4 BB", "Omega Crystals, CA, SC, DD", EVERY)
    table.go()
    table.do(A, "pick.enough")
    assert not only(table.do(A, "fire.d2", 1), ev.CardUsed)


def test_immortals_let_a_scratch_through_to_save_a_ship():
    table = Table("BB, SC", "Immortals, CA, SC", round_cap=1)
    table.do(A, "orders", priorities=("Cruiser",))
    assert [one.effect for v in volleys(table.go(1, 10, 10, 1)) if v.firer.seat == A for one in v.shots] == [
        "hit",
        "blocked",
    ]
    assert results(fought("BB", "Immortals, CA, SC", 1, rounds=1)) == ["blocked"]
    assert results(fought("BB", "Immortals, CA", 1, rounds=1)) == ["blocked"]


@pytest.mark.parametrize(
    ("answers", "outcomes"),
    [
        (["pick"], ["miss", "blocked", "hit", "miss"]),
        (["pick.enough", "pick"], ["miss", "hit", "blocked", "miss"]),
        (["pick.enough", "pick.enough"], ["miss", "hit", "destroyed", "miss"]),
        (["pick.follow", "pick.follow"], ["miss", "hit", "blocked", "miss"]),
    ],
)
def test_immortals_who_make_every_choice_are_asked_at_each_hit(answers, outcomes):
    table = Table("4 BB", "Immortals, CA, SC", STANDING, round_cap=1)
    table.do(A, "orders", priorities=("Cruiser",))
    table.do(D, "orders.pace", pace=EVERY.value)
    steps = [table.go(9, 1), table.do(D, answers[0], 2)]
    steps += [table.do(D, answer, 8) for answer in answers[1:]]
    assert results(table) == outcomes
    assert [[die.face for one in step for die in one.dice()][:1] for step in steps[1:]] == [[2], [8]][
        : len(answers)
    ]


def test_the_owner_breaks_an_amoebas_tie():
    table = Table("DD a1, DD d1, BB", "Amoeba3", EVERY)
    table.go(1)
    assert table.choices(A, "pick", "group") == ["A2", "A1"]
    assert [one.target.mark for one in volleys(table.do(A, "pick", 10, group="A1"), "D1", 1)] == ["A1"]


def test_the_owner_picks_the_ship_that_detonates():
    table = Table("CA, SC", "Amoeba8", EVERY)
    table.go()
    assert table.choices(A, "pick", "group") == ["A1", "A2"]
    table.do(A, "pick", 4, group="A2")
    assert removed(table, "card") == [("A2", 1), ("D1", 1)]


def test_salvage_experts_recover_the_ship_that_is_named():
    table = Table("Salvage Experts, BB, CA, SC", "2 Mines", STANDING)
    table.do(A, "card.salvage-experts", targets=("A2",))
    table.go()
    assert [group.mark for group in table.state.present(0)] == ["A2", "A3"]


def test_aliens_scan_only_once_they_are_attacked():
    table = Table("R", "NPA A5-1x2", EVERY)
    table.do(A, "stance.withdraw")
    assert table.seen(ev.Retreated)
    assert (needs("R", "NPA A5-1x2"), order_of_fire("R t3", "NPA A5-1x2")) == (3, ["D1", "A1"])
    assert not Table("R, CA", "NPA A5-1x2").token("A1").cloaked
    assert "stance.withdraw" not in {
        action.name
        for one in Table("R", "Aggressive planet, NPA A5-1x2", EVERY).waits()
        for action in one.actions
    }


def test_the_ap_bot_charges_only_once_it_has_passed_its_morale_check():
    def charges(track):
        table = fought("BB", f"AP Bot track {track}, Celestial Knights, 2 CA", 1, rounds=2)
        told = (one for one in table.events if isinstance(one, ev.Prescribed | ev.CardPlayed))
        return [type(one) for one in told if isinstance(one, ev.CardPlayed) or "Morale" in one.text]

    assert (charges(5), charges(50)) == ([ev.Prescribed, ev.CardPlayed], [ev.Prescribed])


def test_the_ap_bot_as_horsemen_leaves_as_it_fails():
    table = fought("BB", "AP Bot track 50, Horsemen, 2 CA", 1, rounds=2)
    assert (table.seen(ev.Retreated)[0].round, volleys(table.events, round=2)) == (2, [])


@pytest.mark.parametrize(
    ("card", "showing", "hiding"),
    [
        ("Omega Crystals", "CA", "DD"),
        ("Air Support", "Tran", "CA"),
        ("Celestial Knights", "CA", "Base"),
        ("Quick Learners", "CA", "SY"),
        ("Fearless Race", "CA", "BD"),
        ("Warrior Race", "Base", "BD"),
        ("Star Wolves", "DD", "CA"),
        ("On the Move", "Base", "CA"),
        ("Swords", "BD", "CA"),
        ("Master Engineers", "CA", "Base"),
        ("Power to the People", "CA, Mine", "CA"),
        ("Powerful Psychics", "CA explore1", "CA"),
        ("War Sun", "TN", "DN"),
        ("On Board Workshop", "CV", "CA"),
        ("Stim Packs", "Tran, Inf", "Tran"),
        ("Immortals", "CA", None),
        ("Expert Tacticians", "CA", None),
        ("Horsemen", "CA", None),
    ],
)
def test_step_c8_turns_cards_up_as_combat_starts(card, showing, hiding):
    assert len(shown(Table("SC", f"{card}, {showing}"))) == 1
    assert not (hiding and shown(Table("SC", f"{card}, {hiding}")))


def test_enemy_boarders_turn_up_and_we_still_carry_swords():
    assert shown(Table("BD", "Swords, CA"))


def test_step_c25_shows_a_fleet_before_it_bombards():
    table = Table("Warrior Race, CA a1 d2 t1", "none", STANDING, colony=5)
    assert (table.token("A1").tech, shown(table)) == ("", set())
    table.go()
    assert (table.token("A1").tech, shown(table)) == ("a1 d2 t1", {"Warrior Race"})


def test_missed_rendezvous_is_played_before_the_reveal_and_never_delays_a_whole_fleet():
    def late(*marks):
        table = Table("CA, DD", "Missed Rendezvous armed, BB", round_cap=1)
        assert isinstance(table.events[0], ev.CardPlayed)
        table.do(D, "card.missed-rendezvous", targets=marks)
        return {"A1", "A2"} - {one.firer.mark for one in volleys(table.go())}

    assert (late("A1"), late("A1", "A2")) == ({"A1"}, set())


@pytest.mark.parametrize(("defender", "fired"), [("CA", []), ("Base", ["D1", "A1"])])
def test_missed_rendezvous_delays_all_that_could_have_reacted_to_a_colony(defender, fired):
    table = Table("Missed Rendezvous armed, BB", defender, round_cap=1, colony=3)
    table.do(A, "card.missed-rendezvous", targets=("D1",))
    assert [one.firer.mark for one in volleys(table.go())] == fired


@pytest.mark.parametrize(
    ("defender", "orders", "mark", "shots"),
    [
        ("BC, MB", {}, "D2m", [("A1", 5)]),
        ("BC, CV, F", {"screen": ("D3",)}, "A1", [("D1", 4)]),
        ("BC, DD", {"withdraw": ("D2",)}, "D2", [("A1", 3)]),
    ],
)
def test_who_provides_cover_and_must_answer(defender, orders, mark, shots):
    table = Table("BB t1, SC", f"Provide Cover round 2, {defender}", STANDING, round_cap=2)
    table.do(A, "orders", priorities=("Battlecruiser",))
    table.do(D, "orders", **orders)
    assert [(one.target.mark, one.to_hit) for one in volleys(table.go(), mark, 2)] == shots


def test_second_salvo_takes_an_x_version_for_the_same_type():
    table = fought("Unique A5-1x2 salvo", "DDX, DD", 1, rounds=1)
    assert [one.target.mark for one in volleys(table.events, "A1")] == ["D1", "D2"]


@pytest.mark.parametrize(
    ("attacker", "defender", "faces"),
    [
        ("Play Dead, SC, BB", "Berserker, SC", (1, 1)),
        ("Play Dead, SC, BB", "Splash Damage, SC", (1, 1)),
        ("CV with Deck Crew Chief, F, BB", "Berserker, SC", (1, 1, 1)),
    ],
)
def test_a_ship_that_a_card_destroys_can_be_saved_by_another(attacker, defender, faces):
    assert "brings back" in used(fought(attacker, defender, *faces, rounds=1))


def test_a_tacticians_bonus_lasts_the_round_in_which_its_group_dies():
    table = fought("CA, SC with Tactician, BB", "3 Base", *[10] * 6, 1, rounds=2)
    assert (table.state.marked("A2").lost, by_round(table, "A1")) == (1, [2, 3])


def test_helmsmen_leave_as_soon_as_point_defense_has_fired():
    table = Table("SC pd1 with Helmsmen", "2 F", STANDING, colony=1, round_cap=2)
    first_retreat(table, A)
    assert (by_round(table, "A1"), table.seen(ev.Retreated)[0].volley) == ([6, 6], "A")


def test_helmsmen_can_fire_and_retreat_at_the_pace_of_every_choice():
    table = Table("R with Helmsmen", "SC", EVERY)
    table.do(A, "stance.fight")
    table.go()
    events = table.do(A, "follow.retreat")
    assert (len(volleys(events, "A1")), len(only(events, ev.Retreated))) == (1, 1)


def test_a_prize_keeps_the_damage_that_its_armor_took():
    table = Table("2 BB, BD", "Emissive Armor, CA, Base")
    table.go(10, 1, 1, 10, 1)
    assert table.state.marked("A3").damage == 2


def test_hive_mind_leaves_a_tough_shipyard_at_hull_2():
    def hull(**options):
        return volleys(fought("SC", "Hive Mind, SY", rounds=6, **options).events, "A1")[-1].hull

    assert (hull(), hull(**cards("Tough Shipyards"))) == (2, 2)


def test_no_transport_that_fell_on_the_ground_is_salvaged():
    table = invasion("Salvage Experts, Air Support, Tran, 2 HI", "none", 10, 1, 1)
    assert (table.state.marked("A1").lost, used(table)) == (1, "sends down")


@pytest.mark.parametrize(
    ("attacker", "defender", "peace"),
    [
        ("Diplomats, CA", "4 NPA", True),
        ("Aggressive planet, NPA B6-2x1", "Diplomats, CA", True),
        ("Diplomats, CA", "Diplomats, NPA B6-2x1", False),
        ("Diplomats, CA", "NPA B6-2x1 prize", False),
    ],
)
def test_aliens_do_not_fight_diplomats_unless_they_are_anothers(attacker, defender, peace):
    assert (Table(attacker, defender).result is not None) is peace
    assert any("no battle" in note for note in match_up(CONTENT, attacker, defender).notes) is peace


@pytest.mark.parametrize("raiders", ["R", "R, CA"])
def test_late_scanners_find_hidden_raiders_in_round_2(raiders):
    table = Table("DD scan1 late, SC", raiders, STANDING, ready=False, round_cap=2)
    table.do(A, "ready")
    table.do(D, "ready", cloak="hide")
    assert [(one.round, one.volley) for one in volleys(table.go(), "D1")] == [(2, "D")]


def test_shape_shifters_show_only_the_tech_that_changed_a_die():
    assert fought("Shape Shifters, CA a2 d2 move3", "BB", 10, 3, rounds=1).token("A1").tech == "a2"
    assert fought("Shape Shifters, CA a2 d2 move3", "BB", 4, rounds=1).token("A1").tech == "d2"
    assert fought("Shape Shifters, MB a1", "BB", rounds=1).token("A1").tech == "alt"
    assert fought("Shape Shifters, CA a2", "none", 4, colony=5).token("A1").tech == ""
    assert fought("Shape Shifters, CA a2", "none", 6, colony=5).seen(ev.Bombarded)[0].cp_after == 3


def test_shape_shifters_can_leave_once_they_have_seen_the_enemy():
    table = Table("Shape Shifters, TN, CA", "BB")
    table.do(A, "card.shape-shifters", trigger="play")
    assert (volleys(table.go()), len(table.seen(ev.Retreated))) == ([], 2)


def test_a_colony_that_is_missed_holds():
    result = fought("2 SC", "none", colony=5).result
    assert (result.headline, result.winner) == ("The colony holds", D)
    assert fought("BB", "SC", 1, colony=5).result.headline == "Attacker won in space, but the colony holds"


def test_a_lorelei_systems_owner_names_the_ships_that_mines_strike():
    fleets = "Lorelei System, 2 SC, 2 DD a1 d1, BB", "2 Mines, DD"
    assert removed(fought(*fleets), "mine") == [("A1", 2)]
    table = Table(*fleets)
    table.do(A, "card.lorelei-system", targets=("A2",))
    table.go()
    assert removed(table, "mine") == [("A2", 2)]


def test_ships_can_take_mines_on_purpose():
    assert removed(fought("2 CA with Science Officer armed", "Mine"), "mine") == [("A1", 1)]
    assert not removed(fought("2 CA with Science Officer", "Mine"), "mine")
    table = Table("2 R", "Mine, SC", EVERY)
    table.do(A, "stance.draw-mines")
    table.go()
    assert removed(table, "mine") == [("A1", 1)]


def test_an_amoeba_devours_aliens_with_no_fight():
    table = fought("Amoeba1", "2 NPA B6-2x1")
    assert (volleys(table.events), table.result.winner) == ([], A)


def test_shield_projectors_can_all_guard_one_ship():
    table = Table("3 DN projector, Tran", "SC")
    table.go()
    assert table.state.groups[0].status.guards == ("A2",) * 3


def test_a_spaceport_is_never_fired_on():
    table = Table("TN", "Spaceport planet, none", STANDING, planet=True)
    table.do(A, "orders.colony", titan="true")
    table.go()
    assert table.state.fate is Fate.STANDING


def test_a_heavy_weapons_officer_does_no_more_to_a_station():
    damage = [first_volley("BB with Heavy Weapons Officer", one).damage for one in ("Station A6-2x2", "SB")]
    assert damage == [1, 2]


def test_a_berserkers_last_shot_follows_the_storm_and_spares_the_immune():
    table = fought("BB", "Berserker Genome, SC", 1, 1, terrain=["ion-storm"])
    assert volleys(table.events, "D1")[0].damage_left == 2
    assert not volleys(fought("DM", "Berserker Genome, F", 10, 1, colony=5).events, "D1")[1:]


def test_play_dead_saves_a_ship_from_a_mine():
    assert fought("Play Dead, BB, 2 CA", "Mine").token("A1").count == 1


def test_a_governor_and_a_charge_give_two_attacks_and_not_three():
    table = fought("Celestial Knights, Flag with Governor", "SB with Governor", rounds=2)
    assert {len(one.shots) for one in volleys(table.events)} == {2}


def test_hardy_empires_can_land_on_a_barren_planet():
    assert fought("Tran gc3, 6 Grav", "Sparta planet", rounds=1, **cards("Hardy Empires")).seen(ev.Landed)


@pytest.mark.parametrize(("cp", "left"), [(5, 3), (10, 5), (30, 5)])
def test_a_captured_homeworld_drops_a_step_and_has_5_cp_at_most(cp, left):
    assert as_captured(DefendedColony(cp=cp, homeworld=True)).cp == left


def test_a_sensor_blind_spot_takes_a_scanner_and_no_hex_to_retreat_to():
    assert not fought("Sensor Blind Spot armed, R", "BB", **NEBULA).seen(ev.Retreated)
    table = Table("Sensor Blind Spot armed, R", "BB, DD scan1", ready=False)
    table.do(A, "ready", can_retreat="false")
    table.do(D, "ready")
    assert only(table.go(), ev.Retreated)


def test_thick_asteroids_spare_no_hired_pirate():
    assert removed(Table("BB", "Pirate, BB", **ASTEROIDS, **cards("Thick Asteroids")), "card") == [("D1", 1)]


def test_the_closing_post_counts_what_improves_pd_and_sw_ships():
    table = fought("Type PD, Type SW", "Mine, F", 1, colony=1)
    lines = " ".join(table.seen(ev.BoardChanged)[0].lines)
    assert "destroyed by Type PD: 1" in lines
    assert "swept by Type SW: 1" in lines


def test_splash_damage_is_told_under_the_class_that_set_it_off():
    table = fought("Splash Damage, BB", "2 SC", 1, 1)
    assert {one.volley for one in (*table.seen(ev.CardPlayed), *table.seen(ev.Fired))} == {"A"}


def test_the_board_marks_ships_that_a_tractor_beam_holds():
    table = Table("BB tractor", "2 CA")
    table.go()
    assert table.token("D1").held == 1


def test_a_screened_groups_turn_has_a_move_of_one_tap():
    table = Table("BB, 2 SC", "SC", STANDING, round_cap=3)
    table.do(A, "orders.pace", pace=EVERY.value)
    table.go()
    for _ in range(2):
        table.do(A, "pick", group="A1", count=1)
        table.do(A, "pick.enough")
    quick = [(action.name, action.label) for action in table.actions().values() if action.quick]
    assert quick == [("hold", "Stay screened")]


def test_the_read_back_has_a_button_for_play_by_post_and_offers_only_an_empires_cards():
    table = Table("", "", ready=False)
    table.do(A, "fleet", fleet="3 CA")
    (prompt,) = (one for one in table.waits() if one.seat == A)
    assert "ready.change" in [action.name for action in prompt.actions[: prompt.leading]]
    offered = table.choices(A, "cards", "technology") + table.choices(A, "cards", "advantage")
    assert "Long Lance Torpedo" in offered
    assert not {"AP Bot", "Replicators", "Alien Player", "Improved Gunnery"} & set(offered)


def test_a_second_quick_fight_is_with_the_machine_as_it_was_left():
    def quick_fight(empire):
        table = Table("DM1", "", STANDING, ready=False, enemy_hint="DM1 to DM10", round_cap=1)
        RULES.bring(table.state, D, Belonging(key=1, kind=KIND, data=empire), Loaded(()), [])
        return table

    table = quick_fight(msgspec.json.encode(Empire()))
    table.do(D, "fleet", fleet="BB", enemy="DM3 weak to mines damage 2")
    table.ready()
    table.go(1)
    again = quick_fight(RULES.settle(table.state)[1])
    (form,) = (one.actions[0].fields for one in again.waits() if one.seat == D)
    assert (form[0].name, form[0].default) == ("enemy", "1 DM3 damage 3 weak to mines")
