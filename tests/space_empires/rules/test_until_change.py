"""The pace that fights on by itself, and asks a side only when it has a new decision to make."""

from statistics import mean

from bot.space_empires.rules.enums import Pace
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.state import Development, Stage
from tests.benchmarks.waits import TARGET, waits
from tests.space_empires.rules.table import A, D, Table

UNTIL = Pace.UNTIL_CHANGE


def asked(table):
    return {prompt.seat: prompt.wait for prompt in table.waits()}


def test_nobody_is_asked_while_nothing_changes_even_if_outgunned_from_the_start():
    table = Table("6 BB", "2 SC", UNTIL, round_cap=5)
    table.go()
    assert (table.result.headline, len(table.seen(ev.RoundOpened))) == ("Neither side won", 5)


def test_only_the_side_that_becomes_outgunned_is_asked_and_only_once():
    table = Table("3 BB", "3 CA", UNTIL, round_cap=6)
    table.go(1, 1)
    assert asked(table) == {D: "orders for round 2: now outgunned two to one"}
    assert table.waits()[0].text.startswith("What changed: now outgunned two to one.")
    table.go()
    assert table.result


def test_both_sides_answer_at_once_when_the_fleet_size_bonus_moves():
    table = Table("2 BB", "4 DD", UNTIL)
    table.do(A, "go")
    table.do(D, "go", 1)
    assert "the enemy loses the Fleet Size Bonus" in asked(table)[A]
    assert "Fleet Size Bonus lost" in asked(table)[D]
    assert len({prompt.key for prompt in table.waits()}) == 1


def test_a_side_is_asked_when_it_loses_its_best_group_even_to_mines():
    table = Table("DN, SC, DD, CA", "Mine, 3 DD", UNTIL)
    table.go()
    assert asked(table) == {A: "orders for round 1: best Group lost (A1 DN)"}


def test_a_best_group_that_is_ordered_away_is_no_news():
    table = Table("BB, SC, DD", "3 SC", UNTIL, round_cap=4)
    table.do(A, "orders", withdraw=("A1",))
    table.go()
    assert table.seen(ev.Retreated)
    assert table.result


def test_the_attacker_is_asked_when_the_colony_lies_open_and_nobody_on_the_ground():
    table = Table("BB, Tran, 3 Inf", "SC, 2 Inf", UNTIL, colony=3, round_cap=4)
    table.go(1)
    (prompt,) = table.waits()
    assert (prompt.seat, prompt.text.split(".")[0]) == (A, "The colony lies open")
    table.go()
    assert table.seen(ev.MilitiaMustered)
    assert table.result


def test_one_action_goes_over_to_it_in_mid_battle_and_later_changes_still_ask():
    table = Table("3 BB", "3 CA")
    table.go()
    table.do(A, "go.auto")
    table.do(D, "go.auto", *[10] * 6, 1, 1)
    assert asked(table) == {D: "orders for round 4: now outgunned two to one"}


def test_a_late_game_battle_waits_few_times_and_still_asks_at_each_change():
    battles = [waits(UNTIL, seed) for seed in range(12)]
    causes = {cause for battle in battles for causes in battle for cause in causes}
    assert causes >= {
        Development.OUTGUNNED,
        Development.BONUS_GAINED,
        Development.BEST_GROUP_LOST,
        Stage.ASSAULT,
    }
    assert mean(map(len, battles)) <= TARGET
