"""Odds skip prompts and events. They must still play the battle that a channel would."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.rules.core.playout import play_out
from bot.space_empires.odds.pausing import simulated
from bot.space_empires.rules.enums import Stance
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.orders import Assault, Retreat
from bot.space_empires.rules.ruleset import RULES
from tests.scripted import Watched
from tests.space_empires.rules.table import CONTENT
from tests.space_empires.rules.test_properties import random_scenario


def standing(battle):
    groups = [
        (group.mark, group.side, group.design, group.count, group.lost, group.retreated, group.experience)
        for group in battle.groups
    ]
    return groups, battle.space_winner, battle.fate, battle.colony


@pytest.mark.parametrize("seed", [*range(150), 371, 661])
def test_unattended_play_and_recorded_play_agree_on_the_same_dice(seed):
    random = Random(seed)
    recorded = RULES.start(CONTENT, random_scenario(random), [])
    for side in recorded.sides:
        side.orders = replace(
            side.orders,
            retreat=random.choice((Retreat.NEVER, Retreat.OUTGUNNED, Retreat.NOW)),
            cloak=random.choice(list(Stance)),
            assault=random.choice(list(Assault)),
        )
    unattended = simulated(recorded)
    for side in unattended.sides:
        side.ready = True

    play_out(RULES, recorded, RULES.cautious, dice := Watched(seed), [])
    advance(unattended, again := Watched(seed), [])

    assert RULES.outcome(recorded)
    assert again.shown == dice.shown
    assert standing(unattended) == standing(recorded)
