"""Random questions for odds, each with the scenario of the battle that it is about."""

from random import Random

from bot.rules.core.refusals import Refusal
from bot.space_empires.odds.simulation import match_up
from bot.space_empires.rules.units.content import DefendedColony, Scenario
from tests.space_empires.cards.test_properties import scenario_with_cards
from tests.space_empires.forces.test_random_forces import scenario_with_forces
from tests.space_empires.rules.table import CONTENT
from tests.space_empires.rules.test_properties import random_scenario

DRAWS = (random_scenario, scenario_with_cards, scenario_with_forces)


def drawn_match(seed):
    random = Random(seed)
    while True:
        drawn = DRAWS[seed % 3](random)
        cp = drawn.colony.cp if drawn.colony else None
        same = {
            name: getattr(drawn, name) for name in ("attacker", "defender", "terrain", "experience", "cards")
        }
        try:
            match = match_up(CONTENT, colony=cp, **same)
        except Refusal:  # It was legal only with an option that odds do not have.
            continue
        return match, Scenario(name="real", colony=None if cp is None else DefendedColony(cp=cp), **same)
