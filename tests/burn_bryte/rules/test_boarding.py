"""The specification's section on ship boarding, sentence by sentence."""

from bot.burn_bryte.rules.enums import Aim, Ending
from bot.burn_bryte.rules.model.events.harm import ShipHit
from bot.burn_bryte.rules.model.events.rounds import Arrived, CockpitHeld, Docked, Entrance, Missed
from bot.burn_bryte.rules.model.events.turns import Rolled
from tests.burn_bryte.rules.table import FAIL, PASS, PORT_LASER, Table, enemy

MI_LOSES_ONE = 1


def barge(place="port near", **more):
    table = Table(enemy("Barge", place), enemy("Rock", "aft far"), begin="phase 1", **more)
    table.gm("declare.1", action="dock")
    table.gm("declare")
    return table


def test_a_ship_docks_and_unloads_its_troops_in_the_airlock_at_once():
    table = barge()
    events = table.resolve()
    boarders = [event for event in events if isinstance(event, Arrived)]
    assert [(each.who.name, each.place, each.how) for each in boarders] == [
        ("Thug", "Airlock", Entrance.BOARDED)
    ] * 2
    assert table["1"].docked and table["1"].troops == 0


def test_a_creature_that_survives_in_space_can_dock_and_come_aboard():
    table = Table(enemy("Beast", "port near"))
    table.resolve()
    assert table.seen(Docked) and table.where("1") == "Airlock"


def test_a_creature_that_does_not_survive_in_space_cannot_dock():
    table = Table(enemy("Thug", "port near"), enemy("Barge", "port near"), begin="phase 1")
    assert "Barge 2: dock" in table.choices("gm", "declare.2", "action")
    assert "Thug 1: dock" not in table.choices("gm", "declare.1", "action")


def test_an_enemy_with_troops_would_rather_seize_the_ship_than_shoot_it():
    assert [intent.aim for intent in Table(enemy("Barge", "port near"))["1"].intents] == [Aim.DOCK]


def test_docking_is_in_lieu_of_an_attack():
    table = Table(enemy("Barge", "port near"), begin="phase 1")
    table.gm("declare.1", action="attack Wayfarer")
    table.gm("declare.1", action="dock")
    table.gm("declare")
    table.resolve()
    assert table.seen(Docked) and not table.seen(ShipHit)


def test_an_enemy_that_attacks_does_not_also_dock():
    table = Table(enemy("Barge", "port near"), begin="phase 1")
    table.gm("declare.1", action="attack Wayfarer")
    table.gm("declare")
    table.resolve(MI_LOSES_ONE)
    assert table.seen(ShipHit) and not table.seen(Docked)


def test_docking_needs_the_airlocks_near_zone_when_it_completes_not_when_it_is_declared():
    table = barge("port far")
    table.resolve()
    assert table.where("1") == "port near" and table.seen(Docked)


def test_docking_fails_from_any_other_zone():
    for place in ("port far", "fore near"):
        table = barge(place)
        table.gm("advance")
        table.gm("move.1", before=place)
        table.resolve()
        assert table.last(Missed).aim is Aim.DOCK and not table.seen(Docked)


def test_getting_out_of_docking_range_avoids_a_docking():
    table = barge("port far")
    table.do("Ann", "turn", *PASS, deed="starboard")
    table.resolve()
    assert not table.last(Missed).stopped and not table.seen(Docked)


def test_destroying_the_docking_ship_avoids_a_docking():
    table = barge()
    table.do("Ann", PORT_LASER, *PASS, deed="Barge")
    table.resolve()
    assert not table.seen(Docked) and [token.name for token in table.battle.tokens] == ["Rock"]


def test_a_pilots_successful_roll_avoids_a_docking():
    table = barge()
    table.do("Ann", "evade", 1, 2, 3, 4)
    table.resolve()
    assert table.last(Missed).stopped and not table.seen(Docked)
    assert table.where("Ann") == "Cockpit"
    assert [(each.amount, each.house) for each in table.last(Rolled).modifiers] == [(2, True)]


def test_a_pilots_failed_roll_does_not_avoid_a_docking():
    table = barge()
    table.do("Ann", "evade", *FAIL, 3, 4)
    table.resolve()
    assert table.seen(Docked)


def test_the_gm_may_keep_troops_aboard_the_docker_and_unload_them_later():
    table = barge()
    table.gm("advance")
    table.gm("move.1", unload="no")
    table.next_round()
    assert (table["1"].docked, len(table.battle.tokens)) == (True, 2)
    table.resolve()
    assert len(table.battle.tokens) == 4


def test_the_fights_inside_and_outside_share_the_round():
    table = barge()
    table.next_round()
    assert {token.name: token.intents[0].target for token in table.battle.tokens if token.attacks} == {
        "Barge": "SHIP",
        "Thug": "An",
    }
    assert table.choices("Ann", "fight.-1") and table.choices("Ann", PORT_LASER)


def test_a_docked_ship_stays_on_through_a_turn_until_it_is_shaken_off():
    table = barge()
    table.next_round()
    table.do("Ann", "turn", *PASS)
    assert table.where("1") == "port near" and table.where("2") != "aft far"
    table.do("Ann", "shake", 1, 2, 3, 4)
    assert not table["1"].docked


def test_boarders_who_hold_the_cockpit_for_two_round_ends_seize_the_ship():
    table = Table(enemy("Thug", "Cockpit"))
    table.put("Ann", "Engine")
    table.next_round()
    assert table.last(CockpitHeld).rounds == 1 and not table.battle.ending
    table.resolve()
    assert table.battle.ending is Ending.SEIZED


def test_a_conscious_character_in_the_cockpit_resets_the_seizure():
    table = Table(enemy("Thug", "Cockpit"))
    table.put("Ann", "Engine")
    table.next_round()
    table.do("Ann", "move", deed="Cockpit")
    table.resolve()
    assert table.battle.ship.held == 0
