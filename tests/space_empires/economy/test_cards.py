from pathlib import Path

import pytest

from bot.space_empires import economy
from bot.space_empires.economy.model.ledger import Purse
from bot.space_empires.economy.roster import changes
from tests.space_empires.economy.desk import CONTENT, Desk


def card(number):
    return next(card.name for card in CONTENT.cards if number in card.numbers)


def holding(*numbers, **given):
    return Desk(cards=[card(number) for number in numbers], **given)


@pytest.mark.parametrize(
    ("number", "order", "cost"),
    [
        (4, "DD", 7), (4, "DDX", 7), (17, "CA", 9), (18, "BC", 12), (19, "BB", 16), (20, "DN", 20),
        (51, "DD", 8), (44, "CO", 10), (41, "Tactics 1", 10), (41, "Inf", 3), (55, "3 Decoys", 1),
        (282, "Aegis", 11), (283, "1 War Frigate", 10), (183, "2 free Cyber Armor", 0),
    ],
)  # fmt: skip
def test_a_card_changes_a_price(number, order, cost):
    assert holding(number, ship_size=6, advanced_construction=1).open(100).cost(order) == cost


@pytest.mark.parametrize(
    ("numbers", "roster", "pays"),
    [
        ((1,), "SC, 2 DDX, CA", 3), ((6,), "CA, 2 BC", 3), ((7,), "BB, 2 DN", 4), ((8,), "CV, BV, 3 F", 3),
        ((9,), "R, SW", 1), ((23,), "BD, Tran", 1), ((180,), "TN", 2), ((1, 9), "SC, SW", 0),
        ((190,), "3 SC, CA", 2), ((190, 6), "3 CA, 3 BB elite", 3), ((34,), "SC, CA, CO, Flag", 5),
        ((43,), "3 DD, CA, BB", 3), ((34,), "SC prize", 1),
        ((), "CA heroic, BB out of supply, Pirate, SC", 1),
    ],
)  # fmt: skip
def test_a_card_changes_maintenance(numbers, roster, pays):
    assert holding(*numbers, roster=roster, experience=True).maintenance == pays


@pytest.mark.parametrize(
    ("number", "tech", "level"),
    [(40, "academy", 1), (47, "ground-combat", 2), (54, "exploration", 1), (42, "fast", 1), (53, "move", 7)],
)
def test_an_advantage_starts_with_tech(number, tech, level):
    assert holding(number).level(tech) == level


@pytest.mark.parametrize(
    ("number", "order"), [(34, "Fighter 1"), (43, "Academy 1"), (44, "Boarding 1"), (53, "Cloaking 1")]
)
def test_an_advantage_forbids_tech(number, order):
    holding(number, experience=True).open(100).refuses(order, "forbids")


@pytest.mark.parametrize(
    ("number", "yards", "fits", "too_many"),
    [
        (34, "4 SY", "SC, 1 Mine", "CO"), (43, "1 SY", "Shipyard 2, 3 DD", "1 Mine"),
        (181, "3 SY", "4 SC", "SC"),
        (42, "1 SY", "2 SC", "SC"), (56, "CV, 2 F", "1 F", "1 F"),
    ],
)  # fmt: skip
def test_a_card_changes_capacity(number, yards, fits, too_many):
    desk = holding(number, roster=f"Homeworld: {yards}", ship_size=2, mines=1).open(200)
    desk.type(fits).refuses(too_many, r"7\.6\.1")


def test_moving_shipyards_build_only_at_a_producing_colony():
    holding(58, roster="SY at Vega").open().refuses("SC at Vega", "No Shipyard")
    assert Desk("SY at Vega").open().cost("SC at Vega") == 6


def test_cards_add_income():
    assert holding(49, planets="Homeworld 30; A 1 piped").open().income.cp == 33
    assert holding(21, planets="Homeworld 30; A 5; B 5 barren; C 3").open().income.cp == 44
    assert holding(21, planets=";".join(f"P{n}: 5" for n in range(10))).open().income.cp == 58
    assert holding(21, planets="A 5 RC", facilities=True).open().income == Purse(0, 11)


def test_giants_convert_their_first_five_lp_cheaply():
    desk = holding(34, roster="3 SC", planets="Homeworld 20", facilities=True, logistics=True)
    assert desk.open().worked.left.cp == 20 - 5 - 3


def test_cards_change_what_new_ships_carry():
    assert holding(50, cloak=1, ship_size=3).open(50).type("DD, CA").close().shown("DD CA") == [
        "1 DD#1 cloak1", "1 CA#1",
    ]  # fmt: skip
    assert holding(3, attack=3, ship_size=2).open().type("DD").close().shown("DD") == ["1 DD#1 a3"]
    assert holding(52, roster="CO, SC").open().type("Move 2").close().shown() == ["1 CO#1 move2", "1 SC#1"]


def test_nanotechnology_refits_anywhere_for_nothing():
    desk = holding(39, roster="2 BB at Vega", attack=2)
    desk.books = changes.refit(desk.books, desk.group("BB").id, desk.catalogue)
    assert desk.shown() == ["2 BB#1 a2"]


def test_the_war_sun_comes_once_and_is_free_at_a_colony():
    desk = holding(187, attack=1).open().type("free Titan").close()
    assert (desk.shown("TN"), desk.maintenance) == (["1 TN#1 a1"], 0)
    desk.books = changes.move(desk.books, desk.ids("TN"), "Vega")
    assert desk.maintenance == 5
    desk.open().refuses("free Titan", "Ship Size 7")


def test_an_analysis_bay_studies_each_prize_once():
    desk = holding(29, roster="CA#1 a2 prize at Vega").open().type("study CA#1").close()
    assert (desk.level("attack"), len(desk.estate.groups)) == (1, 1)
    desk.open().refuses("study CA#1", "only teach by being scrapped")


def test_an_alien_technology_costs_10_unless_aliens_are_played():
    assert Desk(ship_size=2).open().cost(f"keep {card(4)}, DD") == 17
    assert Desk(aliens=True).open().type("keep #4").close().estate.cards == (card(4),)


def test_a_breakthrough_gives_one_more_level_of_one_tech():
    desk = holding(77).open(200).type("Research Breakthrough: Attack 1, Attack 2, Defense 1")
    desk.refuses("Attack 3", r"9\.1").refuses("Defense 2", r"9\.1")


def test_the_cards_that_the_sheet_does_not_apply_are_named():
    desk = holding(36, 31, 3, 41, 106, roster="CA with Admiral")
    assert [name for name, _ in desk.catalogue.unapplied(desk.estate)] == [
        card(36),
        card(31),
        card(106),
        "Admiral",
    ]


def test_no_card_is_named_in_the_code():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(economy.__file__).parent.rglob("*.py"))
    named = [card.name for card in CONTENT.cards if card.economy and card.numbers and card.name in code]
    assert named == []


def test_the_house_of_speed_refits_a_captured_raider_without_speeding_it():
    desk = holding(53, roster="Homeworld: SY, R#1 prize, DD#1 prize", saved=9, move=7, attack=1)
    for id in desk.ids("R#1 DD#1"):
        desk.books = changes.refit(desk.books, id, desk.catalogue)
    assert [desk.group(one).tech for one in ("R#1", "DD#1")] == [{"attack": 1}, {"attack": 1, "move": 7}]


def test_an_alternate_flagship_gets_the_battlecruisers_ability():
    desk = Desk("Homeworld: SY, Flag", alternate=True, ship_size=4).open(30)
    desk.type("Second Salvo for BC").close()
    desk.books = changes.refit(desk.books, desk.ids("Flag")[0], desk.catalogue)
    assert desk.group("Flag").cards == ("Second Salvo",)


@pytest.mark.parametrize("prize", ["CA#1 move7 with House of Speed", "CA#1 explore1 with Powerful Psychics"])
def test_a_prize_never_teaches_what_its_builders_card_guards(prize):
    desk = Desk(f"Homeworld: SY, {prize} a1 prize", ship_size=3).open().type("scrap CA#1").close()
    assert [desk.level(key) for key in ("attack", "move", "exploration")] == [1, 1, 0]
    assert not desk.estate.cards
