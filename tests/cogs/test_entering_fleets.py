"""From Enter fleet to Ready, and what is said of a fleet when its battle ends."""

import pytest

from bot.space_empires.rules.units.fleets import write_fleet
from tests.cogs.plays import finish, fleet_battle


async def with_saved_fleet(club, name="Home Fleet"):
    await club.slash(club.ada, "fleet save", name=name, fleet="3 BB a2, 2 DD")
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)


async def test_the_read_back_has_the_figures_that_the_fleet_fights_with(club):
    await fleet_battle(club, "3 BB a3 d2, 2 CA a1", "2 DD")
    check = await club.slash(club.ada, "act")
    assert check.labels == [
        "Ready",
        "Ready: once a round",
        "Ready: until something changes",
        "Retype the fleet",
        "Save this fleet",
    ]
    for player in (club.ada, club.bo):
        await club.tap(player, club.board(), "Ready")
    tokens = (await club.table()).view().attacker.tokens
    assert len(tokens) == 2
    assert all(f"{one.name} ({one.weapon_class}{one.attack}-{one.defense}," in check for one in tokens)


async def test_fleet_enter_opens_the_form_and_a_slip_leads_back_to_it(club):
    await club.slash(club.gm, "battle start", attacker=club.ada, defender=club.bo)
    form = await club.slash(club.ada, "fleet enter")
    assert not form.modal["components"][0].get("description")
    refused = await club.fill(club.ada, form, fleet="2 Crusers")
    assert refused.labels == ["Cruiser (CA)", "✏️ Try again", "Back"]
    await club.fill(club.ada, await club.tap(club.ada, refused, "Try again"), fleet="2 Cruisers")
    assert (await club.slash(club.ada, "fleet enter")).modal["components"][0]["component"]["value"] == "2 CA"
    assert "you play no seat" in await club.slash(club.cy, "fleet enter")


@pytest.mark.parametrize("name", ["Home Fleet", "Raiders", "1st Strike"])
async def test_the_form_offers_saved_fleets_and_takes_a_name(club, name):
    await with_saved_fleet(club, name)
    form = await club.tap(club.ada, club.board(), "Enter fleet")
    assert name in form.modal["components"][0]["description"]
    check = await club.fill(club.ada, form, fleet=f" {name.lower()}\n")
    assert f"Your saved fleet {name}" in check and "3 BB a2: Battleship" in check
    theirs = await club.tap(club.bo, club.board(), "Enter fleet")
    assert name not in str(theirs.modal)
    assert "Battleship" not in await club.fill(club.bo, theirs, fleet=name)


async def test_groups_are_never_taken_for_a_name(club):
    await with_saved_fleet(club, "3 CA")
    await club.slash(club.ada, "act", action="fleet", text="3 CA")
    assert write_fleet((await club.table()).state.owner(0).fleet) == "3 CA"


async def test_a_slip_in_a_name_is_asked_about_and_the_result_explains_its_button(club):
    await with_saved_fleet(club)
    assert "Did you mean Home Fleet?" in await club.slash(club.ada, "act", action="fleet", text="Home Flet")
    await club.slash(club.ada, "act", action="fleet", text="Home Fleet")
    await club.slash(club.bo, "act", action="fleet", text="4 BB")
    await finish(club)
    assert "**Update my saved fleet** writes its losses" in club.said("🏁")[-1]


async def test_an_empires_tech_is_shown_before_it_is_added(club):
    await club.slash(club.ada, "fleet tech", tech="attack", level=2)
    await fleet_battle(club, "3 CA, 2 DD, 1 Miner", "2 DD")
    check = await club.slash(club.ada, "act")
    assert "makes 3 CA a2, 2 DD a1\n" in check
    await club.tap(club.ada, check, "Add my empire's tech")
    assert write_fleet((await club.table()).state.owner(0).fleet) == "3 CA a2, 2 DD a1, 1 Miner"


async def test_a_ready_made_battle_says_why_it_is_a_one_off(club):
    assert "nobody's own" in await club.slash(club.ada, "battle start", scenario="prize-money")
    other = club.guild.create_text_channel("other")
    counted = await club.slash(club.ada, "battle start", other, scenario="prize-money", campaign=True)
    assert "one-off" not in counted
