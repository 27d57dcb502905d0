"""Mines, promotions, captured tech and headlines where two rules meet."""

import pytest

from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.space_empires.rules.enums import Fate, Tech
from bot.space_empires.rules.model import empires
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.empires import Empire, Prize
from bot.space_empires.rules.ruleset import RULES
from tests.space_empires.rules.table import EVERY, STANDING, A, D, Table
from tests.space_empires.rules.test_boarding import lend, prize_of


def test_screens_are_chosen_after_mines_strike():
    table = Table("2 DN, 6 SC", "4 Mine, 3 CA")
    table.go()
    (prompt,) = table.waits()
    assert (prompt.seat, prompt.wait, table.zones("A1")) == (A, "screens for round 1", {"lost": 2})
    assert not table.seen(ev.Fired)
    table.do(A, "go.plan", screen=("A2",))
    assert [who.count for who in table.seen(ev.RoundOpened)[0].screened] == [1]
    assert table.seen(ev.RoundEnded)[0].view.attacker.tokens[0].new == 2


@pytest.mark.parametrize("attacker", ["4 SC, SW", "2 SC"], ids=["swept", "no room"])
def test_mines_add_no_question_when_they_leave_no_new_screen_to_choose(attacker):
    table = Table(attacker, "Mine, CA")
    table.go()
    assert table.seen(ev.Fired)


def test_mines_cannot_strike_the_fighters_that_a_titan_carries():
    table = Table("TN, 3 F", "2 Mine, SC")
    table.go()
    assert (table.token("A1").damage, table.token("A2").count) == (2, 3)


def test_mines_reach_only_the_fighters_beyond_a_titans_room():
    table = Table("TN, BV, 4 F", "3 Mine, SC", EVERY)
    table.go()
    table.do(D, "pick", group="A3")
    assert table.zones("A3") == {"line": 3, "lost": 1}


def test_a_titan_destroyed_by_mines_takes_its_fighters_with_it():
    table = Table("TN, 3 F", "5 Mine, SC")
    table.go()
    assert table.zones("A2") == {"lost": 3}


@pytest.mark.parametrize(("have", "gains"), [(3, []), (2, [3])])
def test_a_captured_colony_never_teaches_fighter_4(have, gains):
    table = Table("BB, Tran, Inf", "F4", STANDING, colony=0)
    lend(table, A, Empire({Tech.FIGHTER: have}))
    table.go(1)
    assert table.view().colony.fate is Fate.CAPTURED
    assert [gain.level for gain in table.view().attacker.gains] == gains


@pytest.mark.parametrize(
    ("ship", "size", "gains"),
    [
        ("SCX move5", 1, []),
        ("RX size5", 1, [Tech.CLOAK]),
        ("BV size5", 1, [Tech.FIGHTER]),
        ("DDX size5 move2", 2, [Tech.MOVE]),
        ("DDX", 1, [Tech.SIZE]),
        ("CA terraform1 size5", 3, []),
        ("BB tractor", 5, [Tech.TRACTOR_BEAM]),
        ("DN projector", 6, [Tech.SHIELD_PROJECTOR]),
        ("BB", 5, []),
        ("CA a1 explore1, Powerful Psychics", 3, [Tech.ATTACK]),
        ("CA a1 move7, House of Speed", 3, [Tech.ATTACK]),
    ],
)
def test_a_scrapped_ship_teaches_only_what_the_rules_let_it(ship, size, gains):
    prize = prize_of(ship)
    assert [gain.tech for gain in empires.lessons_of(prize, Empire({Tech.SIZE: size}))] == gains


def test_a_prize_kept_by_an_earlier_release_is_scrapped_by_the_same_rules():
    prize = Prize("SCX terraform1 move5", {Tech.TERRAFORM: 1, Tech.MOVE: 5})
    assert empires.lessons_of(prize, Empire()) == ()


@pytest.mark.parametrize(("dies", "survivors"), [(True, "1 BB"), (False, "1 BB skilled, 1 BB")])
def test_a_ship_that_has_left_misses_its_groups_promotion(dies, survivors):
    table = Table("2 BB", "2 SC", EVERY, experience=True)
    table.do(D, "orders.pace", pace="standing-orders")
    table.go()
    table.do(A, "retreat", count=1)
    table.do(A, "fire.d1", 1, 1)
    if dies:
        table.edit("count", group="A1", count=0)
    else:
        table.edit("end", how="parley")
    assert table.view().attacker.survivors == survivors
    (left,) = [token for token in table.tokens("A1") if token.zone == "retreated"]
    assert (left.experience, left.promoted) == (0, False)


@pytest.mark.parametrize(
    ("leaving", "faces", "headline"),
    [
        (("D1",), (10, 10, 1), "Attacker won, though 2 enemy ships got away"),
        (("D1", "D2"), (), "Attacker won as Defender retreated"),
    ],
)
def test_the_headline_says_retreated_only_if_that_ended_the_fight(leaving, faces, headline):
    table = Table("3 CA", "2 BB, SC")
    table.go()
    table.do(D, "go.plan", withdraw=leaving)
    table.do(A, "go", *faces)
    assert table.result.headline == headline


def invasion(attacker, defender, cp, seed, **orders):
    table = Table(attacker, defender, STANDING, colony=cp)
    table.do(A, "orders.colony", **orders)
    play_out(RULES, table.state, RULES.cautious, FastDice(seed), table.events)
    return table


@pytest.mark.parametrize("seed", range(5))
def test_troops_that_should_win_take_the_colony_unbombed(seed):
    table = invasion("3 DN, Tran, 6 Marines", "none", 3, seed)
    assert not table.seen(ev.Bombarded)
    assert (table.view().colony.fate, table.view().colony.cp) == (Fate.CAPTURED, 1)


@pytest.mark.parametrize(
    ("troops", "orders", "militia"),
    [("2 Inf", {}, 1), ("4 Marines", {}, 3), ("6 Marines", {}, 5), ("6 Marines", {"assault": "both"}, 1)],
)
def test_ships_bombard_as_far_as_the_troops_need_unless_told_to_go_on(troops, orders, militia):
    table = invasion(f"6 DN a3, Tran, {troops}", "none", 5, 1, **orders)
    assert table.seen(ev.MilitiaMustered)[0].count == militia
