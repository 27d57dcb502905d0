"""The party's ship: piloting, turrets, the damage table, hazards and escape."""

import pytest

from bot.burn_bryte.rules.enums import Ending, Harm
from bot.burn_bryte.rules.model.content import Equipment
from bot.burn_bryte.rules.model.events.harm import (
    ActorFate,
    Damaged,
    Fell,
    RoomChange,
    RoomChanged,
    ShipHarmed,
)
from bot.burn_bryte.rules.model.events.rounds import Missed
from tests.burn_bryte.rules.table import MISSILES, PASS, PORT_LASER, STARBOARD_LASER, Table, enemy


def calm(**more):
    return Table(enemy("Rock", "aft far"), **more)


def rooms_where(table, state):
    return [room.plan.name for room in table.battle.ship.rooms if getattr(room, state)]


def test_turning_to_starboard_brings_starboard_to_the_fore():
    table = Table(enemy("Rock", "starboard far"), enemy("Rock", "fore near"))
    table.do("Ann", "turn", *PASS, deed="starboard")
    assert (table.where("1"), table.where("2")) == ("fore far", "port near")


def test_thrust_closes_on_one_facing_and_leaves_the_opposite_behind():
    table = Table(enemy("Rock", "fore far"), enemy("Rock", "aft near"), enemy("Rock", "port near"))
    table.do("Ann", "thrust", *PASS, deed="fore")
    assert [table.where(mark) for mark in "123"] == ["fore near", "aft far", "port near"]


def test_a_boost_waives_the_roll_for_one_manoeuvre():
    table = calm(crew=("Ann", "Bob"))
    table.do("Ann", "boost", *PASS)
    table.do("Ann", "end")
    table.do("Bob", "turn", deed="port")
    table.do("Bob", "turn", *PASS, deed="port")
    assert table.where("1") == "fore far"


def test_one_evasion_cancels_one_attack():
    table = Table(enemy("Gun", count=2))
    table.do("Ann", "evade", *PASS)
    table.resolve(1)
    assert table.battle.ship.mi_health == 7 and table.last(Missed).stopped


def test_the_cockpit_and_each_turret_serve_one_character_a_round():
    table = Table(enemy("Gun", "fore near", count=2), crew=("Ann", "Bob", "Cyd"))
    for name, action in (("Ann", "evade"), ("Bob", PORT_LASER)):
        table.do(name, action, *PASS)
        table.do(name, "end")
    assert {"evade", PORT_LASER, STARBOARD_LASER} & set(table.actions("Cyd")) == {STARBOARD_LASER}


def test_a_crescent_covers_its_facing_and_both_neighbours():
    table = Table(*(enemy("Rock", f"{facing} near") for facing in ("fore", "starboard", "aft", "port")))
    assert sorted(label[-1] for label in table.choices("Ann", PORT_LASER)) == ["1", "3", "4"]


def test_missiles_deal_two_and_run_out():
    table = Table(enemy("Rock", "fore far"))
    table.edit("ammunition", shots=1)
    table.do("Ann", MISSILES, *PASS)
    assert table["1"].health == 7 and MISSILES not in table.actions("Ann")


def test_whoever_lands_the_last_attack_chooses_destroyed_or_dark():
    for spare, fate in (("no", ActorFate.DESTROYED), ("yes", ActorFate.DARK)):
        table = Table(enemy("Dart", "port near"))
        table.do("Ann", "presets", spare=spare)
        table.do("Ann", PORT_LASER, *PASS)
        assert table.last(Fell).fate is fate


@pytest.mark.parametrize(
    ("face", "harm"),
    [(1, Harm.MI), (2, Harm.MI), (3, Harm.MI), (4, Harm.FIRE), (5, Harm.BREACH), (6, Harm.MODULE)],
)
def test_each_point_of_damage_becomes_one_effect_of_the_table(face, harm):
    table = Table(enemy("Gun", "starboard far"))
    table.resolve(face)
    assert table.last(ShipHarmed).harm is harm
    assert table.battle.ship.mi_health == 8 - (harm is Harm.MI)
    assert table.last(ShipHarmed).room in (("",) if harm is Harm.MI else ("Stbd laser", "Missiles"))


@pytest.mark.parametrize(
    ("harms", "mi_health", "breaches"),
    [(("mi", "mi"), 6, 0), (("breach", "breach"), 8, 2), (("mi", "breach"), 7, 1)],
)
def test_a_2_damage_hit_can_be_2_mi_health_or_two_breaches_or_one_of_each(harms, mi_health, breaches):
    table = Table(enemy("Heavy"))
    table.gm("advance")
    table.gm("move.1", harm1=harms[0], harm2=harms[1])
    table.resolve()
    assert (table.battle.ship.mi_health, len(rooms_where(table, "breach"))) == (mi_health, breaches)


def test_shields_absorb_damage_before_the_table_and_the_engine_recharges_them_once_a_round():
    table = Table(enemy("Heavy"), shields=1)
    table.next_round(1)
    assert (table.battle.ship.shields, table.battle.ship.mi_health) == (0, 7)
    table.do("Ann", "recharge", *PASS)
    assert table.battle.ship.shields == 2
    table.edit("ship", shields=0)
    assert "recharge" not in table.actions("Ann")


def test_a_fire_hurts_damages_its_station_and_then_spreads():
    table = calm()
    table.put("Ann", "Engine")
    table.room("Engine").fire = True
    table.resolve()
    assert (table["Ann"].health, rooms_where(table, "damaged")) == (2, ["Engine"])
    assert rooms_where(table, "fire") == ["Hold", "Engine"]


def test_a_seal_needs_no_roll_and_stops_fire_and_people():
    table = calm()
    table.room("Engine").fire = True
    table.do("Ann", "seal", deed="Seal Engine")
    assert "Move to Engine" not in table.choices("Ann", "move") and "seal" not in table.actions("Ann")
    table.resolve()
    assert rooms_where(table, "fire") == ["Engine"]


def test_a_boarder_forces_a_seal():
    table = Table(enemy("Thug", "Airlock"), begin=None)
    table.room("Airlock").sealed = True
    table.begin()
    table.resolve()
    assert table.last(RoomChanged).change is RoomChange.FORCED and not rooms_where(table, "sealed")


def test_a_breach_drains_its_room_and_then_the_next_but_spares_a_vac_suit():
    table = calm(crew=("Ann", "Bob", "Cyd"))
    table.equip("Cyd", Equipment(name="Suit", vacuum=True))
    table.put("Ann", "Engine")
    table.room("Engine").breach, table.room("Engine").fire = 1, True
    table.next_round()
    assert [mate.health for mate in table.battle.crew] == [2, 3, 3] and not rooms_where(table, "fire")
    table.next_round()
    assert [mate.health for mate in table.battle.crew] == [1, 2, 3]


@pytest.mark.parametrize(
    ("state", "action"), [("fire", "extinguish"), ("breach", "patch"), ("damaged", "repair")]
)
def test_one_success_in_the_room_mends_a_hazard(state, action):
    table = calm()
    setattr(table.room("Port laser"), state, True)
    assert (PORT_LASER in table.actions("Ann")) == (state != "damaged")
    table.do("Ann", action, *PASS)
    assert table.where("Ann") == "Port laser" and not rooms_where(table, state)


def test_a_charged_engine_escapes_only_with_no_enemy_near():
    for place, ending in (("aft far", Ending.ESCAPE), ("aft near", None)):
        table = Table(enemy("Rock", place))
        table.edit("ship", charges=3)
        table.do("Ann", "charge", *PASS)
        table.do("Ann", "end")
        assert table.battle.ending is ending


def test_a_hit_on_the_engine_costs_an_escape_charge():
    table = Table(enemy("Gun", "aft near"))
    table.edit("ship", charges=2)
    table.gm("advance")
    table.gm("move.1", harm1="breach", room="Engine")
    table.resolve()
    assert table.battle.ship.charges == 1


def test_a_launched_craft_fights_outside_and_leaves_its_pilot_adrift_when_destroyed():
    table = Table(enemy("Heavy", "port far"), ship="Magpie", crew=("Ann", "Bob"))
    table.put("Ann", "Gnat bay")
    table.do("Ann", "fire.3", *PASS)
    assert (table.where("Ann"), table["1"].health) == ("port near", 8)
    table.resolve(1, 1)
    for left in (1, 0):
        table.gm("declare.1", action="attack Ann")
        table.gm("declare")
        table.resolve()
        assert table.last(Damaged).left == left
    assert (table["Ann"].health, table["Ann"].craft, table.where("Ann")) == (0, None, "port near")


@pytest.mark.parametrize(("face", "dice", "rock"), [(3, (), 8), (4, (1,), 9)])
def test_a_confused_ship_fires_on_its_own_side_on_an_odd_die(face, dice, rock):
    table = Table(enemy("Gun", "fore far"), enemy("Rock", "fore far"), ship="Magpie")
    table.do("Ann", "fire.2", *PASS, deed="Gun")
    table.resolve(face, *dice)
    assert (table["1"].health, table["2"].health, table.battle.ship.mi_health) == (3, rock, 9 - len(dice))
