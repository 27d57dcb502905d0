"""Non-player forces and Replicators, with the dice as given. A number in a name is the worked case's."""

import pytest

from bot.rules.core.dice import Die
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.rules.enums import Fate
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.ruleset import RULES
from tests.space_empires.rules.table import (
    EVERY,
    STANDING,
    A,
    D,
    Table,
    first_volley,
    needs,
    order_of_fire,
    volleys,
)


def closing(table):
    return NARRATOR.closing(table.events, table.view())


def told(table):
    return " ".join(event.text for event in table.seen(ev.Prescribed))


def test_22_a_defensible_planet_shields_its_militia():
    table = Table("Tran gc3, Marines", "Defensible planet, none", STANDING, colony=1)
    table.do(A, "orders.colony", assault="invade")
    table.go()
    assert volleys(table.events, "A2")[0].to_hit == 5


def test_28_an_ambush_planet_overrides_every_card():
    table = Table("Longbowmen, BC, SC pd1, BD", "Ambush planet, NPA D4-1x1")
    assert [table.token(mark).weapon_class for mark in ("A1", "A2", "A3")] == ["E", "E", "F"]


def test_37_an_alien_is_skilled_and_has_security():
    fire = volleys(Table("CA a1", "NPA B6-2x1", experience=True).go(), round=1)
    assert [(one.firer.mark, one.to_hit) for one in fire] == [("D1", 6), ("A1", 3)]
    assert needs("BD", "NPA B6-2x1", experience=True) == 3


def test_an_aliens_kit_goes_by_its_printed_hull():
    assert needs("CV, F", "NPA D4-1x1", "D1") == 7
    assert not Table("R", "Giant planet, NPA A5-1x2").token("A1").cloaked
    giant = Table("R", "Giant planet, NPA D4-1x1")
    assert (giant.token("A1").cloaked, giant.token("D1").hull) == (True, 2)


def test_aliens_are_never_promoted_and_never_retreat():
    table = Table("3 SC", "NPA B6-2x1", experience=True)
    table.go(1)
    assert not table.seen(ev.ExperienceRolled)
    assert not table.choices(D, "orders", "withdraw")


def test_an_alien_prize_is_green_may_retreat_and_gives_its_fleet_nothing():
    table = Table("BD", "NPA B6-2x1", STANDING, experience=True)
    table.go(10, 1)
    assert table.view().attacker.survivors == "1 BD, 1 NPA B6-2x1 prize"
    again = Table("BD", "CA, NPA B6-2x1 prize", experience=True)
    assert again.choices(D, "orders", "withdraw") == ["D1", "D2"]
    assert volleys(again.go(), "A1")[0].to_hit == 3


def test_38_an_alien_planet_is_not_bombed_and_has_militia_and_heavy_infantry():
    table = Table("DN, Tran gc3 terraform1, 6 Cyber", "Jedun planet, NPA D4-1x1", STANDING)
    table.go(1)
    assert not table.seen(ev.Bombarded)
    assert table.seen(ev.MilitiaMustered)[0].count == 5
    assert table.zones("D2") == {"surface": 2}


def test_38_a_captured_alien_planet_is_a_colony_of_3():
    table = Table("DN, Tran gc3 terraform1, 6 Cyber", "NPA D4-1x1", STANDING, planet=True)
    table.go(*[1] * 6)
    assert (table.view().colony.fate, table.view().colony.cp) == (Fate.CAPTURED, 3)
    assert not table.seen(ev.TechGained)


@pytest.mark.parametrize(
    "fleet", ["DN, Tran, Infantry", "DN, Tran terraform1 with Marine Commander, Infantry"]
)
def test_no_troops_land_among_aliens_without_terraforming_or_before_space_is_won(fleet):
    table = Table(fleet, "NPA D4-1x1", STANDING, colony=5, round_cap=3)
    table.do(A, "orders.colony", landing="early")
    table.go(*[] if "terraform" in fleet else [1])
    assert not table.seen(ev.Landed)


def test_a_bare_count_of_aliens_is_drawn_with_recorded_dice():
    table = Table("CA", "4 NPA", ready=False)
    assert "approximate" in table.state.sides[1].fleet.notes[0]
    table.do(A, "ready")
    table.do(D, "ready", 1, 3, 3, 2)
    assert table.seen(ev.Prescribed)[0].dice() == tuple(Die(3, face) for face in (1, 3, 3, 2))
    assert [(t.weapon_class, t.count) for t in table.view().defender.tokens] == [("B", 1), ("C", 1), ("D", 2)]


def test_a_boarded_pirate_destroys_itself_and_a_station_pays_out():
    pirate = Table("BD", "Pirate", STANDING, experience=True)
    pirate.go(10, 1, 1)
    assert pirate.view().attacker.survivors == "1 BD skilled"
    station = Table("DN t1", "Station A5-1x1", STANDING)
    station.go(1)
    assert "gain 5 CP" in closing(station)


def test_39_the_competitive_machine_shrugs_off_mines_fighters_and_numbers():
    table = Table("DM", "6 SC, 3 F, CV, 2 Mines", experience=True)
    table.do(D, "orders", screen=("D1",))
    fire = volleys(table.go(), round=1)
    assert [(one.mines, one.damage) for one in table.seen(ev.MineStruck)] == [(2, 0)]
    assert (table.seen(ev.RoundOpened)[0].bonus, table.seen(ev.RoundOpened)[0].screened) == (None, ())
    assert [(one.firer.mark, one.to_hit, len(one.shots)) for one in fire] == [
        ("A1", 9, 2),
        ("D1", 1, 6),
        ("D3", 1, 1),
    ]
    assert "why: the worst threat that it can soonest destroy" in NARRATOR.working(fire[0])


@pytest.mark.parametrize("monster", ["DM1", "Amoeba2"])
def test_no_summary_promises_the_fleet_size_bonus_against_a_monster(monster):
    table = Table("6 CA", monster)
    events = table.go()
    assert "Fleet Size Bonus" not in NARRATOR.summary(events, table.view())


def test_a_machine_gives_and_gains_no_experience_and_cannot_be_boarded():
    table = Table("3 DN, BD", "DM", STANDING, experience=True)
    table.go(1, 1, 1)
    assert not table.seen(ev.ExperienceRolled)
    assert "Space Wreck" in closing(table)
    assert not first_volley("BD", "DM").boarding


def test_40_nothing_is_sure_to_hit_a_solo_machine():
    table = Table("SC, DDX d1", "DM6")
    fire = volleys(table.go(), round=1)
    assert [(one.firer.mark, one.to_hit, len(one.shots)) for one in fire] == [("D1", 8, 5), ("A2", 1, 1)]
    assert needs("SC", "DM6", "D1") == 9
    assert needs("DDX", "DM") == 2 and needs("DDX printed attack-2", "DM") == 1


def test_a_solo_machine_misses_on_a_10_and_hits_on_a_1():
    assert needs("SC", "DM10", "D1") == 9
    assert needs("TN d3 defense+2", "DM1", "D1") == 1


def test_41_a_machine_weak_to_cloaks():
    table = Table("R", "DM3 weak to cloaks", STANDING, round_cap=2)
    table.go()
    assert [(one.volley, one.to_hit) for one in volleys(table.events, "A1")] == [("A", 3), ("A", 2)]
    assert volleys(table.events, "D1")[0].to_hit == 6
    assert first_volley("R cloak2", "DM3").volley == "D"


def test_a_machine_weak_to_fighters_is_harmed_by_them_and_shoots_them_first():
    fire = volleys(Table("DN, CV, F", "DM3 weak to fighters").go(), round=1)
    assert [(one.firer.mark, one.target.mark) for one in fire[1:3]] == [("A3", "D1"), ("D1", "A3")]


def test_a_machine_weak_to_large_fleets_counts_only_ships_that_can_hit_it():
    assert needs("10 DD", "DM3 weak to large fleets") == 3
    assert needs("9 DD, CV printed attack-2, 3 F", "DM3 weak to large fleets") == 2


def test_mines_harm_a_machine_weak_to_them_and_its_damage_carries_over():
    table = Table("DM3 weak to mines damage 2", "3 Mines", STANDING, colony=5)
    table.go(5, 6, 1)
    assert table.view().colony.fate is Fate.DESTROYED and not table.seen(ev.Bombarded)
    assert table.view().attacker.survivors == "1 DM3 damage 2 weak to mines"
    assert "Remove the planet" in closing(table)


def test_a_missile_does_1_damage_to_a_machine_and_is_shot_at_last():
    fire = volleys(Table("MB alt", "DM").go(), round=1)
    assert [(one.target.mark, one.damage) for one in fire] == [("A1", 1), ("D1", 1)]


def test_terrain_leaves_a_machine_its_class_but_a_storm_doubles_its_damage():
    assert order_of_fire("BB", "DM", terrain=["nebula"]) == ["D1", "A1"]
    assert first_volley("BB", "DM", terrain=["ion-storm"]).damage == 2
    assert first_volley("BB", "Amoeba2", terrain=["ion-storm"]).damage == 1


def test_42_an_amoeba_swallows_a_scout_chains_and_swallows_a_battleship():
    table = Table("4 SC d1, CA d1, BB d1", "Amoeba4")
    fire = volleys(table.go(3, 4, 6, 1), "D1", 1)
    assert [(one.target.mark, one.to_hit, one.shots[0].effect) for one in fire] == [
        ("A1", 6, ev.ShotResult.DESTROYED),
        ("A3", 2, ev.ShotResult.DESTROYED),
    ]


@pytest.mark.parametrize("prey", ["SC d1", "CA d1", "BB d2"])
def test_a_quasar_leaves_an_amoebas_prey_no_defense_for_its_hull(prey):
    assert first_volley(prey, "Amoeba3", "D1", terrain=["quasar"]).to_hit == 7


def test_an_amoebas_dearest_prey_is_a_flagship_and_its_owner_is_never_asked():
    table = Table("DN, Flag", "Amoeba3", EVERY)
    assert volleys(table.go(6), "D1")[0].target.mark == "A2"


@pytest.mark.parametrize(
    ("fleet", "amoeba", "ours", "its"),
    [
        ("R", "Amoeba4", 3, 4),
        ("R, SC", "Amoeba4", 2, 6),
        ("CA, DD", "Amoeba6", 2, 5),
        ("CA, DD, SC", "Amoeba7", 3, 5),
        ("F, CV", "Amoeba3", 3, 7),
    ],
)
def test_each_amoebas_quirk(fleet, amoeba, ours, its):
    events = Table(fleet, amoeba).go()
    assert (volleys(events, "A1")[0].to_hit, volleys(events, "D1")[0].to_hit) == (ours, its)


@pytest.mark.parametrize(
    ("fleet", "faces", "winner", "left"),
    [
        ("DN, CA, SC", [], A, "1 DN, 1 SC"),
        ("DD, SC", [8], A, "1 SC"),
        ("DD, SC", [9], D, "none"),
        ("2 SC", [5], D, "none"),
        ("R", [], D, "none"),
        ("CA", [], None, "none"),
    ],
)
def test_only_a_ship_blown_up_inside_it_kills_the_toughest_amoeba(fleet, faces, winner, left):
    table = Table(fleet, "Amoeba8", STANDING)
    table.go(*faces)
    assert (table.result.winner, table.view().attacker.survivors) == (winner, left)


def test_43_small_replicators_swarm_a_titan():
    assert needs("2 Type IV", "TN d3") == 1
    assert needs("2 Type IV", "TN") == 4
    assert needs("2 Type V", "TN d3") == 0


@pytest.mark.parametrize(("points", "figures"), [(0, (1, 1, 3)), (7, (7, 2, 3)), (15, (15, 4, 3))])
def test_44_the_replicator_flagship_grows(points, figures):
    token = Table("SC", f"Replicator Flagship rp{points}").token("D1")
    assert (token.attack, token.defense, token.hull) == figures


@pytest.mark.parametrize(
    ("escort", "fate"), [("Tran", Fate.STANDING), ("Tran anti-replicator", Fate.DESTROYED)]
)
def test_45_bombing_stops_at_a_replicator_colonys_start_side(escort, fate):
    table = Table(f"4 BB, {escort}, Marines", "Replicator colony", STANDING, colony=5)
    table.go(1, 1, 1)
    assert (table.view().colony.cp, table.view().colony.fate) == (0, fate)
    assert not table.seen(ev.Landed)
    assert "ship sizes up to BB" in closing(table)


def test_replicators_use_no_experience_and_cannot_be_boarded():
    table = Table("BD", "Type XIII", experience=True)
    assert (table.view().experience, table.token("D1").hull) == (False, 4)
    assert not volleys(table.go(), "A1")[0].boarding


def test_a_scan_ship_hunts_raiders_at_c6_and_anything_else_at_e1():
    assert [
        (v.volley, v.target.mark, v.to_hit) for v in volleys(Table("SC, R", "Type Scan").go(), "D1", 1)
    ] == [("C", "A2", 6)]
    assert [(v.volley, v.to_hit) for v in volleys(Table("SC", "Type Scan").go(), "D1", 1)] == [("E", 1)]


def test_replicators_shoot_the_smallest_hull_until_a_person_orders_otherwise():
    assert "why: the smallest hull" in first_volley("CA, SC d1", "Type V", "D1").notes
    table = Table("CA, SC d1", "Type V")
    table.do(D, "orders", priorities=("Scout", "Cruiser"))
    table.do(D, "orders", priorities=("Cruiser", "Scout"))
    assert volleys(table.go(), "D1")[0].target.mark == "A1"


def test_replicators_can_meet_a_missile_with_tactics_3():
    table = Table("MB alt t2", "Type IV")
    table.do(D, "orders", priorities=("Missile", "Missile Boat"))
    assert [one.target.mark for one in volleys(table.go(), round=1)] == ["A1m", "D1"]


def test_solo_replicators_shelter_their_specialists_and_retreat_by_the_book():
    assert first_volley("2 BB", "solo, Type SW, Type V").target.mark == "D2"
    assert first_volley("3 BB", "solo, Type SW, Type V").target.mark == "D1"
    outweighed = Table("solo, Type V", "Base", STANDING)
    outweighed.go()
    assert outweighed.seen(ev.Retreated)[0].round == 2 and "2 against 6" in told(outweighed)
    crippled = Table("2 BB", "solo, Replicator Flagship rp7", STANDING)
    crippled.go(1, 1)
    assert crippled.zones("D1") == {"retreated": 1}


@pytest.mark.parametrize(
    ("fleet", "rule"), [("Type V", "book"), ("Alien Player, CA", "book"), ("CA", "outgunned")]
)
def test_the_autopilot_retreats_as_its_forces_book_says(fleet, rule):
    table = Table("DN", fleet)
    prompt = next(one for one in table.waits() if one.seat == D)
    table.do(D, (command := RULES.autopilot(table.view(D), prompt)).action, **command.values)
    assert table.state.sides[1].orders.retreat == rule


def test_the_closing_post_lists_what_replicators_met():
    table = Table("2 BC a1 t1, 3 DD d1, CV, F", "Type 0", STANDING)
    table.go(1)
    assert "ship sizes up to BC, Attack 1, Defense 1, a fleet of 7" in closing(table)
    assert "unlocks, if the Replicators lack it: Type PD." in closing(table)
    mined = Table("Type V", "Mine, BB a2", STANDING)
    mined.go()
    assert "Type SW and nothing else" in closing(mined)


def test_46_the_ap_bots_morale():
    table = Table("2 BB", "AP Bot track 0 0 0 0 50 50 50 50 80, 2 BC", STANDING)
    table.go(1, 10, 10, 10, 62, 1, 1, 10, 71)
    checks = [event for event in table.seen(ev.Prescribed) if event.faces]
    assert [(one.round, one.text[:11], one.notable) for one in checks] == [
        (2, "Morale is 5", False),
        (3, "Morale is 9", True),
    ]
    assert table.zones("D1") == {"retreated": 1, "lost": 1}


def morale_by_round(table):
    checks = (event for event in table.seen(ev.Prescribed) if event.text.startswith("Morale"))
    return {event.round: int(event.text.split()[2]) for event in checks}


@pytest.mark.parametrize(
    ("card", "levels"), [("Hive Mind", [4, 4, 3, 3, 2]), ("Celestial Knights", [5, 7, 5, 5, 5])]
)
def test_an_advantage_changes_the_ap_bots_morale(card, levels):
    table = Table("2 BB", f"AP Bot, {card}, 2 BC", STANDING, round_cap=6)
    table.go(1)
    assert morale_by_round(table) == dict(enumerate(levels, 2))


@pytest.mark.parametrize(
    ("ship", "replicators", "face", "overrun"),
    [
        ("DD", "solo, 2 Type V, Type 0", 6, True),
        ("Tran, 2 Inf", "solo, 5 Type 0", 10, True),
        ("DD", "solo, 2 Type V, Type 0", 5, False),
        ("DD", "solo, 2 Type V", 6, False),
        ("DD", "3 Type V", 6, False),
        ("2 SC", "solo, 3 Type V", 6, False),
        ("CA", "solo, 3 Type V", 6, False),
    ],
)
def test_five_solo_replicator_hulls_can_overrun_a_lone_small_ship(ship, replicators, face, overrun):
    table = Table(ship, replicators, STANDING, round_cap=1)
    table.go(face)
    assert bool(table.seen(ev.Fired)) is not overrun
    if overrun:
        assert (table.result.winner, table.view().attacker.survivors) == (D, "none")
        assert "Replicator research" in closing(table)


def test_the_ap_bot_rolls_no_morale_check_without_a_track():
    table = Table("2 BB", "AP Bot, 2 BC", STANDING, round_cap=2)
    table.go(1)
    assert "Morale is 5" in told(table) and not table.seen(ev.Retreated)


def test_the_ap_bot_shoots_boarders_first():
    assert first_volley("SC, BD, CA", "AP Bot, 3 BB", "D1").notes == ("why: it could board",)


def test_the_alien_players_scouts_sweep():
    table = Table("Alien Player, 2 SC sweep1", "2 Mines, DD")
    table.go()
    assert [(one.cause, one.group.count) for one in table.seen(ev.Removed)] == [(ev.Cause.SWEPT, 2)]


@pytest.mark.parametrize(
    ("player", "enemy", "hides"),
    [
        ("Alien Player", "4 SC", True),
        ("Alien Player", "3 SC", False),
        ("VP Alien Player", "4 SC", False),
        ("VP Alien Player", "Flag, 3 SC", True),
    ],
)
def test_the_alien_players_raiders_decline_a_dear_fleet(player, enemy, hides):
    assert Table(f"{player}, 2 R", enemy).zones("A1") == {"cloaked" if hides else "line": 2}
