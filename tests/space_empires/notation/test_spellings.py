"""Fleets as after-action reports, rosters and helper programs spell them. The lines are the project's own."""

import pytest

from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.fleets import write_fleet
from tests.space_empires.rules.table import CONTENT


def fleet(text):
    return parse(text, CONTENT.units, CONTENT.cards)


def written(text):
    read = fleet(text)
    assert fleet(write_fleet(read)).squadrons == read.squadrons
    return write_fleet(read)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DD #2 x3, DD #5 x2", "3 DD #2, 2 DD #5"),
        ("2 SC (#4)", "2 SC #4"),
        ("CA#1 DD#2", "1 CA #1, 1 DD #2"),
        ("CA#1x3 DD#2x2", "3 CA #1, 2 DD #2"),
        ("#1 3 DD #2 2 CA", "3 DD #1, 2 CA #2"),
        ("DD (#3, 2 ships)", "2 DD #3"),
        ("CV #1 (3 F2 #2)", "1 CV #1, 3 F2 #2"),
        ("DD #2 x8", "6 DD #2, 2 DD"),
        ("CA group 2: 4 ships, Attack 1", "4 CA #2 a1"),
        ("CA, group 2: four ships", "4 CA #2"),
        ("CA #2, 4 ships, Attack 1\nDestroyer group 1 - 3 ships", "4 CA #2 a1, 3 DD #1"),
        ("Carrier group 1: CV, 3 F", "1 CV, 3 F"),
        ("SC1 x3, DD4 x2", "3 SC #1, 2 DD #4"),
        ("BB-1 x2, CA-2: 3, DDX1 (2)", "2 BB #1, 3 CA #2, 2 DDX #1"),
        ("CA 1 x3, CA 2: 3 ships (Veteran), Destroyer 2 (4) a1", "3 CA #1, 3 CA #2 veteran, 4 DD #2 a1"),
        ("CA #2, qty 3", "3 CA #2"),
        ("3 CA1, 2 DD2 a1", "3 CA #1, 2 DD #2 a1"),
        ("Group,Type,Count\n2,CA,4\n1,DD,3", "4 CA #2, 3 DD #1"),
        ("Type,#,Ships,Exp\nCA,2,4,V", "4 CA #2 veteran"),
        ("3 CA #2 with Captain #234", "3 CA #2 with Captain"),
        ("Warrior Race, #5, 3 DD card #2", "Warrior Race, Long Lance Torpedo, Anti-Matter Warhead, 3 DD"),
        ("F2 x3, R2, BD2, SW2, MB2", "3 F2, 1 R cloak2, 1 BD board2, 1 SW sweep2, 1 MB alt missile2"),
    ],
)
def test_a_number_on_a_group_is_its_counter(typed, meant):
    assert written(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("4 BB Attack-3/Defense-2/Tactics-1", "4 BB a3 d2 t1"),
        ("4 BB A-3 D-2 T-1 M-2", "4 BB a3 d2 t1 move2"),
        ("4 BB (Att–3, Def–2)", "4 BB a3 d2"),
        ("a big stack of six defense-2 battlecruisers", "6 BC d2"),
        ("3 CA Attack/Defense-2, 2 SC Point Defense-1", "3 CA a2 d2, 2 SC pd1"),
        ("3 CA printed defense-2", "3 CA printed defense-2"),
        ("3 CA d1 attack-2 (printed)", "3 CA d1 printed attack-2"),
        ("3 CA attack+1 hull+1, BB hull-1", "3 CA attack+1 hull+1, 1 BB printed hull-1"),
        ("4 DD 1-1-0, 3 CA (2,1,1), BB 3-3-2 x2", "4 DD a1 d1, 3 CA a2 d1 t1, 2 BB a3 d3 t2"),
        ("6 F 1-1-0, 3 F2 1-1", "6 F a1 d1, 3 F2 a1 d1"),
    ],
)
def test_a_dash_before_a_level_is_not_a_minus(typed, meant):
    assert written(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Attack 2, Defense 1: 3 CA, 2 DD", "3 CA a2 d1, 2 DD a1 d1"),
        ("Attack 2, Defense 1: 3 CA, Attack 1, Defense 0: 2 BC", "3 CA a2 d1, 2 BC a1"),
        ("Attack 1, Fighters 2: 2 CV, 6 F", "2 CV a1, 6 F2 a1"),
        ("Veteran: 3 CA, 1 BB\n2 DD", "3 CA veteran, 1 BB veteran, 2 DD"),
        ("Attack 1\n3 CA\n2 DD", "3 CA a1, 2 DD a1"),
        ("3 CA\nAttack 1\n2 DD", "3 CA a1, 2 DD a1"),
        ("- 3 CA a2\n- 2 DD\n- Attack 1", "3 CA a2, 2 DD a1"),
        ("3 CA\n2 DD\nA-2 D-1 T-1", "3 CA a2 d1 t1, 2 DD a1 d1 t1"),
        ("3 CA\n2 DD\nTech:\n- Attack 1\n- Defense 1", "3 CA a1 d1, 2 DD a1 d1"),
        ("3 CA\n2 DD\nBlue's tech: Attack 1, Shipyard 2", "3 CA a1 sytech2, 2 DD a1 sytech2"),
        ("Type,Count\nCA,3\nDD,2\nAttack 1", "3 CA a1, 2 DD a1"),
        ("3 CA\nAttack 2\n2 BC\nAttack 1", "3 CA a2, 2 BC a1"),
        ("Attack 2\n3 CA\nAttack 1\n2 BC", "3 CA a2, 2 BC a1"),
        ("3 CA\n  Attack 2\n2 BC", "3 CA a2, 2 BC"),
        ("Regular Fleet 1 [1 CA] [11 SC]", "1 CA, 11 SC"),
        ("Raider Fleet 2 (1 CA, 3 R)\nCloaking: 2", "1 CA, 3 R cloak2"),
        ("Fleet 1 [1 CA] [2 SC] Attack: 1, Point Defense: 1, Mine Sweeper: 1", "1 CA a1, 2 SC a1 pd1"),
        ("[2 CV][6 F] Fighters: 2", "2 CV, 6 F2"),
        ("2 CV, 6 F\nFighter-2, Attack-1", "2 CV a1, 6 F2 a1"),
        ("Fleet 1 [3 SC] [2 Mine] Mine Sweeper: 1, Mines: 1", "3 SC, 2 Mine"),
        ("Blue (Attack 2, Defense 1): 3 CA, 2 BC", "3 CA a2 d1, 2 BC a2 d1"),
        ("Fleet 1: Attack 2\n3 CA\nFleet 2 (A1)\n2 BC", "3 CA a2, 2 BC a1"),
        ("3 CA\n2 DD - Attack 1", "3 CA, 2 DD a1"),
        ("2 SW\nMine Sweep 2", "2 SW sweep2"),
        ("CV: 1\nFighters: 3\nAttack: 1", "1 CV a1, 3 F a1"),
        ("3 CA, 2 DD. I have Attack 1 and Tactics 1.", "3 CA a1 t1, 2 DD a1 t1"),
        ("Tech 2/1\n2 BC\n3 CA", "2 BC a2 d1, 3 CA a2 d1"),
        ("3 CA with 2 attack + 2 R", "3 CA a2, 2 R"),
        ("3 CA, 2 DD. Tech: A1", "3 CA a1, 2 DD a1"),
        ("3 CA, 2 DD, attack 1 on all", "3 CA a1, 2 DD a1"),
        ("3 CA, 2 DD, all CAs a2, d1", "3 CA a2 d1, 2 DD"),
        ("3 CA\n2 DD\nA2, D1 on the CAs", "3 CA a2 d1, 2 DD"),
        ("3 CA, 2 DD with Attack 1", "3 CA, 2 DD a1"),
        ("3 CA and 2 SC with PD", "3 CA, 2 SC pd1"),
        ("CA: 3, DD: 2 a1", "3 CA, 2 DD a1"),
        ("Tech: PD 1\n3 SC w/o PD\n2 SC", "3 SC, 2 SC pd1"),
        ("Tech: A1 D1\n3 CA\n2 SC (no tech)", "3 CA a1 d1, 2 SC"),
        ("Attack 1: 3 CA, Attack 2: 2 CA", "3 CA a1, 2 CA a2"),
        ("2 CV\n3 F\nF2", "2 CV, 3 F, 1 F2"),
    ],
)
def test_tech_apart_from_its_groups_reaches_them(typed, meant):
    assert written(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 CA (Vet), 2 DD (Skl), BB (E), 2 DD (S)", "3 CA veteran, 2 DD skilled, 1 BB elite, 2 DD skilled"),
        ("1 CV w/ 3 Fighter-2s, CV with three F2's", "1 CV, 3 F2, 1 CV, 3 F2"),
        ("three heavy cruisers and a pack of ten scouts", "3 CA, 10 SC"),
        ("half a dozen DDs, twenty-one SC, a trio of CAs", "6 DD, 21 SC, 3 CA"),
        ("3 CA C4-1 x2, CA C4-1 x3, 4 DD D4-0, 2 SC E3, 3 CA 4-1-2", "3 CA, 3 CA, 4 DD, 2 SC, 3 CA"),
        ("3 CA a2 d1 C6-2x2", "3 CA a2 d1"),
        ("Doomsday Machine strength 3", "1 DM3"),
        ("a Strength-3 DM weak to mines", "1 DM3 weak to mines"),
        ("Doomsday Machine D7-1 x6", "1 DM1"),
        ("Doomsday Machine, D7-1x6", "1 DM1"),
        ("4 BB 3A/2D/1T and a lone scout", "4 BB a3 d2 t1, 1 SC"),
        ("2 carriers with 3 fighters each", "2 CV, 6 F"),
        (
            "2 CV, each with 3 F2, 2 Tran (3 Mar and 1 HI each), 1 Inf",
            "2 CV, 6 F2, 2 Tran, 6 Mar, 2 HI, 1 Inf",
        ),
        ("2 CV, 6 F a1 each, 2 CV, 3 F (5 CP each)", "2 CV, 6 F a1, 2 CV, 3 F"),
        ("two groups of three DDs, no mines, 6 ships total", "3 DD, 3 DD"),
        ("Battle at A2\n3 CA in D1, 2 DD at D4, 1 BB at A2 D1", "3 CA, 2 DD, 1 BB a2 d1"),
        ("[b]3 CA[/b] 2A 1T, ~~2 DD~~\n🚀 3 Fighter II", "3 CA a2 t1, 3 F2"),
        ("I’ve got 3 CA +2A +1D, BB level 2 attack, BC 1/2 def/att", "3 CA a2 d1, 1 BB a2, 1 BC a2 d1"),
        ("Base and 2 ship yards and a veteran DD", "1 Base, 2 SY, 1 DD veteran"),
        ("2 CV, both carrying 3 F", "2 CV, 6 F"),
        ("5 DD, 2 DD with scanners, 1 CA (plus 1 CA)", "5 DD, 2 DD scan1, 1 CA, 1 CA"),
        ("Doomsday Machine C9-2", "1 DM"),
        ("2 aliens (B6-2, hull 1), 2 C5/2/1", "2 NPA B6-2x1, 2 NPA C5-2x1"),
    ],
)
def test_prose_and_printed_figures_are_read(typed, meant):
    assert written(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cost"),
    [("C4-1x2", 13), ("C4-1x2 fast 1", 15), ("C4-1x2 with Exploration 1", 14), ("E1-0x1 exploration", 9)],
)
def test_a_unique_ship_pays_for_fast_and_exploration(typed, cost):
    assert fleet(written(f"Unique {typed}")).squadrons[0].design.unit.cost == cost


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("CA group 4", ["1 CA #4", "4 CA"]),
        ("CA #2 size 4", ["4 CA #2", "1 CA #2 size4"]),
        ("SC1 x3, DD4", ["3 SC #1, 1 DD #4", "3 SC #1, 4 DD"]),
        ("CA1, DD2", ["1 CA #1, 1 DD #2", "1 CA, 2 DD"]),
        ("SC-3 DD-2", ["1 SC #3, 1 DD #2", "3 SC, 2 DD"]),
        ("DDX2", ["2 DD", "1 DDX #2"]),
        ("CA #1 x3, #2 x2", ["3 CA #1, 2 CA #2", "Anti-Matter Warhead, 3 CA #1"]),
        ("CV, Fighter 3", ["1 CV, 1 F3", "1 CV, 3 F"]),
        ("3 CA and 2 DD with Attack 1", ["3 CA a1, 2 DD a1", "3 CA, 2 DD a1"]),
        ("3 CA + 2 DD w/ a1", ["3 CA a1, 2 DD a1", "3 CA, 2 DD a1"]),
        ("3 CA, 2 DD - Tactics 1", ["3 CA t1, 2 DD t1", "3 CA, 2 DD t1"]),
        ("3 CA, 2 DD. Veteran.", ["3 CA veteran, 2 DD veteran", "3 CA, 2 DD veteran"]),
        ("(3 CA, 2 DD) a1", ["3 CA a1, 2 DD a1", "3 CA, 2 DD a1"]),
        ("Attack 3 Defense 1 3 BB, 2 CA", ["3 BB a3 d1, 2 CA a2 d1", "3 BB a3 d1, 2 CA"]),
        ("3 CA, 2 DD. The cruisers have attack 2", ["3 CA a2, 2 DD", "3 CA, 2 DD, 1 CA a2"]),
        ("3 CA, 2 DD, Admiral", ["3 CA with Admiral, 2 DD", "3 CA, 2 DD with Admiral"]),
        ("3 CA, 2 DD. I have a Hero", ["3 CA with Hero, 2 DD", "3 CA, 2 DD with Hero"]),
        ("3 CA with 2 attack 1 DD", ["3 CA a2, 1 DD", "3 CA, 2 DD a1"]),
        ("3 CA Attack +2, Defense +1", ["3 CA a2 d1", "3 CA attack+2 defense+1"]),
        ("A2: 3 CA\nD1: 1 BB", ["3 CA, 1 BB", "3 CA a2, 1 BB d1"]),
        ("2 x (CV + 3 F)", ["2 CV, 3 F"]),
        ("Type,Count,Attack,Defense\nCA,3,4,1\nDD,2,4,0", ["3 CA, 2 DD", "3 CA a2 d1, 2 DD a1"]),
        ("CA\t3\t2\t1\nDD\t2\t1\t1", ["3 CA a2 d1, 2 DD a1 d1"]),
        ("3 Crusiers a1", ["3 CA a1"]),
        ("Warior Race, 3 CA", ["Warrior Race, 3 CA"]),
        ("3 CA with Sqadron Leader", ["3 CA with Squadron Leader"]),
        ("3 CA\nLost: 2 DD\nReserve: 1 SC", ["3 CA, 1 SC", "2 DD", "3 CA, 2 DD, 1 SC"]),
        ("Attacker (Ada):\n3 CA\nDefender (Bo):\n2 DD", ["3 CA", "2 DD", "3 CA, 2 DD"]),
        ("Playing as Warrior Race: 3 CA", ["Warrior Race, 3 CA", "3 CA"]),
        ("2 BC and 3 CA at 2/1", ["2 BC a2 d1, 3 CA a2 d1", "2 BC, 3 CA a2 d1"]),
        ("3 CA tatics 1", ["3 CA t1"]),
        ("# 3 CA", ["3 CA", "1 CA #3"]),
        ("DD x3, #2", ["3 DD #2", "Anti-Matter Warhead, 3 DD"]),
        ("3 CA #234", ["3 CA with Captain"]),
        ("3 DD with #5", ["Long Lance Torpedo, 3 DD"]),
        ("R3 x2", ["2 R #3", "2 R cloak2"]),
        ("BB Defense-2, 3 CA defense -2", ["1 BB d2, 3 CA d2", "1 BB d2, 3 CA printed defense-2"]),
        (
            "CA printed attack-1 def-1",
            ["1 CA d1 printed attack-1", "1 CA printed attack-1 printed defense-1"],
        ),
        ("3 Type V defense-1", ["3 Type V printed defense-1"]),
        ("3 CA hull-2", ["3 CA", "3 CA printed hull-2"]),
        ("3 CA, 2 DD, attack 1, defense 1", ["3 CA a1 d1, 2 DD a1 d1", "3 CA, 2 DD a1 d1"]),
        ("(A1, D1) 3 CA, 2 DD", ["3 CA a1 d1, 2 DD a1 d1", "3 CA a1 d1, 2 DD"]),
        ("2 CV, 3 F, Fighters: 2", ["2 CV, 3 F2", "2 CV, 3 F, 2 F"]),
        ("3 CA, A:2, T:1", ["3 CA a2 t1", "3 CA a2, 1 Tran"]),
        ("3 CA, 2 DD. Attack 1, Defense 1", ["3 CA a1 d1, 2 DD a1 d1", "3 CA, 2 DD a1 d1"]),
        ("3 CA, 2 DD (Tech: A1)", ["3 CA a1, 2 DD a1", "3 CA, 2 DD a1"]),
        ("3 CA, 2 DD (both a1)", ["3 CA a1, 2 DD a1", "3 CA, 2 DD a1"]),
        ("CA#1, DD2", ["1 CA #1, 1 DD #2", "1 CA #1, 2 DD"]),
        ("2 aliens: B6-2x1, C5-2x1", ["1 NPA B6-2x1, 1 NPA C5-2x1", "2 NPA B6-2x1, 1 NPA C5-2x1"]),
        ("CA C4-1 x2", ["2 CA", "1 CA"]),
        ("3 CA C5-0x2", ["3 CA alt"]),
        ("3 CA C6-2x2", ["3 CA a2 d1"]),
        ("3 CA 4/1/2", ["3 CA", "3 CA a2 d1 t2"]),
        ("BB: 2 A5", ["2 BB", "2 BB a3"]),
        ("2 BB A5", ["2 BB", "2 BB a3"]),
        ("Doomsday Machine C8-2", ["1 DM3", "1 DM4"]),
        ("2 alien B6-2", ["2 NPA B6-2x1", "2 NPA B6-2x2", "2 NPA B6-2x3"]),
        ("5 DD (2 DD with scanners)", ["3 DD, 2 DD scan1", "5 DD, 2 DD scan1"]),
        ("4 CA, 1 CA is veteran", ["3 CA, 1 CA veteran", "4 CA, 1 CA veteran"]),
        ("3 cruisers:\n- 2 CA a1\n- 1 CA", ["2 CA a1, 1 CA", "3 CA, 2 CA a1, 1 CA"]),
        ("3 DD + 2 DD = 5 DD", ["3 DD, 2 DD", "3 DD, 2 DD, 5 DD"]),
        ("two CAs plus DDs", ["2 CA, 2 DD", "2 CA, 1 DD"]),
        ("2 CV with fighters", ["2 CV, 6 F", "2 CV, 1 F"]),
        ("3 CA, 2 DD t1 across the board", ["3 CA t1, 2 DD t1", "3 CA, 2 DD t1"]),
        ("3 CA 2 attack 1 defense 2 DD", ["3 CA a2 d1, 2 DD", "3 CA, 2 DD a1 d1"]),
        ("Ada: 3 CA\nBo: 4 DD", ["3 CA", "4 DD", "3 CA, 4 DD"]),
        ("my 3 CA, their 2 DD", ["3 CA, 2 DD"]),
        ("4 SC (2 are decoys)", ["2 SC, 2 Decoy", "4 SC, 2 Decoy"]),
        ("1 Tran\nGround: 3 marines", ["1 Tran, 3 Mar", "1 Tran, 1 Mar gc3"]),
        ("3 upgraded CA", ["3 CA"]),
        ("5 DD with 2 scanners", ["5 DD scan2"]),
        ("3 F each in 2 CV", ["3 F, 2 CV"]),
        ("2 groups of 1 CV and 3 F", ["1 CV, 1 CV, 3 F"]),
        ("Type,Number,Size\nCA,2,4", ["4 CA #2", "2 CA size4"]),
    ],
)
def test_two_likely_meanings_are_asked_about_and_each_answer_is_read(typed, answers):
    with pytest.raises(BadContent, match="Did you mean") as asked:
        fleet(typed)
    assert asked.value.typed == typed
    assert [written(answer) for _, answer in asked.value.guesses] == answers


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2-3 battleships", "whole numbers"),
        ("a pack of cruisers", "“pack”"),
        ("two groups of DDs", "“groups”"),
        ("3 DD X2", "two counts"),
        ("Type,Count,Exp\nCA,3,2", "such as Veteran"),
        ("Scouts #1 and #2", "two counters"),
        ("CA group 2: 4 ships shiny", "“shiny”"),
        ("Attack 1\nAttack 2\n3 CA", "two levels"),
        ("3 CA, 4 ships", "no type"),
        ("Doomsday Machine B7-1x4", "DM1 to DM10"),
        ("3 CA printed defense 2", "printed defense-2"),
        ("Type,Count,Attack\nCA,3,-1", "printed attack-1"),
    ],
)
def test_what_has_no_likely_meaning_is_refused(typed, message):
    with pytest.raises(BadContent, match=message):
        fleet(typed)


@pytest.mark.parametrize("typed", ["3 each of CA and DD", "3 of each: CA, DD", "CA and DD x3 each"])
def test_a_count_for_each_type_is_offered_to_all_of_them(typed):
    with pytest.raises(BadContent, match="has no count") as asked:
        fleet(typed)
    assert written(asked.value.guesses[0][1]) == "3 CA, 3 DD"


def test_a_word_that_is_no_typo_can_be_left_out_unless_it_says_no():
    guesses = []
    for typed in ("1 BB Bismarck a2", "3 CA not veteran"):
        with pytest.raises(BadContent, match="not a word") as refused:
            fleet(typed)
        guesses.append([written(answer) for _, answer in refused.value.guesses])
    assert guesses == [["1 BB a2"], []]


def test_tech_after_a_full_stop_stays_with_the_last_group_as_the_manual_says():
    read = fleet("3 CA, 2 DD. Tactics 1")
    assert write_fleet(read) == "3 CA, 2 DD t1" and "Destroyer Group only" in read.notes[0]


@pytest.mark.parametrize(("typed", "option"), [("Colony 5, 2 SY", "colony"), ("3 CA in nebula", "terrain")])
def test_what_belongs_to_the_battle_is_sent_to_its_option(typed, option):
    with pytest.raises(BadContent, match=f"the command's {option} option"):
        fleet(typed)
