"""Random cards for both sides."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import PUBLIC
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.odds.pausing import simulated, up_to_the_first_die
from bot.space_empires.rules.enums import SEATS, Pace
from bot.space_empires.rules.flow.forces import place_counters, roll_counters
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Ally, CardKind, SideName
from bot.space_empires.rules.units.fleets import write_fleet
from tests.scripted import Watched
from tests.space_empires.rules.table import CONTENT, only
from tests.space_empires.rules.test_properties import (
    EVENTS,
    as_seen_by,
    check_forms,
    random_moves,
    random_scenario,
    through_json,
)
from tests.space_empires.rules.test_unattended import standing

MORE = ("2 Unique B5-1x2", "Aegis Frigate a1", "2 War Frigates", "3 CA a2 d2", "2 DD a1")


def names(*kinds):
    return [card.name for card in CONTENT.cards if card.kind in kinds and card.covered and not card.force]


ADVANTAGES, TECHNOLOGIES, HAND = map(names, (CardKind.ADVANTAGE, CardKind.TECHNOLOGY, CardKind.RESOURCE))
CARRIED, TABLE = names(CardKind.CREW, CardKind.ABILITY, CardKind.STATE), names(CardKind.SCENARIO)


def with_cards(fleet, random):
    groups = [*fleet.split(", "), random.choice(MORE)] if fleet != "none" else []
    groups = [
        group + "".join(f" with {c}" for c in random.sample(CARRIED, random.choice((0, 1, 2))))
        for group in groups
    ]
    hand = [*random.sample(HAND, 4), random.choice(("Self Destruct as cancel", "Arena", "Holodeck"))]
    return ", ".join([random.choice(ADVANTAGES), *random.sample(TECHNOLOGIES, 3), *hand, *groups])


def scenario_with_cards(random, allies=True):
    """Each fleet is drawn again until the rules allow it."""

    def legal(**fields):
        try:
            return bool(RULES.start(CONTENT, replace(plain, **fields), None))
        except Refusal:
            return False

    def drawn(side, fleet):
        fleets = (with_cards(fleet, random) for _ in range(20))
        return next((one for one in fleets if legal(**{side: one})), fleet)

    plain = random_scenario(random)
    if legal(cards=(table := tuple(random.sample(TABLE, random.choice((0, 1, 3)))))):
        plain = replace(plain, cards=table)
    scenario = replace(plain, **{side: drawn(side, getattr(plain, side)) for side in SEATS})
    if allies and random.random() < 0.2:
        ally = Ally(side=random.choice(list(SideName)), fleet=drawn("attacker", "2 CA, DD"))
        scenario = replace(scenario, allies=(ally,))
    return scenario


def check_random_play(seed, draw=scenario_with_cards):
    random, dice, events = Random(seed), Watched(seed), []
    state = RULES.start(CONTENT, draw(random), events)
    for fleet in (side.fleet for side in state.sides):
        again = parse(write_fleet(fleet), CONTENT.units, CONTENT.cards, state.table)
        assert (again.squadrons, again.cards, set(again.orders)) == (
            fleet.squadrons,
            fleet.cards,
            set(fleet.orders),
        )
    silent, silent_dice = through_json(state), FastDice(seed)
    for function, seat, command in random_moves(state, random, edits=seed % 3 == 0):
        try:
            function(state, seat, command, dice, events)
        except Refusal:
            assert function is RULES.edit
            continue
        function(silent, seat, command, silent_dice, None)
        if random.random() < 0.15:
            silent = through_json(silent)
            assert silent == state
            RULES.check_state(silent)
            assert NARRATOR.roster(RULES.view(state, seat))
            check_forms([a for prompt in RULES.prompts(state) if prompt.seat == seat for a in prompt.actions])
    assert [die for event in events for die in event.dice()] == dice.shown
    assert EVENTS.decode(msgspec.json.encode(events)) == events
    for closed in only(events, ev.RoundEnded):
        RULES.check_state(RULES.assume(closed.view))
    for shot in (*only(events, ev.Fired), *only(events, ev.Bombarded)):
        total = sum(term.value for term in shot.terms)
        assert shot.to_hit == total or (total < shot.to_hit and (shot.to_hit <= 2 or shot.notes))
        assert all((one.face <= shot.to_hit) == (one.effect is not ev.ShotResult.MISS) for one in shot.shots)
    view = RULES.view(state, PUBLIC)
    assert all(map(NARRATOR.working, only(events, ev.Happening)))
    assert NARRATOR.tell(events) is not None
    assert NARRATOR.summary(events, view) and NARRATOR.closing(events, view)


def check_unattended(seed, draw=scenario_with_cards):
    random = Random(seed)
    recorded = RULES.start(CONTENT, draw(random), [])
    place_counters(recorded, roll_counters(recorded, FastDice(seed), []))
    for owner in map(recorded.owner, recorded.owners):
        owner.orders = replace(owner.orders, pace=Pace.STANDING, retreat=random.choice(list(Retreat)))
    start = simulated(recorded)
    for number in start.owners:
        start.owner(number).ready = True
    start = up_to_the_first_die(start)
    for warming in range(2):  # Copies share what has been worked out, which must suit them all.
        advance(start.copy(), FastDice(warming), [])
    unattended = start.copy()
    play_out(RULES, recorded, RULES.cautious, dice := Watched(seed), [])
    advance(unattended, again := Watched(seed), [])
    assert again.shown == dice.shown
    assert standing(unattended) == standing(recorded)


def check_secret(seed):
    random = Random(seed)
    scenario = scenario_with_cards(random, allies=False) if seed % 2 else random_scenario(random)
    watcher, other = random.sample(SEATS, 2)
    secret = random.choice(
        [card for card in CONTENT.cards if (card.reveal == "use" and card.numbers) or card.name in HAND]
    )
    held = f"{secret.name}{random.choice(('', ' held'))}, {getattr(scenario, other)}"
    try:
        twins = [RULES.start(CONTENT, one, None) for one in (scenario, replace(scenario, **{other: held}))]
    except Refusal:
        return check_secret(seed + 10_000)
    if twins[0].sides[SEATS.index(other)].fleet.orders != twins[1].sides[
        SEATS.index(other)
    ].fleet.orders and secret.name in getattr(scenario, other):
        return check_secret(seed + 10_000)
    runs = [(state, FastDice(seed), []) for state in twins]
    for _, (function, seat, command) in zip(range(20), random_moves(twins[0], random, False), strict=False):
        for state, dice, events in runs:
            function(state, seat, command, dice, events)
        if any(event.card == secret.name and event.seat == other for event in only(runs[1][2], ev.CardEvent)):
            return None
        for viewer in (watcher, PUBLIC):
            one, two = (as_seen_by(state, viewer, events) for state, _, events in runs)
            assert one == two
    return None


@pytest.mark.parametrize("seed", range(14))
def test_random_play_with_cards_ends_adds_up_and_has_every_die_on_record(seed):
    check_random_play(seed)


@pytest.mark.parametrize("seed", range(30))
def test_unattended_play_with_cards_equals_recorded_play(seed):
    check_unattended(seed)


@pytest.mark.parametrize("seed", range(14))
def test_a_face_down_card_changes_nothing_that_others_see_or_wait_for(seed):
    check_secret(seed)
