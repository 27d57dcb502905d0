"""Characters' abilities: targets, prices, limits and effects."""

import pytest
from msgspec import json

from bot.burn_bryte.rules.enums import AbilityEffect, Category, Period, Reach, Skill, Target
from bot.burn_bryte.rules.model.content import Ability, Library, ReadyMade, StatBlock
from bot.burn_bryte.rules.model.events.turns import Modifier, Rolled
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.ruleset import RULES
from bot.content.library import merge
from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import BadContent
from bot.rules.core.seats import GM
from tests.burn_bryte.rules.table import LIBRARY, PASS, Table, enemy

USE = "ability.0"


def table_with(*forces, nova=0, **fields):
    """Ann, the Brute and the Friend each have one ability, called Trick."""
    own = Library(
        abilities=(Ability(name="Trick", **fields),),
        characters=(ReadyMade(name="Ann", skills=dict.fromkeys(Skill, 8), abilities=("Trick",)),),
        enemies=(StatBlock(name="Brute", health=9, speed=0, attacks=0, ability="Trick"),),
    )
    forces = forces or (enemy("Rock", "fore near"),)
    table = Table(*forces, crew=("Ann", "Bob"), library=merge(LIBRARY, own))
    table["Ann"].nova = nova
    return table


def test_a_free_ability_with_no_stated_limit_works_once_a_turn():
    table = table_with(effect=AbilityEffect.REPAIR, cost=0)
    table.battle.ship.mi_health = 1
    table.do("Ann", USE)
    assert table.battle.ship.mi_health == 2
    assert USE not in table.actions("Ann")
    table.next_round()
    assert USE in table.actions("Ann")


@pytest.mark.parametrize(
    ("per", "in_a_fresh_turn", "next_round"),
    [(Period.TURN, True, True), (Period.ROUND, False, True), (Period.BATTLE, False, False)],
)
def test_uses_come_back_with_their_period(per, in_a_fresh_turn, next_round):
    table = table_with(effect=AbilityEffect.RALLY, cost=0, uses=2, per=per)
    table.do("Ann", USE)
    table.do("Ann", USE)
    assert USE not in table.actions("Ann")
    table.do("Ann", "end")
    table.edit("reopen", who="Ann")
    assert (USE in table.actions("Ann")) == in_a_fresh_turn
    table.next_round()
    assert (USE in table.actions("Ann")) == next_round


def test_an_enemy_cannot_buy_more_uses_than_it_has():
    table = table_with(enemy("Brute", "fore near"), effect=AbilityEffect.SHIELD, uses=1, per=Period.BATTLE)
    table.battle.collapse = 5
    buy = next(name for name in table.actions(GM) if table.choices(GM, name, "what"))
    table.gm(buy)
    assert buy not in table.actions(GM)
    table.next_round()
    assert (table["1"].shields, buy in table.actions(GM)) == (1, False)


def test_each_point_above_the_cost_adds_the_amount_again():
    table = table_with(nova=2, effect=AbilityEffect.ATTACK, amount=2, most_cost=3)
    assert table.choices("Ann", USE) == [
        "Use Trick on Rock 1, paying 1 Nova Point",
        "Use Trick on Rock 1, paying 2 Nova Points",
    ]
    table.do("Ann", USE, deed="paying 2")
    assert (table["1"].health, table["Ann"].nova) == (5, 0)


def test_an_attack_on_enemies_hits_all_in_reach():
    near, far = enemy("Rock", "fore near", count=2), enemy("Rock", "aft far")
    table = table_with(
        near, far, nova=1, effect=AbilityEffect.ATTACK, target=Target.ENEMIES, reach=Reach.NEAR
    )
    table.do("Ann", USE)
    assert [each.health for each in table.battle.enemies] == [8, 8, 9]


def test_healing_is_offered_only_for_someone_hurt_and_brings_them_round():
    table = table_with(nova=1, effect=AbilityEffect.HEAL, amount=2)
    assert USE not in table.actions("Ann")
    table["Bob"].health, table["Bob"].place = 0, table["Ann"].place
    table.do("Ann", USE)
    assert table["Bob"].health == 2


def test_shields_can_go_to_the_whole_crew():
    table = table_with(nova=1, effect=AbilityEffect.SHIELD, target=Target.CREW)
    table.do("Ann", USE)
    assert [mate.shields for mate in table.battle.crew] == [1, 1]
    assert table.battle.ship.shields == 0


def test_a_longer_move_costs_more():
    table = table_with(nova=3, effect=AbilityEffect.MOVE, target=Target.ENEMY, most_cost=2)
    table.do("Ann", USE, deed="to aft near")
    assert (table.where("1"), table["Ann"].nova) == ("aft near", 1)


def test_moving_yourself_leaves_the_free_move():
    table = table_with(nova=1, effect=AbilityEffect.MOVE, amount=9)
    table.do("Ann", USE, deed="Cockpit")
    assert (table.where("Ann"), table["Ann"].turn.moved) == ("Cockpit", False)


def test_a_condition_has_the_abilitys_name_and_ends_with_the_battle():
    table = table_with(nova=2, effect=AbilityEffect.CONDITION, category=Category.MENTAL)
    table.do("Ann", USE)
    (held,) = table["Ann"].conditions
    assert (held.name, held.positive, held.category, held.passing) == ("Trick", True, Category.MENTAL, True)
    assert USE not in table.actions("Ann")


@pytest.mark.parametrize(("skill", "shown"), [("knowledge", (Modifier("Trick", 1),)), ("suavity", ())])
def test_a_standing_modifier_shows_by_name_on_the_skills_that_it_touches(skill, shown):
    table = table_with(nova=1, effect=AbilityEffect.MODIFIER, category=Category.MENTAL, complexity=1)
    assert USE not in table.actions("Ann")
    table.do("Ann", "advantage", *PASS, *[3] * len(shown), skill=skill)
    assert table.last(Rolled).modifiers == shown


def test_what_the_bot_cannot_apply_waits_for_the_gm_with_edits_aimed_at_its_target():
    table = table_with(nova=1, target=Target.ENEMY)
    table.do("Ann", USE)
    assert table.waits()[GM] == "a ruling on Ann's Trick"
    RULES.check_state(json.decode(json.encode(table.battle), type=ShipBattle))
    table.gm("apply-health", health=4)
    table.gm("applied")
    assert (table["1"].health, table.battle.collapse, GM in table.waits()) == (4, 0, False)


def test_a_refused_ability_costs_nothing():
    table = table_with(nova=2, most_cost=2, uses=1)
    table.do("Ann", USE, deed="paying 2")
    table.gm("refund")
    assert table["Ann"].nova == 2
    assert USE in table.actions("Ann")


def test_an_unanswered_ability_gives_the_gm_no_collapse_point():
    table = table_with(nova=1)
    table.do("Ann", USE)
    table.gm("advance")
    assert (table.battle.rulings, table.battle.collapse) == ([], 0)


def test_an_ability_that_contradicts_itself_is_refused():
    with pytest.raises(BadContent, match="most_cost"):
        RULES.check(merge(LIBRARY, Library(abilities=(Ability(name="Odd", cost=3, most_cost=2),))))


@pytest.mark.parametrize(
    ("key", "orders", "left"), [(None, {}, 2), (7, {}, 3), (7, {"spend": "no"}, 3), (7, {"spend": "yes"}, 2)]
)
@pytest.mark.parametrize("queued", [False, True])
def test_a_kept_characters_nova_points_are_spent_for_them_only_by_their_orders(key, orders, left, queued):
    table = table_with(effect=AbilityEffect.ATTACK, cost=1, amount=9, target=Target.ENEMY, nova=3)
    table["Ann"].key = key
    table.do("Ann", "presets", **orders)
    seat, dice = table["Ann"].seat, FastDice(1)
    prompt = next(one for one in RULES.prompts(table.battle) if one.seat == seat and one.wait)
    command = RULES.autopilot(RULES.view(table.battle, seat), prompt)
    RULES.apply(table.battle, seat, Command("queue", {"second": "nothing"}) if queued else command, dice, [])
    assert table["Ann"].nova == left
