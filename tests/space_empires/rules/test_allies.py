"""Two or three owners on one side."""

from random import Random

import msgspec
import pytest

from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import BadContent, PastLimit
from bot.rules.core.ruleset import Belonging
from bot.rules.core.seats import PUBLIC
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.empires import Empire
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Ally, SideName
from tests.scripted import Watched
from tests.space_empires.rules.table import CONTENT, EVERY, STANDING, A, D, Table, only, volleys
from tests.space_empires.rules.test_properties import (
    TOGETHER,
    as_seen_by,
    random_fleet,
    random_moves,
    random_scenario,
    through_json,
)

A2, D2 = "attacker2", "defender2"


def teams(attackers, defenders, *pace, ready=True, **options):
    allies = [
        Ally(side=side, fleet=fleet)
        for side, fleets in zip(SideName, (attackers, defenders), strict=True)
        for fleet in fleets[1:]
    ]
    table = Table(attackers[0], defenders[0], *pace, ready=False, allies=tuple(allies), **options)
    for seat in RULES.seats(table.state) if ready else ():
        table.do(seat.id, "ready")
    return table


def test_each_ally_has_a_seat_and_the_fleets_wait_for_them_all():
    table = teams(["1 CA", "2 DD", "1 SC"], ["1 BB"], ready=False)
    assert [seat.id for seat in RULES.seats(table.state)] == [A, A2, "attacker3", D]
    for seat in (A, D, A2):
        table.do(seat, "ready")
    assert [prompt.seat for prompt in table.waits()] == ["attacker3"]
    assert [token.code for token in table.view(A2).attacker.tokens] == ["DD"]
    assert not table.view(D).attacker.tokens
    with pytest.raises(PastLimit):
        teams(["SC"] * 4, ["SC"])


def test_allies_count_together_for_the_bonus_and_both_win():
    table = teams(["1 CA", "1 DD"], ["1 SC"])
    assert volleys(table.go(10, 1), "A2")[0].to_hit == 5
    assert RULES.outcome(table.state).winners == (A, A2)


def test_each_ally_aims_and_retreats_by_its_own_orders():
    table = teams(["1 CA", "1 CA"], ["1 BB", "1 SC"])
    table.do(A2, "orders", priorities=("Battleship",), retreat="now")
    first = table.go()
    assert [volleys(first, mark)[0].target.mark for mark in ("A1", "A2")] == ["D2", "D1"]
    assert [event.group.mark for event in only(table.go(), ev.Retreated)] == ["A2"]
    assert A2 not in [prompt.seat for prompt in table.waits()]


def test_allies_share_the_room_behind_a_screen():
    table = teams(["2 CA", "3 DD"], ["2 BB"])
    table.do(A, "orders", screen=("A1",))
    table.do(A2, "orders", screen=("A2",))
    assert table.choices(A2, "orders", "screen") == ["A2"]
    (opened,) = only(table.go(), ev.RoundOpened)
    assert [(who.mark, who.count) for who in opened.screened] == [("A1", 2), ("A2", 1)]


def test_security_and_room_aboard_are_each_owners_own():
    table = teams(["1 BD"], ["1 Base sec2", "1 CA"])
    assert volleys(table.go(), "A1")[0].to_hit == 3
    with pytest.raises(BadContent, match="room for 0"):
        teams(["2 CV", "3 F"], ["1 SC"])


def test_a_prize_goes_to_the_empire_whose_boarders_took_it():
    table = teams(["1 SW", "1 BD"], ["1 DD a1"], ready=False)
    for key, seat in enumerate((A, A2), 1):
        RULES.bring(table.state, seat, Belonging(key, "empire", b"{}"), FastDice(0), None)
    for seat in (A, A2, D):
        table.do(seat, "ready")
    table.go(10, 10, 1)
    kept = {key: msgspec.json.decode(data, type=Empire) for key, data in RULES.settle(table.state).items()}
    assert ([p.name for p in kept[1].prizes], [p.name for p in kept[2].prizes]) == ([], ["DD a1"])


def test_the_ally_with_most_troops_left_takes_the_colony_and_its_tech():
    table = teams(["1 Tran, 1 Inf", "1 Tran, 3 Inf"], ["1 Miner move3"], STANDING, colony=0)
    table.go()
    assert [owner.gains and owner.gains[0].tech for owner in table.view().attacker.owners] == [(), Tech.MOVE]
    assert "it passes to Attacker 2" in NARRATOR.closing(table.events, table.view())


def test_allies_bombard_in_turn():
    table = teams(["1 CA", "1 DD"], ["none"], EVERY, colony=5)
    table.go()
    table.do(A, "bombard.stop")
    assert [prompt.seat for prompt in table.waits()] == [A2]
    (shot,) = only(table.do(A2, "bombard.follow", 1), ev.Bombarded)
    assert shot.firer.mark == "A2"


def test_an_allys_secrets_are_kept_from_its_own_side_too():
    sights = []
    for secret, order in (("academy1 terraform1", "half"), ("", "never")):
        table = teams(["1 CA", f"1 DD {secret}"], ["1 BB", "1 SC"])
        table.do(A2, "orders", retreat=order)
        sights.append([as_seen_by(table.state, seat, table.events) for seat in (A, D, D2, PUBLIC)])
    assert sights[0] == sights[1]


@pytest.mark.parametrize("seed", range(16))
def test_random_play_among_allies_ends_and_can_be_stored_and_told(seed):
    random, dice, events = Random(seed), Watched(seed), []
    sides = random.choice(([A], [D], [A, D], [A, A, D]))
    allies = tuple(Ally(side=SideName(side), fleet=random_fleet(random, TOGETHER)) for side in sides)
    scenario = msgspec.structs.replace(random_scenario(random), allies=allies, round_cap=3)
    state = RULES.start(CONTENT, scenario, events)
    for function, seat, command in random_moves(state, random, edits=seed % 2):
        function(state, seat, command, dice, events)
        if random.random() < 0.1:
            RULES.check_state(through_json(state))
            assert NARRATOR.roster(RULES.view(state, seat))
    assert [die for event in events for die in event.dice()] == dice.shown
    assert NARRATOR.closing(events, RULES.view(state, PUBLIC))
    for closed in only(events, ev.RoundEnded):
        RULES.check_state(RULES.assume(closed.view))
