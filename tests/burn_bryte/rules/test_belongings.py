"""Characters and ships from one battle to the next."""

import msgspec
import pytest
from msgspec.structs import replace

from bot.burn_bryte.rules.combat.conditions import condition
from bot.burn_bryte.rules.enums import Skill, Station, Tier
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup import belongings
from bot.burn_bryte.rules.setup.belongings import Character, Ship
from bot.burn_bryte.rules.sheets import things
from bot.rules.core.commands import Command, complete
from bot.rules.core.events import SeatOpened
from bot.rules.core.refusals import BadContent, IllegalChoice, NotOffered
from bot.rules.core.ruleset import Belonging
from bot.rules.core.seats import GM, NEWCOMER
from tests.burn_bryte.rules.table import LIBRARY, MISSILES, PASS, Table, enemy
from tests.scripted import Scripted

ANN = belongings.from_ready_made(LIBRARY, named(LIBRARY.characters, "Ann"))
TERN = belongings.from_plan(LIBRARY.modules, named(LIBRARY.ships, "Wayfarer"), "Tern")
SPRAIN = condition(Tier.MINOR, Skill.MELEE, positive=False)


def bring(table, thing, key):
    seat, kind = (GM, belongings.SHIP) if isinstance(thing, Ship) else (NEWCOMER, belongings.CHARACTER)
    RULES.bring(
        table.battle, seat, Belonging(key, kind, msgspec.json.encode(thing)), Scripted(), table.events
    )


def campaign(character=ANN, ship=TERN):
    table = Table(enemy("Rock", "fore near"), crew=(), begin=None)
    bring(table, character, 1)
    bring(table, ship, 2)
    table.begin()
    return table


def kept(table):
    data = RULES.settle(table.battle)
    return msgspec.json.decode(data[1], type=Character), msgspec.json.decode(data[2], type=Ship)


def test_nova_conditions_mi_damage_modules_and_ammunition_carry_over():
    first = campaign()
    first.do("Ann", MISSILES, *PASS)
    first["Ann"].conditions = [SPRAIN, condition(Tier.MINOR, Skill.RANGED, positive=True, passing=True)]
    first["Ann"].nova, first["Ann"].health = 2, 1
    first.edit("ship", mi_health=5, shields=0)
    first.room("Port laser").damaged = first.room("Hold").fire = True
    second = campaign(*kept(first))
    ann, ship = second["Ann"], second.battle.ship
    assert (ann.nova, ann.nova_ticks, ann.conditions, ann.health) == (2, [8], [SPRAIN], 3)
    assert (ship.name, ship.mi_health, ship.shields, second.room("Missiles").ammunition) == ("Tern", 5, 2, 3)
    assert second.room("Port laser").damaged and not second.room("Hold").fire
    assert second.last(SeatOpened).name == "Ann"


def test_a_spaceport_restores_mi_health_modules_and_ammunition():
    table = campaign()
    table.do("Ann", MISSILES, *PASS)
    table.edit("ship", mi_health=0)
    table.room("Engine").damaged = True
    wreck = kept(table)[1]
    with pytest.raises(NotOffered, match="ship repair"):
        campaign(ship=wreck)
    assert belongings.repair(wreck).wear == TERN.wear != wreck.wear
    assert campaign(ship=belongings.repair(wreck)).battle.ship.mi_health == 8


def test_modules_change_a_ships_figures_once_however_often_it_fights():
    ship = belongings.from_plan(LIBRARY.modules, named(LIBRARY.ships, "Magpie"))
    again = kept(campaign(ship=kept(campaign(ship=ship))[1]))[1]
    assert (again.mi_health, again.livability) == (9, 4)


def test_a_removed_character_is_no_longer_the_battles_and_can_be_brought_again():
    table = campaign()
    table.edit("remove", who="Ann")
    assert list(RULES.settle(table.battle)) == [2]
    bring(table, ANN, 1)
    assert sorted(RULES.settle(table.battle)) == [1, 2]


def test_a_scenario_that_names_another_ship_keeps_its_map_and_leaves_the_partys_alone():
    table = Table(enemy("Thug", "Cockpit"), ship="Magpie", begin=None)
    with pytest.raises(NotOffered, match="set aboard Magpie, so Tern stays"):
        bring(table, TERN, 2)
    assert (table.battle.ship.name, table.where("1"), RULES.settle(table.battle)) == ("Magpie", "Cockpit", {})


def test_the_partys_ship_stands_in_for_its_own_model_even_after_a_battle():
    table = Table(enemy("Thug", "Engine"), ship="Wayfarer", begin=None)
    bring(table, worn := kept(campaign())[1], 2)
    assert (table.battle.ship.name, table.where("1"), worn.plan.name) == ("Tern", "Engine", "Wayfarer")


def test_tokens_aboard_move_to_the_matching_rooms_of_the_partys_ship():
    rooms = tuple(replace(room, name=f"Old {room.name}", doors=()) for room in reversed(TERN.plan.rooms))
    table = Table(enemy("Thug", "Engine"), enemy("Thug", "Cockpit", round=2), begin=None)
    bring(table, belongings.from_plan(LIBRARY.modules, replace(TERN.plan, rooms=rooms)), 2)
    assert (table.where("1"), table.battle.reserves[0].place) == ("Old Engine", "Old Cockpit")


def test_what_cannot_be_brought_is_refused():
    table = campaign()
    for thing, key in ((TERN, 3), (ANN, 1), (replace(ANN, dead=True), 4)):
        with pytest.raises(NotOffered):
            bring(table, thing, key)
    with pytest.raises(BadContent):
        RULES.bring(table.battle, NEWCOMER, Belonging(5, "character", b"{}"), Scripted(), None)


def test_a_name_and_a_few_picks_make_a_whole_character():
    answers = {"name": "Odile", "best": "engineering", "good": ("engineering", "suavity")}
    made = belongings.from_picks(
        LIBRARY, complete([belongings.creation_form(LIBRARY)], Command("create", answers))
    )
    assert sorted(made.skills.values()) == [6, 6, 6, 8, 8, 10, 10, 12]
    assert (made.skills[Skill.ENGINEERING], made.skills[Skill.SUAVITY], made.post) == (12, 10, Station.ENGINE)
    assert [item.kind.name for item in made.items] == ["Sidearm"] and len(made.abilities) == 2


def test_a_character_can_be_changed_between_battles():
    armed = things.restock(
        belongings.set_skill(ANN, Skill.MELEE, 12), named(LIBRARY.equipment, "boarding axe")
    )
    assert (armed.skills[Skill.MELEE], ANN.skills[Skill.MELEE], len(armed.items)) == (12, 8, 1)
    assert things.take(armed, things.held(armed, "boarding axe"), 1)[0].items == ()
    assert belongings.clear_conditions(replace(ANN, conditions=(SPRAIN,), dead=True)) == ANN
    with pytest.raises(IllegalChoice):
        belongings.set_skill(ANN, Skill.MELEE, 20)
