"""Seeded random battles, and what must hold at every step of them."""

import os
import re
from random import Random
from typing import Union

import msgspec
import pytest
from msgspec.structs import replace

from bot.burn_bryte.odds.simulation import opening_view
from bot.burn_bryte.rules.flow.simulation import play_to_the_end
from bot.burn_bryte.rules.model.content import HouseRules, Library
from bot.burn_bryte.rules.model.events.rounds import RoundEnded
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.ruleset import RULES
from bot.content.library import merge
from bot.rules.core.commands import Command, complete, offered
from bot.rules.core.dice import FastDice
from bot.rules.core.events import Noted, SeatOpened
from bot.rules.core.names import fold
from bot.rules.core.playout import moves, play_out
from bot.rules.core.prompts import Number, OneOf, Text
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import GM, NEWCOMER, PUBLIC
from tests.burn_bryte.rules.table import BUNDLED
from tests.random_play import random_command
from tests.scripted import Watched

SEEDS = range(int(os.environ.get("BURN_BRYTE_SEEDS", "12")))
EVENTS = msgspec.json.Decoder(list[Union[(*RULES.event_types, Noted, SeatOpened)]])
SHORT = merge(BUNDLED, Library(house_rules=(HouseRules(name="Standard", round_cap=4),)))
encode = msgspec.json.encode


def random_start(random):
    scenario = random.choice(SHORT.scenarios)
    if random.random() < 0.5:
        scenario = replace(scenario, ship="Magpie", moored=bool(scenario.site))
    if random.random() < 0.3:
        forces = tuple(replace(force, place="") for force in scenario.forces)
        scenario = replace(scenario, layout="Deep space", forces=forces)
    return RULES.start(SHORT, scenario, None)


def few(command):
    """Random play would otherwise spend its time on crowds."""
    return replace(command, values={k: min(v, 2) if k == "count" else v for k, v in command.values.items()})


def random_step(battle, prompts, random):
    """Mostly a waited-on seat's move, sometimes anyone's, sometimes an edit."""
    luck = random.random()
    if luck < 0.12:
        edits = [each for each in RULES.edits(RULES.view(battle, GM)) if each.name != "end" or luck < 0.02]
        return RULES.edit, GM, few(random_command(edits, random))
    prompt = random.choice([each for each in prompts if each.wait or luck < 0.35])
    sensible = luck > 0.7 and RULES.autopilot(RULES.view(battle, prompt.seat), prompt)
    command = sensible or few(random_command(prompt.actions, random))
    if command.action == "improvise":
        # Its form cannot narrow the skills to the target, so it alone may refuse a pair of its own choices.
        try:
            RULES.apply(RULES.assume(battle), prompt.seat, command, FastDice(0), None)
        except Refusal as refusal:
            assert "In MI space" in refusal.cause
            return random_step(battle, prompts, random)
    return RULES.apply, prompt.seat, command


def check_labels(actions):
    assert len({fold(action.label) for action in actions}) == len(actions)


def check_forms(actions):
    names = [action.name for action in actions]
    assert len(set(names)) == len(names)
    check_labels(actions)
    for action in actions:
        assert re.fullmatch(r"[a-z0-9._-]{1,40}", action.name)
        assert len(action.fields) <= 8 and sum(isinstance(each, Text) for each in action.fields) <= 5
        for field in action.fields:
            if isinstance(field, OneOf):
                values = [choice.value for choice in field.choices]
                assert field.default in values or action.name == "objective"
                assert len(set(values)) == len(values)
                assert len({fold(choice.label) for choice in field.choices}) == len(values)
            if isinstance(field, Number):
                assert field.least <= (field.least if field.default is None else field.default) <= field.most
        if action.quick:
            complete([action], Command(action.name))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_battle_ends_with_every_offer_accepted_and_every_die_on_record(seed):
    random, dice, events = Random(seed), Watched(seed), []
    battle = random_start(random)
    for _ in range(3000):
        if RULES.outcome(battle):
            break
        prompts = RULES.prompts(battle)
        assert any(prompt.wait for prompt in prompts)
        run, seat, command = random_step(battle, prompts, random)
        if seat == GM:
            check_labels([*offered(prompts, GM), *RULES.edits(battle)])
        actions = offered(prompts, seat) if run == RULES.apply else RULES.edits(battle)
        check_forms(actions)
        if random.random() < 0.2:
            RULES.preview(RULES.view(battle, seat), seat, complete(actions, command))
        before = len(events)
        run(battle, seat, command, dice, events)
        assert run == RULES.apply or isinstance(events[before], Noted)
        stored = msgspec.json.decode(encode(battle), type=ShipBattle)
        assert stored == battle
        RULES.check_state(battle := stored)
    assert RULES.outcome(battle) and not RULES.prompts(battle)
    assert [die for event in events for die in event.dice()] == dice.shown
    assert EVENTS.decode(encode(events)) == events
    closings = [event.view for event in events if isinstance(event, RoundEnded)]
    assert [view.round for view in closings] == (list(range(1, battle.round + 1)) or [0])
    for view in closings:
        RULES.check_state(RULES.assume(view))
    assert RULES.outcome(RULES.assume(closings[-1])) == RULES.outcome(battle)


def some_way_in(seed):
    """A battle after a few dozen random steps."""
    random, dice = Random(seed), FastDice(seed)
    battle = random_start(random)
    for _ in range(random.randrange(40)):
        if not RULES.outcome(battle):
            run, seat, command = random_step(battle, RULES.prompts(battle), random)
            run(battle, seat, command, dice, None)
    return battle


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refusal_changes_nothing(seed):
    battle, dice, events = some_way_in(seed), Watched(0), []
    before = encode(battle)
    wrong = [(PUBLIC, Command("end")), (GM, Command("no-such-thing")), (NEWCOMER, Command("resolve"))]
    for prompt in RULES.prompts(battle)[:4]:
        for action in prompt.actions[:4]:
            wrong += [(prompt.seat, Command(action.name, {field.name: -7})) for field in action.fields[:1]]
    for seat, command in wrong:
        with pytest.raises(Refusal):
            RULES.apply(battle, seat, command, dice, events)
    with pytest.raises(Refusal):
        RULES.edit(battle, GM, Command("points", {"advantages": 999}), dice, events)
    assert (encode(battle), events, dice.shown) == (before, [], [])


@pytest.mark.parametrize("seed", SEEDS)
def test_cautious_answers_alone_finish_a_battle(seed):
    battle = some_way_in(seed)
    play_out(RULES, battle, lambda view, prompt: prompt.wait and RULES.cautious(view, prompt), FastDice(0))
    assert RULES.outcome(battle)


@pytest.mark.parametrize("seed", SEEDS)
def test_odds_can_be_played_from_any_moment_and_any_view(seed):
    battle = some_way_in(seed)
    if not battle.crew and not battle.ending:
        RULES.apply(battle, NEWCOMER, Command("join"), FastDice(0), None)
    for seat in (GM, PUBLIC):
        assumed = RULES.assume(RULES.view(battle, seat))
        play_to_the_end(Play(assumed, FastDice(seed), None))
        assert RULES.outcome(assumed)


@pytest.mark.parametrize("scenario", BUNDLED.scenarios, ids=lambda scenario: scenario.name)
def test_the_autopilot_plays_the_same_battle_with_or_without_the_forms(scenario):
    view = opening_view(BUNDLED, scenario, 3 - 2 * scenario.guided)
    slow, quick, dice = RULES.assume(view), RULES.assume(view), Watched(3)
    for prompt, command in moves(RULES, slow, RULES.autopilot):
        RULES.apply(slow, prompt.seat, command, dice, None)
    play_to_the_end(Play(quick, again := Watched(3), None))
    assert slow.ending and dice.shown == again.shown
    assert slow == replace(quick, settings=slow.settings)
