"""Stored fleets keep their meaning. Each expected fleet is what the release that wrote format 2 read."""

import pytest

from bot.space_empires.rules.notation.format_2 import respell
from bot.space_empires.rules.notation.lexer import unit_names
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.content import Unit
from bot.space_empires.rules.units.fleets import write_fleet
from tests.space_empires.rules.table import CONTENT

NAMES = unit_names(CONTENT.units, CONTENT.cards)


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        ("4 BB Attack-3/Defense-2/Tactics-1", "4 BB t1 printed attack-3 printed defense-2"),
        ("2 SC a1def: −1 Point Defense-1", "2 SC a1 pd1 printed defense-1"),
        ("3 CA hull-2", "3 CA printed hull-2"),
        ("DD #2 x3, 2 SC (#5)", "Anti-Matter Warhead, Long Lance Torpedo, 3 DD, 2 SC"),
        ("3 CA with #234", "3 CA with Captain"),
        ("3 DD, #5", "Long Lance Torpedo, 3 DD"),
        ("3 CA\nAttack 1\n2 DD", "3 CA a1, 2 DD"),
        ("- 3 CA\n- Tech: a1\n- 2 DD", "3 CA a1, 2 DD"),
        ("2 CV, 3 F\nFighters: 2", "2 CV, 3 F, 2 F"),
        ("[3 CA][2 DD] a1", "3 CA, 2 DD a1"),
        ("(A1 D1) 3 CA, 2 DD", "3 CA a1 d1, 2 DD"),
        ("3 CA, 2 DD: Tactics 1", "3 CA, 2 DD t1"),
        ("Tech: A1, Fighter 2\n2 CV", "2 F a1, 2 CV a1"),
        ("CA1, CA2", "1 CA, 2 CA"),
        ("SC-3, DDX2", "3 SC, 2 DD"),
        ("2 CV with 3 F each", "2 CV, 3 F"),
        ("3 CA and 2 DD with Attack 1", "3 CA, 2 DD a1"),
        ("3 CA, 2 DD. I have Attack 1", "3 CA, 2 DD a1"),
        ("3 CA, 2 DD. CAs are veteran", "3 CA, 2 DD, 1 CA veteran"),
        ("3 CA, 2 DD, Admiral", "3 CA, 2 DD with Admiral"),
        ("CA #1 x3, #2", "Soylent Purple, Anti-Matter Warhead, 3 CA"),
        ("3 each of CA and DD", "3 CA, 1 DD"),
        ("5 DD (2 DD with scanners), 2 CV with fighters", "5 DD, 2 DD scan1, 2 CV, 1 F"),
        ("Ada: 3 CA\nBo: 6 SC (2 PD)", "3 CA, 6 SC pd2"),
        ("2 SC no tech, 2 CV both with 3 F, all a1", "2 SC a1, 2 CV a1, 3 F a1"),
        ("3 CA Attack +2", "3 CA attack+2"),
        ("3 CA\nLost: 2 DD", "3 CA, 2 DD"),
        ("2 DD #2. Cruisers", "Anti-Matter Warhead, 2 DD, 1 CA"),
        ("3 CA at D4", "3 CA d2"),
        ("3 CA with 2 attack 1 DD", "3 CA, 2 DD a1"),
        ("3 DD attack 4 defense 0", "3 DD a1"),
        ("Attack,2\nType,Count,A/D,Crew\nCA,3,2/1,Hero", "3 CA"),
        ("CA group 2: 4 ships, Attack 1", "1 CA a1"),
        ("R3 x2, 2 BB A5, CA size 4", "2 R cloak2, 2 BB a3, 1 CA size4"),
        ("Type,Number,Size,Tech\nDD,2,4,#5", "Long Lance Torpedo, 2 DD size4"),
    ],
)
def test_a_stored_fleet_reads_as_it_did(stored, meant):
    respelt = respell(stored, NAMES)
    assert write_fleet(parse(respelt, CONTENT.units, CONTENT.cards)) == meant
    assert respell(respelt, NAMES) == respelt


@pytest.mark.parametrize(
    "stored",
    [
        "3 CA a2 d1 attack+1, card 5\n\n2 SC Point Defense-1",
        "Fleet #1: 3 CA with Captain (#234), #2 DD x3",
        "DM #3",
        "3 CA\nAttack 2\n2 BC\nAttack 1",
        "Type,Count\nCA,3",
        "",
    ],
)
def test_a_fleet_that_still_means_the_same_is_not_touched(stored):
    assert respell(stored, NAMES) == stored


def test_a_servers_unit_is_not_taken_for_a_modifier():
    units = (*CONTENT.units, Unit(name="Orbital Defense"))
    respelt = respell("Orbital Defense-2", unit_names(units, CONTENT.cards))
    assert write_fleet(parse(respelt, units)) == "2 Orbital Defense"
