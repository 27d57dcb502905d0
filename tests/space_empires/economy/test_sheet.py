from hashlib import sha256

import pytest
from msgspec.structs import replace

from bot.content.library import merge
from bot.rules.core.refusals import PastLimit, Refusal
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Options, balances, checked_options
from bot.space_empires.economy.model.ledger import Purse, sealed_text
from bot.space_empires.economy.model.pieces import Facility
from bot.space_empires.economy.roster import changes, colonies, corrections
from bot.space_empires.economy.sheet import editing, menus, phases
from bot.space_empires.economy.sheet.typed import read_orders
from bot.space_empires.rules.units.content import Content
from bot.space_empires.rules.units.production import Build
from bot.space_empires.rules.validation.production import production_faults
from tests.space_empires.economy.desk import CONTENT, Desk, Rolls


def test_savings_above_30_last_until_the_next_phase_opens():
    desk = Desk().open(45).close()
    assert desk.estate.savings.cp == 45
    assert desk.open().worked.to_spend.cp == 60


def test_a_shortfall_leaves_no_income_and_no_debt():
    assert Desk("6 BB", "Homeworld 10", saved=7).open().close().estate.savings.cp == 7


def test_a_new_colony_earns_by_its_pipeline_and_a_blockaded_one_does_not():
    assert Desk("", "Homeworld 30 piped; A 0 piped, Mineral 5; B 5 piped blockaded").open().income.cp == 36


@pytest.mark.parametrize(("start", "facilities", "after"), [(15, False, 20), (20, True, 20), (20, False, 25)])
def test_a_damaged_homeworld_grows_a_step(start, facilities, after):
    assert Desk("", f"Homeworld {start}", facilities=facilities).open().close().estate.colonies[0].cp == after


def test_orders_are_carried_out_in_the_order_of_the_phase():
    desk = Desk().open(60).type("SC, Attack 1, bid 3").type("bid 5").close()
    assert (desk.shown("SC"), desk.estate.savings.cp) == (["1 SC#1 a1"], 29)


def test_a_later_order_cannot_take_an_earlier_ones_money():
    Desk().open(10).type("SC").refuses("bid 5", "costs 6 CP")


def test_removing_a_tech_faults_the_ship_that_needed_it():
    desk = Desk().open().type("Size 2, DD")
    desk.books = editing.remove(desk.books, [0])
    assert desk.worked.left.cp == 30
    with pytest.raises(Refusal, match="Ship Size 2"):
        desk.close()
    assert desk.type("Size 2").close().shown("DD") == ["1 DD#1"]


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("Attack 2", "Levels go in order"),
        ("Move 1", "already have"),
        ("Academy 1", "experience"),
        ("Missile Boat 1", "alternate"),
        ("Tractor Beam", "Advanced Construction 1"),
        ("CV", "Fighter 1"),
        ("Base", "Ship Size 2"),
        ("DSN", "Ship Size 2"),
        ("Flag", "never built"),
        ("NPA", "never built"),
        ("SCX", "Advanced Construction 3"),
        ("Aegis", "needs its card"),
        ("2 SY at Homeworld", r"rule 8\.2"),
        ("SY at New", "is new"),
        ("Decoy at New", "is new"),
        ("SC at New", "No Shipyard"),
        ("SC with Attack 1", "cannot fit"),
        ("RC", "without"),
        ("2 grants for Attack", "unpredictable"),
        ("bid 500", r"rule 7\.4"),
        ("999 SC", "out of range"),
        ("SC at Homewrld", "Did you mean Homeworld"),
        ("2 Destroyrs", "Did you mean Destroyer"),
        ("+5 CP", "needs a reason"),
    ],
)
def test_what_is_illegal_is_refused_with_its_cause(text, because):
    Desk(planets="Homeworld 30; New 0").open(100).refuses(text, because)


def test_a_colony_builds_a_shipyard_and_one_base_or_dsn():
    desk = Desk(ship_size=2).open(100).type("SY, Base, 3 Decoys").refuses("DSN", r"rule 14\.2").close()
    desk.open(100).refuses("Base", "holds one Base").type("DSN").close().open(100).refuses("DSN", "holds one")


def test_advanced_construction_converts_bases_and_allows_a_starbase():
    desk = Desk("Homeworld: 2 SY, Base#2, BC\nVega: Base#1", "Homeworld 30; Vega 3", scanner=1, attack=3)
    desk.open(200).type("Attack 4, AC 1, Base at deep 7").refuses("AC 2", r"9\.1").close()
    assert desk.shown("Base") == ["1 AdvBase#2 a3 scan1", "1 AdvBase#1 a3 scan1", "1 AdvBase#3 a3 scan1"]
    desk.books = colonies.set_colony(desk.books, replace(desk.estate.colonies[1], cp=3))
    desk.open(200).type("AC 2").refuses("SB at Vega", "produced 5")
    assert desk.cost("SB") == 12
    desk.type("SB").refuses("SY at Homeworld", "one Shipyard").refuses("DSN at Homeworld", "one Base or DSN")
    assert desk.worked.yards[0].capacity == 2
    assert desk.close().shown("SB") == ["1 SB#1 a4"]
    assert desk.open().worked.yards[0].capacity == 3


def test_x_ships_have_their_own_counters_and_caps():
    desk = Desk("Homeworld: 6 SY, DD#1 a1", advanced_construction=3, attack=3, move=2, fast=2).open(100)
    desk.type("DDX, SCX, MinerX").close()
    assert desk.shown("DD SCX MinerX") == [
        "1 DD#1 a1", "1 DDX#2 a2 move2 fast2", "1 SCX#7 a1 move5", "1 MinerX#5 move2",
    ]  # fmt: skip


def test_new_ships_carry_only_what_their_type_can():
    tech = {"exploration": 1, "fast": 1, "tractor_beam": 1, "advanced_construction": 1, "point_defense": 2}
    desk = Desk("Homeworld: 6 SY, 6 SY", ship_size=5, terraform=1, move=3, security=1, **tech).open(200)
    assert desk.type("SC, CA, BC, BB, CO").close().shown("SC CA BC BB CO") == [
        "1 SC#1 pd2 move3", "1 CA#1 move3 explore1", "1 BC#1 move3 fast1", "1 BB#1 move3 tractor",
        "1 CO#1 terraform1",
    ]  # fmt: skip


def test_ships_are_packed_into_the_yards_that_can_hold_them():
    desk = Desk("3 SY at Homeworld\n1 SY at Vega", ship_size=5).open(100).type("SC, BB").close()
    assert (desk.group("SC").place, desk.group("BB").place) == ("Vega", "Homeworld")


def test_green_groups_are_promoted_and_new_ships_do_not_dilute_them_unasked():
    assert Desk("Homeworld: SY, SC", experience=True).open().type("SC").close().shown("SC") == [
        "1 SC#1 skilled", "1 SC#2",
    ]  # fmt: skip
    assert Desk("Homeworld: SY, SC", experience=True).open().type("SC#1").close().shown("SC") == ["2 SC#1"]
    assert Desk(experience=True).open().type("Academy 1, SC").close().shown("SC") == ["1 SC#1 skilled"]


def test_an_alternate_empire_has_its_own_prices_and_types():
    desk = Desk(alternate=True, ship_size=7, fighter=1).open(200)
    assert [desk.cost(order) for order in ("DD", "DN", "1 F", "Missile Boat 1, 1 MB")] == [10, 25, 7, 30]
    desk.refuses("CV", "24.1").refuses("Titan", "24.1").refuses("Boarding 1", "24.1")
    assert desk.cost("Construction Efficiency for BC, BC") == 10 + 13


def test_a_unique_ship_is_priced_by_its_design():
    desk = Desk(ship_size=3).open(100).refuses("Unique", "no design")
    desk.type("design B5-1x2").refuses("Unique", "Ship Size 4")
    assert desk.cost("Size 4, Unique") == 20 + 15
    desk.type("Size 4, Unique").close().open(100).refuses("design E3-0x1", r"41\.1\.2")
    assert desk.cost("scuttle Unique#1, design E3-0x1") == 5


def test_a_prize_teaches_a_level_besides_any_that_is_bought():
    desk = Desk("Homeworld: SY, 2 CA#1 a2 d2 move3 prize\nDD prize at Vega", attack=2, defense=1).open(100)
    desk.refuses("scrap DD#1", "not at a Shipyard").type("scrap 2 CA#1, Move 4").close()
    assert [desk.level(key) for key in ("attack", "defense", "move", "ship-size")] == [2, 2, 4, 3]


def test_a_wreck_is_rolled_once_and_waits_out_a_blockade():
    desk = Desk(planets="Homeworld 30, Wreck, Wreck; Vega 1 blockaded, Wreck", tactics=3).open()
    with pytest.raises(Refusal, match="Space Wreck"):
        desk.close()
    desk.books = editing.roll_wrecks(desk.books, Rolls(3, 7), desk.catalogue)
    with pytest.raises(Refusal, match="once rolled"):
        editing.remove(desk.books, [0])
    desk.books = editing.roll_wrecks(editing.clear(desk.books), Rolls(), desk.catalogue)
    desk.type("Attack 2").close()
    assert (desk.level("attack"), desk.level("tactics")) == (2, 3)
    assert [colony.wrecks for colony in desk.estate.colonies] == [0, 1]


def test_renaming_a_colony_does_not_give_its_wreck_another_roll():
    desk = Desk("SY at Vega", "Vega 5, Wreck").open(20).type("SC at Vega")
    desk.books = editing.roll_wrecks(desk.books, Rolls(3), desk.catalogue)
    desk.books = colonies.set_colony(desk.books, replace(desk.estate.colonies[0], name="Lyra"), was="Vega")
    assert desk.close().shown("Lyra") == ["1 SY#1 a1", "1 SC#1 a1"]


def test_with_facilities_a_homeworld_yields_20_at_most():
    assert Desk(facilities=True).open().income.cp == 20


def test_a_list_of_counters_after_scuttle_buys_nothing():
    desk = Desk("Homeworld: 2 SY, SC, SC, SC").open().type("scuttle SC#1, SC#2, 2 SC#1").close()
    assert desk.shown("SC") == ["1 SC#3", "2 SC#1"]


def test_gearing_allows_ten_more_than_last_phase():
    desk = Desk(gearing=True).open().refuses("Tactics 1", "rule 32").type("Size 2").close()
    desk.open().refuses("Size 3, Minesweeper 1", "allows 20").type("Attack 1").close()
    desk.open().close().open().refuses("Size 3", "allows 10")


def test_rolled_grants_stand_on_a_missing_sheet_and_close_the_funding():
    desk = Desk(unpredictable=True).open().refuses("Attack 1", "grants").type("1 grant Size, SC")
    desk.books = editing.roll_grants(desk.books, Rolls(10), desk.catalogue)
    desk.refuses("1 grant Attack", "before any roll")
    desk.books = phases.close_phase(desk.books, Rolls(), desk.catalogue)
    assert (desk.level("ship-size"), desk.estate.savings.cp, len(desk.estate.groups)) == (2, 25, 1)


def test_a_missing_sheet_buys_and_bids_nothing_but_collects_and_grows():
    desk = Desk(planets="Homeworld 30; Vega 1").open().type("bid 3, SC, +2 CP for a card")
    desk.books = phases.close_phase(desk.books, Rolls(), desk.catalogue)
    [page] = desk.books.pages
    assert (page.missed, page.bid, page.closing.cp, desk.estate.colonies[1].cp) == (True, 0, 33, 3)


def test_logistics_pay_bids_and_carry_over_without_limit():
    desk = Desk("SC", "Homeworld 20 RC LC", facilities=True, logistics=True)
    desk.books = corrections.adjust_savings(desk.books, Purse(0, 40, 40))
    assert desk.open().refuses("bid 45", "LP").type("bid 4").worked.left == Purse(20, 35, 40)


def test_a_facility_is_removed_before_it_yields_and_another_built_in_its_place():
    desk = Desk("", "Homeworld 20 RC IC; Vega 5 RC piped; New 0", facilities=True).open()
    desk.refuses("IC at Vega", "no room").refuses("IC at New", "new").refuses("LC at Vega", "without")
    assert desk.type("remove RC at Vega, IC at Vega").income == Purse(31, 5)
    assert desk.close().estate.colonies[1].facilities == (Facility.INDUSTRIAL,)


def test_options_that_the_rules_keep_apart_are_refused():
    with pytest.raises(Refusal, match=r"36\.1"):
        checked_options(Options(facilities=True, gearing=True))


def test_instant_upgrades_and_nebulae():
    desk = Desk("2 CA at Vega", instant_upgrades=True, nebula_mining=True, terraform=2)
    desk.books = corrections.set_nebulae(desk.books, 2, desk.catalogue)
    assert desk.open().income.cp == 40
    assert desk.type("Attack 1").close().shown() == ["2 CA#1 a1"]


def test_adjustments_and_waivers_go_in_the_books_with_their_reasons():
    desk = Desk("Homeworld: SY, SC").open().refuses("3 SC", "capacity")
    desk.type("capacity +1 Builder planet, maintenance -1 Crew, income +2 Abundant")
    desk.type("waive capacity: agreed, 3 SC").close()
    texts = [line.text for line in desk.books.pages[0].lines]
    assert desk.estate.savings.cp == 32 - 18
    assert all(any(reason in text for text in texts) for reason in ("Builder", "Crew", "Abundant", "agreed"))
    with pytest.raises(Refusal, match="needs a reason"):
        corrections.set_tech(desk.books, "attack", 2, desk.catalogue)
    desk.books = corrections.set_tech(desk.books, "attack", 2, desk.catalogue, "a Mission")
    assert (desk.books.entries[-1].text, desk.shown("SY")) == ("Attack from 0 to 2: a Mission", ["1 SY#1 a1"])


def test_a_seal_follows_the_orders_and_the_salt_and_can_be_checked():
    desk = Desk().open().type("bid 2")
    sheet = desk.books.sheet
    assert len({sheet.seal, replace(sheet, salt="00").seal, desk.type("SC").books.sheet.seal}) == 3
    posted, [page] = desk.books.sheet.seal, desk.close().books.pages
    assert sha256(sealed_text(page.phase, page.salt, page.orders).encode()).hexdigest() == posted


def test_reopening_takes_back_the_closing_and_keeps_what_came_after():
    desk = Desk("Homeworld: 4 SY, SC", "Homeworld 30, Mineral 5; Vega 1", ["Research Breakthrough"])
    before = desk.open(80).type("Attack 1 and 2, 2 SC").estate
    desk.close()
    desk.books = changes.move(desk.books, desk.ids("SC"), "Rigel")
    desk.books = colonies.set_colony(desk.books, replace(desk.estate.colonies[1], blockaded=True))
    desk.books = phases.reopen_phase(desk.books, desk.catalogue)
    assert balances(desk.books) and not desk.books.pages and not desk.books.sheet.handed_in
    assert (desk.shown(), desk.group("SC").place) == (["4 SY#1", "1 SC#1"], "Rigel")
    assert (desk.estate.tech, desk.estate.cards) == (before.tech, before.cards)
    assert desk.estate.colonies == (before.colonies[0], replace(before.colonies[1], blockaded=True))
    assert desk.close().level("attack") == 2


def test_a_phase_whose_ships_have_been_lost_is_not_reopened():
    desk = Desk().open().type("2 SC").close()
    desk.books = changes.scuttle(desk.books, desk.ids("SC"), desk.catalogue, count=1)
    with pytest.raises(Refusal, match="cannot be reopened"):
        phases.reopen_phase(desk.books, desk.catalogue)


def test_there_is_no_61st_phase():
    desk = Desk()
    for _ in range(60):
        desk.open().close()
    with pytest.raises(PastLimit, match="60"):
        desk.open()


def test_a_server_corrects_prices_and_counters():
    move = next(tech for tech in CONTENT.techs if tech.key == "move")
    own = Content(
        techs=(replace(move, costs=(25,)),), builds=(Build(name="Mine production", unit="Mine", counters=1),)
    )
    desk = Desk("Homeworld: 6 SY\n1 Mine at Vega", content=merge(CONTENT, own)).open(100)
    assert desk.refuses("1 Mine", r"7\.5\.5").cost("Move 2") == 25
    assert Desk("Homeworld: 6 SY\n60 Mines at Vega").open().cost("1 Mine") == 5


def test_a_library_is_told_of_a_build_that_names_nothing():
    own = Content(builds=(Build(name="Odd", unit="ZZ", needs={"size": 2}),))
    assert (len(list(production_faults(merge(CONTENT, own)))), list(production_faults(CONTENT))) == (2, [])


def test_menus_list_what_is_legal_with_its_price():
    desk = Desk(cards=["Gifted Scientists"]).open(12)
    legal = {
        offer.label: offer.price.cp
        for offer in (*menus.research_offers(desk.worked), *menus.unit_offers(desk.worked))
        if not offer.refusal
    }
    assert {"Ship Size 2": 6, "Scout": 7, "Shipyard": 7, "Infantry": 3, "Decoy": 2}.items() <= legal.items()
    assert not {"Attack 1", "Destroyer", "Academy 1", "Flagship"} & set(legal)


SIZE, ATTACK, DD = o.Research("ship-size", 2), o.Research("attack", 1), o.Buy("Destroyer", 2)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        *((text, [o.Bid(3), SIZE, ATTACK, DD]) for text in (
            "bid 3, Ship Size 2, Attack 1, 2 DD",
            "bid 3 ss2 a1 2dd",
            "Bid: 3\nTech: Size 2 (10), Att 1 (20)\nBuild: 2x Destroyers (18 CP)",
            "3 CP bid; research ship size level 2 and attack 1; buy two destroyers",
            "- bid 3\n- size 2 = 10\n- atk1 for 20 CP\n- DD x2",
            "BID 3 + SIZE 2 + ATTACK 1 + DD×2",
            "bid 3 size 2 attack 1 2 DD",
        )),
        ("Attack, Move +1", [o.Research("attack"), o.Research("move")]),
        ("SY 2, 2 SY, SY", [o.Research("shipyard", 2), o.Buy("Shipyard", 2), o.Buy("Shipyard")]),
        ("Fighter 1, 3 Fighters, CV", [o.Research("fighter", 1), o.Buy("Fighter", 3), o.Buy("Carrier")]),
        ("Mines tech, 2 Mines, Mine x3", [o.Research("mines"), o.Buy("Mine", 2), o.Buy("Mine", 3)]),
        ("research Mines", [o.Research("mines")]),
        ("2 DD Attack 1", [DD, ATTACK]),
        ("t1 m2", [o.Research("tactics", 1), o.Research("move", 2)]),
        ("Scout x3, 3 F1", [o.Buy("Scout", 3), o.Buy("Fighter", 3, tech={"fighter": 1})]),
        ("2 DD into DD 3, CA#2", [o.Buy("Destroyer", 2, number=3), o.Buy("Cruiser", number=2)]),
        ("SC at home and CO @ vega", [o.Buy("Scout", place="Homeworld"), o.Buy("Colony Ship", place="Vega")]),
        ("Vega: SY + Base", [o.Buy("Shipyard", place="Vega"), o.Buy("Base", place="Vega")]),
        ("Attack 2 grants, 1 grant on Move", [o.Grants("attack", 2), o.Grants("move")]),
        ("Bid = 12, DD (2), SC (6), Size II for 10, total 46, save the rest",
         [o.Bid(12), DD, o.Buy("Scout"), SIZE]),
        ("CO to Vega, SY (Vega)", [o.Buy("Colony Ship", place="Vega"), o.Buy("Shipyard", place="Vega")]),
        ("no bid", [o.Bid()]),
        ("keep Holodeck, Second Salvo for BB",
         [o.KeepCard("Holodeck"), o.Equip("Battleship", "Second Salvo")]),
        ("+1,000 CP a gift", [o.Adjust(o.SheetFigure.CP, 1000, "a gift")]),
        ("+5 CP sold a card", [o.Adjust(o.SheetFigure.CP, 5, "sold a card")]),
        ("save the rest", []),
        ("nothing", []),
    ],
)  # fmt: skip
def test_a_line_is_read_as_players_write_it(text, orders):
    desk = Desk(planets="Homeworld 30; Vega 5")
    assert read_orders(text, desk.books, desk.catalogue) == orders


@pytest.mark.parametrize(
    "text",
    [
        "upgrade DD1",
        "Upgrade: DD#1",
        "upgrade my 2 SY",
        "refit SY",
        "move DD#1 to Rigel",
        "save DD",
        "pass SC#1",
    ],
)
def test_what_is_done_to_a_group_never_buys_one(text):
    Desk(ship_size=2).open(100).refuses(text, "not something that a sheet does")


@pytest.mark.parametrize(
    ("posted", "plain"),
    [
        ("upgrade SY, upgrade Attack and DD, Move 2 and DD", "SY 2, Attack 1, 1 DD, Move 2, 1 DD"),
        ("**Economic Phase 2**\nIncome: 30 + 3 = 33 CP, maint 4\nSC\nTotal spent: 6/29\n23 CP left", "SC"),
        (
            "Carried over: 7\nColonies: 34\nMaintenance: -4\nTurn order bid: 3\ncarry 4 CP to next turn",
            "bid 3",
        ),
        ("Bid for turn order: 2, income +3 Traders", "bid 2, +3 income Traders"),
        ("Tech:\n- Mines\nShips:\n- SY 2\n\nSY 2", "Mines tech, 2 SY, Shipyard tech 2"),
        ("Research: none", "nothing"),
        ("Mines, 2 Mines, Fighters (25), 1 CV", "Mines tech, 2 Mines, Fighter tech, 1 CV"),
        ("Minesweepers, 2 SW", "Minesweeper tech, 2 SW"),
        ("Mines tech, Mine, 2 Mines at Vega", "Mines tech, 1 Mine, 2 Mines at Vega"),
        ("2 MS pipes, 2 DD (Destroyers), Scout (SC) x3, CO CO", "2 MS, 2 DD, 3 SC, 1 CO, 1 CO"),
        ("SC#1 (2), Build SC (6), SC a1 (6), 2 Inf (4), Inf x2 (4)", "2 SC#1, SC, SC a1, 2 Inf, 2 Inf"),
        ("2 SC -> SC#1, 3 DD → DD#2", "2 SC#1, 3 DD#2"),
        ("[b]Tech:[/b] Size 2 -> 3 [15], Attack 0 > 1, Move 1 to 2", "Size 3, Attack 1, Move 2"),
        ("2 SC @ 6 = 12, 2 DD (9 each), 2 CO (2x8=16), 2 DD @9 at Vega", "2 SC, 2 DD, 2 CO, 2 DD at Vega"),
        ("15 CP: Size 3, 12 CP on 2 scouts, Spend 20 on Attack 1", "Size 3, 2 SC, Attack 1"),
        ("3 for turn order, +1 attack, an extra SC 6cp, save everything", "bid 3, Attack 1, SC"),
        ("Vega: SY, Base\nAt Homeworld:\n2 SC", "SY at Vega, Base at Vega, 2 SC at Homeworld"),
        ("SC at home x2 1 SY at Vega bid 2", "2 SC at Homeworld, SY at Vega, bid 2"),
        ("Bid 3 for initiative, TO bid 4", "bid 3, bid 4"),
        ("Shipyard capacity 2, Sec Forces 1, 2 Col ships", "SY 2, Security 1, 2 CO"),
    ],
)
def test_a_sheet_as_posted_on_a_forum_gives_the_same_orders(posted, plain):
    desk = Desk(planets="Homeworld 30; Vega 5", ship_size=2).open(100)
    levelled = [
        [replace(one, level=0) if isinstance(one, o.Research) else one for one in orders]
        for orders in (read_orders(text, desk.books, desk.catalogue) for text in (posted, plain))
    ]
    assert levelled[0] == levelled[1]


def test_a_count_of_colonies_is_not_taken_for_a_sum():
    Desk().open().refuses("2 colonies", "Did you mean Colony Ship")


@pytest.mark.parametrize(
    ("typed", "because"),
    [
        ("bid 2 scouts", "the bid or a count"),
        ("Size 3 CA", "a level or a count"),
        ("Scout 6, Colony Ship 8", "a count or the price"),
        ("colony ships and a miner", "has no count"),
        ("PD 1, 2 SC with PD", "latest tech"),
        ("SY at Vega and Rigel", "two places"),
    ],
)
def test_an_order_with_two_meanings_is_not_guessed_at(typed, because):
    Desk(ship_size=2).open(100).refuses(typed, because)


def test_a_sum_with_no_count_is_not_taken_for_one_unit():
    Desk(ship_size=2).open(100).refuses("18 CP on DD", "buys nothing")


@pytest.mark.parametrize(
    ("design", "because"),
    [("E6-1x1", "class D or better"), ("A9-0x1", "attack 1 to 8"), ("B3-0x1 salvo tractor fast1", "two")],
)
def test_a_design_keeps_to_the_design_tables(design, because):
    Desk(ship_size=6).open(100).refuses(f"design {design}", because)


def test_a_design_may_have_a_dearer_class_or_with_its_card_a_third_ability():
    assert Desk(ship_size=6).open(100).cost("design D6-1x1, Unique") == 13
    desk = Desk(cards=["Quantum Computing"]).open().type("design B3-0x1 salvo tractor fast1")
    assert desk.worked.estate.design.figures == "B3-0x1"


def test_fast_2_does_not_part_new_battlecruisers_from_old():
    desk = Desk("Homeworld: 6 SY, BC#1 fast1", ship_size=4, fast=2, advanced_construction=1)
    assert desk.open(100).type("BC, DDX").close().shown("BC DDX") == ["2 BC#1 fast1", "1 DDX#1 fast2"]


@pytest.mark.parametrize("line", ["scrap 2 CA#1, Move 4", "Move 4, scrap 2 CA#1"])
def test_a_level_can_be_bought_on_top_of_what_scrapping_teaches_in_either_order(line):
    assert Desk("Homeworld: SY, CA#1 x2 move3 prize").open(50).type(line).close().level("move") == 4


def test_progress_from_before_the_books_is_an_adjustment():
    desk = Desk(unpredictable=True).open().refuses("+7 progress on Vega: why not", "one tech")
    desk.type("+19 progress on Attack: from our paper sheets, 1 grant for Attack")
    desk.books = editing.roll_grants(desk.books, Rolls(1), desk.catalogue)
    assert desk.close().level("attack") == 1
