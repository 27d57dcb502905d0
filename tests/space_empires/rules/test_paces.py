"""Entering fleets, the three paces, and what each side is told."""

import pytest

from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.rules.core.seats import PUBLIC
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.ruleset import RULES
from tests.scripted import Watched
from tests.space_empires.rules.table import CONTENT, EVERY, STANDING, A, D, Table, only, volleys

TWELVE = "2 BB, 2 BC, 3 CA, 3 DD, 2 SC"


def test_a_fleet_is_read_back_in_private_and_can_be_retyped():
    table = Table("", "", ready=False)
    table.do(A, "fleet", fleet="2 scouts a3")
    (prompt,) = [prompt for prompt in table.waits() if prompt.seat == A]
    assert prompt.text.splitlines() == [
        "2 units, 12 CP",
        "Scout: Attack 3 is capped at 1.",
        "2 SC a1: Scout (E4-0, hull 1)",
    ]
    table.do(A, "fleet", fleet="3 DD")
    assert table.tokens("A1", A)[0].code == "DD"


def test_nothing_of_a_fleet_or_its_pace_shows_until_both_sides_are_ready():
    def waiting_with(fleet, pace):
        table = Table("", "", ready=False)
        table.do(A, "fleet", fleet=fleet)
        table.do(A, "ready", pace=pace)
        return table.view(D), table.view(PUBLIC), table.events, table.waits()

    assert waiting_with("SC", "every-choice") == waiting_with("40 DN a3, 2 R elite", "standing-orders")


def test_orders_for_a_round_stay_secret_until_both_sides_have_given_theirs():
    def after(**orders):
        table = Table("3 CA, 2 DD", "SC, BB")
        table.go()
        table.do(A, "go.plan", **orders)
        return table.view(D), table.view(PUBLIC), table.events, table.waits()

    assert after() == after(screen=("A2",), withdraw=("A1",), priorities=("Battleship",), retreat="half")


def test_a_public_fire_button_does_not_betray_secret_priorities():
    table = Table("2 BB", "SC, CA", EVERY)
    table.do(A, "go.plan", priorities=("Cruiser",))
    table.do(D, "go")
    assert [(action.label, action.chance) for action in table.actions().values() if action.quick] == [
        ("Fire at D1 SC", 0.5)
    ]
    assert volleys(table.do(A, "follow"), "A1")[0].target.mark == "D2"


def test_twelve_a_side_on_standing_orders_takes_three_commands_each():
    table, dice = Table("", "", ready=False), FastDice(1)
    for command in (Command("fleet", {"fleet": TWELVE}), Command("ready.standing"), Command("go")):
        for prompt in table.waits():
            assert next(action for action in prompt.actions if action.name == command.action).quick
            RULES.apply(table.state, prompt.seat, command, dice, None)
    assert table.result.winner


@pytest.mark.parametrize("scenario", CONTENT.scenarios, ids=lambda scenario: scenario.name)
def test_a_bundled_scenario_rolls_after_two_shared_taps_and_the_autopilot_ends_it(scenario):
    state, dice = RULES.start(CONTENT, scenario, None), Watched(1)
    for _ in range(2):
        waited = [prompt for prompt in RULES.prompts(state) if prompt.wait]
        assert len({prompt.key for prompt in waited}) == 1
        for prompt in waited:
            RULES.apply(
                state, prompt.seat, Command(next(a.name for a in prompt.actions if a.quick)), dice, None
            )
    assert dice.shown
    play_out(RULES, state, RULES.autopilot, dice)
    assert RULES.outcome(state).winners


def test_each_side_keeps_its_own_pace_and_can_change_it():
    table = Table("2 CA", "2 CA", ready=False)
    table.do(A, "ready")
    table.do(D, "ready.standing")
    table.go()
    assert [prompt.seat for prompt in table.waits()] == [A]
    table.do(A, "orders.pace", pace="every-choice")
    assert [prompt.wait for prompt in table.waits()] == ["A1's turn in round 2"]
    table.do(A, "orders.pace", 1, 1, 10, 10, 1, 1, pace="standing-orders")
    assert table.result


def test_a_question_with_one_answer_is_not_asked():
    table = Table("TN", "Base", round_cap=3)
    table.go()
    assert table.result
    table = Table("TN", "Base", EVERY, round_cap=3)
    table.go()
    assert table.result


@pytest.mark.parametrize(("pause", "stops_before"), [("losses", 2), ("half", 3)])
def test_standing_orders_can_pause(pause, stops_before):
    table = Table("4 SC", "Base", STANDING)
    table.do(A, "go.plan", pause=pause)
    table.do(D, "go", 1, *([] if pause == "losses" else [10, 10, 10, 1]))
    assert [prompt.wait for prompt in table.waits()] == [f"orders for round {stops_before}"]


def test_standing_orders_can_retreat_at_half_strength():
    table = Table("4 SC", "Base", STANDING)
    table.do(A, "go.plan", retreat="half")
    table.do(D, "go", 1, 10, 10, 10, 1)
    assert [(event.round, event.group.count) for event in table.seen(ev.Retreated)] == [(3, 2)]


@pytest.mark.parametrize(("doctrine", "mark"), [("weakest", "D2"), ("strongest", "D1")])
def test_a_doctrine_given_before_the_reveal_picks_the_targets(doctrine, mark):
    table = Table("CA", "DN, SC", ready=False)
    table.do(A, "orders", doctrine=doctrine)
    table.ready()
    assert volleys(table.go(), "A1")[0].target.mark == mark


def test_invaders_are_shot_first_and_so_are_screened_by_default():
    outnumbered, larger = Table("SC, Tran, Inf", "2 CA", colony=5), Table("2 SC, Tran, Inf", "2 CA", colony=5)
    assert [volleys(table.go(), "D1")[0].target.code for table in (outnumbered, larger)] == ["Tran", "SC"]


def test_the_preview_warns_that_a_screen_costs_the_bonus():
    table = Table("3 CA, DD", "2 SC")
    texts = [
        RULES.preview(table.view(A), A, Command("go.plan", {"screen": marks})).text for marks in ((), ("A2",))
    ]
    assert texts == [
        "4 in your line against 2, with the Fleet Size Bonus.",
        "3 in your line against 2. Screened: 1 of A2.",
    ]


def test_only_a_person_can_type_a_fleet():
    table = Table("", "SC", ready=False)
    for policy in (RULES.autopilot, RULES.cautious):
        assert [bool(policy(table.view(p.seat), p)) for p in RULES.prompts(table.state)] == [
            False,
            True,
            False,
            False,
        ]


@pytest.mark.parametrize(("colony", "runs"), [(None, True), (5, False)])
def test_the_autopilot_runs_from_a_hopeless_fight_unless_it_has_a_colony_to_hold(colony, runs):
    table = Table("2 BB", "3 SC", colony=colony)
    play_out(RULES, table.state, RULES.autopilot, FastDice(3), table.events)
    assert bool(table.seen(ev.Retreated)) == runs


def test_a_view_shows_what_changed_in_the_latest_round():
    table = Table("2 BB", "3 SC")
    (first,) = only(table.go(1), ev.RoundEnded)
    (second,) = only(table.go(), ev.RoundEnded)
    assert [(t.zone, t.new, t.hit) for t in first.view.defender.tokens] == [
        ("line", 0, True),
        ("lost", 1, True),
    ]
    assert [(t.new, t.hit) for t in second.view.defender.tokens] == [(0, False), (0, False)]
    assert [(s.firer, s.target, s.hits) for s in first.view.strikes + second.view.strikes] == [
        ("A1", "D1", 1)
    ]


def test_the_last_view_says_what_to_change_on_the_real_board():
    table = Table("BB a1, BD", "CA d1, SC", experience=True)
    table.go(1, 1, 10, 1, 10)
    attacker, defender = table.view().sides
    assert attacker.survivors == "1 BB a1 skilled, 1 BD, 1 CA d1 prize"
    assert (defender.survivors, defender.lost, defender.lost_cp) == ("none", 2, 18)
