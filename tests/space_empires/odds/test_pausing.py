"""A fight can stop before any die, be copied, and go on. That is all that an exact solver needs."""

from random import Random

import pytest

from bot.rules.core.dice import FastDice
from bot.space_empires.odds.pausing import pause, simulated
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.ruleset import RULES
from tests.scripted import Watched
from tests.space_empires.cards.test_properties import scenario_with_cards
from tests.space_empires.forces.test_random_forces import scenario_with_forces
from tests.space_empires.rules.table import CONTENT
from tests.space_empires.rules.test_properties import random_scenario

DRAWS = (random_scenario, scenario_with_cards, scenario_with_forces)


def drawn(seed):
    battle = simulated(RULES.start(CONTENT, DRAWS[seed % 3](Random(seed)), None))
    for number in battle.owners:
        battle.owner(number).ready = True
    return battle


@pytest.mark.parametrize("seed", range(30))
def test_a_fight_paused_before_every_die_ends_as_one_played_straight_through(seed):
    start = drawn(seed)
    advance(straight := start.copy(), dice := Watched(seed), [])
    fight = pause(start)
    for die in dice.shown:
        assert fight.sides == die.sides
        fight.after(die.face % die.sides + 1)  # Another way on must leave this one as it is.
        fight = fight.after(die.face)
    assert (fight.sides, fight.battle) == (0, straight)


@pytest.mark.parametrize("seed", range(24))
def test_no_rule_reads_figures_that_are_out_of_date(seed, monkeypatch):
    """If this fails, something has changed what `Battle.figures` lists, and not called `drop_figures`."""
    work_out = Battle.figures.func

    def checked(battle):
        fresh = work_out(battle)
        assert battle.__dict__.setdefault("figures", fresh) == fresh
        return battle.__dict__["figures"]

    battle = drawn(seed)
    monkeypatch.setattr(Battle, "figures", property(checked))
    advance(battle, FastDice(seed), [])
