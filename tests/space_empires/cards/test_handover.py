"""A side can lose its player's secrets at any moment of a battle."""

from random import Random

import pytest

from bot.rules.core.dice import FastDice
from bot.rules.core.playout import moves
from bot.space_empires.rules.flow.handover import clear_secrets
from bot.space_empires.rules.ruleset import RULES
from tests.space_empires.cards.test_properties import scenario_with_cards
from tests.space_empires.rules.table import CONTENT


@pytest.mark.parametrize("seed", range(25))
def test_the_battle_plays_to_its_end_with_no_face_down_card_left_in_that_hand(seed):
    random, dice = Random(seed), FastDice(seed)
    battle = RULES.start(CONTENT, scenario_with_cards(random, allies=False), [])
    wait, seats = random.randrange(6), [seat.id for seat in RULES.seats(battle)]
    for prompt, command in moves(RULES, battle, RULES.autopilot, seats):
        RULES.apply(battle, prompt.seat, command, dice, [])
        if battle.groups and (wait := wait - 1) == -1:
            battle.sides[0].typed = True
            clear_secrets(battle, "attacker", handed_over=False)
            own = [held for held in battle.cards.held if held.owner == 0 and not held.hosts]
            assert all(held.shown or held.spent or held.played is not None for held in own)
            RULES.check_state(battle)
    assert RULES.outcome(battle)
