"""Summaries, the closing post, the empire sheet and odds."""

import re
from random import Random
from textwrap import wrap

import pytest

from bot.narration import account
from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.narration.odds import odds
from bot.space_empires.narration.sheets import empire_sheet
from bot.space_empires.odds.outcomes import SideTally, Tally
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model.empires import Empire, Prize, SavedFleet
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import DefendedColony, Scenario
from tests.benchmarks.waits import ATTACKER, DEFENDER
from tests.space_empires.rules.table import CONTENT, STANDING, A, D, Table
from tests.space_empires.rules.test_properties import random_scenario


def summary(table):
    return account.summary(NARRATOR, account.rounds(table.events)[0]).splitlines()


def closing(table):
    return NARRATOR.closing(table.events, table.view()).splitlines()


def test_a_summary_tells_the_cost_and_what_threatens_next():
    table = Table("3 CA", "2 DD, 1 BC", defender_name="Lyra")
    table.go(1, 2, 9, 4)
    assert summary(table) == [
        "### Round 1: a good round for the attacker",
        "**Attacker**: 3 ships (1 damaged). 2 hits in 3 shots.",
        "**Lyra**: 1 ship, was 3: lost 2 Destroyers (18 CP). 1 hit in 1 shot.",
        "**Next:** The numbers give the attacker the Fleet Size Bonus (+1 attack). "
        "One more hit destroys a ship in A1. Ships can now retreat instead of firing.",
    ]


@pytest.mark.parametrize("options", [{}, {"colony": 3}])
def test_fleets_that_destroy_each_other_are_not_told_as_a_stalemate(options):
    table = Table("MB", "CA", **options)
    table.go(1, 1)
    told = "\n".join(account.summary(NARRATOR, one) for one in account.rounds(table.events) if one)
    assert table.result and "Neither side has a ship left in the fight." in told
    assert "stalemate" not in told and "house rule" not in told


def test_the_round_cap_is_told_as_a_stalemate():
    table = Table("SC", "SC", STANDING, round_cap=1)
    table.go()
    assert summary(table)[0] == "### Round 1: stalemate"


def test_a_lone_ships_damage_is_counted_against_its_hull():
    table = Table("DM3 damage 3", "2 SC")
    table.go()
    assert "1 ship (3 of 7 damage)" in summary(table)[1]


def test_a_draw_of_counters_is_told_once_and_is_no_turning_point():
    table = Table("4 BB a3 d3", "2 NPA", STANDING, ready=False)
    play_out(RULES, table.state, RULES.cautious, FastDice(1), table.events)
    assert NARRATOR.tell([one for one in table.events if not one.round]).count("📖") == 1
    assert "📖" not in "".join(summary(table) + closing(table))


def test_a_summary_says_why_a_force_would_not_fight():
    table = Table("Alien Player, 2 R", "4 BB", STANDING, ready=False)
    play_out(RULES, table.state, RULES.cautious, FastDice(1), table.events)
    assert "the Raiders decline battle" in "".join(summary(table))


def test_a_summary_promises_no_fleet_size_bonus_against_a_titan():
    table = Table("6 CA", "1 TN")
    table.go()
    assert "Fleet Size Bonus" not in summary(table)[-1]


def test_fighters_carried_as_cargo_are_not_counted_as_fighting():
    table = Table("1 Tran, 3 F aboard, 2 CA", "2 CA")
    table.go()
    assert summary(table)[1].startswith("**Attacker**: 3 ships.")
    assert "- **A2**: 3 Fighters, cargo" in NARRATOR.roster(table.view())


def test_the_closing_post_lists_what_to_change_on_the_real_board():
    table = Table("1 BB, 1 CA a1, 1 Decoy", "1 SC, 1 Mine, 1 Miner", STANDING, experience=True)
    table.go(1, 1)
    assert closing(table) == [
        "### On your board",
        "**Attacker**",
        "- Remove: 1 Battleship (20 CP)",
        "- Discard: 1 Decoy",
        "- Promote: 1 Cruiser to Skilled",
        "- Survivors: 1 CA a1 skilled",
        "**Defender**",
        "- Remove: 1 Scout and 1 Miner (11 CP)",
        "- Discard: 1 spent Mine",
        "- Survivors: none",
        "### Looking back",
        "**Turning points**",
        "- Round 1: **Mines** cost the attacker 1 Battleship (20 CP) before a shot was fired.",
        "**The dice**",
        "- The attacker: 1 hit in 1 roll, 0.5 expected: about par",
    ]


def test_the_closing_post_hands_over_a_prize():
    table = Table("1 BD", "1 CA a2", STANDING)
    table.go(10, 1)
    assert "- Add as prizes: 1 Cruiser (A2) a2" in closing(table)
    assert "- Remove: 1 Cruiser (12 CP, 1 captured)" in closing(table)


def test_the_closing_post_gives_the_fate_of_the_colony():
    table = Table("1 BB", "1 SC", STANDING, colony=5)
    table.go(1, 1)
    assert closing(table)[1] == "**Colony**: reduce it to 3 CP."


def test_odds_give_the_margin_the_losses_and_the_colony():
    tally = Tally(1000, SideTally(700, 1500, 18000), SideTally(290, 4000, 36000), 400, 100, has_colony=True)
    assert odds(tally).splitlines() == [
        "### The attacker has the edge",
        "**Attacker** wins 70%, and loses 1.5 ships (18 CP) on average.",
        "**Defender** wins 29%, and loses 4.0 ships (36 CP) on average.",
        "Undecided: 1%.",
        "**The colony**",
        "- Captured: 40%",
        "- Destroyed: 10%",
        "- Stays the defender's: 50%",
        "-# From 1,000 simulated fights, give or take 3.1 points (95% sure). "
        "Wins are for the fight in space, and losses for the whole battle.",
    ]


def test_odds_weigh_fighting_on_against_retreating_for_the_side_that_asks():
    staying = Tally(100, SideTally(80, 100, 1200), SideTally(20, 400, 3600))
    leaving = Tally(100, SideTally(100, 0, 0), SideTally(0, 120, 1100))
    assert odds(staying, retreating=leaving, seat=D).splitlines()[3:6] == [
        "**Stay or go?**",
        "- Fight on: 20% to win; you lose 4.0 ships (36 CP), they lose 12 CP",
        "- Retreat now: 0% to win; you lose 1.2 ships (11 CP), they lose 0 CP",
    ]


def test_an_empire_sheet():
    empire = Empire(
        {Tech.ATTACK: 2, Tech.MOVE: 1}, (Prize("CA a3", {}),) * 2, (SavedFleet("Home", "3 CA\n2 DD"),)
    )
    assert empire_sheet(empire, "Attack 2", empire.prizes).splitlines() == [
        "### Your empire",
        "**Tech**: Attack 2",
        "**Prizes to scrap at a Shipyard**",
        "- 2 CA a3",
        "**Saved fleets**",
        "- **Home**: 3 CA, 2 DD",
    ]


def test_a_side_that_has_the_fleet_size_bonus_is_said_to_keep_it():
    table = Table("6 CA", "2 CA")
    table.go()
    assert "The attacker will keep the Fleet Size Bonus." in summary(table)[-1]


@pytest.mark.parametrize(
    ("ships", "cp", "told"),
    [
        (0, 500, "5 CP, no ships"),
        (2, 500, "5 CP, almost no ships"),
        (1, 6, "almost nothing"),
        (0, 0, "nothing"),
    ],
)
def test_odds_never_say_that_no_ships_cost_something(ships, cp, told):
    assert f"and loses {told} on average" in odds(Tally(100, SideTally(100, ships, cp)))


def test_a_turning_point_is_not_told_twice():
    table = Table("BB", "3 DN")
    for _ in range(3):
        table.edit("spawn", side=A, fleet="1 SC")
        table.go()
    table.edit("end", how="parley")
    assert sum("1 Scout arrived" in line for line in closing(table)) == 1


LATE_GAME = Scenario(name="late", attacker=ATTACKER, defender=DEFENDER, colony=DefendedColony(cp=30))


@pytest.mark.parametrize("seed", range(40))
def test_every_summary_fits_a_phone_and_adds_up_from_round_to_round(seed):
    scenario = [LATE_GAME, *CONTENT.scenarios][seed % 5] if seed < 15 else random_scenario(Random(seed))
    events, before = [], {}
    play_out(RULES, RULES.start(CONTENT, scenario, events), RULES.autopilot, FastDice(seed), events)
    for during in account.rounds(events)[:-1]:
        text = account.summary(NARRATOR, during)
        assert sum(len(wrap(line, 40)) for line in re.sub(r"\*|### ", "", text).splitlines()) <= 16
        ledgers = re.findall(
            r"\*\*(.+?)\*\*: (\d+) (ship|unit)s?(?: \(.*?\))?(?:, was (\d+): (.*?))?\.", text
        )
        for place, (name, now, noun, was, changes) in enumerate(ledgers):
            assert before.get((place, name, noun), was or now) == (was or now)
            before[place, name, noun] = now
            moved = [
                sum(map(int, re.findall(r"\b(\d+)\b(?! CP)", change)))
                * (1 if change.startswith("captured") else -1)
                for change in changes.split("; ")
            ]
            assert int(was or now) + sum(moved) == int(now)
