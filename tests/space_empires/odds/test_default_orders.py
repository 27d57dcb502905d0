"""Odds and read-backs are of the battle that would be fought."""

from collections import Counter

import pytest

from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.rules.core.seats import PUBLIC
from bot.space_empires.odds.simulation import match_up, play
from bot.space_empires.rules.autopilot import cautious
from bot.space_empires.rules.enums import Fate, Terrain
from bot.space_empires.rules.flow.opening_figures import figures_on_either_side
from bot.space_empires.rules.ruleset import RULES
from tests.space_empires.odds.matches import drawn_match
from tests.space_empires.rules.table import CONTENT, A, D, Table


@pytest.mark.parametrize("seed", range(90))
def test_typed_odds_play_the_same_fight_as_a_battle_on_default_orders_with_the_same_dice(seed):
    match, scenario = drawn_match(seed)
    battle = RULES.start(CONTENT, scenario, [])
    play_out(RULES, battle, cautious, FastDice(seed), [])
    tally, view = play(match, 1, seed), RULES.view(battle, PUBLIC)
    winners = Counter([battle.result.space_winner])
    assert (tally.attacker_wins, tally.defender_wins) == (winners[A], winners[D])
    assert (tally.attacker.cp_lost, tally.defender.cp_lost) == (view.attacker.lost_cp, view.defender.lost_cp)
    assert tally.colony_captured == (battle.fate is Fate.CAPTURED)
    assert tally.colony_destroyed == (battle.fate in (Fate.DESTROYED, Fate.SHATTERED) and tally.has_colony)


def read_back(table, seat=A):
    return next(prompt.text for prompt in RULES.prompts(table.state) if prompt.seat == seat)


@pytest.mark.parametrize(
    ("fleet", "terrain", "figures"),
    [
        ("3 DD a1", (), "D5-0, hull 1"),
        ("Anti-Matter Warhead, 3 DD a1", (), "D6-0, hull 1"),
        ("3 CA a1 d1", ("asteroids",), "E4-2, hull 2"),
        ("3 CA a1 d1", ("nebula",), "E5-1, hull 2"),
        ("Giant Race, 3 DD", (), "D4-0, hull 2"),
    ],
)
def test_a_read_back_counts_cards_and_terrain_in_a_battle_and_in_odds(fleet, terrain, figures):
    assert f"({figures})" in read_back(Table(fleet, "SC", ready=False, terrain=terrain))
    assert match_up(CONTENT, fleet, "SC", terrain).figures[0].endswith(figures)


@pytest.mark.parametrize("terrain", list(Terrain))
def test_a_read_back_gives_the_figures_on_the_counter_in_any_terrain(terrain):
    table = Table("Anti-Matter Warhead, 3 BC a1 d1", "SC", ready=False, terrain=[terrain])
    told = read_back(table)
    table.ready()
    token = table.view(A).attacker.tokens[0]
    assert f"({token.weapon_class}{token.attack}-{token.defense}, " in told


def test_a_read_back_shows_nothing_of_the_enemys_cards():
    plain = read_back(Table("3 DD a1 d1, R", "SC", ready=False))
    for card in CONTENT.cards:
        if card.kind in ("advantage", "technology"):
            assert read_back(Table("3 DD a1 d1, R", f"card {card.numbers[0]}, SC", ready=False)) == plain


def test_a_fleet_outside_a_battle_gives_both_its_figures_where_they_differ():
    battle = Table("Warrior Race, DD", "SC", ready=False).state
    assert figures_on_either_side(battle, battle.sides[0].fleet) == [
        "D5-0, hull 1 attacking; D3-0, hull 1 defending"
    ]
