"""Preparing a battle from Discord alone."""

import pytest

from bot.actor import Actor
from bot.burn_bryte.preparing import previews
from bot.games import BURN_BRYTE
from bot.library import guild_library
from bot.odds import pool
from cogs.burn_bryte.fights import line_up


@pytest.fixture(autouse=True)
def brief_trials(monkeypatch):
    monkeypatch.setattr(previews, "SECONDS", 0.01)
    monkeypatch.setattr(line_up, "LONGEST_WAIT", 600)


async def own(club):
    async with club.bot.referee.store.open(club.guild.id) as db:
        return await guild_library.own(db, BURN_BRYTE, Actor(club.guild.id, 0, club.gm.id))


async def add(club, screen, label, **values):
    return await club.fill(club.gm, await club.pick(club.gm, screen, label, menu=0), **values)


async def edit(club, screen, label, **values):
    return await club.fill(club.gm, await club.tap(club.gm, screen, label), **values)


async def new(club, kind, **values):
    return await club.fill(
        club.gm, await club.slash(club.gm, "library new", kind=f"burn-bryte {kind}"), **values
    )


def typed(form):
    return {
        part["component"]["custom_id"]: part["component"].get("value") for part in form.modal["components"]
    }


async def test_a_scenario_is_built_in_private_saved_and_played(club):
    screen = await edit(club, await club.slash(club.gm, "library build"), "New scenario", name="Ambush")
    screen = await add(club, screen, "Corsair", called="The Widow", place=["=aft far"])
    assert "The Widow" in screen.alts[0]
    assert "For a ready-made crew of 4" in screen and "the autopilot wins" in screen
    screen = await add(club, await club.tap(club.gm, screen, "Waves"), "Skiff", count="2")
    assert "Round 2: 2 × Skiff" in screen
    screen = await add(club, await club.tap(club.gm, screen, "Objectives"), "Defeat", limit="6")
    screen = await club.pick(club.gm, await club.tap(club.gm, screen, "Crew of 4"), "A crew of 2")
    assert "For a ready-made crew of 2" in screen and "not saved" in screen
    odds = await club.tap(club.gm, screen, "Full odds")
    assert "Difficulty" in odds
    assert not (await own(club)).scenarios
    assert not club.posts()

    screen = await club.tap(club.gm, await club.tap(club.gm, odds, "Back"), "Save")
    assert "in the library" in screen
    await club.tap(club.gm, screen, "Play it here")
    state = (await club.table()).state
    assert [(token.name, state.place_name(token.place)) for token in state.tokens] == [
        ("The Widow", "aft far")
    ]
    assert [(force.name, force.count, force.round) for force in state.reserves] == [("Skiff", 2, 2)]
    assert [(each.spec.target, each.spec.limit) for each in state.objectives] == [("The Widow", 6)]


async def test_a_site_is_drawn_as_its_rooms_are_added_and_a_refused_form_keeps_its_text(club):
    screen = await new(club, "sites", name="The Slow Comet")
    refused = await add(club, screen, "Plain room", name="Bar (cover)", width="wide", side=["=down"])
    assert "Width, in cells: “wide” is not a whole number" in refused
    form = await club.tap(club.gm, refused, "Correct it")
    assert (typed(form)["name"], typed(form)["width"]) == ("Bar (cover)", "wide")
    screen = await club.fill(club.gm, form, width="3")
    assert "Deck plan of The Slow Comet" in screen.alts[0]
    await club.tap(club.gm, screen, "Save")
    [site] = (await own(club)).sites
    assert [(room.name, room.x, room.y, room.width) for room in site.rooms] == [
        ("Entrance", 0, 0, 1),
        ("Bar", 0, 1, 3),
    ]
    assert site.rooms[1].terrain == ("cover",)


async def test_a_ship_that_lacks_a_station_says_so_and_the_removal_can_be_undone(club):
    screen = await add(club, await new(club, "ships", name="Needle"), "Laser turret", beside=["=Cockpit"])
    screen = await club.tap(club.gm, await club.pick(club.gm, screen, "Airlock", menu=1), "Remove")
    assert "It has no airlock. Add one." in screen
    assert screen.button("Save")["disabled"]
    assert "no airlock" in await club.tap(club.gm, screen, "Save")
    await club.tap(club.gm, await club.tap(club.gm, screen, "Undo"), "Save")
    [ship] = (await own(club)).ships
    assert len(ship.rooms) == 6
    assert (ship.rooms[-1].module, ship.rooms[-1].facing) == ("Laser turret", "starboard")


async def test_an_enemy_is_saved_by_each_form_and_can_be_opened_again(club):
    assert "Added: Ray" in await new(club, "enemies", name="Ray", rating=["=epic"])
    screen = await club.slash(club.gm, "library edit", entry="Ray")
    refused = await edit(club, screen, "Figures", health="120", speed="0")
    assert "120" in refused
    screen = await edit(club, refused, "Correct it", health="20")
    screen = await edit(club, screen, "Powers", immune="cold")
    assert "deals “cold” damage" in screen
    await club.tap(club.gm, screen, "Undo")
    [ray] = (await own(club)).enemies
    assert (ray.rating, ray.health, ray.speed, ray.immune) == ("epic", 20, 0, "")


async def test_a_draft_outlives_a_restart_and_is_nobody_elses(club):
    screen = await new(club, "sites", name="Wreck")
    screen = await add(club, screen, "Plain room", name="Hold")
    await club.restart()
    assert not (await club.slash(club.ada, "library build")).menus
    start = await club.slash(club.gm, "library build")
    assert [option["label"] for option in start.menus[0]["options"]] == ["Wreck"]
    screen = await club.pick(club.gm, start, "Wreck")
    assert "2 of at most 16 rooms" in screen
    await club.tap(club.gm, screen, "Save")
    assert not (await club.slash(club.gm, "library build")).menus


async def test_where_a_role_hosts_battles_nobody_else_can_prepare_one(club):
    await club.slash(club.admin, "setup server", gm_role=club.guild.create_role("Hosts"))
    for name, options in (("build", {}), ("edit", {"entry": "Skiff"}), ("new", {"kind": "burn-bryte sites"})):
        assert "change the library" in await club.slash(club.ada, f"library {name}", **options)


async def test_a_servers_own_enemies_come_first_and_the_last_of_many_is_a_page_away(club):
    body = "".join(f'[[enemies]]\nname = "Grub|{n}"\n' for n in range(30))
    await club.slash(club.gm, "library import", file=("a.toml", f'game = "burn-bryte"\n{body}'.encode()))
    screen = await new(club, "scenarios", name="Swarm")
    assert screen.menus[0]["options"][0]["label"] == "Grub|0"
    for _ in range(4):
        if all("Grub|29" not in option["label"] for option in screen.menus[0]["options"]):
            screen = await club.pick(club.gm, screen, "More choices")
    assert (await club.pick(club.gm, screen, "Grub|29")).modal["title"] == "Add Grub|29"


async def test_a_builder_goes_on_working_when_the_odds_are_busy(club, monkeypatch):
    monkeypatch.setattr(pool, "MOST_QUEUED", 0)
    screen = await club.slash(club.gm, "library build", scenario="toll-road")
    assert "the odds are busy" in screen
    screen = await edit(club, screen, "Edit the story", name="My road")
    assert "Added: My road" in await club.tap(club.gm, screen, "Save")
    [copy] = (await own(club)).scenarios
    assert copy.forces and not copy.title


async def test_a_new_name_says_that_it_made_a_copy_and_offers_to_remove_the_original(club):
    await new(club, "enemies", name="Ray")
    screen = await edit(club, await club.slash(club.gm, "library edit", entry="Ray"), "Basics", name="Skate")
    assert "This is a copy.** “Ray” is still in the library" in screen
    screen = await club.tap(club.gm, await club.tap(club.gm, screen, "Remove “Ray”"), "Back")
    assert [block.name for block in (await own(club)).enemies] == ["Skate"]
    assert "copy" not in await edit(club, screen, "Figures", health="4")

    screen = await edit(
        club, await club.slash(club.gm, "library edit", entry="Tern Station"), "Basics", name="Gull"
    )
    assert "Saving it makes a copy, and “Tern Station” stays" in screen
    screen = await club.tap(club.gm, screen, "Save")
    assert "This is a copy" in screen and not any("Remove" in label for label in screen.labels)

    screen = await club.slash(club.gm, "library edit", entry="Laser turret")
    assert "“Laser turret” is still in the library" in await edit(club, screen, "Edit", name="Maser")


async def test_undoing_a_save_names_what_it_did_and_leads_back_to_the_draft(club):
    screen = await club.tap(club.gm, await new(club, "sites", name="Wreck"), "Save")
    undone = await club.tap(club.gm, screen, "Undo the save")
    assert "Removed from this server's library: Wreck (sites)" in undone and not (await own(club)).sites
    screen = await club.tap(club.gm, await club.tap(club.gm, undone, "Back"), "Save")
    screen = await club.tap(club.gm, await add(club, screen, "Plain room", name="Cockpit"), "Save")
    assert screen.text.count("a site has no cockpit") == 1
    assert "Put back as it was: Wreck (sites)" in await club.tap(club.gm, screen, "Undo the save")


async def test_the_difficulty_can_be_for_the_same_party_as_the_odds_command(club):
    await club.slash(club.ada, "crew add", character="Brakka")
    screen = await club.slash(club.gm, "library build", scenario="salt-run")
    screen = await club.pick(club.gm, await club.tap(club.gm, screen, "Crew of 4"), "Your party")
    assert "For your party" in screen and "so likely" in screen
    assert "Played with Brakka, aboard" in await club.tap(club.gm, screen, "Full odds")


async def test_a_room_that_an_objective_names_is_not_removed_from_under_it(club):
    screen = await club.slash(club.gm, "library edit", entry="Tern Station")
    screen = await club.tap(club.gm, await club.pick(club.gm, screen, "Dock", menu=1), "Remove")
    refused = await club.tap(club.gm, screen, "Save")
    assert "“cold-storage”, objectives \\#1, place: there is no room called “Dock”" in refused
    assert not (await own(club)).sites
