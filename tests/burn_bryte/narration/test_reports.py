"""Summaries, the closing post, sheets and the difficulty estimate."""

import pytest
from msgspec.structs import replace

from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.narration.odds import difficulty
from bot.burn_bryte.narration.sheets import character_sheet, ship_sheet
from bot.burn_bryte.odds.simulation import Estimate, opening_view
from bot.burn_bryte.rules.enums import AbilityEffect, Ending, Side, Skill, Tier
from bot.burn_bryte.rules.flow.simulation import play_to_the_end
from bot.burn_bryte.rules.model.actors import Condition, Item
from bot.burn_bryte.rules.model.content import Ability, Equipment
from bot.burn_bryte.rules.model.events.base import Who
from bot.burn_bryte.rules.model.events.rounds import Arrived, Entrance
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup.belongings import Character, Wear, from_plan
from bot.narration import account
from bot.narration.news import phone_lines
from bot.rules.core.dice import FastDice
from bot.rules.core.seats import PUBLIC
from tests.burn_bryte.rules.table import BUNDLED, FAIL, MISSILES, PASS, PORT_LASER, Table, enemy


def test_a_summary_leads_with_the_gravest_news_and_ends_with_what_threatens():
    table = Table(enemy("Dart", "port near"), enemy("Gun", "aft far"), enemy("Barge", "port near"))
    table.do("Ann", PORT_LASER, *PASS, deed="Dart")
    table.resolve(1)
    assert account.summary(NARRATOR, account.rounds(table.events)[0]).splitlines() == [
        "### Round 1: boarded!",
        "MI Health 8 → **7** (−1 hit)",
        "Shields **0**",
        "Taken out: Dart 1",
        "Docked: Barge 3",
        "New enemies: Thug 4 and Thug 5",
        "**Next:** 2 boarders are in Airlock. "
        "Gun 2 (aft far) and Barge 3 (port near) can deal 2 damage a round.",
    ]


def last_summary(table):
    return account.summary(NARRATOR, account.rounds(table.events)[-2]).splitlines()


def test_a_summary_adds_up_with_nova_improvising_fire_and_the_gms_edits():
    table = Table(enemy("Heavy", "aft far"), enemy("Barge", "aft far"))
    table["Ann"].nova, table["Ann"].abilities = (
        1,
        (Ability(name="Mend", effect=AbilityEffect.REPAIR, amount=2),),
    )
    table.battle.advantages, table.room("Hold").fire = 1, True
    table.edit("ship", mi_health=5)
    table.do("Ann", "ability.0")
    table.do("Ann", "improvise", *FAIL, words="I jam them")
    table.do("Ann", "reroll", 2)
    table.resolve(1, 1)
    assert {
        "MI Health 8 → **5** (+2 Mend, −2 hits, −3 GM)",
        "Ann: Health 3 → **2** (−1 fire)",
        "Ann used Mend (−1 Nova)",
        "Ann improvised “I jam them”: success",
    } <= set(last_summary(table))


def test_a_last_blow_counts_only_what_was_left():
    table = Table(enemy("Heavy", "aft far"), begin=None)
    table.edit("ship", mi_health=1)
    table.begin()
    table.resolve(1, 1)
    assert "MI Health 1 → **0** (−1 hit)" in last_summary(table)


@pytest.mark.parametrize("crew", [2, 8])
@pytest.mark.parametrize("scenario", BUNDLED.scenarios[:3], ids=lambda scenario: scenario.name)
def test_every_summary_fits_a_phone_and_needs_no_gm_to_add_up(scenario, crew):
    battle, events = RULES.assume(opening_view(BUNDLED, scenario, crew)), []
    play_to_the_end(Play(battle, FastDice(crew), events))
    for played in account.rounds(events)[:-1]:
        text = account.summary(NARRATOR, played)
        assert phone_lines(*text.splitlines()) <= 16
        assert "GM" not in text and "house rule" not in text


def test_a_turning_point_is_told_once():
    table = Table(enemy("Bug", "MI space"))
    for _ in range(3):
        table.next_round()
    assert NARRATOR.closing(table.events, RULES.view(table.battle, PUBLIC)).count("Intruders dealt") == 1


def test_the_closing_post_has_the_turning_points_and_the_luck():
    table = Table(enemy("Dart", "fore near"))
    table.do("Ann", MISSILES, *PASS)
    assert NARRATOR.closing(table.events, RULES.view(table.battle, PUBLIC)).splitlines() == [
        "**Turning points**",
        "- Round 1: Ann took out Dart 1.",
        "**The dice, before rerolls**",
        "- Ann: 1 success in 1 roll, 0.9 expected: about par",
    ]


def test_a_character_sheet():
    character = Character(
        name="Odile",
        role="Medic",
        skills={Skill.MEDICINE: 12, Skill.RANGED: 8, Skill.EMPATHY: 8},
        items=(Item(kind=Equipment(name="Med Kit", heals=1, uses=10), used=3),),
        conditions=(Condition("Limping", Tier.MINOR, skill=Skill.ATHLETICS),),
        nova_ticks=(4, 8, 12),
        nova=1,
    )
    assert character_sheet(character).splitlines() == [
        "### Odile, Medic",
        "Health 3",
        "1 Nova Point; for the next, use skills of d6 and d10",
        "**Skills**",
        "- d12: Medicine",
        "- d8: Ranged and Empathy",
        "- d4: everything else",
        "**Equipment**",
        "- Med Kit: heals 1, 7 of 10 uses left",
        "**Conditions**",
        "- Limping (1 die more on Athletics)",
    ]


def test_a_ship_sheet_shows_what_needs_repair():
    ship = from_plan(BUNDLED.modules, BUNDLED.ships[0], "Tern")
    worn = replace(ship, mi_damage=3, wear=(Wear(damaged=True), *ship.wear[1:]))
    assert "repair" not in ship_sheet(ship)
    assert ship_sheet(worn).splitlines()[:2] == [
        "### Tern",
        f"MI Health {worn.mi_health} of {ship.mi_health}",
    ]
    assert "- Cockpit: **damaged**" in ship_sheet(worn)
    assert "repair" in ship_sheet(worn)


def test_a_difficulty_estimate():
    estimate = Estimate(200, 0.5, 0.069, 4.4, 5.25, 0.4, {Ending.VICTORY: 0.5, Ending.DARK: 0.5})
    assert difficulty(estimate).splitlines() == [
        "### Difficulty: hard",
        "The crew wins or escapes in **50%** of battles.",
        "It usually ends around round 4. On average the MI loses 5.2 Health, "
        "and 0.4 of the crew end up down.",
        "**How it ends**",
        "- Every enemy beaten: 50%",
        "- The MI dies: 50%",
        "-# From 200 battles with the autopilot in every seat, give or take 7 points (95% sure). "
        "Your players may do better, or worse.",
    ]


def test_a_reinforcement_is_news_only_while_it_is_in_the_fight():
    view = RULES.view(Table(enemy("Gun", "aft far")).battle, PUBLIC)
    came = [
        Arrived(who=Who(mark, "Gun", Side.ENEMY), place="aft far", how=Entrance.REINFORCED) for mark in "12"
    ]
    assert "New enemies: Gun 1" in NARRATOR.summary(came, view).splitlines()
