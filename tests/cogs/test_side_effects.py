"""What one member does between battles takes nothing from the others, and changes nothing for them unseen."""

import pytest

from bot.games import SPACE_EMPIRES
from tests.cogs.plays import ship_battle
from tests.cogs.test_carrying_over import end_it
from tests.cogs.test_deleting import deleted_things, make, restore
from tests.cogs.test_quick_fight import few_playouts, party, typed  # noqa: F401


async def call_off(club, member):
    await club.tap(member, await club.slash(member, "battle end"), "Call it off")


async def move_in(club, by_command):
    """Cy makes this channel the home of Friday. Returns what the channel is told."""
    await club.slash(club.cy, "campaign new", name="Friday", game="burn-bryte", home=not by_command)
    if by_command:
        await club.slash(club.cy, "campaign home", campaign="Friday")
    return club.said("the home of **Friday**")


@pytest.mark.parametrize("by_command", [False, True])
async def test_a_channel_hears_of_a_campaign_that_moves_in_and_its_players_can_have_it_back(club, by_command):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada)
    await call_off(club, club.gm)
    [post] = await move_in(club, by_command)
    assert "is run by cy." in post and "Wren" not in await club.slash(club.ada, "crew show")
    assert "someone with things saved" in await club.tap(club.bo, post, "Keep Burn Bryte here")
    await club.tap(club.ada, post, "Keep Burn Bryte here")
    assert "Wren" in await club.slash(club.ada, "crew show") and club.said("ada kept **Burn Bryte**")


async def test_a_home_cannot_be_taken_from_a_campaign_that_is_played_there(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada)
    await call_off(club, club.gm)
    [post] = await move_in(club, False)
    await ship_battle(club)
    assert "moved on" in await club.tap(club.ada, post, "Keep Burn Bryte here")
    assert "Campaign: Friday" in await club.slash(club.ada, "crew show")


async def test_a_home_that_displaces_nobody_is_not_announced(club):
    await club.slash(club.cy, "crew add", character="Kael")
    assert not await move_in(club, False)


@pytest.mark.parametrize(
    ("has_gm", "starter", "lent"), [(True, "bo", False), (True, "gm", True), (False, "bo", True)]
)
async def test_only_someone_who_may_change_the_ship_borrows_it(club, has_gm, starter, lent):
    if has_gm:
        await make(club)
    await club.slash(club.gm, "ship new", model="Wayfarer", name="Heron")
    before, starter = (await club.slash(club.gm, "ship show")).text, getattr(club, starter)
    await club.slash(starter, "battle start", scenario="toll-road")
    table = await club.table()
    assert table.state.ship.name == "Heron" and bool(table.saved.loans) == lent
    assert bool(club.said("a copy of Heron")) != lent
    await club.slash(starter, "act", action="edit:ship", choice="1")
    await call_off(club, starter)
    assert ((await club.slash(club.gm, "ship show")).text != before) == lent


async def test_a_battle_says_which_published_entries_the_server_has_changed(club):
    await club.slash(club.gm, "battle start", game="space-empires")
    await call_off(club, club.gm)
    assert not club.said("its own version")
    file = await (await club.slash(club.bo, "library export", entry="Cruiser")).file()
    await club.slash(club.bo, "library import", file=("a.toml", file.replace(b"attack = 4", b"attack = 9")))
    skiff = await (await club.slash(club.gm, "library export", entry="Skiff")).file()
    await club.slash(club.gm, "library import", file=("a.toml", skiff + b"\nhealth = 9\n"))
    await club.slash(club.gm, "battle start", game=SPACE_EMPIRES.id)
    await call_off(club, club.gm)
    await club.slash(club.gm, "battle start", scenario="toll-road")
    assert "Health 9" in club.board(), "prep is changed too, but is its author's secret"
    assert club.times_said("its own version") == club.times_said("its own version of Cruiser:") == 1


async def test_someone_who_has_left_a_battle_takes_their_character_back(club):
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada, club.bo)
    assert not (await club.slash(club.ada, "crew delete", character="Wren")).labels
    await club.slash(club.ada, "battle leave")
    refused = await club.slash(club.ada, "crew delete", character="Wren")
    await club.slash(club.ada, "battle join", seat="Wren")
    assert "can go on" in await club.tap(club.ada, refused, "Take Wren back")
    await club.slash(club.ada, "battle leave")
    assert "free again" in await club.tap(club.ada, refused, "Take Wren back")
    await club.slash(club.gm, "act", action="edit:nova", choice="Wren", choice2="2")
    await call_off(club, club.gm)
    assert "0 Nova Points" in await club.slash(club.ada, "crew show")


async def test_an_overwritten_fleet_can_be_restored_and_swaps_with_its_namesake(club):
    for name, fleet in (("Alpha", "2 CA"), ("Alpha", "2 CA"), ("alpha", "1 SC")):
        saved = await club.slash(club.bo, "fleet save", name=name, fleet=fleet)
    assert "Deleted things" in saved.labels
    club.clock.now += 3600
    assert "now among your deleted things" in await restore(club, club.bo, "Alpha")
    shown = await club.slash(club.bo, "fleet show")
    assert "2 CA" in shown and "1 SC" not in shown
    assert [one["label"] for one in (await deleted_things(club, club.bo)).menus[0]["options"]] == ["alpha"]


async def test_a_restored_fleet_leaves_out_the_cards_that_its_empire_has_since_taken(club):
    for fleet in ("2 CA, Warrior Race, Combat Sensors", "1 SC"):
        await club.slash(club.bo, "fleet save", name="Alpha", fleet=fleet)
    await club.slash(club.bo, "fleet card", card="Warrior Race")
    await restore(club, club.bo, "Alpha")
    await club.slash(club.bo, "fleet discard", card="Warrior Race")
    shown = await club.slash(club.bo, "fleet show")
    assert "2 CA" in shown and "Combat Sensors" in shown and "Warrior Race" not in shown


async def test_undoing_an_overwrite_leaves_no_second_copy(club):
    await club.slash(club.bo, "fleet save", name="Alpha", fleet="2 CA")
    await club.tap(club.bo, await club.slash(club.bo, "fleet save", name="Alpha", fleet="1 SC"), "Undo")
    assert "2 CA" in await club.slash(club.bo, "fleet show")
    assert "nothing to restore" in await deleted_things(club, club.bo)


async def test_a_public_post_names_people_without_mentions(club):
    await make(club)
    await club.slash(club.gm, "campaign gm", member=club.ada)
    [post] = club.said("is run by")
    assert "is run by gm and ada." in post and "<@" not in post


async def test_a_fight_that_changes_an_absent_players_character_leaves_them_the_old_sheet(club):
    await party(club)
    await club.tap(club.gm, await typed(club), "Begin")
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    await club.slash(club.bo, "act", action="end")
    for name in ("Brakka", "Rook"):
        await club.slash(club.gm, "act", action="edit:nova", choice=name, choice2="2")
    assert "whoever keeps Brakka." in await end_it(club)
    await club.slash(club.gm, "battle end")
    assert "nothing to restore" in await deleted_things(club, club.bo)
    assert "2 Nova Points" in await club.slash(club.ada, "crew show")
    await restore(club, club.ada, "Brakka")
    assert "0 Nova Points" in await club.slash(club.ada, "crew show")


async def test_a_restored_campaign_leaves_its_old_home_to_those_who_have_played_there_since(club):
    await make(club)
    await club.slash(club.gm, "campaign delete", campaign="Saga")
    club.clock.now += 3600
    await club.slash(club.ada, "crew add", character="Kael", name="Wren")
    await ship_battle(club, club.ada)
    await call_off(club, club.gm)
    assert "no home channel" in await restore(club, club.gm, "Saga")
    assert "Wren" in await club.slash(club.ada, "crew show")
