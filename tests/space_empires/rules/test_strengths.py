"""One set of figures for the counter, the choice of target, the decision to retreat and the shot."""

import pkgutil
from importlib import import_module

import pytest

import bot.space_empires
from bot.rules.core.events import Event
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.designs import Design
from tests.space_empires.rules.table import EVERY, A, D, Table, first_volley, volleys


@pytest.mark.parametrize(
    ("attacker", "defender", "terrain", "terms"),
    [
        ("CA a2", "SC", "asteroids", [("attack", 4), ("Attack tech", 2), ("Asteroids", -2)]),
        ("CA", "SC d1", "nebula", [("attack", 4), ("Defense tech", -1), ("Nebula", 1)]),
        ("CA", "CA d2", "quasar", [("attack", 4), ("defense", -1), ("Defense tech", -2), ("Quasar", 3)]),
        ("SC pd1", "F2", "quasar", [("Point Defense", 6), ("evasion", -1), ("Quasar", 1)]),
        ("CA", "SC", "asteroids", [("attack", 4)]),
    ],
)
def test_a_shots_working_shows_what_terrain_cancelled(attacker, defender, terrain, terms):
    shot = first_volley(attacker, defender, terrain=[terrain])
    assert [(term.label, term.value) for term in shot.terms] == terms
    assert shot.to_hit == sum(value for _, value in terms)


@pytest.mark.parametrize(("terrain", "mark"), [((), "D2"), (["nebula"], "D1")])
def test_the_easiest_kill_is_judged_without_tech_that_terrain_cancels(terrain, mark):
    assert first_volley("CA", "DD d1, SC", terrain=terrain).target.mark == mark


@pytest.mark.parametrize(("terrain", "runs"), [((), True), (["asteroids", "quasar"], False)])
def test_being_outgunned_is_judged_without_tech_that_terrain_cancels(terrain, runs):
    table = Table("2 BB", "3 BB a3 d3", terrain=terrain)
    table.do(A, "orders", retreat="outgunned")
    table.go()
    table.go()
    assert bool(table.seen(ev.Retreated)) == runs


def test_a_counter_over_the_colony_shows_the_attack_that_it_bombards_with():
    table = Table("CA a2", "none", colony=5, terrain=["asteroids"])
    table.go()
    shown = table.tokens("A1", A)[0].attack
    table.go()
    assert shown == table.seen(ev.Bombarded)[0].to_hit == 4


@pytest.mark.parametrize(("landing", "lands"), [("after", False), ("early", True)])
def test_landing_as_ordered_keeps_to_the_order_on_when_to_land(landing, lands):
    table = Table("Tran, Inf", "Base", EVERY, colony=5)
    table.do(A, "orders.colony", landing=landing)
    table.do(D, "orders.pace", pace="standing-orders")
    table.go()
    table.do(A, "follow")
    table.do(A, "pick.follow")
    assert bool(table.seen(ev.Landed)) == lands
    assert volleys(table.events, round=3)


def test_a_design_has_the_fields_that_released_battles_store_and_no_more_derived_ones():
    assert " ".join(Design.__struct_fields__) == (
        "unit tech alternate modifiers missile attack defense hull attack_tech defense_tech point_defense "
        "evasion cloak boards fighter guided seasoned colossal fortress covered sure_hit printed"
    )


def test_every_event_of_the_game_can_be_read_back_wherever_it_is_defined():
    modules = pkgutil.walk_packages(bot.space_empires.__path__, "bot.space_empires.")
    defined = {
        thing
        for module in modules
        for thing in vars(import_module(module.name)).values()
        if isinstance(thing, type) and issubclass(thing, Event) and thing.__module__ == module.name
    }
    assert defined - {ev.Happening, ev.CardEvent} == set(RULES.event_types)
