import pytest
from msgspec.structs import replace

from bot.rules.core.refusals import PastLimit, Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.limits import AgainstRules, Limit
from bot.space_empires.economy.model.pieces import Colony
from bot.space_empires.economy.roster import battles, changes, colonies, corrections
from bot.space_empires.economy.roster.pasting import paste
from bot.space_empires.economy.roster.roster_lines import write_roster
from bot.space_empires.rules.enums import Experience, Tech
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.fleets import write_fleet
from tests.space_empires.economy.desk import CONTENT, Desk


def placed(desk):
    return [f"{shown} @{group.place}" for shown, group in zip(desk.shown(), desk.estate.groups, strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        "3 CA#1 a1 d1 at Vega\n2 DD#2 veteran at Vega\nSC#3 at B4",
        "Vega: CA#1 x3 a1 d1, DD #2 x2 vet\nB4: SC#3",
        "**Vega:**\n- CA 1 (3 ships) attack 1, defense 1\n- DD2 x2 veteran\n\nAt B4:\n- Scout #3",
        "1. 3 CA#1 at Vega a1 d1\n2. DD#2 x2 at Vega veteran\n3. SC#3 at B4",
        "CA#1: 3 a1 d1, DD#2 (2) veteran @ Vega; SC#3 @B4",
        "Fleet 1 at Vega: 3 CA#1 a1 d1, 2 DD#2 vet; B4: SC#3",
        "CA#1 at Vega (3 ships) +1/+1 and 2 DD#2 at Vega (vet). 1 SC#3 at B4",
        "Vega - 3 CA#1 a1 d1, 2 DD#2 vet\nShips:\n**B4**\nSC#3",
        "Vega: CA1 x3 a1 d1, DD-2 x2 vet\nB4: SC3",
        "3 CA#1 a1 d1 2 DD#2 veteran at Vega\r\n1 SC#3 in B4",
        "\ufeffType,Group,Count,Attack,Defense,Experience,Hex\n"
        "CA,1,3,1,1,,Vega\nDD,2,2,0,0,Veteran,Vega\nSC,3,1,,,,B4",
        "Counter\tSize\tTech\tPlace\nCA1\t3\ta1 d1\tVega\nDD#2\t2\tveteran\tVega\nSC 3\t1\t\tB4\nBB1\t\t\t",
    ],
)
def test_a_roster_is_read_as_people_write_it(text):
    assert placed(Desk(text)) == ["3 CA#1 a1 d1 @Vega", "2 DD#2 veteran @Vega", "1 SC#3 @B4"]


def test_a_known_place_may_follow_in_brackets_and_a_hex_is_not_tech():
    desk = Desk("CA (Vega)\nDD - vega\nSC at hex A1", "Vega 5")
    assert placed(desk) == ["1 CA#1 @Vega", "1 DD#1 @Vega", "1 SC#1 @hex A1"]


def test_a_list_of_tech_is_read():
    read = corrections.read_tech("Size 4, att2; Mines and SY tech 2", Desk().catalogue)
    assert read == {"ship-size": 4, "attack": 2, "mines": 1, "shipyard": 2}


def test_unnumbered_groups_take_the_free_counters():
    assert Desk("8 SC, SC#2, 2 CO, 6 F2").shown() == [
        "1 SC#2",
        "6 SC#1",
        "2 SC#3",
        "1 CO#1",
        "1 CO#2",
        "6 F#1 fighter2",
    ]


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("CA#1\nCA#1", "twice"), ("DD#1, DDX#1", "twice"),
        ("7 CA#1", "one counter"), ("SC\n3 Blorp", "Line 2"),
        ("SY at Vega and Rigel", "two places"), ("5 DD at Vega (2 DD with scanners)", "counted twice"),
        ("Vega: 2 each of CA, DD", "its own count"), ("3 CA at Vega (D2)", "hex or tech"),
        ("3 CA at attack 1", "no place"), ("CA 2 at Vega", "number or a count"),
        ("3 CA\nLost: 2 DD", "not a place"), ("At Vega I have 3 CA", "No Group is at"),
        ("CA#0", "no counter"), ("Vega:", "no Groups"), ("SC at " + "x" * 41, "40 characters"),
        ("Scouts at Vega", "no count"), ("\n".join(["6 MS"] * 34), "200 Groups"),
    ],
)  # fmt: skip
def test_a_bad_roster_is_refused_with_its_cause(text, because):
    with pytest.raises(Refusal, match=because):
        Desk(text)


def test_a_written_roster_reads_back_the_same():
    desk = Desk(
        "Giant Race\n2 CA#3 a2 move3 exploration1 elite with Admiral at Gate: Alpha\n"
        "BB tractor attack+1 printed defense-1\n"
        "Unique B5-1x2 salvo pd1\nCO terraform1\nDD a1 prize\n2 Inf aboard\nNPA B6-2x1 prize\nTran gc3"
    )
    again = paste(desk.books, write_roster(desk.estate.groups, desk.catalogue), desk.catalogue, whole=True)
    assert again.books.estate == desk.estate
    assert desk.estate.cards == ("Giant Race",)


def test_pasting_a_counter_again_corrects_it_and_during_a_game_needs_a_reason():
    desk = Desk("2 CA#1 a2 at Vega")
    assert (desk.level("attack"), desk.level("ship-size")) == (2, 3)
    was = desk.open().close().group("CA")
    with pytest.raises(Refusal, match="reason"):
        paste(desk.books, "3 CA#1 a2 d2", desk.catalogue)
    desk.books = paste(desk.books, "3 CA#1 a2 d2", desk.catalogue, reason="miscounted").books
    assert (desk.group("CA").id, desk.group("CA").place, desk.level("defense")) == (was.id, "Vega", 0)


def test_an_alternate_empires_roster_has_its_own_units():
    assert [group.unit for group in Desk("CA, SY, DD prize", alternate=True).estate.groups] == [
        "Alternate Cruiser", "Shipyard", "Destroyer",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("CA#1 DD#2", "CA#1 DDX#2"), ("ca1, dd 2", "CA#1 DDX#2"), ("CA 1-2", "CA#1 CA#2"),
        ("CA#2, #1", "CA#2 CA#1"),
        ("cruisers", "CA#1 CA#2"), ("vega", "CA#1 DDX#2"), ("all at Vega", "CA#1 DDX#2"), ("F4", "CA#2"),
        ("CA at Vega and", None), ("home, CA#1 and CA#1", "SC#1 CA#1"), ("CA#3", None), ("2 CA", None),
        ("Mars", None), ("", None), ("BB", None), ("CA#2 at Vega", None),
    ],
)  # fmt: skip
def test_groups_are_picked_by_counter_type_or_place(typed, names):
    desk = Desk("Vega: CA#1, DDX#2\nF4: CA#2\nHomeworld: SC")
    if names is None:
        with pytest.raises(Refusal):
            desk.ids(typed)
    else:
        assert " ".join(desk.estate.group(id).name for id in desk.ids(typed)) == names


def refused(limit, change, *arguments, **named):
    with pytest.raises(AgainstRules) as refusal:
        change(*arguments, **named)
    assert refusal.value.limit is limit


def test_splitting_needs_a_counter_and_leaves_the_crew():
    desk = Desk("3 CA#1 with Admiral, CA#2, CA#3, CA#4, CA#6")
    id = desk.group("CA#1").id
    refused(Limit.GROUP_SIZE, changes.split, desk.books, id, 3, desk.catalogue)
    desk.books = changes.split(desk.books, id, 1, desk.catalogue)
    assert desk.shown("CA#1 CA#5") == ["2 CA#1 with Admiral", "1 CA#5"]
    refused(Limit.COUNTERS, changes.split, desk.books, id, 1, desk.catalogue)
    desk.books = changes.split(desk.books, id, 1, desk.catalogue, waive="a spare counter")
    assert (desk.estate.groups[-1].name, desk.books.entries[-1].text) == (
        "CA#7", "Waived the counter limit: a spare counter",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("roster", "limit"),
    [
        ("CA a1, CA", Limit.UNIFORMITY), ("DD, DDX", Limit.UNIFORMITY), ("BB tractor, BB", Limit.UNIFORMITY),
        ("CA at A, CA at B", Limit.SAME_PLACE), ("4 CA, 3 CA", Limit.GROUP_SIZE), ("2 CO", Limit.GROUP_SIZE),
        ("CA with Admiral, CA with Admiral", Limit.CREW),
    ],
)  # fmt: skip
def test_a_merger_is_refused_by_name(roster, limit):
    desk = Desk(roster)
    refused(limit, changes.merge, desk.books, desk.ids("all"), desk.catalogue)


def test_a_merger_keeps_the_lower_experience_and_the_crew():
    desk = Desk("2 CA elite at vega, 3 CA skilled with Admiral at VEGA")
    desk.books = changes.merge(desk.books, desk.ids("CA"), desk.catalogue)
    assert desk.shown() == ["5 CA#1 skilled with Admiral"]


def test_a_refit_needs_a_shipyard_and_can_advance_a_flagship():
    desk = Desk("Homeworld: SY, Flag\nCA at Vega", saved=3, attack=1, advanced_construction=3)
    refused(Limit.SHIPYARD, changes.refit, desk.books, desk.group("CA").id, desk.catalogue)
    desk.books = changes.refit(
        desk.books, desk.group("Flag").id, desk.catalogue, into="AdvFlag", ability="Second Salvo"
    )
    assert (desk.shown("Flag"), desk.estate.savings.cp) == (["1 AdvFlag#1 a1 salvo"], 0)


def test_only_a_colony_ship_with_terraforming_settles_a_barren_planet():
    desk = Desk("CO#1, CO#2 terraform1")
    refused(Limit.BARREN, colonies.colonize, desk.books, desk.group("CO#1").id, "Rock", desk.catalogue, True)
    desk.books = colonies.colonize(desk.books, desk.group("CO#2").id, "Rock", desk.catalogue, True)
    assert (desk.estate.colony("rock"), desk.shown()) == (Colony(name="Rock", barren=True), ["1 CO#1"])


def test_colonies_are_read_as_they_are_described():
    read = colonies.read_colonies(
        "HW 30, Vega 2 5 piped, 10 CP mineral, New Terra (new), hex 7: 3 barren RC wreck"
    )
    assert [colonies.describe(colony) for colony in read] == [
        "HW: 30 CP", "Vega 2: 5 CP, piped, Mineral 10", "New Terra: 0 CP",
        "hex 7: 3 CP, Barren, Research Center, Wreck",
    ]  # fmt: skip
    assert colonies.read_colonies("\n".join(map(colonies.describe, read))) == read
    for text in ("Vega 4", "Vega", "Vega 5; vega 3"):
        with pytest.raises(Refusal):
            colonies.read_colonies(text)


def test_groups_make_the_fleet_that_typing_them_would():
    typed = "2 DD a2 cloak1 veteran with Admiral, 1 Unique B5-1x2 salvo, 2 MB2, 1 CA a1 prize"
    cards = ["Cloaking Geniuses", "Interlinked Targeting Computer"]
    desk = Desk(typed, cards=cards)
    fleet = battles.to_fleet(desk.estate.groups, desk.estate, desk.catalogue)
    expected = parse(", ".join((*cards, typed)), CONTENT.units, CONTENT.cards)
    assert [(one.design, one.count, one.cards) for one in fleet.squadrons] == [
        (one.design, one.count, one.cards) for one in expected.squadrons
    ]
    assert [one.counter for one in fleet.squadrons] == [1, 1, 1, 1]
    desk.set(tech={"security": 2})
    assert "sec2" in write_fleet(battles.to_fleet(desk.estate.groups, desk.estate, desk.catalogue))


def test_a_group_in_a_battle_is_not_changed_or_sent_to_another():
    desk = Desk("2 CA, SC")
    ids = desk.ids("CA")
    books = battles.enter(desk.books, ids, 7, "Vega")
    refused(Limit.IN_BATTLE, battles.enter, books, ids, 8)
    refused(Limit.IN_BATTLE, changes.move, books, ids, "Rigel")
    refused(Limit.IN_BATTLE, changes.scuttle, books, ids, desk.catalogue)
    refused(Limit.IN_BATTLE, paste, books, "3 CA#1", desk.catalogue)
    assert changes.move(battles.release(books, 7), ids, "Rigel").estate.groups[0].place == "Rigel"


def test_a_battle_is_written_back_once():
    desk = Desk("3 CA#2 exploration1, 2 Mines, SC", "Vega 5", ["Research Breakthrough"], experience=True)
    cruisers, _, scout = desk.estate.groups
    books = battles.enter(desk.books, desk.ids("all"), 7, "vega")
    sent = battles.to_fleet(desk.estate.groups, desk.estate, desk.catalogue).squadrons
    outcome = battles.EmpireOutcome(
        {cruisers.id: [replace(sent[0], count=1, experience=Experience.VETERAN)] * 2, scout.id: [sent[2]]},
        gained=parse("1 CA a2 prize", CONTENT.units, CONTENT.cards).squadrons,
        place="Vega",
        retreated={scout.id: "Rigel"},
        tech={Tech.DEFENSE: 1},
        spent=["Research Breakthrough"],
        colony=Colony(name="Vega", cp=1),
    )
    desk.books = battles.write_back(books, 7, outcome, desk.catalogue)
    assert placed(desk) == ["2 CA#2 explore1 veteran @Vega", "1 SC#1 @Rigel", "1 CA#1 a2 prize @Vega"]
    assert (desk.level("defense"), desk.estate.cards, desk.estate.colonies[0].cp) == (1, (), 1)
    assert battles.write_back(desk.books, 7, outcome, desk.catalogue) == desk.books


def test_a_green_group_that_was_in_battle_as_the_phase_opened_is_still_promoted():
    desk = Desk("SC", experience=True)
    [scout] = desk.estate.groups
    outcome = battles.EmpireOutcome({scout.id: [battles.to_squadron(scout, desk.estate, desk.catalogue)]})
    desk.books = battles.enter(desk.books, [scout.id], 1)
    desk.open().close()
    desk.books = battles.write_back(desk.books, 1, outcome, desk.catalogue)
    assert desk.shown() == ["1 SC#1 skilled"]


def test_a_prize_with_no_counter_waits_for_one_until_the_next_phase():
    desk = Desk(", ".join(["SC"] * 6))
    outcome = battles.EmpireOutcome({}, parse("1 SC a1 prize", CONTENT.units, CONTENT.cards).squadrons)
    desk.books = battles.write_back(battles.enter(desk.books, [], 1), 1, outcome, desk.catalogue)
    assert desk.estate.groups[-1].name == "SC#?"
    assert changes.scuttle(desk.books, desk.ids("SC#4"), desk.catalogue).estate.groups[-1].name == "SC#4"
    assert len(desk.open().estate.groups) == 6


def test_the_201st_group_is_refused():
    desk = Desk("Homeworld: 2 SY\n199 MS").open()
    with pytest.raises(PastLimit, match="200"):
        desk.type("SC")


def test_a_group_whose_unit_has_left_the_library_can_still_be_removed():
    desk = Desk("CA, SC")
    desk.catalogue = Catalogue(
        replace(CONTENT, units=tuple(one for one in CONTENT.units if one.code != "CA"))
    )
    with pytest.raises(Refusal, match="no longer in the library"):
        battles.to_fleet(desk.estate.groups, desk.estate, desk.catalogue)
    desk.open().close()
    assert len(changes.scuttle(desk.books, [desk.estate.groups[0].id], desk.catalogue).estate.groups) == 1


def test_a_heading_gives_only_its_place_and_a_hyphen_marks_a_counter():
    desk = Desk("2nd Fleet at Altair:\nDD-2: 4 ships, att 1\nF-4: 2 CA#3")
    assert (desk.shown("Altair"), desk.shown("F-4")) == (["4 DD#2 a1"], ["2 CA#3"])


@pytest.mark.parametrize("mineral", ["Mineral: 10", "mineral - 10", "Mineral (10)"])
def test_a_mineral_written_as_a_label_is_no_colony(mineral):
    assert colonies.read_colonies(f"Vega: 5, {mineral}") == [Colony(name="Vega", cp=5, minerals=(10,))]


def test_a_mineral_with_no_value_is_refused_for_that():
    with pytest.raises(Refusal, match="Mineral needs its value"):
        colonies.read_colonies("Rigel: 1, mineral")
