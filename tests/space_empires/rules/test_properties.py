"""Random fleets, terrain, paces, orders and edits."""

from collections import Counter
from random import Random
from typing import Union

import msgspec
import pytest

from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.rules.core.events import Noted, seen_by
from bot.rules.core.playout import play_out
from bot.rules.core.prompts import OneOf, Order, SomeOf
from bot.rules.core.refusals import Refusal
from bot.rules.core.ruleset import Belonging
from bot.rules.core.seats import PUBLIC
from bot.space_empires.rules.enums import SEATS, Pace, Tech, Terrain, UnitKind, Zone
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.empires import Empire, SavedFleet
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import DefendedColony, Scenario, SideName
from tests.random_play import random_command
from tests.scripted import Watched
from tests.space_empires.rules.table import CONTENT, A, D, only

SHIPS = [
    "SC",
    "SC pd2",
    "DD scan1",
    "DDX",
    "CA jam2",
    "BC",
    "BB",
    "DN",
    "TN",
    "Flagship",
    "R",
    "R cloak2",
    "RX gc3",
    "BD",
    "BD board2",
    "SW",
    "CA alt move3",
    "SC alt",
    "MB",
    "MB2",
    "F alt",
    "Colony Ship",
    "Decoy",
    "CA hull+1",
    "BB defense+9",
]
TOGETHER = (
    "2 CV, 5 F2",
    "BV, 3 F3",
    "Tran, 2 Inf, 3 Marines",
    "2 Tran gc3, 3 Grav, Cyb, 3 HI",
    "Tran gc3, Tran, 9 Inf",
    "Tran, RX, 5 F2 aboard, 2 Inf aboard",
)
AT_HOME = ("Base", "Starbase", "2 SY", "DSN", "2 Mines", "5 Mines", "3 F", "Tran, 2 Inf aboard")
RANKS = ("", "", "skilled", "veteran", "elite", "legendary")
EVENTS = msgspec.json.Decoder(list[Union[(*RULES.event_types, Noted)]])


def random_fleet(random, extras):
    tech = ("", "a1 d1", "a3 t1 terraform1", "d2 sec1 academy2")
    groups = [
        f"{random.choice((1, 1, 2, 3, 7))} {ship} {random.choice(tech)} {random.choice(RANKS)}"
        for ship in random.sample(SHIPS, random.randint(1, 3))
    ]
    return ", ".join(groups + random.sample(extras, random.randint(0, 2)))


def random_scenario(random):
    colony = DefendedColony(
        cp=random.choice((0, 1, 3, 5, 10)),
        barren=random.random() < 0.2,
        original_owner=SideName.ATTACKER if random.random() < 0.2 else SideName.DEFENDER,
    )
    settled = random.random() < 0.6
    defender = random_fleet(random, TOGETHER + AT_HOME)
    if settled:
        defender = random.choice((defender, f"{defender}, 2 Inf, Grav", "SC, 2 HI", "none"))
    return Scenario(
        name="random",
        attacker=random_fleet(random, TOGETHER),
        defender=defender,
        terrain=tuple(terrain for terrain in Terrain if random.random() < 0.2),
        colony=colony if settled else None,
        planet=random.random() < 0.3,
        experience=random.random() < 0.8,
        screen_prizes=random.random() < 0.3,
        round_cap=random.choice((3, 8)),
        pace=random.choice(list(Pace)),
        **({"attacker_name": "Terra", "defender_name": "Terra"} if colony.barren else {}),
    )


def random_moves(state, random, edits):
    """Each move is a ruleset function, a seat and a command."""
    for _ in range(3000):
        prompts = RULES.prompts(state)
        if RULES.outcome(state):
            assert not prompts
            return
        waited = [prompt for prompt in prompts if prompt.wait]
        assert waited
        if edits and random.random() < 0.15:
            seat = random.choice((PUBLIC, A, D))
            actions = [
                a for a in RULES.edits(RULES.view(state, seat)) if a.name != "end" or random.random() < 0.2
            ]
            yield RULES.edit, seat, random_command(actions, random)
        else:
            prompt = random.choice(prompts if random.random() < 0.15 else waited)
            yield RULES.apply, prompt.seat, random_command(prompt.actions, random)
    pytest.fail("the battle did not end")


def through_json(value):
    return msgspec.json.decode(msgspec.json.encode(value), type=type(value))


def check_forms(actions):
    assert len({action.name for action in actions}) == len(actions)
    assert len({action.label for action in actions}) == len(actions)
    for action in actions:
        for field in action.fields:
            labels = [choice.label for choice in getattr(field, "choices", ())]
            assert len(set(labels)) == len(labels)
        assert len(action.fields) <= 8
        assert set(action.name) <= set("abcdefghijklmnopqrstuvwxyz0123456789-_.")
        assert all(field.choices for field in action.fields if isinstance(field, OneOf | SomeOf | Order))


@pytest.mark.parametrize("seed", range(60))
def test_random_play_ends_and_survives_storage_with_every_die_on_record(seed):
    random, dice, events = Random(seed), Watched(seed), []
    state = RULES.start(CONTENT, random_scenario(random), events)
    silent, silent_dice = through_json(state), FastDice(seed)
    for function, seat, command in random_moves(state, random, edits=seed % 2):
        if function is RULES.apply:
            RULES.preview(RULES.view(state, seat), seat, command)
        function(state, seat, command, dice, events)
        function(silent, seat, command, silent_dice, None)
        silent = through_json(silent)
        assert silent == state
        if random.random() < 0.2:
            RULES.check_state(silent)
            view = RULES.view(state, random.choice((PUBLIC, A, D)))
            assert through_json(view) == view
            check_forms(RULES.edits(view))
            check_forms([a for prompt in RULES.prompts(state) if prompt.seat == seat for a in prompt.actions])
    assert [die for event in events for die in event.dice()] == dice.shown
    assert EVENTS.decode(msgspec.json.encode(events)) == events
    assert isinstance(events[-1], ev.RoundEnded)
    assert RULES.outcome(RULES.assume(events[-1].view)) == RULES.outcome(state)
    for closed in only(events, ev.RoundEnded):
        RULES.check_state(RULES.assume(closed.view))
    for shot in only(events, ev.Fired):
        total = sum(term.value for term in shot.terms)
        assert shot.to_hit == total or total < shot.to_hit <= 2


@pytest.mark.parametrize("seed", range(100, 160))
def test_every_unit_is_accounted_for(seed):
    random, events = Random(seed), []
    state = RULES.start(CONTENT, random_scenario(random), events)
    dice = FastDice(seed)
    for function, seat, command in random_moves(state, random, edits=False):
        function(state, seat, command, dice, events)

    came, lost, left = Counter(), Counter(), Counter()
    for event in events:
        match event:
            case ev.Revealed(groups=groups):
                for group in groups:
                    came[group.seat, group.name] += group.count
            case ev.PrizeTaken(prize=ev.Who() as prize):
                came[prize.seat, prize.name] += 1
            case ev.Fired(target=target, shots=shots):
                lost[target.seat, target.name] += sum(s.effect in ("destroyed", "captured") for s in shots)
            case ev.Removed(group=group) if group.mark:
                lost[group.seat, group.name] += group.count
            case ev.Retreated(group=group, waiting=False):
                left[group.seat, group.name] += group.count
    shown = {zone: Counter() for zone in (Zone.LOST, Zone.RETREATED, None)}
    for side in RULES.view(state, PUBLIC).sides:
        for token in side.tokens:
            assert token.count > 0
            assert not token.damage
            shown.get(token.zone, shown[None])[side.seat, token.name] += token.count
    spent = {unit.name for unit in CONTENT.units if unit.kind in (UnitKind.MINE, UnitKind.MISSILE)} | {
        "Militia"
    }
    for unit in {*came, *shown[None], *shown[Zone.LOST]}:
        if unit[1] not in spent:
            assert (shown[Zone.LOST][unit], shown[Zone.RETREATED][unit]) == (lost[unit], left[unit])
            assert shown[None][unit] == came[unit] - lost[unit] - left[unit]


@pytest.mark.parametrize("policy", [RULES.cautious, RULES.autopilot], ids=["cautious", "autopilot"])
@pytest.mark.parametrize("seed", range(200, 220))
def test_a_policy_can_finish_any_battle_from_any_point(seed, policy):
    random, dice = Random(seed), FastDice(seed)
    state = RULES.start(CONTENT, random_scenario(random), None)
    for _, (function, seat, command) in zip(range(seed % 9), random_moves(state, random, True), strict=False):
        function(state, seat, command, dice, None)
    for prompt in RULES.prompts(state):
        if prompt.key == "fleet":  # Only a person can bring the fleet of an ally that a GM has added.
            RULES.apply(state, prompt.seat, Command("fleet", {"fleet": "2 DD"}), dice, None)
    play_out(RULES, state, policy, dice)
    assert RULES.outcome(state)


@pytest.mark.parametrize("seed", range(300, 312))
def test_a_refusal_changes_nothing(seed):
    random, dice = Random(seed), Watched(seed)
    state = RULES.start(CONTENT, random_scenario(random), None)
    wrong = [
        (RULES.apply, PUBLIC, Command("go")),
        (RULES.apply, A, Command("fire", {"target": "A1"})),
        (RULES.apply, D, Command("orders", {"pause": "sometimes"})),
        (RULES.apply, A, Command("fleet", {"fleet": "3 CA"})),
        (RULES.edit, PUBLIC, Command("spawn", {"side": A, "fleet": "2 CA, 1 Mine"})),
        (RULES.edit, D, Command("wave", {"side": A, "fleet": "2 CA, 9 F"})),
        (RULES.edit, A, Command("count", {"group": "Z9", "count": 1})),
    ]
    for function, seat, command in random_moves(state, random, edits=True):
        before, rolled, events = msgspec.json.encode(state), len(dice.shown), []
        refused, by, attempt = random.choice(wrong)
        with pytest.raises(Refusal):
            refused(state, by, attempt, dice, events)
        assert (msgspec.json.encode(state), len(dice.shown), events) == (before, rolled, [])
        function(state, seat, command, dice, None)


def as_seen_by(state, seat, events):
    prompts = RULES.prompts(state)
    view = RULES.view(state, seat)
    return (
        view,
        RULES.edits(view),
        [prompt for prompt in prompts if prompt.seat == seat],
        [
            (p.seat, p.key, p.wait, [(a.label, a.chance) for a in p.actions if a.quick])
            for p in prompts
            if p.wait
        ],
        seen_by(events, seat),
    )


def lend_an_empire(state, other, events):
    empire = Empire({Tech.MOVE: 1}, fleets=(SavedFleet("Secret", "9 DN"),))
    RULES.bring(state, other, Belonging(7, "empire", msgspec.json.encode(empire)), FastDice(0), events)


def prepare_a_wave(fleet):
    def prepare(state, other, events):
        wave = Command("wave", {"side": other, "round": 50, "fleet": fleet})
        RULES.edit(state, other, wave, FastDice(0), events)

    return prepare


def give_unused_orders(state, other, events):
    RULES.apply(state, other, Command("orders.more", {"tech": ("academy",)}), FastDice(0), events)


def nothing(state, other, events):
    pass


SECRETS = [
    (nothing, lend_an_empire),
    (prepare_a_wave("1 SC"), prepare_a_wave("290 DN")),
    (nothing, give_unused_orders),
]


@pytest.mark.parametrize("seed", range(400, 418))
def test_two_battles_that_differ_only_in_a_secret_look_the_same_to_the_other_side(seed):
    random = Random(seed)
    scenario = msgspec.structs.replace(random_scenario(random), round_cap=50, spoils=False)
    watcher, other = random.sample(SEATS, 2)
    twins = [(RULES.start(CONTENT, scenario, None), FastDice(seed), []) for _ in range(2)]
    for (state, _, events), secret in zip(twins, SECRETS[seed % 3], strict=True):
        secret(state, other, events)
    for _, (function, seat, command) in zip(
        range(12), random_moves(twins[0][0], random, False), strict=False
    ):
        for state, dice, events in twins:
            function(state, seat, command, dice, events)
        if twins[0][0].round < 49:
            for viewer in (watcher, PUBLIC):
                one, two = (as_seen_by(state, viewer, events) for state, _, events in twins)
                assert one == two


@pytest.mark.parametrize("seed", range(500, 515))
def test_a_change_of_orders_shows_to_nobody_else(seed):
    random, dice = Random(seed), FastDice(seed)
    state = RULES.start(CONTENT, random_scenario(random), None)
    for _, (function, seat, command) in zip(range(15), random_moves(state, random, False), strict=False):
        watcher, other = random.sample(SEATS, 2)
        twin, events = state.copy(), []
        forms = [a for p in RULES.prompts(twin) if p.seat == other and not p.wait for a in p.actions]
        secret = random_command([form for form in forms if form.name != "orders.pace"], random)
        RULES.apply(twin, other, secret, dice, events)
        assert as_seen_by(twin, watcher, events) == as_seen_by(state, watcher, [])
        function(state, seat, command, dice, None)
