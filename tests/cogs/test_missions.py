"""Objectives, sites and rulings, as they are met in Discord."""

from tests.cogs.plays import ship_battle


async def test_an_objective_is_on_the_board_and_the_gms_verdict_ends_the_battle_with_its_headline(club):
    await club.slash(club.gm, "battle start", scenario="cold-storage")
    await club.tap(club.ada, club.board(), "Join")
    await club.tap(club.gm, club.board(), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    assert (
        "Rescue Doctor Imre**: 0 of 2 successes, by round 6" in club.board()
        and "MI Health" not in club.board()
    )
    await club.tap(club.gm, await club.slash(club.gm, "gm edit objective"), "Meet, fail or reveal")
    await club.slash(club.gm, "act", action="Meet, fail or reveal an objective", choice="Failed")
    assert club.said("🏁 Doctor Imre stays on ice")
    assert not any("Keep the ship" in post.labels for post in club.posts())
    assert any("Keep my character" in post.labels for post in club.posts())


async def test_encounter_odds_can_use_the_campaigns_own_crew_and_ship(club):
    assert "no living character" in await club.slash(
        club.gm, "odds encounter", scenario="salt-run", party=True
    )
    await club.slash(club.ada, "crew add", character="Brakka")
    await club.slash(club.gm, "ship new", model="Magpie", name="Tern")
    told = await club.slash(club.gm, "odds encounter", scenario="salt-run", party=True, crew=2)
    assert "Played with Brakka and Kael, aboard Tern." in told and "Escort Patient Ox: " in told


async def test_the_objective_and_its_next_step_stand_just_above_the_buttons(club):
    await ship_battle(club, scenario="gilded-carp")
    *_, goal, step, waiting = club.board().text.splitlines()
    assert goal.startswith("🎯 **Take Gilded Carp**") and "turn to starboard" in step and "⏳" in waiting
    assert club.board().text.count("🎯") == 1


async def test_a_docking_that_is_typed_but_not_on_offer_gets_its_reason(club):
    await ship_battle(club)
    assert "the airlock opens on port near" in await club.slash(club.ada, "act", action="dock")


async def improvising(club):
    form = await club.tap(club.ada, await club.tap(club.ada, club.board(), "Act"), "Improvise")
    return await club.pick(club.ada, await club.pick(club.ada, form, "Skiff 1"), "Hack")


async def test_a_button_that_asks_the_gm_does_not_say_roll(club):
    await ship_battle(club, club.ada)
    await club.tap(club.ada, await improvising(club), "Ask the GM")
    assert "The GM will say how hard it is" in club.board()


async def test_with_no_gm_filling_the_crew_seats_whoever_asked_and_improvising_is_rolled_at_once(club):
    await club.slash(club.ada, "battle start", scenario="toll-road", autopilot="gm")
    await club.tap(club.ada, club.board(), "Fill the crew")
    table = await club.table()
    assert table.playing(club.ada.id) == ["crew-1"] and len(table.state.crew) == 4
    assert table.state.round == 1 and [seat for seat, _ in table.waits] == ["crew-1"]
    form = await club.tap(club.ada, await club.tap(club.ada, club.board(), "Act"), "Improvise")
    form = await club.pick(club.ada, form, "Hack")
    await club.tap(club.ada, form, "Roll · ")
    assert club.said("Improvise: hack") and not club.said("The GM will")


async def test_naming_and_making_up_a_token_have_commands_and_buttons(club):
    await ship_battle(club)
    overrule = await club.tap(club.gm, await club.tap(club.gm, club.board(), "Act"), "Overrule")
    assert {"Name a token", "Make up a token"} <= set(overrule.labels)
    assert "Make up a token" in await club.slash(club.gm, "gm enemy invent")
    assert "Name a token" in await club.slash(club.gm, "gm enemy name")
