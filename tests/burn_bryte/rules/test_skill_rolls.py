"""Skill rolls, Advantages, failure, conditions and Nova Points."""

from fractions import Fraction
from itertools import product
from math import perm

import pytest

from bot.burn_bryte.rules.actions import skill_roll
from bot.burn_bryte.rules.combat.conditions import condition
from bot.burn_bryte.rules.enums import DIE_SIZES, AbilityEffect, Skill, Tier
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.events.turns import Failed, Rerolled, Rolled, SkillRefused, Suffered
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup.belongings import skill_named
from bot.rules.core.commands import Command, complete
from bot.rules.core.refusals import IllegalChoice
from tests.burn_bryte.rules.table import FAIL, PASS, PORT_LASER, Table, enemy
from tests.scripted import Scripted


def range_table(advantages=0, **more):
    table = Table(enemy("Rock", "port near"), **more)
    table.battle.advantages = advantages
    return table


def test_a_roll_succeeds_exactly_when_no_face_repeats():
    assert skill_roll.roll(Scripted(1, 2, 3), 6, 3).passed
    assert not skill_roll.roll(Scripted(6, 5, 6), 6, 3).passed


@pytest.mark.parametrize("sides", DIE_SIZES)
def test_the_chance_without_rerolls_is_the_share_of_rolls_with_no_repeat(sides):
    for dice in range(2, 9):
        assert skill_roll.chance(sides, dice) == pytest.approx(perm(sides, dice) / sides**dice)


def test_the_chance_with_advantages_matches_the_best_play_over_every_roll():
    def best(faces, advantages):
        if len(set(faces)) == len(faces) or not advantages:
            return Fraction(len(set(faces)) == len(faces))
        tries = ((faces[:at], faces[at + 1 :]) for at in range(len(faces)))
        return max(sum(best((*a, new, *b), advantages - 1) for new in range(4)) / 4 for a, b in tries)

    for dice, advantages in ((2, 1), (3, 2), (4, 1), (4, 2)):
        exact = sum(best(faces, advantages) for faces in product(range(4), repeat=dice)) / 4**dice
        assert skill_roll.chance(4, dice, advantages) == pytest.approx(float(exact))
    assert skill_roll.chance(4, 5, 9) == 0


def test_complexity_rises_by_one_with_each_roll_and_starts_again_next_round():
    table = range_table()
    for count in (2, 3, 4):
        table.do("Ann", PORT_LASER, *range(1, count + 1))
    table.next_round()
    table.do("Ann", PORT_LASER, *PASS)
    assert [len(roll.faces) for roll in table.seen(Rolled)] == [2, 3, 4, 2]
    assert [roll.chance for roll in table.seen(Rolled)[:2]] == [7 / 8, 7 / 8 * 6 / 8]


def test_a_failure_does_nothing_ends_the_turn_and_gives_a_collapse_point():
    table = range_table()
    table.do("Ann", PORT_LASER, *FAIL)
    assert (table["1"].health, table["Ann"].turn.done, table.battle.collapse) == (9, True, 1)


def test_8_5_5_1_is_saved_by_two_advantages():
    table = range_table(advantages=3)
    table["Ann"].turn.actions = 2
    table.do("Ann", PORT_LASER, 8, 5, 5, 1)
    table.do("Ann", "reroll", 8)
    assert (sorted(table.last(Rerolled).faces), table.last(Rerolled).passed) == ([1, 5, 8, 8], False)
    table.do("Ann", "reroll", 2)
    assert (sorted(table.last(Rerolled).faces), table.last(Rerolled).passed) == ([1, 2, 5, 8], True)
    assert (table["1"].health, table.battle.advantages, table.battle.collapse) == (8, 1, 0)


def test_a_failed_roll_stays_open_until_the_player_declines_to_reroll():
    table = range_table(advantages=1)
    table.do("Ann", PORT_LASER, *FAIL)
    assert [(each.label, each.chance) for each in table.quick() if each.name != "join"] == [
        ("Reroll", 7 / 8),
        ("End turn", None),
    ]
    assert not table.seen(Failed)
    table.do("Ann", "accept")
    assert (table.battle.advantages, table.battle.collapse) == (1, 1)


def test_advantages_start_at_0_and_stop_at_the_livability():
    table = range_table()
    for count in (2, 3, 4):
        table.do("Ann", "advantage", *range(1, count + 1))
    assert table.battle.advantages == 3 and "advantage" not in table.actions("Ann")


@pytest.mark.parametrize(
    ("face", "felt"),
    [
        (1, lambda table: table["Ann"].health == 2),
        (2, lambda table: [each.skill for each in table["Ann"].conditions] == [Skill.RANGED]),
        (3, lambda table: table.room("Port laser").damaged),
        (4, lambda table: table.room("Port laser").fire),
        (5, lambda table: table.battle.advantages == 0),
        (6, lambda table: table.where("2") == "aft near"),
    ],
)
def test_a_consequence_replaces_the_collapse_point(face, felt):
    table = Table(enemy("Rock", "port near"), enemy("Rock", "aft far"))
    table.battle.advantages = 1
    table.gm("settings", failures="consequence")
    table.do("Ann", PORT_LASER, *FAIL, deed="Rock 1")
    assert not felt(table)
    table.do("Ann", "accept", face)
    assert felt(table) and table.battle.collapse == 0


def test_a_consequence_that_cannot_apply_becomes_a_collapse_point():
    table = range_table()
    table.gm("settings", failures="consequence")
    table.do("Ann", PORT_LASER, *FAIL, 5)
    assert table.last(Suffered).consequence is None and table.battle.collapse == 1


def test_an_unusual_skill_needs_a_justification_and_is_remembered():
    table = range_table()
    with pytest.raises(IllegalChoice, match="missing"):
        table.do("Ann", PORT_LASER, skill="suavity")
    table.do("Ann", PORT_LASER, *PASS, skill="suavity", words="I charm the gun")
    table.next_round()
    table.do("Ann", PORT_LASER, *PASS)
    assert [(roll.skill, roll.words) for roll in table.seen(Rolled)] == [
        (Skill.SUAVITY, "I charm the gun")
    ] * 2


def test_the_gm_can_refuse_an_unusual_skill_or_make_it_harder():
    table = range_table()
    table.gm("settings", unusual="ask")
    table.do("Ann", PORT_LASER, skill="suavity", words="Please")
    assert list(table.waits()) == ["gm"]
    table.gm("refuse")
    assert table.seen(SkillRefused) and table["Ann"].turn.actions == 0
    table.do("Ann", PORT_LASER, skill="power", words="I shove it")
    table.gm("harder", 1, 2, 3, 4)
    assert table["1"].health == 8


@pytest.mark.parametrize(
    ("tier", "touched"),
    [
        (Tier.MINOR, {"ranged"}),
        (Tier.MODERATE, {"ranged", "melee"}),
        (Tier.SIGNIFICANT, {"ranged", "melee", "empathy"}),
    ],
)
def test_a_negative_condition_adds_one_to_a_skill_a_category_or_everything(tier, touched):
    for skill in ("ranged", "melee", "empathy"):
        table = range_table()
        table["Ann"].conditions = [condition(tier, Skill.RANGED, positive=False)]
        dice = (1, 2, 3) if skill in touched else PASS
        table.do("Ann", PORT_LASER, *dice, skill=skill, words="So")
        assert table.last(Rolled).faces == dice


def test_four_successes_earn_a_positive_condition_which_never_goes_below_2():
    table = range_table()
    for count in (2, 3, 4, 5):
        assert not table["Ann"].conditions
        table.do("Ann", PORT_LASER, *range(1, count + 1))
    table.next_round()
    for count in (2, 2, 3):
        table.do("Ann", PORT_LASER, *range(1, count + 1))
    assert [(each.tier, each.positive) for each in table["Ann"].conditions] == [(Tier.MINOR, True)]


def test_rolling_all_five_die_sizes_pass_or_fail_earns_a_nova_point_up_to_the_livability():
    for had, has, ticks in ((0, 1, 0), (3, 3, 5)):
        table = range_table()
        table["Ann"].nova, table["Ann"].nova_ticks = had, [4, 6, 10, 12]
        table.do("Ann", PORT_LASER, *FAIL)
        assert (table["Ann"].nova, len(table["Ann"].nova_ticks)) == (has, ticks)


def test_a_nova_ability_costs_its_points_and_needs_no_roll():
    table = Table(enemy("Gun"))
    table["Ann"].abilities = (Ability(name="Luck", effect=AbilityEffect.FOIL),)
    assert "ability.0" not in table.actions("Ann")
    table.edit("nova", points=1)
    table.do("Ann", "ability.0")
    assert (table["Ann"].nova, table["1"].intents[0].stopped, table["Ann"].turn.actions) == (0, True, 0)


def test_an_improvised_action_is_rolled_and_left_to_the_gm():
    table = range_table()
    table.do("Ann", "improvise", *PASS, skill="decorum", words="I hail them")
    assert (table.last(Rolled).words, table["1"].health, table["Ann"].turn.actions) == ("I hail them", 9, 1)


def test_a_called_roll_has_the_gms_complexity_and_leaves_the_turn_alone():
    table = range_table()
    table.gm("call", complexity=4, skill="stealth")
    table.do("Ann", "called", 1, 1, 2, 3)
    assert (table.last(Rolled).skill, table.battle.collapse) == (Skill.STEALTH, 1)
    assert (table["Ann"].turn.actions, table["Ann"].turn.done) == (0, False)


def test_a_preview_shows_the_working_and_the_chance_of_the_chosen_skill():
    table = Table(enemy("Rock", "port far"))
    table["Ann"].skills[Skill.COMPUTERS] = 6
    command = complete(table.actions("Ann").values(), Command(PORT_LASER, {"skill": "computers"}))
    preview = RULES.preview(RULES.view(table.battle, table.seat("Ann")), table.seat("Ann"), command)
    assert "3d6 Computers" in preview.text and "+1 far range (house rule)" in preview.text
    assert preview.chance == pytest.approx(120 / 216)


def test_perform_is_performance():
    assert skill_named("Perform") is Skill.PERFORMANCE


def test_a_reroll_that_needs_two_advantages_says_so_and_shows_the_chance_with_both():
    table = Table(enemy("Rock", "port near"))
    table.battle.advantages, table["Ann"].turn.actions = 2, 2
    table.do("Ann", PORT_LASER, 1, 1, 2, 2)
    reroll = table.actions("Ann")["reroll"]
    assert (reroll.label, reroll.chance) == ("Reroll (needs 2 Advantages)", 6 / 8 * 5 / 8)


def test_end_turn_stands_out_once_going_on_is_likelier_to_fail():
    table = Table(enemy("Rock", "port near"))
    table.do("Ann", PORT_LASER, *PASS)
    assert table.actions("Ann")["end"].tone == "plain"
    table.do("Ann", PORT_LASER, 1, 2, 3)
    assert [action.name for action in table.quick() if action.tone == "main"] == ["end", "join"]
