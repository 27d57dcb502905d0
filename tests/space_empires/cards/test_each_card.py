"""Each card that no worked case covers, with scripted dice. The other dice show 10, a miss."""

import pytest

from bot.space_empires.rules.model import events as ev
from tests.space_empires.cards.test_worked_cases import bombs, by_round, first_retreat, fought, invasion
from tests.space_empires.rules.table import STANDING, A, D, Table, needs, only, order_of_fire, volleys


def table_of(*cards, **options):
    return {"cards": cards, **options}


def classes(attacker, defender="SC", mark="A1", **options):
    return "".join(
        one.volley for one in volleys(fought(attacker, defender, rounds=3, **options).events, mark)
    )


def effects(table, mark="A1"):
    return [shot.effect for volley in volleys(table.events, mark) for shot in volley.shots]


@pytest.mark.parametrize(
    ("attacker", "defender", "numbers", "options"),
    [
        ("Anti-Matter Warhead, DD", "SC", [5, 5, 5], {}),
        ("Anti-Matter Warhead, DDX", "SC", [5, 5, 5], {}),
        ("Anti-Matter Warhead, CA", "SC", [4, 4, 4], {}),
        ("Interlinked Targeting Computer, DD a3", "SC", [7, 7, 7], {}),
        ("Electronic Warfare Module, CA", "SC", [5, 5, 5], {}),
        ("Microwarp Drive, BC", "SC", [6, 6, 6], {}),
        ("Combat Sensors, BB", "SC", [6, 6, 6], {}),
        ("Afterburners, F, CV", "2 SC", [6, 6, 6], {}),
        ("Afterburners, F, CV", "2 CA", [4, 4, 4], {}),
        ("Afterburners, F, CV", "Insectoids, 2 CA", [5, 5, 5], {}),
        ("Photon Bomb, F, CV", "2 CA", [5, 5, 5], {}),
        ("Photon Bomb, F, CV", "2 SC", [5, 5, 5], {}),
        ("Hidden Turret, SW", "SC", [3, 3, 3], {}),
        ("Focused Phasers, Unique B5-1x2", "SC", [6, 6, 6], {}),
        ("Star Wolves, DD", "SC", [4, 4, 4], {}),
        ("Star Wolves, DD", "Giant Race, SC", [5, 5, 5], {}),
        ("Cloaking Geniuses, DD cloak1", "SC", [5, 4, 4], {}),
        ("Cloaking Geniuses, DD cloak1", "DD scan1", [4, 4, 4], {}),
        ("BC alt draw5", "CA", [5, 5, 5], {}),
        ("BC alt draw6", "CA", [4, 4, 4], {}),
        ("BC alt draw6", "SC", [6, 6, 6], {}),
        ("BC alt a3 munitions", "SC", [8, 8, 8], {}),
        ("BB", "Unique C4-1x2 draw7", [3, 3, 3], {}),
        ("BB", "Unique C4-1x2 draw8", [4, 4, 4], {}),
        ("DD", "Unique C4-1x2 draw8", [2, 2, 2], {}),
        ("SC warheads", "DN", [2, 2, 2], {}),
        ("SC warheads", "TN", [1, 1, 1], {}),
        ("DD", "Unique B5-1x2 weakness DD", [5, 5, 5], {}),
        ("SC", "Unique B5-1x2 weakness DD", [2, 2, 2], {}),
        ("CA heroic", "SC", [5, 5, 5], {}),
        ("Heroic Ships, CA", "SC", [5, 5, 5], {}),
        ("DD", "Heroic Ships, CA", [2, 2, 2], {}),
        ("CA charged red", "SC", [5, 5, 5], {}),
        ("CA", "SC charged green", [3, 3, 3], {}),
        ("Red Squadron, F, CV", "2 SC", [6, 6, 6], {}),
        ("CA a2", "Forced System Shutdown, SC", [4, 4, 4], {}),
        ("CA with Hero", "SC", [5, 5, 5], {}),
        ("Type II with Sonny", "SC", [6, 6, 6], {}),
        ("CA with Squadron Leader", "SC", [5, 5, 5], {}),
        ("CA", "F with Squadron Leader, CV", [3, 3, 3], {}),
        ("CA with Fleet Admiral", "SC", [5, 4, 4], {}),
        ("CA", "SC with Rear Admiral", [3, 4, 4], {}),
        ("CA with Operations Officer", "SC", [5, 4, 4], {}),
        ("CA", "SC with Operations Officer defense", [3, 4, 4], {}),
        ("CA with Planetary Admiral", "SC", [4, 4, 4], {}),
        ("CA with Planetary Admiral", "SC", [5, 5, 5], {"colony": 3}),
        ("CA, BB with Planetary Admiral", "2 SC", [5, 5, 5], {"colony": 3}),
        ("CA with Tactician, SC, BB", "2 SC", [4, 5, 4], {}),
        ("CA with Tactician, SC, DD", "2 SC", [4, 4, 4], {}),
        ("2 CA", "SC, CA d2 with Defender", [4, 2, 4], {}),
        ("Type V, Type II with Hive Queen", "2 SC", [7, 7, 7], {}),
        ("F, CV with CAG", "2 SC", [6, 6, 6], {}),
        ("3 Type II with Agent Smith", "2 SC", [5, 5, 5], {}),
        ("Expert Tacticians, 3 CA", "2 SC", [5, 5, 5], {}),
        ("5 CA", "Expert Tacticians, 2 SC", [4, 4, 4], {}),
        ("6 CA", "Expert Tacticians, 2 SC", [5, 5, 5], {}),
        ("BD", "CA with Security Officer", [2, 2, 2], {}),
        ("BD", "CA with Tactical Officer", [2, 2, 2], {}),
        ("BD", "And We Still Carry Swords, CA", [2, 2, 2], {}),
        ("And We Still Carry Swords, BD", "CA", [4, 4, 4], {}),
        ("BD with Special Warfare Technician", "CA", [4, 4, 4], {}),
        ("CA", "SC", [5, 5, 5], table_of("Bloody Combat")),
        ("DD a2", "SC", [6, 6, 6], table_of("Advanced Destroyers")),
        ("DD", "DN", [2, 2, 2], table_of("Advanced Destroyers")),
        ("R a3 cloak2", "DD scan1", [8, 8, 8], table_of("Raiders")),
    ],
)
def test_what_the_first_group_needs_in_three_rounds(attacker, defender, numbers, options):
    assert by_round(fought(attacker, defender, rounds=3, **options), "A1") == numbers


@pytest.mark.parametrize(
    ("attacker", "letters", "options"),
    [
        ("Long Lance Torpedo, DD", "BBB", {}),
        ("Long Lance Torpedo, DD", "EEE", {"terrain": ["nebula"]}),
        ("Longbowmen, CA", "BBB", {}),
        ("Longbowmen, CA", "CCC", {"terrain": ["quasar"]}),
        ("Fearless Race, BD", "FFF", {}),
        ("Cloaking Geniuses, CA cloak2", "AAA", {}),
        ("CA with Admiral", "BCC", {}),
        ("Type VII with Skynet", "BCC", {}),
        ("DD with Tactical Officer", "ADD", {"terrain": ["quasar"]}),
        ("CA with Gunnery Officer", "CCC", {"terrain": ["asteroids"]}),
        ("Type VII with Hal 10K", "CCC", {"terrain": ["nebula"]}),
        ("F with Squadron Leader, CV", "AAA", {"terrain": ["nebula"]}),
        ("F, CV with Ordnance Technician", "AAA", {}),
        ("BB", "CCC", table_of("Close Quarters")),
        ("Longbowmen, CA", "DDD", table_of("Close Quarters")),
    ],
)
def test_the_class_that_the_first_group_fires_at_in_three_rounds(attacker, letters, options):
    assert classes(attacker, **options) == letters


@pytest.mark.parametrize(
    ("attacker", "letters"), [("Skipper Missiles, MB", "CCC"), ("Fearless Race, MB", "CEE")]
)
def test_the_class_that_missiles_strike_at(attacker, letters):
    assert classes(attacker, mark="A1m") == letters


@pytest.mark.parametrize(
    ("attacker", "defender", "faces", "outcomes", "options"),
    [
        ("2 BB", "CA with Ensign Expendable", (1, 1), ["hit", "blocked"], {}),
        ("2 BB", "SC with Hero", (1, 1), ["blocked", "destroyed"], {}),
        ("2 BB", "SC with CAG", (1, 1), ["blocked", "destroyed"], {}),
        ("2 BB", "Type 0 with ROMmie", (1, 1, 1, 2), ["blocked", "destroyed"], {}),
        ("BB with Captain", "SC", (9, 1), ["destroyed"], {}),
        ("BB", "Type 0 with WOPR", (1, 9), ["miss"], {}),
        ("BB reroute", "SC", (9, 1), ["destroyed"], {}),
        ("DD with Weapons Officer", "3 SC", (2, 1), ["destroyed", "destroyed"], {}),
        ("Type VII with Mycroft", "3 SC", (2,), ["destroyed"], {}),
        ("CA", "3 SC", (1, 1), ["destroyed", "destroyed"], table_of("Second Salvo")),
        ("BB with Governor", "3 SC", (1, 1), ["destroyed", "destroyed"], {}),
        ("Omega Crystals, 3 BB", "CA", (10, 10, 10, 1, 1), ["hit", "destroyed"], {}),
        ("BB with Heavy Weapons Officer", "Giant Race, SY", (1,), ["destroyed"], {}),
        ("BB", "CA", (10, 1), ["destroyed"], table_of("Thick Asteroids", terrain=["asteroids"])),
    ],
)
def test_what_the_first_groups_dice_do(attacker, defender, faces, outcomes, options):
    assert effects(fought(attacker, defender, *faces, rounds=1, **options)) == outcomes


@pytest.mark.parametrize(
    ("attacker", "defender", "removed", "options"),
    [
        ("2 SW2, CA", "Minesweep Jammer, 3 Mines, SC", [("Mine", 2), ("CA", 1)], {}),
        ("SW with Science Officer, CA", "3 Mines, SC", [("Mine", 2), ("CA", 1)], {}),
        ("Lorelei System, SC, BB", "Mine, SC", [("SC", 1)], {}),
        ("SC, BB anti-sensor", "Mine, SC", [("SC", 1)], {}),
        ("Type 0, Type XI with Quorra", "Mine, SC", [("Type 0", 1)], {}),
        ("2 SW1, BB", "Concealed Minefield, 2 Mines, SC", [("SW", 1), ("Mine", 1)], {}),
        ("CA, SC, F, CV", "BB", [("SC", 1)], {"terrain": ["plasma-storm"]}),
        ("CA, SC, DD with Asteroid Navigator", "BB", [("SC", 1)], table_of("117", terrain=["asteroids"])),
    ],
)
def test_what_is_lost_before_the_first_shot(attacker, defender, removed, options):
    table = fought(attacker, defender, rounds=1, **options)
    assert [(event.group.code, event.group.count) for event in table.seen(ev.Removed)] == removed


@pytest.mark.parametrize(
    ("attacker", "defender", "number"),
    [
        ("Bioweapons, DD", "4 Inf", 10),
        ("Planetary Bombardment, CA", "Inf", 5),
        ("BB", "Planetary Bombardment, Inf", 2),
        ("Anti-Matter Warhead, DD", "none", 5),
    ],
)
def test_what_bombardment_needs(attacker, defender, number):
    assert bombs(attacker, defender) == number


@pytest.mark.parametrize(
    ("attacker", "defender", "number"),
    [("SC", "Commodore", 3), ("SC", "Overconfidence", 3), ("R with Helmsmen", "Holodeck", 1)],
)
def test_the_round_of_the_first_retreat(attacker, defender, number):
    assert first_retreat(Table(attacker, f"BC with {defender}", STANDING), A) == number


def test_helmsmen_fire_and_then_leave():
    table = Table("BB with Helmsmen", "SC", STANDING)
    assert (first_retreat(table, A), by_round(table, "A1")) == (2, [5, 5])


@pytest.mark.parametrize("options", [{"terrain": ["pulsar"]}, table_of("Big Ships and Tractor Beams")])
def test_a_pulsar_or_a_tractor_beam_stops_a_retreat(options):
    table = Table("SC", "BB", STANDING, round_cap=4, **options)
    table.do(A, "orders", retreat="now")
    assert not only(table.go(), ev.Retreated)


@pytest.mark.parametrize(
    ("defender", "options", "target"),
    [
        ("SC, DN", {}, "SC"),
        ("SC, DN", table_of("Big Ships and Shield Projectors"), "DN"),
        ("SC, 1 Aegis Frigate", {}, "Aegis"),
        ("SC, BB with Strategist", {}, "BB"),
        ("2 SC with Commander, DN", {}, "DN"),
    ],
)
def test_what_a_ship_must_fire_at(defender, options, target):
    table = Table("BB", defender, **options)
    table.do(A, "orders", priorities=("Scout",))
    if "Commander" in defender:
        table.do(D, "card.commander", targets=("D1",))
    assert volleys(table.go(), "A1")[0].target.code == target


def test_provide_cover_draws_a_groups_fire_and_answers_it():
    table = Table("BB", "Provide Cover, CA, SC")
    table.do(A, "orders", priorities=("Cruiser",))
    events = table.go()
    assert [(one.target.code, one.to_hit) for one in (*volleys(events, "A1"), *volleys(events, "D2"))] == [
        ("SC", 6),
        ("BB", 3),
    ]


def test_a_flagships_first_officer_fires_before_everyone():
    assert order_of_fire("Flagship with First Officer", "BB t3", terrain=["nebula"]) == ["A1", "D1"]


def test_a_fighters_hit_can_destroy_a_governors_titan():
    table = fought("TN with Governor", "F, CV", 10, 10, 1, 10, rounds=1)
    assert (volleys(table.events, "A1")[0].damage, table.result.winner) == (3, D)


@pytest.mark.parametrize(("face", "damage"), [(1, 0), (2, 1), (6, 2)])
def test_a_damage_control_officer_repairs_by_its_die(face, damage):
    table = Table("2 BB", "DN with Damage Control Officer")
    table.go(10, 1, 1, face)
    assert table.token("D1").damage == damage


@pytest.mark.parametrize(("face", "fighters"), [(4, 1), (5, 0)])
def test_a_deck_crew_chief_may_bring_a_fighter_back(face, fighters):
    table = Table("BB", "F, CV with Deck Crew Chief")
    table.go(1, 10, face)
    assert len(volleys(table.go(), "D1")) == fighters


@pytest.mark.parametrize(
    ("card", "left"), [("Holodeck", "1 BB"), ("Salvage Experts", "1 BB, 1 SC"), ("Play Dead", "1 BB, 1 SC")]
)
def test_a_winner_gets_a_lost_ship_back(card, left):
    table = fought(f"{card}, BB, SC", "DD", 10, 1, 1)
    assert table.view().attacker.survivors == left


def test_an_insectoid_starbase_mounts_attack_4():
    assert needs("DN d3", "Insectoids, Starbase a4", "D1") == 5


def test_self_destruct_denies_the_prize():
    table = Table("BD", "Self Destruct, CA, Base")
    table.go(10, 10, 1)
    assert (table.zones("D1"), table.tokens("A2"), table.seen(ev.PrizeTaken)[0].prize) == (
        {"lost": 1},
        [],
        None,
    )


def test_a_sensor_blind_spot_needs_a_large_hull():
    def leaves(escort):
        return bool(only(Table(f"Sensor Blind Spot armed, R, {escort}", "DD scan1").go(), ev.Retreated))

    assert (leaves("BB"), leaves("CA")) == (True, False)


@pytest.mark.parametrize("card", ["Retreat When Engaged", "Shape Shifters"])
def test_a_fleet_that_leaves_before_the_reveal_is_never_seen(card):
    table = Table(f"{card} armed, TN, BB", "DD")
    assert (table.result.winner, table.view(D).attacker.tokens) == (D, ())


@pytest.mark.parametrize(("face", "shown"), [(9, 4), (1, 4), (6, 6)])
def test_shape_shifters_hide_tech_until_it_changes_a_die(face, shown):
    assert volleys(Table("Shape Shifters, CA a2", "2 SC").go(face), "A1")[0].to_hit == shown


def test_shape_shifters_whose_only_tech_was_hidden_fight_on_once_it_is_seen():
    assert by_round(fought("DN", "Shape Shifters, Base a2", 6, rounds=2), "D1") == [6, 6]


def test_collateral_damage_drops_the_colony_a_step():
    table = Table("Collateral Damage, BB", "2 SC", colony=5)
    table.go(1)
    assert table.view().colony.cp == 3


@pytest.mark.parametrize(("ships", "played"), [(3, True), (2, False)])
def test_a_coup_needs_six_hull_lost(ships, played):
    assert bool(fought("Coup, 6 BB", f"{ships} CA", *[1] * 2 * ships).seen(ev.CardPlayed)) == played


@pytest.mark.parametrize(("card", "numbers"), [("Quick Study", (4,)), ("Quick Learners", (2, 2))])
def test_cards_that_help_an_experience_roll(card, numbers):
    assert fought(f"{card}, BB", "SC", 1, experience=True).seen(ev.ExperienceRolled)[0].needs == numbers


def test_a_cancelled_card_does_nothing():
    assert needs("Heroic Ships, CA", "Self Destruct as cancel, SC") == 4


def test_an_ordnance_technicians_missiles_are_not_jammed():
    assert [needs(f"MB {crew}", "CA jam2", "A1m") for crew in ("", "with Ordnance Technician")] == [3, 5]


def test_a_ship_with_a_marine_captains_troops_cannot_be_boarded():
    assert not volleys(Table("CA with Marine Captain, Inf", "BD").go(), "D1")[0].boarding


@pytest.mark.parametrize(
    ("attacker", "options"),
    [("Tran with Marine Commander, Inf", {}), ("Tran, Inf", table_of("Stealth Transports"))],
)
def test_troops_can_land_before_the_first_shot(attacker, options):
    table = Table(attacker, "SC", colony=3, **options)
    if options:
        table.do(A, "card.stealth-transports", trigger="play")
    assert only(table.go(), ev.Landed)


@pytest.mark.parametrize(
    ("attacker", "mark", "numbers"),
    [
        ("Tran gc3, Inf", "D1", [4, 4, 4]),
        ("Tran gc3 with Marine Lieutenant, Inf", "D1", [2, 4, 4]),
        ("Heroic Ground Unit, Tran gc3, Inf", "D1", [3, 3, 3]),
        ("Stim Packs, Tran gc3, Inf", "A2", [6, 6, 6]),
    ],
)
def test_what_a_ground_unit_needs(attacker, mark, numbers):
    assert by_round(invasion(attacker, "none", cp=1), mark, "ground") == numbers


def test_trained_defenders_muster_two_heavy_infantry():
    table = invasion("Tran, Inf", "none", cp=1, cards=("Trained Defenders",))
    assert sorted((one.firer.code, len(one.shots)) for one in volleys(table.events, round=1)) == [
        ("HI", 2),
        ("Mil", 1),
    ]


def test_an_industrious_colony_in_asteroids_is_safe_from_titans_and_troops():
    table = fought("TN, Tran, Inf", "Industrious Race", colony=3, terrain=["asteroids"])
    assert (table.result.winner, table.view().colony.cp, table.seen(ev.Landed)) == (D, 3, [])


@pytest.mark.parametrize(("face", "number"), [(3, 7), (4, 5)])
def test_know_the_weakness_rolls_for_the_type(face, number):
    table = fought("Unique B5-1x2", "SC", face, rounds=1, cards=("Know the Weakness",))
    assert by_round(table, "A1") == [number]
