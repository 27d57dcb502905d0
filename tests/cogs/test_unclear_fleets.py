"""Questions about a fleet, answered by a button wherever it was typed or uploaded."""

import pytest

from tests.cogs.test_fleets import fleets
from tests.content.test_uploads import workbook

OLD_SPELLING = (
    b'game = "space-empires"\n[[scenarios]]\nname = "Raid"\nattacker = "4 BB Defense-2, DD #5 x2"\n'
)


async def enter_fleet(club, **values):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    return await club.fill(club.ada, await club.tap(club.ada, club.board(), "Enter fleet"), **values)


async def test_a_question_in_a_battle_is_answered_with_one_tap(club):
    asked = await enter_fleet(club, fleet="3 CA, 2 DD, attack 1")
    assert "3 CA a1" in await club.tap(club.ada, asked, "every Group")


async def test_a_fleet_is_saved_only_once_its_question_is_answered(club):
    asked = await club.slash(club.ada, "fleet save", name="Home", fleet="3 CA defense -1")
    assert not await fleets(club)
    await club.tap(club.ada, asked, "printed")
    assert await fleets(club) == {"Home": "3 CA printed defense-1"}


@pytest.mark.parametrize(("answer", "read"), [("saved as", "3 CA a1, 4 DD"), ("1 CA, 2 DD", "1 CA, 2 DD")])
async def test_saved_names_that_are_also_groups_are_asked_about(club, answer, read):
    await club.slash(club.ada, "fleet save", name="CA1", fleet="3 CA\nAttack 1")
    await club.slash(club.ada, "fleet save", name="DD2", fleet="4 DD")
    asked = await club.slash(club.ada, "odds fleets", attacker="CA1, DD2", defender="SC")
    assert f"**Attacker**: {read}" in await club.tap(club.ada, asked, answer)
    in_battle = await club.tap(club.ada, await enter_fleet(club, fleet="CA1, DD2"), answer)
    assert all(group in in_battle for group in read.split(", "))


async def test_a_saved_fleet_among_groups_brings_the_empires_cards_and_stays_secret(club):
    await club.slash(club.ada, "fleet save", name="Home", fleet="CA")
    await club.slash(club.ada, "fleet card", card="Warrior Race")
    asked = await club.slash(club.ada, "odds fleets", attacker="Home, DD", defender="SC")
    odds = await club.tap(club.ada, asked, "saved as")
    assert "Warrior Race, 1 CA, 1 DD" in odds
    await club.tap(club.ada, odds, "Fight it")
    assert not club.posts()


async def test_odds_offer_a_misspelt_saved_fleet_and_ask_about_the_other_side(club):
    await club.slash(club.ada, "fleet save", name="Home Guard", fleet="3 CA")
    asked = await club.slash(club.ada, "odds fleets", attacker="Home Gaurd", defender="2 alien B6-2")
    reply = await club.tap(club.ada, await club.tap(club.ada, asked, "Home Guard"), "B6-2x1")
    assert "3 CA" in reply and "2 NPA B6-2x1" in reply


async def test_a_fleet_can_be_a_workbook(club):
    data = workbook(Fleet=[["Blue, turn 9"], [], ["Type", "Count", "Attack"], ["DD #2", 3, 1]])
    assert r"3 DD \#2 a1" in await enter_fleet(club, **{"fleet.file": [("fleet.xlsx", data)]})


async def test_a_workbook_of_several_sheets_is_asked_about(club):
    data = workbook(North=[["CA", 3]], South=[["BB", 2]])
    asked = await enter_fleet(club, **{"fleet.file": [("fleet.xlsx", data)]})
    assert "3 CA" in await club.tap(club.ada, asked, "North")


@pytest.mark.parametrize(
    ("answer", "kept"),
    [("as today", b"4 BB Defense-2, DD #5 x2"), ("as before", b"4 BB printed Defense-2, DD card 5 x2")],
)
async def test_a_homebrew_file_with_an_old_spelling_is_asked_about_and_its_export_is_not(club, answer, kept):
    asked = await club.slash(club.gm, "library import", file=("raid.toml", OLD_SPELLING))
    assert "two ways" in asked and "no entries" in await club.slash(club.gm, "library list")
    assert "Added" in await club.tap(club.gm, asked, answer)
    exported = await (await club.slash(club.gm, "library export")).file()
    assert kept in exported
    assert "Unchanged" in await club.slash(club.gm, "library import", file=("raid.toml", exported))


async def test_a_homebrew_file_that_gives_its_format_is_read_by_it(club):
    await club.slash(club.gm, "library import", file=("raid.toml", b"format = 2\n" + OLD_SPELLING))
    assert b"printed Defense-2" in await (await club.slash(club.gm, "library export")).file()
    assert "reads 1 to 3" in await club.slash(club.gm, "library import", file=("a.toml", b"format = 4\n"))
