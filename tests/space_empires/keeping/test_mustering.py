"""Any Group that a roster can hold comes to a battle as itself, and goes home as itself."""

import pytest
from msgspec.structs import replace

from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate, Options
from bot.space_empires.economy.model.pieces import Colony
from bot.space_empires.economy.roster import battles, counters, outfits
from bot.space_empires.economy.roster.pasting import paste
from bot.space_empires.keeping import mustering, results
from bot.space_empires.rules.enums import DEFENDER, Ending, Trait, UnitKind
from bot.space_empires.rules.flow.ending import finish
from bot.space_empires.rules.model.empires import Empire
from bot.space_empires.rules.model.state import DEFENDING
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units import content
from tests.space_empires.economy.desk import CONTENT

CATALOGUE = Catalogue(CONTENT, Options(experience=True))


def defend(books, text, action="groups", **options):
    scenario = content.Scenario(name="x", attacker="2 CA", colony=content.DefendedColony(cp=3), **options)
    battle = RULES.start(CONTENT, scenario, None)
    battle.sides[DEFENDING].empire = Empire(cards=books.estate.cards, roster=True)
    assert mustering.answer(battle, DEFENDING, Command(action, {action: text}), books, CATALOGUE, 1)
    return battle


def home_again(books, battle):
    for seat in ("attacker", DEFENDER):
        RULES.apply(battle, seat, Command("ready", {"pace": "every-choice"}), FastDice(0), None)
    finish(battle, Ending.PARLEY, None, [])
    sent = battle.sides[DEFENDING].detachment
    outcome = results.outcome(battle, DEFENDING, sent, books.estate)
    return battles.write_back(mustering.held(books, sent, 1), 1, outcome, CATALOGUE)


@pytest.mark.parametrize(("alternate", "cards"), [(False, ()), (True, ()), (False, ("Giant Race",))])
def test_every_type_with_all_its_tech_comes_back_unchanged(alternate, cards):
    estate = Estate(alternate=alternate, cards=cards)
    estate = replace(
        estate, tech={k: t.top for k, t in CATALOGUE.techs.items() if not CATALOGUE.barring(estate, k)}
    )
    for unit in CATALOGUE.units_of(estate):
        barred = any(CATALOGUE.barring(estate, key) for key in CATALOGUE.build(unit.name).needs)
        if not (barred or Trait.DESIGNED in unit.traits or unit.kind is UnitKind.DECOY):
            group = outfits.new_group(unit, estate, CATALOGUE)
            estate = counters.added(
                estate, replace(group, number=counters.free_number(group, estate, CATALOGUE))
            )
    books = Books(estate=outfits.upgraded(estate, CATALOGUE))
    battle = defend(books, " ".join(group.name for group in books.estate.groups))
    assert len(battle.sides[DEFENDING].fleet.squadrons) == len(estate.groups) > 20
    assert home_again(books, battle).estate.groups == books.estate.groups


def test_crew_prizes_and_designed_ships_come_back_unchanged():
    roster = """3 CA#1 veteran with Hero
        DD#120 d1 prize
        Unique#1 B5-1x2 salvo
        NPA#1 B6-2x1 prize
        2 BB#1 with Helmsmen"""
    books = paste(Books(), roster, CATALOGUE).books
    assert home_again(books, defend(books, "all")).estate.groups == books.estate.groups


def test_a_defender_with_only_a_colony_answers_none_and_it_is_still_written_back():
    books = Books(estate=Estate(colonies=(Colony(name="Vega", cp=3),)))
    battle = defend(books, "None", "fleet", place="vega")
    battle.colony = replace(battle.colony, cp=1)
    assert home_again(books, battle).estate.colonies == (Colony(name="Vega", cp=1),)
