from msgspec import json

from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.intelligence import Intelligence, fleet_seen, record, sighting
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.fleets import write_fleet
from tests.space_empires.economy.desk import CONTENT

CATALOGUE = Catalogue(CONTENT)


def seen(text, battle):
    fleet = parse(text, CONTENT.units, CONTENT.cards)
    return sighting(fleet, fleet.squadrons, CATALOGUE, battle, at=1000 + battle, place="Vega")


def test_a_sighting_gives_the_fleet_that_was_shown():
    text = "Giant Race, 2 CA a3 sec1 veteran, 1 DD d1 prize"
    [rival] = record(Intelligence(), 5, "Ann", seen(text, 1)).rivals
    assert write_fleet(fleet_seen(rival, rival.sightings[0], CATALOGUE)) == text
    assert rival.tech == {"attack": 3, "ship-size": 3, "security": 1}


def test_a_battle_is_recorded_once_and_old_tech_is_not_forgotten():
    known = record(Intelligence(), 5, "Ann", seen("1 BB a3 academy1", 0))
    for battle in (*range(1, 15), 14):
        known = record(known, 5, "Ann", seen("1 SC", battle))
    [rival] = json.decode(json.encode(known), type=Intelligence).rivals
    assert [one.battle for one in rival.sightings] == list(range(14, 4, -1))
    assert rival.tech == {"attack": 3, "ship-size": 5}
