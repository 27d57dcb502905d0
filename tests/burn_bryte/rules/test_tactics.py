"""What the autopilot does on either side, and the rules that leave no free lock."""

from itertools import cycle, islice
from random import Random

import pytest

from bot.burn_bryte.odds.simulation import opening_view
from bot.burn_bryte.rules.actions import turns
from bot.burn_bryte.rules.actions.complexity import usual_attempt
from bot.burn_bryte.rules.actions.options import options
from bot.burn_bryte.rules.ai import crew
from bot.burn_bryte.rules.enums import Ending, Harm, Skill
from bot.burn_bryte.rules.flow.simulation import play_to_the_end
from bot.burn_bryte.rules.model.events.harm import ShipHarmed
from bot.burn_bryte.rules.model.events.turns import NovaGained, Rolled
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.prompts.turn import turn_offers
from bot.burn_bryte.rules.ruleset import RULES
from bot.rules.core.dice import FastDice
from bot.rules.core.playout import moves
from tests.burn_bryte.rules.table import BUNDLED, PASS, PORT_LASER, Table, ally, enemy

SCENARIOS = [scenario for scenario in BUNDLED.scenarios if not scenario.guided]


class Lucky:
    """Dice that never repeat within a roll of up to eight."""

    def __init__(self):
        self.faces = cycle(range(1, 9))

    def roll(self, sides):
        return next(self.faces)


def test_a_boarder_forces_a_seal_walks_on_and_the_seal_cannot_be_closed_again():
    table = Table(enemy("Thug", "Airlock"), sealed=("Airlock",), start=("Engine",))
    table.next_round()
    assert table.where("1") == "Hold"
    table.put("Ann", "Hold")
    assert "Seal Cockpit" in table.choices("Ann", "seal") and "Seal Airlock" not in table.choices(
        "Ann", "seal"
    )


def test_a_boarder_strikes_and_presses_on_and_never_leaves_the_cockpit():
    table = Table(enemy("Thug", "Hold"))
    table.next_round()
    assert (table["Ann"].health, table.where("1")) == (2, "Cockpit")
    table.resolve()
    assert (table["Ann"].health, table.battle.ending) == (2, Ending.SEIZED)


@pytest.mark.parametrize("sealed", [(), ("Cockpit",), ("Hold",)])
@pytest.mark.parametrize("start", ["Engine", "Hold", "Missiles"])
def test_a_stand_in_retakes_the_cockpit(start, sealed):
    table = Table(
        enemy("Thug", "Cockpit", health=30), enemy("Gun", "port near"), start=(start,), sealed=sealed
    )
    table.battle.ship.held = 1
    ann, play = table["Ann"], Play(table.battle, Lucky(), None)
    while action := crew.choose(table.battle, ann):
        turns.perform(play, ann, usual_attempt(table.battle, ann, action))
    assert table.where("Ann") == "Cockpit"


def test_no_seal_stops_a_hijacker():
    table = Table(enemy("Hijacker", "Airlock"), sealed=("Airlock", "Hold"), start=("Engine",))
    table.resolve()
    assert table.where("1") == "Hold" and table.room("Hold").sealed


def test_a_hijacker_holds_the_cockpit_with_a_character_in_it():
    table = Table(enemy("Hijacker", "Cockpit"), start=("Cockpit",))
    table.next_round()
    table.resolve()
    assert table.battle.ending is Ending.SEIZED and table["Ann"].health


def test_enemies_that_can_still_seize_the_ship_spare_a_weak_mi():
    table = Table(enemy("Gun"), enemy("Barge", "aft far"))
    table.battle.ship.mi_health = 1
    table.resolve()
    assert table.last(ShipHarmed).harm is Harm.FIRE and table.battle.ship.mi_health == 1


def test_enemies_waste_neither_attacks_nor_points_on_a_target_that_is_doomed():
    table = Table(enemy("Thug", "Hold", count=3), crew=("Ann", "Bob"), collapse=2, begin=None)
    table["Ann"].health = 1
    table.begin()
    targets = [intent.target for token in table.battle.enemies for intent in token.intents]
    assert (targets.count("An"), targets.count("Bo"), table.battle.collapse) == (1, 3, 1)


def test_an_unarmed_ally_keeps_away():
    table = Table(ally("Salt hauler", "port far"), enemy("Rock", "port near"), begin=None)
    table["A"].by_hand = False
    table.begin()
    assert table.where("A") in ("fore far", "aft far")


def test_arguing_for_a_bigger_die_is_free_once_and_for_a_smaller_one_always():
    table = Table(enemy("Rock", "port near"))
    table["Ann"].skills |= {Skill.SUAVITY: 12, Skill.DECORUM: 6}
    for skill, dice in (("suavity", 2), ("suavity", 4), ("decorum", 2), ("decorum", 2)):
        table.do("Ann", PORT_LASER, *range(1, dice + 1), skill=skill, words="asdf")
        assert len(table.last(Rolled).faces) == dice
        table.next_round()
    table.do("Ann", PORT_LASER, 1, 2, 3, 4, skill="suavity", words="asdf")
    assert not table["Ann"].habits
    table.next_round()
    table.gm("settings", unusual="accept")
    table.do("Ann", PORT_LASER, *PASS, skill="suavity", words="asdf")


def test_a_crew_that_chases_nova_points_earns_one():
    battle, events = opening_view(BUNDLED, SCENARIOS[0]), []
    for mate in battle.crew:
        mate.orders.nova = True
    play_to_the_end(Play(battle, FastDice(1), events))
    assert any(isinstance(event, NovaGained) for event in events)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_the_quick_choice_is_as_good_as_a_full_search(scenario):
    random = Random(scenario.name)

    def checked(battle, actor):
        actions, quick = options(battle, actor), crew.choose(battle, actor)
        scores = {action: score for score, action in crew.ranked(battle, actor, actions)}
        assert scores.get(quick, 0) == pytest.approx(max([0, *scores.values()]))
        return quick if random.random() < 0.8 else random.choice(actions or [None])

    for size in (1, 3, 5):
        battle = opening_view(BUNDLED, scenario, size)
        battle.crew[0].nova, battle.crew[-1].orders.nova = 2, True
        play_to_the_end(Play(battle, FastDice(size), None), checked)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_an_offer_that_is_made_by_itself_is_the_one_that_was_listed(scenario):
    battle, dice = opening_view(BUNDLED, scenario), FastDice(2)
    for prompt, command in islice(moves(RULES, battle, RULES.autopilot), 30):
        if prompt.key.startswith("turn.") and not battle.asking(actor := battle.seated(prompt.seat)):
            for listed in prompt.actions:
                alone = {offer.action.name: offer.action for offer in turn_offers(battle, actor, listed.name)}
                assert (alone[listed.name].fields, alone[listed.name].chance) == (
                    listed.fields,
                    listed.chance,
                )
        RULES.apply(battle, prompt.seat, command, dice, None)
