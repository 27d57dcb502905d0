"""What the rulebook keeps secret: two battles that differ only in it look the same to everyone else."""

import pytest

from bot.rules.core.dice import FastDice
from bot.rules.core.playout import moves
from bot.rules.core.seats import PUBLIC
from bot.space_empires.odds.simulation import match_up, play
from bot.space_empires.rules.enums import Pace
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import DefendedColony
from tests.space_empires.rules.table import CONTENT, A, D, Table
from tests.space_empires.rules.test_properties import as_seen_by

UNANNOUNCED = "academy1 gc2 terraform2"


def sights(attacker, defender, watcher, seed, **options):
    """All that the watcher and the channel are shown, move by move."""
    table, dice, seen = Table(attacker, defender, ready=False, **options), FastDice(seed), []
    for prompt, command in moves(RULES, table.state, RULES.cautious):
        RULES.apply(table.state, prompt.seat, command, dice, table.events)
        seen += [as_seen_by(table.state, viewer, table.events) for viewer in (watcher, PUBLIC)]
    assert table.result
    return seen


@pytest.mark.parametrize(
    ("defender", "options"),
    [("Decoy, Miner", {}), ("2 Colony Ships", {"planet": True}), ("Decoy", {"planet": True})],
)
def test_a_fleet_that_meets_nothing_armed_shows_neither_ships_nor_tech(defender, options):
    one, two = (sights(fleet, defender, D, 1, **options) for fleet in ("2 DN a3 d3 t2", "SC"))
    assert one == two


def test_an_unarmed_attacker_sees_nothing_of_the_defender():
    one, two = (sights("Miner", fleet, A, 1, colony=5) for fleet in ("Base a2, 3 Mines", "SC"))
    assert one == two


def test_unarmed_ships_are_lost_at_once_and_the_odds_count_the_unseen_winner():
    table = Table("2 DN", "Decoy, Miner")
    assert (table.result.headline, table.zones("D1")) == ("Attacker won", {"lost": 1})
    assert play(match_up(CONTENT, "2 DN", "Decoy, Miner"), 3, seed=1).attacker.survivors == (0, 0, 1)


def test_a_fleet_over_an_undefended_colony_shows_no_tech_until_it_fires():
    one, two = (sights(fleet, "Miner", D, 1, colony=5) for fleet in ("2 DN a1 d3 t2 elite", "2 DN a1"))
    assert one[:-2] == two[:-2]
    assert one[-1] != two[-1]


@pytest.mark.parametrize("pace", list(Pace))
@pytest.mark.parametrize("watcher", [A, D])
def test_academy_1_ground_combat_2_and_terraforming_stay_hidden_even_on_a_prize(watcher, pace):
    def battle(secret):
        ours, theirs = "5 BD board2", f"3 CA a1 {secret}, Tran {secret}"
        fleets = (ours, theirs) if watcher == A else (theirs, f"{ours}, Mine")
        return sights(*fleets, watcher, 2, pace=pace, experience=True)

    plain = battle("")
    assert any(isinstance(event, ev.PrizeTaken) for event in plain[-1][-1])
    assert battle(UNANNOUNCED) == plain


def test_a_side_sees_its_own_hidden_tech_and_the_higher_levels_are_public():
    table = Table(f"CA {UNANNOUNCED}", "Tran gc3 academy2")
    assert table.tokens("A1", A)[0].tech == "gc2 terraform2 academy1"
    assert (table.token("A1").tech, table.token("D1").tech) == ("", "gc3 academy2")


def test_a_landing_on_a_barren_planet_shows_terraforming_1_and_no_more():
    table = Table("Tran terraform2, 2 Inf", "none", colony=DefendedColony(cp=3, barren=True))
    table.go()
    assert table.token("A1").tech == ""
    table.go()
    assert table.token("A1").tech == "terraform1"
