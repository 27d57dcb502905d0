"""Amending a fleet from its read-back, and writing a battle back to a saved one."""

import pytest
from msgspec import json

from bot.rules.core.refusals import NotOffered
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model.empires import Empire, SavedFleet
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.fleets import write
from bot.space_empires.rules.view.saved_fleets import fleet_after, written_back
from tests.space_empires.rules.table import A, D, Table


def mustering(empire, **options):
    table = Table("", "SC", ready=False, **options)
    table.state.sides[0].empire = empire
    return table


def test_an_empires_tech_is_given_up_to_each_hulls_cap():
    tech = {Tech.ATTACK: 2, Tech.POINT_DEFENSE: 1, Tech.GROUND_COMBAT: 3, Tech.SECURITY: 1, Tech.SIZE: 6}
    table = mustering(Empire(tech))
    table.do(A, "fleet", fleet="BB a3, 2 CA, SC, Tran, Inf")
    table.do(A, "amend.tech")
    assert write(table.state.sides[0].fleet.squadrons) == (
        "1 BB a3 sec1, 2 CA a2, 1 SC a1 pd1, 1 Tran a1 gc3, 1 Inf"
    )
    with pytest.raises(NotOffered):
        table.do(A, "amend.tech")


def test_a_saved_fleet_that_cannot_come_is_named_with_the_reason():
    table = mustering(Empire(fleets=(SavedFleet("Wall", "3 Mines"),)))
    assert "Wall cannot be used here. Mines cannot" in table.waits()[0].text


@pytest.mark.parametrize("experience", [True, False])
def test_a_saved_fleet_takes_its_losses_and_not_its_reinforcements(experience):
    origin = SavedFleet("Home", "three cruisers a1 veteran, 2 DD")
    empire = Empire(fleets=(origin,))
    table = mustering(empire, experience=experience)
    table.do(A, "saved", saved="Home")
    table.ready()
    assert fleet_after(table.state, 0) is None
    assert RULES.view(table.state, D).known.sides[0].origin is None
    table.edit("count", group="A1", count=2)
    table.edit("spawn", side=A, fleet="1 CA")
    table.state.groups[1].count, table.state.groups[1].retreated = 0, 1
    after = fleet_after(table.state, 0)
    assert after == SavedFleet("Home", "2 CA a1 veteran, 1 DD")
    assert written_back(empire, origin, after).fleets == (after,)
    assert not written_back(empire, origin, SavedFleet("Home", "none")).fleets
    with pytest.raises(NotOffered, match="changed"):
        written_back(Empire(fleets=(after,)), origin, after)


def test_a_saved_fleet_keeps_its_counters_and_printed_changes():
    table = mustering(Empire(fleets=(SavedFleet("Home", "CA #2 x3 printed defense-1, DD #5 x2"),)))
    table.do(A, "saved", saved="Home")
    table.ready()
    table.edit("count", group="A1", count=2)
    assert fleet_after(table.state, 0).notation == "2 CA #2 printed defense-1, 2 DD #5"


def test_an_empire_remembers_the_tech_that_it_fielded():
    table = mustering(Empire())
    table.do(A, "fleet", fleet="DN a3")
    table.ready()
    assert json.decode(RULES.settle(table.state)[0], type=Empire).known[Tech.ATTACK] == 3
