"""A quick fight, from its command to a saved scenario."""

import pytest

from bot.burn_bryte.rules.enums import Phase
from tests.cogs.plays import finish

WHERE = "Stalls (cover), Plaza, Gantry"
ENEMIES = "4 weak thugs in the Plaza, a formidable sniper on the Gantry"


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr("bot.burn_bryte.preparing.previews.SECONDS", 0.01)
    monkeypatch.setattr("cogs.burn_bryte.fights.line_up.LONGEST_WAIT", 60)


async def typed(club, where=WHERE, enemies=ENEMIES, by=None, **options):
    form = await club.slash(by or club.gm, "battle start", scenario="quick-fight", **options)
    return await club.fill(by or club.gm, form, where=where, enemies=enemies)


async def party(club):
    await club.slash(club.ada, "crew add", character="Brakka")
    await club.slash(club.bo, "crew add", character="Rook")


def players(table):
    return {mate.name: [one.name for one in table.people.holders(mate.seat)] for mate in table.state.crew}


async def test_one_form_and_one_tap_reach_round_1_with_the_party_seated(club):
    await party(club)
    screen = await typed(club, enemies=f"{ENEMIES}, 2 Skiffs")
    assert "For Brakka and Rook" in screen and "the autopilot wins" in screen and "house rules" in screen
    assert "4 × Thug" in screen and screen.alts
    await club.tap(club.gm, screen, "Begin")
    table = await club.table()
    assert (table.state.round, table.state.phase, len(table.state.enemies)) == (1, Phase.DECLARE, 7)
    assert players(table) == {"Brakka": ["ada"], "Rook": ["bo"]} and len(table.saved.loans) == 2
    await club.tap(club.gm, club.board(), "Declare enemy actions")
    assert (await club.table()).state.phase is Phase.CREW


async def test_its_button_leads_the_list_and_with_no_party_a_ready_made_crew_plays(club):
    picker = await club.slash(club.gm, "battle start")
    assert picker.labels[0] == "Quick fight"
    screen = await club.fill(club.gm, await club.tap(club.gm, picker, "Quick fight"), enemies="2 minions")
    await club.tap(club.gm, screen, "Begin with a ready-made crew")
    table = await club.table()
    assert table.state.round >= 1 and len(table.state.crew) == 4


async def test_a_question_keeps_the_text_and_its_guesses_mend_it(club):
    question = await typed(club, enemies="4 thugs in the Plaza, a weak dog on the Roof")
    assert "Where is “Roof”?" in question
    form = await club.tap(club.gm, question, "Edit")
    kept = [label["component"]["value"] for label in form.modal["components"]]
    assert kept == [WHERE, "4 thugs in the Plaza, a weak dog on the Roof"]
    second = await club.tap(club.gm, question, "Add “Roof”")
    screen = await club.tap(club.gm, second, "Weak")
    assert "4 × Thug" in screen and "Gantry and Roof" in screen


async def test_someone_can_sit_it_out_and_the_lobby_can_stay_open(club):
    await party(club)
    screen = await club.pick(club.gm, await typed(club, deadline=2.0), "Rook")
    await club.tap(club.gm, screen, "Let players join first")
    table = await club.table()
    assert table.state.phase is Phase.LOBBY and players(table) == {"Rook": ["bo"]}
    assert table.battle.timing.deadline == 7200


async def test_only_the_campaigns_gm_brings_in_other_peoples_characters(club):
    await party(club)
    await club.slash(club.admin, "campaign gm", member=club.gm)
    screen = await typed(club, by=club.ada)
    assert "For Brakka:" in screen and "Rook" not in screen
    refused = await club.press(club.cy, screen, screen.button("Begin"))
    assert "expired" in refused
    await club.tap(club.ada, screen, "Begin")
    assert players(await club.table()) == {"Brakka": ["ada"]}


async def test_without_the_gm_role_there_is_no_form(club):
    await club.slash(club.admin, "setup server", gm_role=club.guild.create_role("Referee"))
    assert "start a battle" in await club.slash(club.cy, "battle start", scenario="quick-fight")


async def test_another_authors_enemy_is_neither_used_nor_hinted_at(club):
    form = await club.tap(club.ada, await club.slash(club.ada, "library build"), "New enemy")
    await club.fill(club.ada, form, name="Gloomstalker")
    assert "1 × Gloomstalker" in await typed(club, "", "a Gloomstalker", by=club.ada)
    question = await typed(club, "", "a Gloomstalkr")
    assert "How tough" in question and not any("Gloom" in label for label in question.labels)
    assert "How tough" in await typed(club, "", "a Gloomstalker")


async def test_it_takes_the_party_of_the_campaign_in_use(club):
    await party(club)
    await club.slash(club.gm, "campaign new", name="Second", game="burn-bryte", home=True)
    await club.slash(club.cy, "crew add", character="Juno")
    await club.tap(club.gm, await typed(club), "Begin")
    assert players(await club.table()) == {"Juno": ["cy"]}


async def test_with_pictures_off_the_read_back_says_it_all(club):
    await club.slash(club.admin, "setup server", text_only=True)
    screen = await typed(club, "**Stalls** (cover), @everyone", "a weak <@1>")
    assert not screen.alts and "cover" in screen and "<@1>" not in screen


async def test_an_added_area_is_undone_exported_and_kept_as_a_scenario(club):
    await party(club)
    await club.tap(club.gm, await typed(club), "Begin")

    async def add(name):
        form = await club.tap(club.gm, await club.slash(club.gm, "gm edit field"), "Add an area")
        await club.fill(club.gm, form, name=name, terrain=["=dangerous"])

    async def areas():
        return [room.plan.name for room in (await club.table()).state.site.rooms]

    await add("Roof")
    await club.tap(club.gm, await club.slash(club.gm, "battle undo"), "Undo")
    assert await areas() == ["Stalls", "Plaza", "Gantry"]
    await add("Pit")
    assert "Saved" in await club.slash(club.gm, "library save", name="Brawl")
    file = "b.json", await (await club.slash(club.gm, "battle export", resumable=True)).file()
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await club.slash(club.gm, "battle import", file=file)
    assert await areas() == ["Stalls", "Plaza", "Gantry", "Pit"]
    await club.tap(club.gm, await club.slash(club.gm, "battle end"), "Call it off")
    await club.slash(club.gm, "battle start", scenario="Brawl")
    assert await areas() == ["Stalls", "Plaza", "Gantry", "Pit"]
    assert [each.name for each in (await club.table()).state.enemies] == [*["Thug"] * 4, "Sniper"]


async def test_it_plays_to_the_end(club):
    await party(club)
    await club.tap(club.gm, await typed(club, enemies="3 minions"), "Begin")
    await finish(club)
    assert (await club.table()).battle.over


async def test_the_builder_makes_an_open_site_with_terrain(club):
    screen = await club.slash(club.gm, "library edit", entry="Tern Station")
    form = await club.tap(club.gm, screen, "Basics")
    screen = await club.fill(club.gm, form, name="Tern Caves", look=["=cave"])
    room = await club.pick(club.gm, screen, "Market", menu=1)
    assert "adjoins" in room and not any("Doors" in label for label in room.labels)
    room = await club.fill(club.gm, await club.tap(club.gm, room, "Edit"), terrain=["=cover"])
    assert "cover" in room and "in the library" in await club.tap(club.gm, room, "Save")


async def test_a_stranger_takes_nothing_that_its_owner_cannot_see_or_take_back(club):
    await party(club)
    await club.slash(club.ada, "ship new", model="Magpie")
    hidden = club.private_channel(club.cy, club.bo)
    await club.tap(club.cy, await typed(club, by=club.cy, channel=hidden), "Begin")
    assert players(await club.table(hidden)) == {"Rook": ["bo"]}
    for owner, command in ((club.bo, "crew recover"), (club.ada, "ship repair")):
        assert "free again" in await club.tap(owner, await club.slash(owner, command), "Take")
    assert not (await club.table(hidden)).saved.loans


async def test_manage_server_brings_in_nobodys_sheet(club):
    await club.slash(club.gm, "campaign new", name="Saga", game="burn-bryte")
    await party(club)
    assert "Brakka" not in await typed(club, by=club.admin)


async def test_a_scenario_follows_a_room_that_is_renamed(club):
    screen = await club.slash(club.gm, "library edit", entry="Tern Station")
    room = await club.pick(club.gm, screen, "Dock", menu=1)
    room = await club.fill(club.gm, await club.tap(club.gm, room, "Edit"), name="Quay")
    assert "cold-storage" in await club.tap(club.gm, room, "Save")
    await club.slash(club.gm, "battle start", scenario="cold-storage")
    assert {each.spec.place for each in (await club.table()).state.objectives} & {"Dock", "Quay"} == {"Quay"}


async def test_whoever_a_battle_has_no_room_for_is_named(club, monkeypatch):
    monkeypatch.setattr("cogs.burn_bryte.fights.muster.MOST_CHARACTERS", 1)
    await party(club)
    assert "full, so it leaves out Rook" in await typed(club)
