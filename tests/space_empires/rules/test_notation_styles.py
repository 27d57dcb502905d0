"""Fleets as board gamers write them: in prose, in lists and as spreadsheet rows."""

import re

import pytest

from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.content import Unit
from bot.space_empires.rules.units.fleets import write
from tests.space_empires.rules.test_notation import CARDS, UNITS, read


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 Scouts (SC)", "3 SC"),
        ("SC (Scout) x3, 2 Raiders (R2), 2 Fighters (F2), 3 Fighters (F)", "3 SC, 2 R cloak2, 2 F2, 3 F"),
        ("6 F (fighter level 2), 2 T (t+1)", "6 F2, 2 Tran t1"),
        ("3 CA A/D 2/1, 2 BB with attack and defense 2, 1 DD, no tech", "3 CA a2 d1, 2 BB a2 d2, 1 DD"),
        ("3 level 2 fighters, CV (3 F, level 3)", "3 F2, 1 CV, 3 F3"),
        ("2xSC, 1xCOL, 1xMiner", "2 SC, 1 CO, 1 Miner"),
        ("DD #3 x2 A1/D1", "2 DD #3 a1 d1"),
        ("CA x3 DD x2", "3 CA, 2 DD"),
        ("CA x3 a2 DD x2 d1 SC x1", "3 CA a2, 2 DD d1, 1 SC"),
        ("CA: 3 DD: 2", "3 CA, 2 DD"),
        ("3 CA A1 D1 T0 M2", "3 CA a1 d1 move2"),
        ("3 CA Att:1 Def:1 Tac:0 Mov:1", "3 CA a1 d1"),
        ("2 SC w/ pd1, 2 SC Point Def 1, CV w/ 3 F", "2 SC pd1, 2 SC pd1, 1 CV, 3 F"),
        ("4 cloaked Raiders, 2 cloaked R2", "4 R, 2 R cloak2"),
        ("I have a pair of battleships and thirteen scouts.", "2 BB, 13 SC"),
        ("My fleet is 2 CA at attack 1, escorted by 3 DD with no tech", "2 CA a1, 3 DD"),
        ("3 CA each with attack 1, 2 DD ship size 3", "3 CA a1, 2 DD size3"),
        ("2 CA Exploration 1, 1 BC Fast 1 a1", "2 CA explore1, 1 BC a1 fast1"),
        ("2 BC fast 3 DD, CA Exploration-1 x2", "2 BC fast1, 3 DD, 2 CA explore1"),
        ("0 SC, 3.0 CA, DD x0", "3 CA"),
        ("```text\n3 CA\n2 DD\n```", "3 CA, 2 DD"),
        ("3 CA\n2 DD\nTotal: 5 ships", "3 CA, 2 DD"),
        ("1 BB 2/1", "1 BB a2 d1"),
        ("3 CAs +2/+2", "3 CA a2 d2"),
        ("BB (2/1/1) x2, 3 F 1/1", "2 BB a2 d1 t1, 3 F a1 d1"),
        ("2 BB 2/1 3 CA 1/1", "2 BB a2 d1, 3 CA a1 d1"),
        ("3 cruisers with 2 attack", "3 CA a2"),
        ("3 CA with 2 attack and 1 defense and 2 DD", "3 CA a2 d1, 2 DD"),
        ("3 CA (+1 Att, +2 Def), 3 F 1 attack", "3 CA a1 d2, 3 F a1"),
        ("3 CA, Attack 2, Defense 1, 2 DD", "3 CA a2 d1, 2 DD"),
        ("3 CA a2, 2 DD, CO, all attack 1", "3 CA a2, 2 DD a1, 1 CO"),
        ("3 CA and 2 DD, all with attack 1, defense 1", "3 CA a1 d1, 2 DD a1 d1"),
        ("3 CA (all veteran), 2 DD (all a1)", "3 CA veteran, 2 DD a1"),
        ("Tech: A1, D1, pd1\n3 CA\n2 SC", "3 CA a1 d1, 2 SC a1 d1 pd1"),
        ("all a1: 3 CA, 2 DD", "3 CA a1, 2 DD a1"),
    ],
)
def test_plain_prose_is_read_with_no_note(typed, meant):
    fleet = parse(typed, UNITS, CARDS)
    assert (write(fleet.squadrons), fleet.notes) == (meant, ())


@pytest.mark.parametrize(
    ("typed", "meant", "note"),
    [
        ("6 BB Defense+2", "6 BB defense+2", "raises the printed defense by 2.*write d2"),
        ("2 CA Supply Range 2", "2 CA", "Supply Range does nothing"),
        ("2 CA\nExploration 1, Attack 1", "2 CA a1", "Exploration does nothing"),
        ("DD #3", "1 DD #3", "number on the counter"),
        ("Fleet 1: 3 CA", "3 CA", "“Fleet 1”"),
        ("Fleet 2 - CA\nCarrier group: CV, 3 F", "1 CA, 1 CV, 3 F", "one fleet"),
        ("Red Dawn\n3 CA\n## Escorts\n2 DD", "3 CA, 2 DD", "“Red Dawn”, “Escorts”"),
        ("Cruisers: 3 CA", "3 CA", "heading"),
        ("**Cruisers**\n3 CA", "3 CA", "heading"),
        ("Fleet 1: 3 CA Fleet 2: 2 DD", "3 CA, 2 DD", "one fleet"),
        ("Cruisers, 2 DD", "1 CA, 2 DD", "no count"),
    ],
)
def test_a_choice_between_meanings_is_noted(typed, meant, note):
    fleet = parse(typed, UNITS, CARDS)
    assert write(fleet.squadrons) == meant
    assert re.search(note, "\n".join(fleet.notes))


@pytest.mark.parametrize(
    "typed",
    [
        "CA\t\nDD\t2\nBB\t",
        "CA\t\nDD\t2\nBB",
        "CA\n2\tDD\n\tBB",
        "CA\t\ta2\nDD\t2\t\nBB\t-\t",
        "CA,\nDD,2\nBB,",
        "| CA | |\n| DD | 2 |",
        "CA: -, DD: 2, BB: none",
        "CA: —\nDD: 2\nBB:",
        "Destroyers:\n2 DD\n**Cruisers:**",
        "CA\tDD\tBB\n\t2\t",
    ],
)
def test_a_blank_cell_or_a_heading_is_no_ship(typed):
    fleet = parse(typed, UNITS, CARDS)
    assert write(fleet.squadrons) == "2 DD"
    assert "No count" in fleet.notes[0]


@pytest.mark.parametrize("mark", [",", ";", "\t", " | "])
@pytest.mark.parametrize(
    "rows",
    [
        "CA,3,a2 d1\nDD,2",
        "3,CA,a2,d1\n2,DD,,\n0,BB,,\n",
        "Type,Count,Attack,Defense\r\nCA,3,2,1\r\nDD,2,0,\r\nBB,,3,3\r\n",
        "\ufeffDef,Qty,Att,Ship\n1.0,3.0,2.0,Cruiser\n,,,\n-,2,-,Destroyers\n,0,,BB",
        "Home Base fleet turn 12,,\n\nShip,Number,Tech\nCA,3,a2 d1\nDD,2,\nTotal,5,",
        "```csv\n#,Unit,Quantity,Attack tech,D,Cost\n1,CA,3,+2,1,36\n2,DD,2,,,18\n,,5,,,54\n```",
        "Type,Count,Tech,\n,,Att,Def\nCA,3,2,1\nDD,2,,\n,5,,\nUpkeep,8,,",
        "Type,Count,Attack,Defense\n,-,-,-\nCA,3,2,1\nDD,2,,",
        "Type,Count,A/D,,Type,Count\nCA,3,2/1,,DD,2",
        "Type,CA,DD\nCount,3,2\nAttack bonus,2,\n+Def,1,0",
        "Attack,2\nDefense,1\nType,Count,Tech\nCA,3,\nDD,2,a0 d0",
        "Group,Type,Ships,A,D,Exp\nAlpha,CA,3,2,1,Green\nBeta,DD,2,0,0,",
    ],
)
def test_spreadsheet_rows_are_read(rows, mark):
    assert read(rows.replace(",", mark)) == "3 CA a2 d1, 2 DD"


@pytest.mark.parametrize(
    "typed",
    [
        '"Type","Count","Tech"\n"CA","3","a2, d1"\n"DD","2",""',
        "sep=;\nType;Count;Attack;Defense\nCA;3,0;2;1\nDD;2,0;;",
        "| Type | Count | A | D |\n|---|--:|:-:|---|\n| CA | 3 | 2 | 1 |\n| DD | 2 | | |",
        "Type       Count  Att  Def\nCruiser    3      2    1\nDestroyer  2      -    -",
    ],
)
def test_other_tables_are_read(typed):
    assert read(typed) == "3 CA a2 d1, 2 DD"


def test_a_column_that_is_not_read_is_named():
    assert parse("Type,Count,Damage\nCA,3,1", UNITS, CARDS).notes == ("Columns passed over: Damage.",)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3 CA, 2 DD, attack 1", "“all”"),
        ("3 CA, all DDs attack 1", "no count"),
        ("CA 3 DD 2 BB", "two"),
        ("Crusiers: 3\nDD: 2", "Did you mean Cruiser"),
        ("Frigate 3\nDD 2", "“frigate”"),
        ("Battle Crusier\n2 DD", "“battle”"),
        ("2 DD\nDeath Star", "“death”"),
        ("Veteran fleet: 3 CA", "“fleet”"),
        ("Type,Count\nFrigate,3\nDD,2", "“frigate”"),
        ("Type,Count\nCA,2.5", "“2.5”"),
        ("Type,Count\nCA,3,2", "more cells"),
        ("Type,Count\nCA,3\n,2", "no type"),
        ("3 cloaked CA", "cannot mount Cloak"),
    ],
)
def test_what_cannot_be_told_is_refused(typed, cause):
    with pytest.raises(BadContent, match=cause):
        parse(typed, UNITS, CARDS)


@pytest.mark.parametrize("typed", ["3 CA shiny", "2 corvettes", "3 CA lasers", "2 CS", "4 clones"])
def test_no_hint_is_better_than_a_far_one(typed):
    with pytest.raises(BadContent) as refused:
        parse(typed, UNITS, CARDS)
    assert "Did you mean" not in refused.value.instead


def test_a_servers_own_names_win_over_common_words():
    own = [
        Unit(name="Collier", code="COL"),
        Unit(name="Wasp", code="W"),
        Unit(name="Fast Fleet Ship", code="MV"),
    ]
    fleet = parse("2 COL and 3 W, MV x2, Fast Fleet Ship: 4", [*UNITS, *own], CARDS)
    assert write(fleet.squadrons) == "2 COL, 3 W, 2 MV, 4 MV"
