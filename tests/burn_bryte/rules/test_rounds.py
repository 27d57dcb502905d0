"""The three phases, Collapse Points, turn order, standing orders and the ways a battle ends."""

import pytest

from bot.burn_bryte.rules.enums import Aim, Ending, Phase, Side, Skill, Task
from bot.burn_bryte.rules.model.actors import SHIP, Intent
from bot.burn_bryte.rules.model.content import HouseRules, Library
from bot.burn_bryte.rules.model.events.harm import ShipHit
from bot.burn_bryte.rules.model.events.rounds import Declared, Missed, PhaseBegan, RoundEnded
from bot.burn_bryte.rules.model.events.turns import Rolled
from bot.burn_bryte.rules.ruleset import RULES
from bot.content.library import merge
from bot.rules.core.refusals import NotOffered
from bot.rules.core.seats import GM
from tests.burn_bryte.rules.table import FAIL, LIBRARY, PASS, PORT_LASER, STARBOARD_LASER, Table, enemy

TWO = ("Ann", "Bob")


def phases(table):
    return [(event.round, event.phase) for event in table.seen(PhaseBegan)]


def test_enemies_declare_the_crew_acts_and_then_enemies_resolve():
    table = Table(enemy("Gun"))
    assert table.last(Declared).target.mark == "SHIP" and not table.seen(ShipHit)
    table.do("Ann", "end")
    assert not table.seen(ShipHit)
    table.gm("resolve", 1)
    assert phases(table) == [(1, Phase.DECLARE), (1, Phase.CREW), (1, Phase.RESOLVE), (2, Phase.DECLARE)]
    closing = table.last(RoundEnded).view
    assert (closing.round, closing.ship.had_mi_health, closing.ship.mi_health) == (1, 8, 7)


@pytest.mark.parametrize(
    ("counter", "hits"),
    [
        (lambda table: None, True),
        (lambda table: table.do("Ann", "evade", *PASS), False),
        (lambda table: table.do("Ann", PORT_LASER, *PASS, deed="Dart"), False),
        (lambda table: table.do("Ann", "thrust", *PASS, deed="starboard"), True),
        (
            lambda table: [
                table.do("Ann", "thrust", *PASS, deed="starboard"),
                setattr(table["1"], "speed", 0),
            ],
            False,
        ),
    ],
    ids=["unanswered", "defended", "shooter fell", "within speed and range", "beyond them"],
)
def test_a_declared_shot_hits_unless_it_is_defended_out_of_range_or_its_shooter_fell(counter, hits):
    table = Table(enemy("Dart", "port near"), enemy("Rock"))
    counter(table)
    table.resolve(*[1] * hits)
    assert bool(table.seen(ShipHit)) == hits


def test_an_enemy_splits_its_movement_around_its_action_up_to_its_speed():
    for start, end in (("port near", "port far"), ("fore near", "port near")):
        table = Table(enemy("Dart", start))
        table.gm("advance")
        table.gm("move.1", before="port near", after="port far" if start == "port near" else "fore near")
        table.resolve(1)
        assert table.where("1") == end and not table.seen(Missed)


def test_the_gm_starts_with_two_collapse_points_and_loses_them_at_the_end():
    table = Table(
        enemy("Rock"), begin=None, collapse=RULES.start(LIBRARY, LIBRARY.scenarios[0], None).collapse
    )
    assert table.battle.collapse == 2
    table.edit("end", ending="parley")
    assert table.battle.collapse == 0


def test_a_collapse_point_buys_an_extra_attack_and_an_ability_costs_what_it_says():
    table = Table(enemy("Heavy"))
    table.edit("points", collapse=3)
    table.gm("spend", what="(Big gun)")
    assert table.choices(GM, "spend", "what") == ["Heavy 1: attack Wayfarer for 2"]
    table.gm("spend")
    assert (table.battle.collapse, len(table["1"].intents)) == (0, 3)


def test_collapse_points_can_be_spent_only_while_a_character_has_yet_to_finish():
    table = Table(enemy("Gun"))
    table.do("Ann", PORT_LASER, *FAIL, 2)
    assert table.battle.collapse == 1 and "spend" not in table.actions(GM)


def test_the_gm_can_hold_phase_2_open_to_spend():
    table = Table(enemy("Gun"))
    table.gm("settings", hold="yes")
    table.do("Ann", PORT_LASER, *FAIL, 2)
    assert list(table.waits()) == [GM] and table.actions(GM)["advance"].quick
    table.gm("spend")
    assert (table.battle.phase, len(table["1"].intents)) == (Phase.CREW, 2)


def test_a_declaration_is_fixed_unless_a_collapse_point_changes_it():
    table = Table(enemy("Gun"))
    assert not {"declare.1", "redeclare"} & set(table.actions(GM))
    table.edit("points", collapse=1)
    table.gm("redeclare", what="retreat")
    assert (table.battle.collapse, [intent.aim for intent in table["1"].intents]) == (0, [Aim.RETREAT])
    table.resolve()
    assert table.battle.ending is Ending.VICTORY


@pytest.mark.parametrize(
    ("side", "played"), [(Side.ENEMY, [Phase.CREW]), (Side.CREW, [Phase.DECLARE, Phase.RESOLVE])]
)
def test_a_side_that_is_caught_unaware_loses_its_phases_in_round_1(side, played):
    table = Table(enemy("Rock"), surprised=side)
    table.gm("advance" if side is Side.ENEMY else "resolve")
    assert phases(table) == [*((1, phase) for phase in played), (2, Phase.DECLARE)]


def test_turns_go_in_any_order_but_one_is_finished_before_the_next():
    table = Table(enemy("Rock", "fore near"), crew=TWO)
    table.do("Bob", PORT_LASER, *PASS)
    with pytest.raises(NotOffered):
        table.do("Ann", STARBOARD_LASER)
    table.do("Bob", "end")
    assert list(table.waits()) == [table.seat("Ann")]


def test_interleaved_turns_keep_their_own_complexity_under_one_wait():
    table = Table(enemy("Rock", "fore near"), crew=TWO)
    table.gm("settings", interleave="yes")
    phrases = set()
    for name, action, dice in (
        ("Bob", PORT_LASER, PASS),
        ("Ann", STARBOARD_LASER, PASS),
        ("Bob", PORT_LASER, (1, 2, 3)),
    ):
        table.do(name, action, *dice)
        phrases |= set(table.waits().values())
    assert (table["1"].health, phrases) == (6, {"turns in round 1"})


def test_a_reroll_that_comes_after_its_target_has_fallen_does_no_harm():
    table = Table(enemy("Dart", "fore near"), enemy("Rock"), crew=TWO)
    table.gm("settings", interleave="yes")
    table.battle.advantages = 1
    table.do("Ann", PORT_LASER, *FAIL, deed="Dart")
    table.do("Bob", STARBOARD_LASER, *PASS, deed="Dart")
    table.do("Ann", "reroll", 2)
    assert table["2"].health == 9 and not table["Ann"].turn.done


@pytest.mark.parametrize(
    ("preset", "dice", "left"), [("never", (), 3), ("once", (1,), 2), ("always", (1, 1, 2), 0)]
)
def test_preset_rerolls_need_no_answer(preset, dice, left):
    table = Table(enemy("Rock", "fore near"))
    table.battle.advantages = 3
    table.do("Ann", "presets", rerolls=preset)
    table.do("Ann", PORT_LASER, *FAIL, *dice)
    assert (table.battle.advantages, table["Ann"].failed) == (left, None)
    assert table["1"].health == 9 - (preset == "always")


def test_queued_actions_wait_for_the_next_turn_and_stop_at_a_failure():
    table = Table(enemy("Rock", "fore near"))
    table.do("Ann", "end")
    table.do("Ann", "queue", first="Make an Advantage", second="Port laser", third="Port laser")
    table.gm("resolve")
    table.gm("declare", *PASS, *FAIL, 2)
    assert [roll.task for roll in table.seen(Rolled)] == ["advantage", "fire"]
    assert (table["Ann"].orders.queue, table.battle.phase) == ([], Phase.RESOLVE)


def test_the_gm_can_leave_both_phase_changes_to_the_suggestions():
    table = Table(enemy("Gun"))
    table.gm("settings", ask_declare="no", ask_resolve="no")
    table.do("Ann", "end", 1)
    assert (table.battle.round, list(table.waits())) == (2, [table.seat("Ann")])


def test_the_crew_wins_when_no_enemy_is_left():
    table = Table(enemy("Dart", "fore near"))
    table.do("Ann", PORT_LASER, *PASS)
    assert RULES.outcome(table.battle).winners == (table.seat("Ann"),)
    assert [token.name for token in table.last(RoundEnded).view.fallen] == ["Dart"]


def test_the_ship_goes_dark_when_its_mi_is_at_0():
    table = Table(enemy("Gun", count=2))
    table.edit("ship", mi_health=1)
    table.resolve(1)
    assert (table.battle.ending, RULES.outcome(table.battle).winners) == (Ending.DARK, (GM,))


def test_the_round_cap_ends_a_fight_that_nobody_can_win():
    library = merge(LIBRARY, Library(house_rules=(HouseRules(name="Standard", round_cap=2),)))
    table = Table(enemy("Rock"), library=library)
    table.next_round()
    table.resolve()
    assert (table.battle.ending, RULES.outcome(table.battle).winners) == (Ending.STALEMATE, ())


def test_collapse_points_buy_nothing_for_enemies_that_are_caught_unaware():
    table = Table(enemy("Gun", "fore near"), collapse=2, surprised=Side.ENEMY)
    assert not {"spend", "redeclare"} & set(table.actions("gm"))


def test_a_queue_stops_at_a_failure_that_waited_for_the_gms_ruling():
    table = Table(enemy("Rock", "port near"))
    table["Ann"].habits[Task.FIRE] = Skill.SUAVITY, "I charm the gun"
    table.gm("settings", unusual="ask")
    table.do("Ann", "queue", first=PORT_LASER, second=PORT_LASER)
    table.gm("allow", *FAIL)
    assert table["Ann"].turn.done and not table["Ann"].orders.queue


def test_the_preview_of_phase_3_is_a_plain_sentence_for_each_enemy():
    table = Table(enemy("Dart", "fore far"), enemy("Gun", "aft near"), enemy("Barge", "aft far"))
    table["1"].intents *= 2
    table["2"].intents[0].stopped = True
    table["3"].intents = [Intent(aim=Aim.DOCK, target=SHIP)]
    table.gm("advance")
    assert next(prompt.text for prompt in RULES.prompts(table.battle) if prompt.wait).splitlines() == [
        "Dart 1 moves to fore near and hits Wayfarer twice for 1.",
        "Gun 2 stays in aft near and has its attack on Wayfarer stopped.",
        "Barge 3 moves to aft near and cannot reach the airlock.",
    ]
