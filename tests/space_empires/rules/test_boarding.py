"""Steps 25 to 29, and the empire that keeps what they win."""

import msgspec
import pytest

from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import IllegalChoice, NotOffered, PastLimit, Refusal
from bot.rules.core.ruleset import Belonging
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.keeping import changes
from bot.space_empires.keeping.kept import KeptEmpire
from bot.space_empires.rules.enums import Experience, Gain, Tech
from bot.space_empires.rules.model import empires
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.empires import Empire, Prize
from bot.space_empires.rules.ruleset import RULES
from tests.space_empires.rules.table import (
    CONTENT,
    EVERY,
    A,
    D,
    Table,
    first_volley,
    needs,
    only,
    order_of_fire,
    volleys,
)


def lend(table, seat, empire, key=1):
    RULES.bring(table.state, seat, Belonging(key, "empire", msgspec.json.encode(empire)), FastDice(0), None)


def settled(table, key=1):
    return msgspec.json.decode(RULES.settle(table.state)[key], type=Empire)


def prize_of(ship):
    table = Table("BD", ship)
    lend(table, A, Empire())
    table.go(10, 1)
    return settled(table).prizes[0]


def test_step_25_boarding_is_at_class_f():
    assert order_of_fire("BD t3, SC", "SC") == ["D1", "A2", "A1"]
    assert first_volley("BD", "SC").boarding


@pytest.mark.parametrize("target", ["Base", "TN", "F", "Tran, Inf"])
def test_step_25_what_cannot_be_boarded_is_shot_at_with_attack_1(target):
    shot = first_volley("BD2", target)
    assert (shot.boarding, shot.terms[0].value) == (False, 1)


@pytest.mark.parametrize(
    ("boarder", "target", "needed"),
    [
        ("BD", "SC d1", 4),
        ("4 BD2", "CA d2", 4),
        ("BD", "CA sec2", 1),
        ("BD", "CA, Miner sec1", 2),
        ("BD skilled", "BB", 3),
        ("BD", "DN sec2", 1),
        ("BD veteran", "CA legendary", 1),
        ("BD2 veteran", "CA legendary", 2),
    ],
)
def test_step_26_boarding_needs_attack_minus_hull_with_experience_and_security(boarder, target, needed):
    assert needs(boarder, target, experience=True) == needed


def test_step_27_a_prize_changes_sides_green_with_its_tech_and_damage():
    table = Table("DD, BD", "CA a2 veteran, Base", experience=True)
    table.go(10, 10, 1, 1, 10)
    prize = table.token("A3")
    assert (prize.prize, prize.experience, prize.tech, prize.damage) == (True, Experience.GREEN, "a2", 1)
    assert table.tokens("D1")[0].captured == 1


def with_prize(attacker="BD", **options):
    table = Table(attacker, "2 SC", **options)
    table.go(10, 10, 1)
    return table


def test_step_27_for_one_full_round_a_prize_neither_fires_nor_counts_for_the_bonus():
    table = with_prize()
    idle, active = table.go(), table.go()
    assert (volleys(idle, "A2"), volleys(active, "A2")[0].to_hit) == ([], 4)
    assert [opened.bonus for opened in table.seen(ev.RoundOpened)] == [D, None, A]


def test_step_27_nor_does_it_retreat():
    table = with_prize()
    table.do(A, "go.retreat")
    assert [event.group.mark for event in only(table.go(), ev.Retreated)] == ["A1"]
    assert [event.group.mark for event in only(table.go(), ev.Retreated)] == ["A2"]


@pytest.mark.parametrize(("allowed", "marks"), [(False, ["A1"]), (True, ["A1", "A2"])])
def test_step_27_nor_is_it_screened_unless_the_table_follows_the_rulebook(allowed, marks):
    assert with_prize("2 BD", screen_prizes=allowed).choices(A, "go.plan", "screen") == marks


def test_step_27_a_prize_can_be_retaken():
    table = Table("BD t1", "SC, BD")
    table.do(A, "go.plan", priorities=("Scout",))
    table.go(10, 1)
    table.do(D, "go.plan", priorities=("Scout",))
    table.go(10, 1)
    assert [(taken.victim.mark, taken.prize.mark) for taken in table.seen(ev.PrizeTaken)] == [
        ("D1", "A2"),
        ("A2", "D3"),
    ]


def test_step_28_scrapping_gives_one_level_in_each_superior_tech():
    prize = prize_of("CA move3 a2 d2")
    empire = KeptEmpire({Tech.ATTACK: 2, Tech.DEFENSE: 1, Tech.TACTICS: 1, Tech.SIZE: 3}, (prize, prize))
    empire, first = changes.scrap(empire, prize.name, Catalogue(CONTENT))
    empire, second = changes.scrap(empire, prize.name, Catalogue(CONTENT))
    assert (first, second) == ((Gain(Tech.DEFENSE, 2), Gain(Tech.MOVE, 2)), (Gain(Tech.MOVE, 3),))
    assert (empire.prizes, empire.level(Tech.MOVE), empire.level(Tech.TACTICS)) == ((), 3, 1)


@pytest.mark.parametrize(
    ("ship", "gains"),
    [("BB", [Gain(Tech.SIZE, 2)]), ("CV fighter3", [Gain(Tech.FIGHTER, 1)]), ("Tran gc3 sec1 academy2", [])],
)
def test_step_28_ship_size_counts_and_some_tech_never_does(ship, gains):
    prize = prize_of(ship)
    assert list(empires.lessons_of(prize, Empire())) == gains


def test_step_29_an_alternate_empires_ship_yields_one_tech_and_destroys_itself():
    table = Table("BD", "CA alt a2 d2", experience=True)
    lend(table, A, Empire({Tech.ATTACK: 1}))
    table.go(10, 1, 1)
    assert [token.code for token in table.view().attacker.tokens] == ["BD"]
    assert settled(table) == Empire({Tech.ATTACK: 2}, fielded={Tech.BOARDING: 1})
    assert table.token("A1").promoted


def test_step_29_the_boarder_picks_the_tech():
    table = Table("BD", "CA alt a2 d2", EVERY)
    table.go(10, 1)
    table.do(A, "claim", tech="defense")
    assert table.view().attacker.gains == (Gain(Tech.DEFENSE, 1),)


def test_a_captured_colony_teaches_what_its_owners_empire_knows():
    table = Table("Tran, Inf", "none", colony=0)
    lend(table, A, Empire())
    lend(table, D, Empire({Tech.CLOAK: 2}), key=2)
    table.go()
    table.do(A, "go.plan", assault="invade")
    assert (settled(table), settled(table, 2)) == (Empire({Tech.CLOAK: 1}), Empire({Tech.CLOAK: 2}))


def test_a_prize_that_is_shot_down_is_not_kept():
    table = with_prize()
    lend(table, A, Empire())
    assert settled(table).prizes == (Prize("SC", {}),)
    table.do(D, "go.plan", priorities=("Scout",))
    table.go(1)
    assert settled(table).prizes == ()


def test_a_side_fights_for_one_empire():
    table = Table("SC", "SC")
    lend(table, A, Empire())
    with pytest.raises(NotOffered):
        lend(table, A, Empire(), key=2)


def test_saved_fleets_that_suit_the_side_are_offered():
    empire = empires.save_fleet(Empire(), "Raid", "2 CA", CONTENT.units, ())
    empire = empires.save_fleet(empire, "Home", "2 Mines", CONTENT.units, ())
    empire = empires.save_fleet(empire, "RAID", "3 CA", CONTENT.units, ())
    table = Table("", "SC", ready=False)
    lend(table, A, empire)
    assert table.choices(A, "saved", "saved") == ["RAID"]
    table.do(A, "saved")
    assert table.tokens("A1", A)[0].count == 3
    assert [fleet.name for fleet in empires.forget_fleet(empire, "raid").fleets] == ["Home"]


def test_an_empire_refuses_what_it_cannot_keep():
    full = Empire()
    for number in range(empires.MOST_FLEETS):
        full = empires.save_fleet(full, str(number), "SC", CONTENT.units, ())
    with pytest.raises(PastLimit):
        empires.save_fleet(full, "one more", "SC", CONTENT.units, ())
    with pytest.raises(Refusal, match="Cruiser"):
        empires.save_fleet(Empire(), "typo", "Crusier", CONTENT.units, ())
    with pytest.raises(IllegalChoice, match="0 to 2"):
        changes.set_tech(KeptEmpire(), {Tech.CLOAK: 3}, Catalogue(CONTENT), "")
    assert changes.set_tech(KeptEmpire(), {Tech.CLOAK: 2}, Catalogue(CONTENT), "").level(Tech.CLOAK) == 2
