"""Cards as people type them."""

import pytest

from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.enums import Force
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.cards import OF_AN_EMPIRE, ON_A_GROUP, caveat, scenario_cards
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.fleets import write_fleet
from tests.space_empires.cards.reference import FILES_PAGE, PAGE, files_page, page
from tests.space_empires.rules.table import CONTENT


def read(text):
    return parse(text, CONTENT.units, CONTENT.cards)


def ways(card):
    return [card.name, card.name.lower(), *card.aliases, *(f"card {number}" for number in card.numbers)]


def test_every_number_of_the_card_manifest_is_one_card():
    assert sorted(number for card in CONTENT.cards for number in card.numbers) == list(range(1, 284))


def test_every_card_of_an_empire_is_read_by_name_and_number_and_never_as_a_ship():
    for card in (card for card in CONTENT.cards if card.kind in OF_AN_EMPIRE):
        if card.force and card.kind is CardKind.OTHER:  # It makes the fleet a force, so no BB can join it.
            continue
        for way in ways(card):
            fleet = read(f"{way}, 2 BB")
            assert ([one.name for one in fleet.cards], len(fleet.squadrons)) == ([card.name], 1), way
            assert bool(fleet.notes) == bool(caveat(card)), way


def test_every_crew_and_ability_is_read_on_a_group():
    for card in (card for card in CONTENT.cards if card.kind in ON_A_GROUP):
        for way in ways(card):
            ships = "2 Type V" if card.force is Force.REPLICATORS else "2 CA"
            assert [one.name for one in read(f"{ships} with {way}").squadrons[0].cards] == [card.name], way


def test_every_scenario_card_is_found_by_name_and_number():
    for card in (card for card in CONTENT.cards if card.kind is CardKind.SCENARIO):
        assert scenario_cards([*ways(card), *map(str, card.numbers)], CONTENT.cards) == (card,)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Warrior Race, card 5, 4 DD a1", "Warrior Race, Long Lance Torpedo, 4 DD a1"),
        ("cards 5 and 32, 2 DD", "Long Lance Torpedo, Warrior Race, 2 DD"),
        ("cards 5, 32, 2 DD", "Long Lance Torpedo, Warrior Race, 2 DD"),
        ("card 5 and 2 DD", "Long Lance Torpedo, 2 DD"),
        ("Warrior Race card 5, 2 DD", "Warrior Race, Long Lance Torpedo, 2 DD"),
        ("Warrior Race Empire Advantage, 2 DD", "Warrior Race, 2 DD"),
        ("Giant Race fleet: 2 DD", "Giant Race, 2 DD"),
        ("Insectoid race, 2 DD", "Insectoids, 2 DD"),
        ("Overconfidence (103), DD", "Overconfidence, 1 DD"),
        ("2 Overconfidence, DD", "Overconfidence, Overconfidence, 1 DD"),
        ("Aegis Frigate, 2 Aegis Frigates", "card 282, 2 Aegis"),
        ("2 BB tractor beams, DN with Shield Projector", "2 BB tractor, 1 DN projector"),
        ("2 CA anti sensor", "2 CA anti-sensor"),
        ("2 BC alt ability 5", "2 BC alt draw5"),
        ("3 CA w/ Captain (#234) and Hero", "3 CA with Captain with Hero"),
        ("2 Unique Ships (B5–1×2) with Second Salvo", "2 Unique B5-1x2 salvo"),
        ("2 UN b5-1-2", "2 Unique B5-1x2"),
    ],
)
def test_what_is_typed_is_read_as(typed, written):
    assert write_fleet(read(typed)) == written


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("3 CA salvo", "could not normally have Second Salvo"),
        ("Unique A8-3x3 tractor projector salvo", "two abilities"),
        ("Aegis Frigate, DD", "is read as the card"),
        ("Holodeck, DD", "has no effect in battle"),
        ("Arena, DD", "is not covered"),
    ],
)
def test_what_is_not_played_as_it_may_seem_gets_a_note(typed, note):
    assert note in " ".join(read(typed).notes)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Warior Race, DD", "Did you mean Warrior Race"),
        ("card 999, DD", "no card 999"),
        ("Warrior Race 5, DD", "5 is neither a count"),
        ("CA with Captain with Captain", "Captain twice"),
        ("CA with card 234 and 235", "Captain twice"),
        ("Tractor Beam, 2 BB", "2 BB tractor"),
        ("2 Unique", "has no figures"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadContent, match=cause):
        read(typed)


def test_the_card_list_and_the_table_of_specials_are_written_from_the_source():
    """If this fails, run `python -m tests.space_empires.cards.reference`."""
    assert PAGE.read_text(encoding="utf-8") == page()
    assert FILES_PAGE.read_text(encoding="utf-8") == files_page()


def test_a_units_name_does_not_run_on_into_a_card():
    (scouts,) = parse("1 SC out of supply", CONTENT.units, CONTENT.cards).squadrons
    assert [card.name for card in scouts.cards] == ["Out of Supply"]
