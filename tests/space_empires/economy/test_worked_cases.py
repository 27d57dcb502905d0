"""Model-worked cases from the Master Rule Book and the cards."""

import pytest

from bot.rules.core.refusals import Refusal
from bot.space_empires.economy.model.ledger import Purse
from bot.space_empires.economy.roster import changes, colonies, corrections
from bot.space_empires.economy.sheet import editing, research
from tests.space_empires.economy.desk import Desk, Rolls


def test_the_first_phase():
    desk = Desk()
    desk.books = corrections.new_empire(desk.catalogue, flagship=True)
    for ship, planet in (("CO#1", "Vega"), ("CO#2", "Rigel")):
        desk.books = colonies.colonize(desk.books, desk.group(ship).id, planet, desk.catalogue)
    desk.open()
    assert (desk.income.cp, desk.maintenance, desk.worked.to_spend.cp) == (30, 3, 27)
    desk.type("Ship Size 2, a Destroyer, a Colony Ship")
    assert [(yard.used, yard.capacity) for yard in desk.worked.yards] == [(2, 4)]
    desk.close()
    assert (desk.estate.savings.cp, desk.maintenance) == (0, 4)
    assert [colony.cp for colony in desk.estate.colonies] == [30, 1, 1]


def test_income_a_blockade_and_a_lost_bid():
    planets = "Homeworld 30, Mineral 10\nA 5 piped\nB 5 piped\nC 1\nD 3 blockaded, Mineral 5"
    desk = Desk("3 CA, 2 SC", planets, saved=4).open().type("bid 4")
    assert (4 + desk.income.cp, desk.maintenance, desk.worked.to_spend.cp) == (57, 8, 45)
    desk.close()
    assert [(colony.cp, colony.minerals) for colony in desk.estate.colonies] == [
        (30, ()), (5, ()), (5, ()), (3, ()), (5, (5,)),
    ]  # fmt: skip
    assert desk.books.pages[0].bid == 4


def test_research_refused():
    desk = Desk("Homeworld: 4 SY, 1 CA", ship_size=4).open(60)
    desk.refuses("Attack 1, Attack 2", r"rule 9\.1").refuses("BC, Advanced Construction 1", r"rule 38\.1")
    assert desk.type("Attack 1, Defense 1").worked.left.cp == 20
    desk = Desk(cards=["Research Breakthrough"]).open(60).type("Attack 1 and 2").close()
    assert (desk.estate.savings.cp, desk.level("attack"), desk.estate.cards) == (5, 2, ())


def test_shipyard_capacity():
    desk = Desk("3 SY at Homeworld", ship_size=5).open(70).type("Shipyard 2, 1 BB, 1 SC, 1 SY")
    assert [(yard.used, yard.capacity) for yard in desk.worked.yards] == [(4, 4)]
    desk.refuses("SC", r"rule 7\.6\.1").close()
    assert desk.estate.savings.cp == 18
    assert desk.open().worked.yards[0].capacity == 6


@pytest.mark.parametrize(
    ("cruiser", "cruisers"), [("CA", ["2 CA#1 a1 d1", "1 CA#2 a2 d1"]), ("CA a1", ["3 CA#1 a1 d1"])]
)
def test_new_tech_and_old_groups(cruiser, cruisers):
    desk = Desk("Homeworld: 4 SY, 3 DD#1 a1 d1, 2 CA#1 a1 d1, Base a1 d1", ship_size=3, attack=1, defense=1)
    desk.open(60).type(f"Attack 2, DD, {cruiser}").close()
    assert desk.estate.savings.cp == 9
    assert desk.shown("DD CA Base") == ["4 DD#1 a1 d1", *cruisers, "1 Base#1 a2 d1"]


def test_no_counter_left():
    desk = Desk("4 SY at Homeworld\n" + "\n".join(f"SC#{n} at hex {n}" for n in range(1, 7))).open(20)
    desk.refuses("SC", r"rule 7\.5\.5").refuses("SC#7", "counters are 1 to 6")
    desk.type("scuttle SC 4, 2 Scouts").close()
    assert (desk.estate.savings.cp, desk.shown("SC#4"), desk.maintenance) == (8, ["2 SC#4"], 7)


def test_a_refit_that_runs_short():
    desk = Desk("Homeworld: SY, 3 BC#1 a1, DD#1", saved=5, attack=2, defense=2, advanced_construction=1)
    id = desk.group("BC#1").id
    with pytest.raises(Refusal, match=r"6 CP, and 5 are saved.*Refit 2"):
        changes.refit(desk.books, id, desk.catalogue)
    desk.books = changes.refit(desk.books, id, desk.catalogue, count=2)
    assert (desk.estate.savings.cp, desk.shown("BC")) == (1, ["1 BC#1 a1", "2 BC#2 a2 d2"])
    with pytest.raises(Refusal, match=r"rule 9\.11\.3"):
        changes.refit(desk.books, id, desk.catalogue)
    with pytest.raises(Refusal, match=r"rule 38\.2"):
        changes.refit(desk.books, desk.group("DD").id, desk.catalogue, into="DDX", waive="please")


def test_maintenance():
    rows = {
        "3 CA elite": 3,
        "1 BB legendary": 1,
        "5 SC skilled, 2 DD skilled": 3,
        "2 DD elite": 0,
        "Flag, Base, 4 SY, 2 Mines, 3 Infantry": 0,
    }
    for roster, pays in (*rows.items(), ("\n".join(rows), 7)):
        assert Desk(roster, cards=["Soylent Purple"], experience=True).maintenance == pays


def test_gifted_scientists():
    desk = Desk(cards=["Gifted Scientists"]).open(50)
    orders = ("Attack 1", "Cloaking 1", "Scout", "Colony Ship")
    assert [desk.cost(order) for order in orders] == [13, 20, 7, 9]
    assert desk.type(", ".join(orders)).refuses("Decoy", "costs 2 CP, with 1 left").worked.left.cp == 1


def test_facilities():
    desk = Desk(
        "2 CA, 3 SC", "Homeworld 20 RC LC; Vega 3 RC; Rigel 5", facilities=True, logistics=True
    ).open()
    assert (desk.income, desk.worked.to_spend) == (Purse(25, 13, 5), Purse(19, 13, 0))
    desk.refuses("Attack 1", "Only RP buys tech").type("Ground Combat 2, Industrial Center at Rigel").close()
    assert desk.estate.savings == Purse(14, 3, 0)
    assert desk.open().income == Purse(30, 15, 5)


def test_unpredictable_research():
    desk = Desk(unpredictable=True).set(grants=2).open(30)
    desk.refuses("5 grants for Defense", "allows 4").type("4 grants for Defense 1")
    desk.books = editing.roll_grants(desk.books, Rolls(3, 6, 2, 8), desk.catalogue)
    desk.close()
    assert (desk.estate.savings.cp, desk.level("defense"), desk.estate.progress) == (10, 0, {"defense": 19})
    desk.open().type("a grant for Defense, SC")
    desk.books = editing.roll_grants(desk.books, Rolls(7), desk.catalogue)
    desk.close()
    assert (desk.level("defense"), desk.estate.progress, desk.shown("SC")) == (1, {}, ["1 SC#1 d1"])
    assert research.grants_left(desk.open().worked.sheet) == 3


def test_troops():
    planets = "Homeworld 30; Vega 3; A 5; B 5; C 5; D 5; E 5; Siege 5 blockaded"
    desk = Desk("", planets, ground_combat=2).open(25)
    assert desk.worked.free_troops == 1
    desk.type("free Heavy Infantry at Homeworld, 2 Marines and an Infantry at Vega")
    desk.refuses("Inf at Vega", r"rule 21\.3").refuses("Inf at Siege", "blockaded")
    desk.refuses("Grav Armor", "Ground Combat 3").refuses("free Inf at A", "none left").close()
    assert (desk.estate.savings.cp, desk.maintenance) == (17, 0)
    assert (desk.shown("Homeworld"), desk.shown("Vega")) == (["1 HI#1"], ["2 Mar#1", "1 Inf#1"])
