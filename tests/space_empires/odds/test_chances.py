"""Exact and sampled chances, held against plain play and against each other."""

from math import comb, sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import IllegalChoice, Refusal
from bot.space_empires.odds.exact import solve
from bot.space_empires.odds.jobs import from_here
from bot.space_empires.odds.luck import Luck
from bot.space_empires.odds.outcomes import Chances, ending_of
from bot.space_empires.odds.pausing import pause, simulated
from bot.space_empires.odds.sampling import fights, sample
from bot.space_empires.odds.simulation import chances, match_up, play
from bot.space_empires.rules.enums import Terrain
from bot.space_empires.rules.flow.alike_rounds import first_alike_round
from bot.space_empires.rules.flow.stages import advance
from tests.space_empires.cards.test_properties import with_cards
from tests.space_empires.odds.matches import drawn_match
from tests.space_empires.rules.table import CONTENT, A, Table

SHIPS = ("2 SC", "DD a1", "2 DD", "CA d1", "CA veteran", "BC a2", "R", "BD", "MB", "CV, F2", "SC pd1", "BB")


def small_match(seed):
    random = Random(seed)
    while True:
        fleets = [", ".join(random.sample(SHIPS, random.choice((1, 1, 2)))) for _ in range(2)]
        colony = random.choice((None, None, 1, 3))
        if colony and random.random() < 0.5:
            fleets[0] += ", Tran, 2 Inf"
        if seed % 4:
            fleets = [with_cards(fleet, random) if random.random() < 0.7 else fleet for fleet in fleets]
        if seed % 5 == 0:
            fleets[seed % 2] = f"{random.choice(('Hive Mind', 'Fearless Race'))}, {fleets[seed % 2]}"
        terrain = random.sample(list(Terrain), random.choice((0, 0, 1)))
        try:
            return match_up(CONTENT, *fleets, terrain, colony, experience=seed % 3 == 0)
        except Refusal:
            continue


def figures(found):
    """Every figure that odds show, each with the most that one fight can give it."""
    shown = {name: (getattr(found, name), 1) for name in ("undecided", "colony_captured", "colony_destroyed")}
    for side in ("attacker", "defender"):
        own = getattr(found, side)
        shown |= {
            (side, "wins"): (own.wins, 1),
            (side, "ships"): (own.ships_lost, 5),
            (side, "cp"): (own.cp_lost, 70),
        }
        shown |= {(side, left): (sum(own.survivors[left : left + 1]), 1) for left in range(7)}
    return shown


def assert_alike(found, played, fights):
    seen = figures(played)
    for name, (value, most) in figures(found).items():
        share = min(1, value / most)
        assert abs(value - seen[name][0]) <= most * (4 * sqrt(share * (1 - share) / fights) + 4 / fights), (
            name
        )


def check_against_play(seed, fights=300):
    match = small_match(seed)
    if endings := solve(simulated(match.battle), 1200):
        assert_alike(Chances.of(endings, 0, False), play(match, fights, seed), fights)
    return bool(endings)


def test_exact_chances_agree_with_plain_play_over_random_fleets_cards_terrain_and_colonies():
    assert sum(map(check_against_play, range(20))) >= 8


def check_alike_rounds(seed):
    """Return whether the fight was still on in a round that is like the later ones."""
    dice, fight = FastDice(seed), pause(simulated(drawn_match(seed)[0].battle))
    while fight.sides and (fight.faces or fight.battle.round < first_alike_round(fight.battle)):
        fight = fight.after(dice.roll(fight.sides))
    now, later = fight.battle.copy(), fight.battle.copy()
    later.round += 7
    for battle in (now, later):
        advance(battle, FastDice(seed), [])
    assert ending_of(now) == ending_of(later) or later.round >= later.options.round_cap
    return bool(fight.sides)


def test_a_fight_goes_the_same_on_the_same_dice_in_any_of_the_rounds_that_are_alike():
    assert sum(map(check_alike_rounds, range(60))) >= 15


@pytest.mark.parametrize(
    ("attacker", "defender", "wins"),
    [
        ("3 CA", "5 DD", 0.6761),
        ("8 SC a1", "2 BC a1 d1", 0.9661),
        ("1 DN a3 d3", "9 SC a3 d3", 0.1589),
        ("3 CA a1 d1", "1 Base a2 d2", 0.4845),
    ],
)
def test_small_fights_get_their_known_values(attacker, defender, wins):
    found = chances(match_up(CONTENT, attacker, defender, experience=False), 0.01)
    assert (found.exact, found.margin, found.attacker_wins) == (True, 0, pytest.approx(wins, abs=0.00005))
    assert sum(found.attacker.survivors) == pytest.approx(1)


@pytest.mark.parametrize(
    "fleets",
    [
        ("Hive Mind, 2 CA", "3 CA"),
        ("Omega Crystals, CA, DD", "Omega Crystals, CA, DD"),
        ("BD, DD", "2 DD"),
        ("BD", "SC a1"),
    ],
)
def test_cards_that_change_by_the_round_or_look_back_and_prizes_are_solved(fleets):
    match = match_up(CONTENT, *fleets, experience=False)
    found = chances(match)
    assert found.exact
    assert_alike(found, play(match, 1500, 1), 1500)


def test_the_cap_on_rounds_is_exact():
    # Each needs three hits at 1 in 10, in 50 rounds.
    survives = sum(comb(50, hits) * 0.1**hits * 0.9 ** (50 - hits) for hits in range(3))
    found = chances(match_up(CONTENT, "DN d3", "DN d3", experience=False))
    assert found.undecided == pytest.approx(survives**2)


@pytest.mark.parametrize("cap", [1, 2, 3, 4])
def test_a_live_battle_is_solved_with_its_own_cap(cap):
    found = chances(from_here(Table("SC", "SC", round_cap=cap).view(A)))
    assert (found.exact, found.undecided) == (True, pytest.approx(0.49**cap))


def test_a_certainty_is_exactly_one():
    found = chances(match_up(CONTENT, "3 BB", "", colony=5, assault="bombard"))
    assert (found.attacker_wins, found.undecided, found.colony_destroyed) == (1, 0, 0.125)


def test_a_large_fight_is_sampled_to_its_margin_and_always_gets_the_same_answer():
    match = match_up(CONTENT, "4 CA, 4 DD a1, 2 BC", "4 CA d1, 4 DD, 2 BC")
    found = chances(match, 0.02)
    assert not found.exact and 0 < found.margin <= 0.02 and found.fights < 1000
    assert found == chances(match, 0.02)
    assert chances(match, seconds=-1).fights == 1


def test_sampled_chances_fall_within_their_margins_of_the_exact_ones():
    match = match_up(CONTENT, "3 CA", "5 DD")
    wins, samples = chances(match).attacker_wins, [sample(match.battle, 0.03, seed, 60) for seed in range(12)]
    errors = [(found.attacker_wins - wins) / found.margin for found in samples]
    assert sum(abs(error) > 1 for error in errors) <= 2 and 0.2 < stdev(errors) < 0.8


@pytest.mark.parametrize("cards", ["", "Omega Crystals, Celestial Knights, "])
def test_luck_averages_nothing(cards):
    match = match_up(CONTENT, f"{cards}2 CA, BD, Tran, 3 Inf", "Immortals, 3 DD", colony=3)
    luck = Luck()
    terms = [luck.terms for _ in zip(range(500), fights(match.battle, 1, 60, luck), strict=False)]
    for term in zip(*terms, strict=True):
        assert abs(fmean(term)) < 3.5 * stdev(term) / sqrt(len(term))


def test_an_exact_attempt_that_outgrows_its_cap_gives_up_and_leaves_the_battle_alone():
    battle = simulated(from_here(Table("3 CA", "5 DD").view(A)).battle)
    before = battle.copy()
    assert solve(battle, 20) is None and battle == before


def test_fights_weighed_in_batches_give_the_same_chances_and_margin(monkeypatch):
    match = match_up(CONTENT, "3 SC", "3 SC")
    whole = sample(match.battle, 0.5, 0, 60)
    monkeypatch.setattr("bot.space_empires.odds.sampling._MOST_HELD", 200)
    batched = sample(match.battle, 0.5, 0, 60)
    assert batched.fights == whole.fights == 400 and batched.margin == pytest.approx(whole.margin, rel=0.2)
    assert batched.attacker_wins == pytest.approx(whole.attacker_wins, abs=whole.margin / 2)


def test_the_finest_margin_is_played_for_until_time_is_up(monkeypatch):
    monkeypatch.setattr("bot.space_empires.odds.sampling.monotonic", iter(range(100)).__next__)
    assert sample(match_up(CONTENT, "SC", "SC").battle, 1e-300, 0, 60).fights == 61


def test_one_terrain_or_card_needs_no_list():
    battle = match_up(CONTENT, "SC", "SC", "nebula", cards="Bloody Combat").battle
    assert Terrain.NEBULA in battle.terrain and [card.name for card in battle.table] == ["Bloody Combat"]


@pytest.mark.parametrize("margin", [0, -0.01, 1, 2, float("nan")])
def test_a_margin_is_a_fraction(margin):
    with pytest.raises(IllegalChoice, match="margin"):
        chances(match_up(CONTENT, "SC", "SC"), margin)
